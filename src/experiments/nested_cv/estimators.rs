//! The four numbers that people report for a tuned model.

use chart::Role;
use ml::stats::Estimate;

use super::task::NestedRun;

pub struct ScoreEstimator {
    pub name: &'static str,
    pub label: &'static str,
    pub role: Role,
    pub of: fn(&NestedRun) -> f64,
}

pub const ESTIMATORS: [ScoreEstimator; 4] = [
    ScoreEstimator {
        name: "nested",
        label: "nested CV",
        role: Role::Honest,
        of: |run| run.nested().mean,
    },
    ScoreEstimator {
        name: "selected",
        label: "winner's own score",
        role: Role::Reported,
        of: |run| run.last().selected(),
    },
    ScoreEstimator {
        name: "again",
        label: "winner, CV again",
        role: Role::Reported,
        of: |run| run.again,
    },
    ScoreEstimator {
        name: "best-fold",
        label: "best outer fold",
        role: Role::Reported,
        of: |run| run.outer.iter().copied().fold(f64::NAN, f64::max),
    },
];

impl ScoreEstimator {
    /// How far it lies above the truth on each dataset.
    pub fn errors(&self, runs: &[NestedRun]) -> Vec<f64> {
        runs.iter().map(|run| (self.of)(run) - run.truth).collect()
    }

    pub fn bias(&self, runs: &[NestedRun]) -> Estimate {
        Estimate::of(&self.errors(runs))
    }
}
