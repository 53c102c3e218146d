//! The scenes: one dataset, then many.

mod coins;
mod scores;

use lab::Scene;

use super::settings::Settings;

pub const SCENES: &[Scene<Settings>] = &[
    // The winner of this seed has a typical score. That of seed 0 is unusually lucky.
    Scene::new("coins", "Predicting coin flips", coins::view).settings(&[(Settings::seed, "7")]),
    Scene::new("scores", "Many datasets", scores::view)
        .controls(&[Settings::grid_size, Settings::signal])
        .asks(),
];
