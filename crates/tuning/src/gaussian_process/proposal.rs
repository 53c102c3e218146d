//! Chooses the next points to try.

use ml::random::Generator;
use ml::stats;
use serde::{Deserialize, Serialize};

use super::{Acquisition, GaussianProcess, Observation, ObservationNoise, UnitPoint, UnitSpace};

/// A step costs the cube of the trials so far.
pub const MAX_TRIALS: usize = 500;

/// Random points that are rated, for each unit of effort.
const DRAWS: usize = 100;
/// How many of the best draws start a local search, besides the best trial.
const STARTS: usize = 3;
/// Steps of each local search, for each unit of effort.
const STEPS: usize = 25;
const FIRST_STEP_SIZE: f64 = 0.05;
/// A point within this share of an even spacing from a trial is as good as a repeat. Even on a
/// line, the whole budget then rules out at most half of it.
const MIN_SPACING: f64 = 0.25;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Optimiser {
    pub space: UnitSpace,
    pub acquisition: Acquisition,
    pub noise: ObservationNoise,
    /// The budget.
    pub trials: usize,
    pub seed: u32,
}

impl Optimiser {
    pub fn new(space: UnitSpace, trials: usize, seed: u32) -> Self {
        Self {
            space,
            acquisition: Acquisition::ExpectedImprovement,
            noise: ObservationNoise::Fitted,
            trials,
            seed,
        }
    }

    /// How many trials are spread evenly before there is enough to fit a process to.
    pub fn initial_points(&self) -> usize {
        (2 * self.space.free_dimensions() + 1).min(16)
    }

    /// `count` points that are new and differ from each other; fewer if the space has no more.
    pub fn propose(&self, observations: &[Observation], count: usize) -> Vec<UnitPoint> {
        let mut scores = observations.iter().map(|own| own.score).filter(|own| own.is_finite());
        let first = scores.next();
        // No process can be fitted to scores that all tie or fail, so Sobol points continue.
        let scores_differ = scores.any(|score| Some(score) != first);
        let process = (count > 0 && observations.len() >= self.initial_points() && scores_differ)
            .then(|| GaussianProcess::fit(&self.space, observations, self.noise));
        self.propose_with(process, observations, count)
    }

    /// Like [`Self::propose`], with a process that is already fitted or with none.
    pub fn propose_with(
        &self,
        mut process: Option<GaussianProcess>,
        observations: &[Observation],
        count: usize,
    ) -> Vec<UnitPoint> {
        let mut random = Generator::from_entropy(&[self.seed, observations.len() as u32, 1]);
        let mut taken: Vec<UnitPoint> = observations.iter().map(|own| own.point.clone()).collect();
        let incumbent = stats::argmax(observations.iter().map(|own| own.score));
        let resolution = MIN_SPACING / self.trials.max(1) as f64;
        for _ in 0..count {
            let is_new = |point: &[f64]| {
                !taken.iter().any(|own| self.space.are_alike(own, point, resolution))
            };
            let chosen = match &process {
                Some(process) => {
                    let utility = |point: &[f64]| match is_new(point) {
                        true => self.acquisition.at(process, point),
                        false => f64::NEG_INFINITY,
                    };
                    let incumbent = incumbent.map(|incumbent| &taken[incumbent]);
                    Some(self.maximise(&utility, incumbent, self.effort(count), &mut random))
                }
                None => {
                    (taken.len()..).take(DRAWS).map(|at| self.sobol_point(at)).find(|at| is_new(at))
                }
            };
            let chosen = chosen.filter(|point| is_new(point)).or_else(|| self.space.find(&is_new));
            let Some(point) = chosen else { break };
            process.iter_mut().for_each(|process| process.condition_on_mean(&point));
            taken.push(point);
        }
        taken.split_off(observations.len())
    }

    /// Runs a whole search on a function.
    /// `score` is given the point and the number of the trial.
    pub fn run(
        &self,
        batch: usize,
        score: &mut dyn FnMut(&[f64], usize) -> f64,
    ) -> Vec<Observation> {
        let mut observations = Vec::new();
        loop {
            let points = self.propose(&observations, self.round(observations.len(), batch));
            if points.is_empty() {
                return observations;
            }
            for point in points {
                observations.push(Observation { score: score(&point, observations.len()), point });
            }
        }
    }

    /// How many points to ask for next: all initial points, then a batch at a time.
    pub fn round(&self, done: usize, batch: usize) -> usize {
        let wanted = if done == 0 { self.initial_points().max(batch) } else { batch };
        wanted.min(self.trials.saturating_sub(done))
    }

    /// Rough seconds to propose `count` points after so many trials.
    pub fn seconds(&self, done: usize, count: usize) -> f64 {
        let done = done as f64;
        let rating = 1e-7 + done * (3e-8 + 3e-10 * done);
        let fit = 8e-7 * done.min(100.0).powi(2) + 2e-10 * done.powi(3);
        fit + (count * self.effort(count) * (DRAWS + (STARTS + 1) * STEPS)) as f64 * rating
    }

    /// How hard to look for each point of a batch: harder with more dimensions, and less hard in a
    /// large batch, whose points make up for one another.
    fn effort(&self, count: usize) -> usize {
        (4 * self.space.free_dimensions().clamp(1, 8)).div_ceil(count.max(4))
    }

    /// A point of the scrambled Sobol sequence.
    fn sobol_point(&self, index: usize) -> UnitPoint {
        let coordinate = |dimension: u32| {
            let (round, dimension) = (
                dimension / sobol_burley::NUM_DIMENSIONS,
                dimension % sobol_burley::NUM_DIMENSIONS,
            );
            f64::from(sobol_burley::sample(index as u16 as u32, dimension, self.seed ^ round))
        };
        self.space.snap((0..self.space.dimensions().len() as u32).map(coordinate).collect())
    }

    /// The best point found by local search from the best random draws and from the best trial.
    fn maximise(
        &self,
        utility: &dyn Fn(&[f64]) -> f64,
        incumbent: Option<&UnitPoint>,
        effort: usize,
        random: &mut Generator,
    ) -> UnitPoint {
        let draws: Vec<UnitPoint> = (0..DRAWS * effort).map(|_| self.space.draw(random)).collect();
        let utilities: Vec<f64> = draws.iter().map(|point| utility(point)).collect();
        let starts = stats::argsort(&utilities).into_iter().rev().take(STARTS).map(|at| &draws[at]);
        let optima = starts
            .chain(incumbent)
            .map(|start| self.local_search(utility, start, STEPS * effort, random));
        let highest = optima.reduce(|best, next| if next.1 > best.1 { next } else { best });
        highest.map(|(point, _)| point).unwrap_or_default()
    }

    /// Random steps that are kept when they gain, and that lengthen while about one in five does.
    /// Needing no gradient, they treat all kinds of dimension alike.
    fn local_search(
        &self,
        utility: &dyn Fn(&[f64]) -> f64,
        start: &UnitPoint,
        steps: usize,
        random: &mut Generator,
    ) -> (UnitPoint, f64) {
        let (mut best, mut step_size) = ((start.clone(), utility(start)), FIRST_STEP_SIZE);
        for _ in 0..steps {
            let point = self.space.perturb(&best.0, step_size, random);
            let value = utility(&point);
            step_size *= if value > best.1 { 1.5 } else { 0.9 };
            if value > best.1 {
                best = (point, value);
            }
        }
        best
    }
}
