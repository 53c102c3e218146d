//! The scenes, from one hyperparameter to a map, and then how to read the map.

mod axis;
mod boundary;
mod conditional;
mod edge;
mod map;
mod one_se;
mod tiles;
mod truth;

use lab::Scene;

use super::settings::{SHORT_GRID, Settings, THREE_KERNELS};

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("axis", "One hyperparameter", axis::view),
    // A scene's own setting ends with it, so the last cell under the pointer is not kept.
    Scene::new("map", "The grid as a map", map::view).settings(&[(Settings::cell, "")]),
    Scene::new("truth", "CV scores and true scores", truth::view).asks(),
    Scene::new("one-se", "The one-standard-error rule", one_se::view),
    Scene::new("edge", "A winner on the edge", edge::view)
        .settings(&[(Settings::learner, "svc"), (Settings::space, SHORT_GRID)]),
    Scene::new("conditional", "Conditional spaces", conditional::view)
        .settings(&[(Settings::learner, "svc"), (Settings::space, THREE_KERNELS)]),
];
