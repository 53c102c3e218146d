//! The scenes, from one boundary to the curves that choose among many.

mod boundary;
mod curves;
mod folds;
mod holdout;
mod picture;
mod splits;

use lab::Scene;

use super::settings::Settings;
use crate::experiments::parts::scenario::{Scenario, on_table};

const SLIDER: &[&str] = &[Settings::smoothness];

pub const SCENES: &[Scene<Scenario<Settings>>] = &[
    Scene::new("boundary", "A hyperparameter", on_table!(boundary::view)).controls(SLIDER),
    Scene::new("holdout", "A validation set", on_table!(holdout::view)).controls(SLIDER),
    Scene::new("splits", "Another split, another score", on_table!(splits::view)).controls(SLIDER),
    Scene::new("folds", "Cross-validation", on_table!(folds::view)).controls(SLIDER),
    Scene::new("curves", "Choosing a hyperparameter", on_table!(curves::view))
        .controls(SLIDER)
        .settings(&[(Settings::smoothness, "")])
        .asks(),
];
