//! One search along one hyperparameter, with the posterior at every step.

use lab::tasks::{Task, WorkerCache};
use ml::stats;
use serde::{Deserialize, Serialize};
use tuning::gaussian_process::{
    Acquisition, GaussianProcess, Hyperparameters, Observation, ObservationNoise, Optimiser,
    Posterior, UnitPoint, UnitSpace,
};

use super::problem::{Problem, ProblemInstance, TestFunction};
use crate::scoring::memory;

/// Curves are drawn through this many equal steps.
pub const STEPS: usize = 200;

/// The coordinates at which a curve of so many steps is drawn.
pub fn unit_grid(steps: usize) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |step| step as f64 / steps as f64)
}

/// The reader's choices about the Bayesian search.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct OptimiserParams {
    pub acquisition: Acquisition,
    pub noise: ObservationNoise,
    pub batch: usize,
}

impl OptimiserParams {
    pub fn optimiser(self, problem: Problem) -> Optimiser {
        let space = UnitSpace::continuous(problem.dimensions);
        let Problem { trials, seed, .. } = problem;
        Optimiser { space, acquisition: self.acquisition, noise: self.noise, trials, seed }
    }

    pub fn search(self, problem: Problem, instance: &ProblemInstance) -> Vec<Observation> {
        let score = &mut |point: &[f64], trial| instance.score(point, trial);
        self.optimiser(problem).run(self.batch, score)
    }

    /// Rough seconds for a whole search.
    pub fn seconds(self, problem: Problem) -> f64 {
        let step = self.optimiser(problem).seconds(2 * problem.trials / 3, self.batch);
        problem.trials as f64 * (step / self.batch as f64 + problem.trial_seconds())
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TracedTrial {
    pub unit: f64,
    pub score: f64,
    pub truth: f64,
}

/// The trial with the best score, which is what a search reports.
pub fn best_trial(trials: &[TracedTrial]) -> Option<TracedTrial> {
    stats::argmax(trials.iter().map(|trial| trial.score)).map(|best| trials[best])
}

/// The model after some of the trials.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub trials: usize,
    pub hyperparameters: Hyperparameters,
    pub singular: Option<String>,
    pub beliefs: Vec<Posterior>,
    pub acquisition: Vec<f64>,
    /// Each point that it would try next, with its acquisition before any of them is tried.
    pub next: Vec<[f64; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct OptimiserTrace {
    pub trials: Vec<TracedTrial>,
    pub snapshots: Vec<Snapshot>,
}

impl OptimiserTrace {
    /// A step past the end shows the end.
    pub fn snapshot(&self, step: usize) -> Option<&Snapshot> {
        self.snapshots.get(step).or(self.snapshots.last())
    }
}

/// The model's own search, or with `picks` the reader's, of which only the last snapshot is kept.
#[derive(Serialize, Deserialize)]
pub struct TraceTask {
    pub problem: Problem,
    pub params: OptimiserParams,
    pub picks: Vec<f64>,
}

impl TraceTask {
    fn snapshot(
        &self,
        optimiser: &Optimiser,
        seen: &[Observation],
        next: Vec<UnitPoint>,
    ) -> Snapshot {
        let process = GaussianProcess::fit(&optimiser.space, seen, optimiser.noise);
        let acquisition = |unit: f64| optimiser.acquisition.at(&process, &[unit]);
        Snapshot {
            trials: seen.len(),
            hyperparameters: process.hyperparameters().clone(),
            singular: process.singular().map(String::from),
            beliefs: unit_grid(STEPS).map(|unit| process.predict(&[unit])).collect(),
            acquisition: unit_grid(STEPS).map(acquisition).collect(),
            next: next.iter().map(|point| [point[0], acquisition(point[0])]).collect(),
        }
    }

    fn replay(&self, optimiser: &Optimiser, observed: &[Observation]) -> Vec<Snapshot> {
        let (mut snapshots, mut done) = (Vec::new(), 0);
        loop {
            let count = optimiser.round(done, self.params.batch).min(observed.len() - done);
            let next: Vec<_> = observed[done..][..count]
                .iter()
                .map(|observation| observation.point.clone())
                .collect();
            if done > 0 {
                snapshots.push(self.snapshot(optimiser, &observed[..done], next));
            }
            if count == 0 {
                return snapshots;
            }
            done += count;
        }
    }

    /// The posterior given the reader's trials, and the points that the optimiser proposes.
    fn manual_frame(&self, optimiser: &Optimiser, observed: &[Observation]) -> Snapshot {
        let process = GaussianProcess::fit(&optimiser.space, observed, optimiser.noise);
        let count = optimiser.round(observed.len(), self.params.batch);
        self.snapshot(optimiser, observed, optimiser.propose_with(Some(process), observed, count))
    }
}

impl Task for TraceTask {
    const KIND: &'static str = "bayesian-trace";
    type Outcome = OptimiserTrace;

    fn run(&self, _: &WorkerCache) -> OptimiserTrace {
        let (instance, optimiser) = (self.problem.draw(), self.params.optimiser(self.problem));
        let (snapshots, observed);
        if self.picks.is_empty() {
            observed = self.params.search(self.problem, &instance);
            snapshots = self.replay(&optimiser, &observed);
        } else {
            let observe = |(trial, &unit): (usize, &f64)| Observation {
                point: vec![unit],
                score: instance.score(&[unit], trial),
            };
            observed = self.picks.iter().enumerate().map(observe).collect();
            snapshots = vec![self.manual_frame(&optimiser, &observed)];
        }
        let trial = |observation: &Observation| TracedTrial {
            unit: observation.point[0],
            score: observation.score,
            truth: instance.truth(&observation.point),
        };
        OptimiserTrace { trials: observed.iter().map(trial).collect(), snapshots }
    }

    fn seconds(&self) -> f64 {
        2.0 * self.params.seconds(self.problem)
    }

    fn bytes(&self) -> f64 {
        self.problem.bytes() + memory::outcome(24.0 * (self.problem.trials * STEPS) as f64)
    }
}

/// The true score along the hyperparameter, as `[value, score]`.
#[derive(Serialize, Deserialize)]
pub struct TrueCurveTask(pub Problem);

impl Task for TrueCurveTask {
    const KIND: &'static str = "bayesian-truth";
    type Outcome = Vec<[f64; 2]>;

    fn run(&self, _: &WorkerCache) -> Vec<[f64; 2]> {
        let (function, instance) = (self.0.function, self.0.draw());
        let steps = if function == TestFunction::Svc { STEPS / 4 } else { STEPS };
        unit_grid(steps).map(|unit| [function.value(unit), instance.truth(&[unit])]).collect()
    }

    fn seconds(&self) -> f64 {
        STEPS as f64 * self.0.trial_seconds()
    }

    fn bytes(&self) -> f64 {
        self.0.bytes()
    }
}
