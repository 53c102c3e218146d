//! The scenes, from two sets of points to many searches.

mod bests;
mod designs;
mod marks;
mod peak;
mod resolution;

use lab::Scene;

use super::settings::Settings;

pub const NINE_BY_NINE: &[(&str, &str)] = &[
    (Settings::dimensions, "2"),
    (Settings::values_per_axis, "9"),
    (Settings::minor, "0"),
    (Settings::peak, "0.31"),
];

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("designs", "Two ways to choose trials", designs::view)
        .controls(&[Settings::values_per_axis])
        .settings(NINE_BY_NINE),
    Scene::new("peak", "Move the peak", peak::view)
        .controls(&[Settings::peak])
        .settings(NINE_BY_NINE),
    Scene::new("bests", "More hyperparameters", bests::view)
        .controls(&[Settings::dimensions, Settings::values_per_axis])
        .asks(),
    Scene::new("resolution", "A finer grid can be worse", resolution::view)
        .controls(&[Settings::values_per_axis])
        .settings(&[(Settings::values_per_axis, "5")]),
];
