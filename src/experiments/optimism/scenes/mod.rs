//! The scenes, from one search to the curve and its reason.

mod curve;
mod gain;
mod jensen;
mod opening;
mod search;
mod winners;

use lab::Scene;

use super::settings::Settings;

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("opening", "Why the best score misleads you", opening::view)
        .controls(&[Settings::candidates, Settings::noise, Settings::validation_rows])
        .settings(&[(Settings::noise, "0.02")]),
    Scene::new("search", "One search", search::view),
    Scene::new("winners", "Many searches", winners::view).controls(&[Settings::candidates]),
    Scene::new("curve", "More models, more optimism", curve::view)
        .controls(&[Settings::candidates])
        .asks(),
    Scene::new("gain", "Real gain and luck", gain::view)
        .controls(&[Settings::spread, Settings::candidates])
        .settings(&[(Settings::spread, "0.01")]),
    Scene::new("jensen", "The order matters", jensen::view),
];
