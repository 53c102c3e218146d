//! The scenes: which rows are tested, how far each estimate is from the truth, and what it costs.

mod errors;
mod sizes;
mod tested;

use lab::Scene;

use super::settings::Settings;

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("tested", "Which rows are tested?", tested::view),
    Scene::new("errors", "How far from the truth?", errors::view)
        .controls(&[Settings::dataset_rows])
        .asks(),
    Scene::new("sizes", "Is it worth the cost?", sizes::view),
];
