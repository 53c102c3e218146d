//! The scenes: what a grid costs, and what a few random draws achieve.

mod clock;
mod fits;
mod tiles;
mod volume;

use lab::Scene;

use super::settings::Settings;

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("fits", "Fits multiply", fits::view)
        .controls(&[Settings::values_per_axis, Settings::axes]),
    Scene::new("volume", "How many random draws?", volume::view)
        .controls(&[Settings::draws, Settings::top])
        .asks(),
];
