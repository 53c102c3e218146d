//! Chooses the next points to try.

use ml::random::Generator;
use ml::stats;
use serde::{Deserialize, Serialize};

use super::{Acquisition, GaussianProcess, NoiseModel, Observation, UnitPoint, UnitSpace};

/// A step costs the cube of the trials so far.
pub const MAX_TRIALS: usize = 500;

/// Random points that are rated, for each unit of effort.
const DRAWS: usize = 100;
/// How many of the best draws are climbed from, besides the best trial.
const STARTS: usize = 3;
/// Steps of each climb, for each unit of effort.
const STEPS: usize = 25;
const FIRST_REACH: f64 = 0.05;
/// A point within this share of an even spacing from a trial is as good as a repeat. Even on a
/// line, the whole budget then rules out at most half of it.
const CROWDING: f64 = 0.25;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Optimiser {
    pub space: UnitSpace,
    pub acquisition: Acquisition,
    pub noise: NoiseModel,
    /// The budget.
    pub trials: usize,
    pub seed: u32,
}

impl Optimiser {
    pub fn new(space: UnitSpace, trials: usize, seed: u32) -> Self {
        Self {
            space,
            acquisition: Acquisition::ExpectedImprovement,
            noise: NoiseModel::Fitted,
            trials,
            seed,
        }
    }

    /// How many trials are spread evenly before there is enough to fit a process to.
    pub fn opening(&self) -> usize {
        (2 * self.space.free_dimensions() + 1).min(16)
    }

    /// `count` points that are new and differ from each other; fewer if the cube has no more.
    pub fn propose(&self, observations: &[Observation], count: usize) -> Vec<UnitPoint> {
        let mut scores = observations.iter().map(|own| own.score).filter(|own| own.is_finite());
        let first = scores.next();
        // Scores that all tie or fail say only that it is time to look elsewhere.
        let informs = scores.any(|score| Some(score) != first);
        let process = (count > 0 && observations.len() >= self.opening() && informs)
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
        let leader = stats::argmax(observations.iter().map(|own| own.score));
        let resolution = CROWDING / self.trials.max(1) as f64;
        for _ in 0..count {
            let is_new = |point: &[f64]| {
                !taken.iter().any(|own| self.space.are_alike(own, point, resolution))
            };
            let chosen = match &process {
                Some(process) => {
                    let worth = |point: &[f64]| match is_new(point) {
                        true => self.acquisition.at(process, point),
                        false => f64::NEG_INFINITY,
                    };
                    let leader = leader.map(|leader| &taken[leader]);
                    Some(self.summit(&worth, leader, self.effort(count), &mut random))
                }
                None => (taken.len()..).take(DRAWS).map(|at| self.spread(at)).find(|at| is_new(at)),
            };
            let chosen = chosen.filter(|point| is_new(point)).or_else(|| self.space.find(&is_new));
            let Some(point) = chosen else { break };
            process.iter_mut().for_each(|process| process.suppose(&point));
            taken.push(point);
        }
        taken.split_off(observations.len())
    }

    /// Runs a whole search in place, for scores that are too quick to be worth a task each.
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

    /// How many points to ask for next: the whole opening, then a batch at a time.
    pub fn round(&self, done: usize, batch: usize) -> usize {
        let wanted = if done == 0 { self.opening().max(batch) } else { batch };
        wanted.min(self.trials.saturating_sub(done))
    }

    /// Rough seconds in a browser to propose `count` points after so many trials.
    pub fn seconds(&self, done: usize, count: usize) -> f64 {
        let done = done as f64;
        let rating = 1e-7 + done * (3e-8 + 3e-10 * done);
        let fit = 8e-7 * done.min(100.0).powi(2) + 2e-10 * done.powi(3);
        fit + (count * self.effort(count) * (DRAWS + (STARTS + 1) * STEPS)) as f64 * rating
    }

    /// How hard to look for each point of a batch: harder with more sides, and less hard in a
    /// large batch, whose points make up for one another.
    fn effort(&self, count: usize) -> usize {
        (4 * self.space.free_dimensions().clamp(1, 8)).div_ceil(count.max(4))
    }

    /// A point of the scrambled Sobol sequence.
    fn spread(&self, index: usize) -> UnitPoint {
        let coordinate = |side: u32| {
            let (round, side) =
                (side / sobol_burley::NUM_DIMENSIONS, side % sobol_burley::NUM_DIMENSIONS);
            f64::from(sobol_burley::sample(index as u16 as u32, side, self.seed ^ round))
        };
        self.space.snap((0..self.space.sides().len() as u32).map(coordinate).collect())
    }

    /// The worthiest point found by climbing from the best random draws and from the best trial.
    fn summit(
        &self,
        worth: &dyn Fn(&[f64]) -> f64,
        leader: Option<&UnitPoint>,
        effort: usize,
        random: &mut Generator,
    ) -> UnitPoint {
        let draws: Vec<UnitPoint> = (0..DRAWS * effort).map(|_| self.space.draw(random)).collect();
        let worths: Vec<f64> = draws.iter().map(|point| worth(point)).collect();
        let starts = stats::argsort(&worths).into_iter().rev().take(STARTS).map(|at| &draws[at]);
        let climbs =
            starts.chain(leader).map(|start| self.climb(worth, start, STEPS * effort, random));
        let highest = climbs.reduce(|best, next| if next.1 > best.1 { next } else { best });
        highest.map(|(point, _)| point).unwrap_or_default()
    }

    /// Random steps that are kept when they gain, and that lengthen while about one in five does.
    /// Needing no gradient, they treat all kinds of side alike.
    fn climb(
        &self,
        worth: &dyn Fn(&[f64]) -> f64,
        start: &UnitPoint,
        steps: usize,
        random: &mut Generator,
    ) -> (UnitPoint, f64) {
        let (mut best, mut reach) = ((start.clone(), worth(start)), FIRST_REACH);
        for _ in 0..steps {
            let point = self.space.nudge(&best.0, reach, random);
            let value = worth(&point);
            reach *= if value > best.1 { 1.5 } else { 0.9 };
            if value > best.1 {
                best = (point, value);
            }
        }
        best
    }
}
