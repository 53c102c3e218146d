//! Four searches spend the same budget on the same problem.

use chart::Role;
use lab::tasks::{Task, WorkerCache};
use ml::random::design;
use serde::{Deserialize, Serialize};
use tuning::gaussian_process::UnitPoint;

use super::problem::{Instance, Problem};
use super::walk::Method;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Search {
    Grid,
    Random,
    Sobol,
    Bayesian(Method),
}

impl Search {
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

/// The centres of equal cells, the last side changing fastest.
fn grid(problem: Problem) -> Vec<UnitPoint> {
    let (values, sides) = (grid_values(problem), problem.dimensions as u32);
    let level = |cell: usize, side: u32| cell / values.pow(sides - 1 - side) % values;
    let point = |cell| {
        (0..sides).map(|side| (level(cell, side) as f64 + 0.5) / values as f64).collect::<Vec<_>>()
    };
    (0..values.pow(sides)).map(point).collect()
}

/// One search in one repetition.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub problem: Problem,
    pub search: Search,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The best score that the search saw.
    pub reported: f64,
    /// After each trial, the true score of the pick so far.
    pub truths: Vec<f64>,
}

impl Record {
    pub fn truth(&self) -> f64 {
        self.truths.last().copied().unwrap_or(f64::NAN)
    }
}

impl Run {
    fn trials(&self, instance: &Instance) -> Vec<(UnitPoint, f64)> {
        let Problem { dimensions, trials, seed, .. } = self.problem;
        let points = match self.search {
            Search::Grid => grid(self.problem),
            Search::Random => instance.random_points.clone(),
            Search::Sobol => {
                (0..trials).map(|index| design::sobol(index, dimensions, seed)).collect::<Vec<_>>()
            }
            Search::Bayesian(method) => {
                let observed = method.search(self.problem, instance);
                return observed.into_iter().map(|own| (own.point, own.score)).collect::<Vec<_>>();
            }
        };
        let scores: Vec<f64> =
            points.iter().zip(0..).map(|(at, trial)| instance.score(at, trial)).collect();
        points.into_iter().zip(scores).collect()
    }
}

impl Task for Run {
    const KIND: &'static str = "bayesian-run";
    type Outcome = Record;

    fn run(&self, _: &WorkerCache) -> Record {
        let instance = self.problem.draw();
        let mut record = Record { reported: f64::NEG_INFINITY, truths: Vec::new() };
        for (point, score) in self.trials(&instance) {
            let truth =
                if score > record.reported { instance.truth(&point) } else { record.truth() };
            record.reported = record.reported.max(score);
            record.truths.push(truth);
        }
        record
    }

    fn seconds(&self) -> f64 {
        match self.search {
            Search::Bayesian(method) => method.seconds(self.problem),
            _ => 2e-5 + self.problem.trials as f64 * self.problem.trial_seconds(),
        }
    }
}
