//! The scenes: one search, many searches, and their optimism against the formula.

mod bound;
mod marks;
mod search;
mod searches;

use lab::Scene;

use super::settings::Settings;

const CONTROLS: &[&str] = &[Settings::trials, Settings::validation_rows];

pub const SCENES: &[Scene<Settings>] = &[
    // This seed has a typical number of leaders and a typical gap. Seed 0 has only two leaders.
    Scene::new("search", "One real search", search::view)
        .controls(&[Settings::trials])
        .settings(&[(Settings::seed, "3")]),
    Scene::new("searches", "Many searches", searches::view).controls(CONTROLS).asks(),
    Scene::new("bound", "Lower than the formula", bound::view).controls(CONTROLS),
];
