//! One search along one hyperparameter, with what the model believed at every step.

use lab::tasks::{Task, WorkerCache};
use ml::stats;
use serde::{Deserialize, Serialize};
use tuning::gaussian_process::{
    Acquisition, GaussianProcess, Hyperparameters, NoiseModel, Observation, Optimiser, Posterior,
    UnitPoint, UnitSpace,
};

use super::problem::{Instance, Landscape, Problem};

/// Curves are drawn through this many equal steps.
pub const STEPS: usize = 200;

/// The coordinates at which a curve of so many steps is drawn.
pub fn across(steps: usize) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |step| step as f64 / steps as f64)
}

/// The reader's choices about the Bayesian search.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Method {
    pub acquisition: Acquisition,
    pub noise: NoiseModel,
    pub batch: usize,
}

impl Method {
    pub fn optimiser(self, problem: Problem) -> Optimiser {
        let space = UnitSpace::continuous(problem.dimensions);
        let Problem { trials, seed, .. } = problem;
        Optimiser { space, acquisition: self.acquisition, noise: self.noise, trials, seed }
    }

    pub fn search(self, problem: Problem, instance: &Instance) -> Vec<Observation> {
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
pub struct Trial {
    pub unit: f64,
    pub score: f64,
    pub truth: f64,
}

/// The trial with the best score, which is what a search reports.
pub fn pick(trials: &[Trial]) -> Option<Trial> {
    stats::argmax(trials.iter().map(|trial| trial.score)).map(|best| trials[best])
}

/// The model after some of the trials.
#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub trials: usize,
    pub hyperparameters: Hyperparameters,
    pub singular: Option<String>,
    pub beliefs: Vec<Posterior>,
    pub acquisition: Vec<f64>,
    /// Each point that it would try next, with its acquisition before any of them is tried.
    pub next: Vec<[f64; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct Trace {
    pub trials: Vec<Trial>,
    pub frames: Vec<Frame>,
}

impl Trace {
    /// A step past the end shows the end.
    pub fn frame(&self, step: usize) -> Option<&Frame> {
        self.frames.get(step).or(self.frames.last())
    }
}

/// The model's own search, or with `picks` the reader's, of which only the last frame is kept.
#[derive(Serialize, Deserialize)]
pub struct Walk {
    pub problem: Problem,
    pub method: Method,
    pub picks: Vec<f64>,
}

impl Walk {
    fn frame(&self, optimiser: &Optimiser, seen: &[Observation], next: Vec<UnitPoint>) -> Frame {
        let process = GaussianProcess::fit(&optimiser.space, seen, optimiser.noise);
        let worth = |unit: f64| optimiser.acquisition.at(&process, &[unit]);
        Frame {
            trials: seen.len(),
            hyperparameters: process.hyperparameters().clone(),
            singular: process.singular().map(String::from),
            beliefs: across(STEPS).map(|unit| process.predict(&[unit])).collect(),
            acquisition: across(STEPS).map(worth).collect(),
            next: next.iter().map(|point| [point[0], worth(point[0])]).collect(),
        }
    }

    fn replay(&self, optimiser: &Optimiser, observed: &[Observation]) -> Vec<Frame> {
        let (mut frames, mut done) = (Vec::new(), 0);
        loop {
            let count = optimiser.round(done, self.method.batch).min(observed.len() - done);
            let next =
                observed[done..][..count].iter().map(|own| own.point.clone()).collect::<Vec<_>>();
            if done > 0 {
                frames.push(self.frame(optimiser, &observed[..done], next));
            }
            if count == 0 {
                return frames;
            }
            done += count;
        }
    }

    /// What the model makes of the reader's trials, and where it would go from them.
    fn advice(&self, optimiser: &Optimiser, observed: &[Observation]) -> Frame {
        let process = GaussianProcess::fit(&optimiser.space, observed, optimiser.noise);
        let count = optimiser.round(observed.len(), self.method.batch);
        self.frame(optimiser, observed, optimiser.propose_with(Some(process), observed, count))
    }
}

impl Task for Walk {
    const KIND: &'static str = "bayesian-walk";
    type Outcome = Trace;

    fn run(&self, _: &WorkerCache) -> Trace {
        let (instance, optimiser) = (self.problem.draw(), self.method.optimiser(self.problem));
        let (frames, observed);
        if self.picks.is_empty() {
            observed = self.method.search(self.problem, &instance);
            frames = self.replay(&optimiser, &observed);
        } else {
            let observe = |(trial, &unit): (usize, &f64)| Observation {
                point: vec![unit],
                score: instance.score(&[unit], trial),
            };
            observed = self.picks.iter().enumerate().map(observe).collect::<Vec<_>>();
            frames = vec![self.advice(&optimiser, &observed)];
        }
        let trial = |own: &Observation| Trial {
            unit: own.point[0],
            score: own.score,
            truth: instance.truth(&own.point),
        };
        Trace { trials: observed.iter().map(trial).collect(), frames }
    }

    fn seconds(&self) -> f64 {
        2.0 * self.method.seconds(self.problem)
    }
}

/// The true score along the hyperparameter, as `[value, score]`.
#[derive(Serialize, Deserialize)]
pub struct TrueCurve(pub Problem);

impl Task for TrueCurve {
    const KIND: &'static str = "bayesian-truth";
    type Outcome = Vec<[f64; 2]>;

    fn run(&self, _: &WorkerCache) -> Vec<[f64; 2]> {
        let (landscape, instance) = (self.0.landscape, self.0.draw());
        let steps = if landscape == Landscape::Svc { STEPS / 4 } else { STEPS };
        across(steps).map(|unit| [landscape.value(unit), instance.truth(&[unit])]).collect()
    }

    fn seconds(&self) -> f64 {
        STEPS as f64 * self.0.trial_seconds()
    }
}
