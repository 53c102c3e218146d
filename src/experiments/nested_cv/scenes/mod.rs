//! The scenes: the procedure, what is reported in its place by mistake, and its error bars.

mod errors;
mod intervals;
mod procedure;
mod verdicts;

use lab::Scene;

use super::settings::{Settings, Tuned};
use crate::experiments::parts::scenario::{Scenario, on_table};

/// With few candidates and clear classes a winner's own score is hardly too high, so the mistakes
/// are shown on a harder problem.
const HARDER: &[(&str, &str)] = &[
    (Settings::rows, "60"),
    (Settings::noise, "1"),
    (Settings::tune, Tuned::Both.word()),
    (Settings::repetitions, "100"),
];

pub const SCENES: &[Scene<Scenario<Settings>>] = &[
    Scene::new("procedure", "Nested CV, step by step", on_table!(procedure::view)),
    Scene::new("verdicts", "Three mistakes", on_table!(verdicts::view)).settings(HARDER),
    Scene::new("errors", "Which number is right?", on_table!(errors::view)).settings(HARDER).asks(),
    Scene::new("intervals", "How sure is the score?", on_table!(intervals::view)).settings(HARDER),
];
