//! One race on two hyperparameters, with every trial's place and the true scores around them.

use lab::tasks::{Task, WorkerCache};
use ml::stats;
use serde::{Deserialize, Serialize};

use super::problem::{Problem, TestFunction};
use super::search::{SearchMethod, SearchRunTask};
use super::trace::OptimiserParams;

#[derive(Serialize, Deserialize)]
pub struct RaceMapTask {
    pub problem: Problem,
    pub params: OptimiserParams,
}

#[derive(Serialize, Deserialize)]
pub struct RaceMap {
    pub side: usize,
    /// The true score on a square mesh, row by row.
    pub truths: Vec<f64>,
    pub searches: [MappedSearch; 4],
}

#[derive(Serialize, Deserialize)]
pub struct MappedSearch {
    pub points: Vec<[f64; 2]>,
    /// The point with the best score, and its true score.
    pub winner: [f64; 2],
    pub truth: f64,
}

impl RaceMapTask {
    /// Each point of the SVM's map needs a fit, and ripples need a fine mesh.
    fn side(&self) -> usize {
        match self.problem.function {
            TestFunction::Svc => 14,
            TestFunction::Hills { .. } => 32,
            TestFunction::Jagged { .. } => 100,
        }
    }

    fn searches(&self) -> [SearchRunTask; 4] {
        SearchMethod::all(self.params).map(|search| SearchRunTask { problem: self.problem, search })
    }
}

impl Task for RaceMapTask {
    const KIND: &'static str = "bayesian-map";
    type Outcome = RaceMap;

    fn run(&self, _: &WorkerCache) -> RaceMap {
        let (instance, side) = (self.problem.draw(), self.side());
        let point =
            |cell: usize| [cell % side, cell / side].map(|at| at as f64 / (side - 1) as f64);
        let searches = self.searches().map(|search| {
            let trials = search.trials(&instance);
            let points: Vec<[f64; 2]> = trials.iter().map(|(at, _)| [at[0], at[1]]).collect();
            let winner = points[stats::argmax(trials.iter().map(|trial| trial.1)).unwrap_or(0)];
            MappedSearch { points, winner, truth: instance.truth(&winner) }
        });
        let truths = (0..side * side).map(|cell| instance.truth(&point(cell))).collect();
        RaceMap { side, truths, searches }
    }

    fn seconds(&self) -> f64 {
        let map = self.side().pow(2) as f64 * self.problem.trial_seconds();
        map + self.searches().iter().map(Task::seconds).sum::<f64>()
    }

    fn bytes(&self) -> f64 {
        self.problem.bytes()
    }
}
