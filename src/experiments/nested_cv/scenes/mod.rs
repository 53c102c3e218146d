//! The scenes: the procedure, what is reported in its place by mistake, and its error bars.

mod errors;
mod intervals;
mod procedure;
mod verdicts;

use lab::Scene;

use super::settings::{Settings, Tuned};

/// With few candidates and clear classes a winner's own score is hardly too high, so the mistakes
/// are shown on a harder problem.
const HARDER: &[(&str, &str)] = &[
    (Settings::rows, "60"),
    (Settings::noise, "1"),
    (Settings::tune, Tuned::Both.word()),
    (Settings::repetitions, "100"),
];

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("procedure", "Nested CV, step by step", procedure::view),
    Scene::new("verdicts", "Three mistakes", verdicts::view).settings(HARDER),
    Scene::new("errors", "Which number is right?", errors::view).settings(HARDER).asks(),
    Scene::new("intervals", "How sure is the score?", intervals::view).settings(HARDER),
];
