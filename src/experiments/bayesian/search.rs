//! Four searches spend the same budget on the same problem.

use chart::Role;
use lab::tasks::{Task, WorkerCache};
use ml::random::design;
use serde::{Deserialize, Serialize};
use tuning::gaussian_process::UnitPoint;

use super::problem::{Problem, ProblemInstance};
use super::trace::OptimiserParams;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum SearchMethod {
    Grid,
    Random,
    Sobol,
    Bayesian(OptimiserParams),
}

impl SearchMethod {
    /// In the order of the tables.
    pub fn all(params: OptimiserParams) -> [Self; 4] {
        [Self::Grid, Self::Random, Self::Sobol, Self::Bayesian(params)]
    }

    /// Its name in tables, its label and its colour.
    pub fn identity(self) -> (&'static str, &'static str, Role) {
        match self {
            Self::Grid => ("grid", "Grid", Role::Grid),
            Self::Random => ("random", "Random", Role::Random),
            Self::Sobol => ("sobol", "Sobol", Role::Sobol),
            Self::Bayesian(_) => ("bayesian", "Bayesian", Role::Bayesian),
        }
    }
}

/// The most values per axis that the budget pays for.
pub fn grid_values(problem: Problem) -> usize {
    let fits = |values: &usize| values.pow(problem.dimensions as u32) <= problem.trials;
    (1..).take_while(fits).last().unwrap_or(1)
}

/// The centres of equal cells, the last axis changing fastest.
fn grid(problem: Problem) -> Vec<UnitPoint> {
    let (values, axes) = (grid_values(problem), problem.dimensions as u32);
    let level = |cell: usize, axis: u32| cell / values.pow(axes - 1 - axis) % values;
    let point =
        |cell| (0..axes).map(|axis| (level(cell, axis) as f64 + 0.5) / values as f64).collect();
    (0..values.pow(axes)).map(point).collect()
}

/// One search in one repetition.
#[derive(Serialize, Deserialize)]
pub struct SearchRunTask {
    pub problem: Problem,
    pub search: SearchMethod,
}

#[derive(Serialize, Deserialize)]
pub struct SearchOutcome {
    /// The best score that the search saw.
    pub reported: f64,
    /// After each trial, the true score of the pick so far.
    pub truths: Vec<f64>,
}

impl SearchOutcome {
    pub fn truth(&self) -> f64 {
        self.truths.last().copied().unwrap_or(f64::NAN)
    }
}

impl SearchRunTask {
    pub fn trials(&self, instance: &ProblemInstance) -> Vec<(UnitPoint, f64)> {
        let Problem { dimensions, trials, seed, .. } = self.problem;
        let points = match self.search {
            SearchMethod::Grid => grid(self.problem),
            SearchMethod::Random => instance.random_points.clone(),
            SearchMethod::Sobol => {
                (0..trials).map(|index| design::sobol(index, dimensions, seed)).collect()
            }
            SearchMethod::Bayesian(params) => {
                let observed = params.search(self.problem, instance);
                return observed
                    .into_iter()
                    .map(|observation| (observation.point, observation.score))
                    .collect();
            }
        };
        let scores: Vec<f64> =
            points.iter().zip(0..).map(|(at, trial)| instance.score(at, trial)).collect();
        points.into_iter().zip(scores).collect()
    }
}

impl Task for SearchRunTask {
    const KIND: &'static str = "bayesian-run";
    type Outcome = SearchOutcome;

    fn run(&self, _: &WorkerCache) -> SearchOutcome {
        let instance = self.problem.draw();
        let mut outcome = SearchOutcome { reported: f64::NEG_INFINITY, truths: Vec::new() };
        for (point, score) in self.trials(&instance) {
            let truth =
                if score > outcome.reported { instance.truth(&point) } else { outcome.truth() };
            outcome.reported = outcome.reported.max(score);
            outcome.truths.push(truth);
        }
        outcome
    }

    fn seconds(&self) -> f64 {
        match self.search {
            SearchMethod::Bayesian(params) => params.seconds(self.problem),
            _ => 2e-5 + self.problem.trials as f64 * self.problem.trial_seconds(),
        }
    }

    fn bytes(&self) -> f64 {
        self.problem.bytes()
    }
}
