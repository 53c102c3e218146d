//! The scenes, from one boundary to the curves that choose among many.

mod boundary;
mod curves;
mod folds;
mod holdout;
mod picture;
mod splits;

use lab::Scene;

use super::settings::Settings;

const SLIDER: &[&str] = &[Settings::smoothness];

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("boundary", "A hyperparameter", boundary::view).controls(SLIDER),
    Scene::new("holdout", "A validation set", holdout::view).controls(SLIDER),
    Scene::new("splits", "Another split, another score", splits::view).controls(SLIDER),
    Scene::new("folds", "Cross-validation", folds::view).controls(SLIDER),
    Scene::new("curves", "Choosing a hyperparameter", curves::view)
        .controls(SLIDER)
        .settings(&[(Settings::smoothness, "0")])
        .asks(),
];
