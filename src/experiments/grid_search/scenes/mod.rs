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
use crate::experiments::parts::scenario::{Scenario, on_table};

pub const SCENES: &[Scene<Scenario<Settings>>] = &[
    Scene::new("axis", "One hyperparameter", on_table!(axis::view)),
    // A scene's own setting ends with it, so the last cell under the pointer is not kept.
    Scene::new("map", "The grid as a map", on_table!(map::view)).settings(&[(Settings::cell, "")]),
    Scene::new("truth", "Checking the CV scores", on_table!(truth::view)).asks(),
    Scene::new("one-se", "The one-standard-error rule", on_table!(one_se::view)),
    Scene::new("edge", "A winner on the edge", on_table!(edge::view))
        .settings(&[(Settings::learner, "svc"), (Settings::space, SHORT_GRID)]),
    Scene::new("conditional", "Conditional spaces", on_table!(conditional::view))
        .settings(&[(Settings::learner, "svc"), (Settings::space, THREE_KERNELS)]),
];
