//! The scenes: random draws, then grids, each on a linear axis and on a log axis.

mod coverage;
mod curve;
mod picture;

use lab::Scene;

use super::settings::Settings;

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("curve", "Where random draws land", curve::view)
        .controls(&[Settings::trials, Settings::low])
        .asks(),
    Scene::new("coverage", "Linear and geometric grids", coverage::view)
        .controls(&[Settings::grid_size]),
];
