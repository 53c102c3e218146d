//! What is being tuned: a score on the unit cube whose true value is known.

use chart::Axis;
use ml::data::moons;
use ml::learn::{Config, FitShape, LearnerKind, Metric, Pipeline, Prepared};
use ml::random::Generator;
use ml::split::{Split, Splitter};
use ml::stats;
use serde::{Deserialize, Serialize};
use tuning::Model;
use tuning::gaussian_process::UnitPoint;

use crate::scoring::memory;

const ROWS: usize = 80;
const TEST_ROWS: usize = 1000;
const FOLDS: usize = 4;
const MOON_NOISE: f64 = 0.35;
/// The powers of ten at the two ends of the first and second axes.
const GAMMA: (f64, f64) = (-2.0, 3.0);
const C: (f64, f64) = (-2.0, 2.0);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum TestFunction {
    /// A high hill and a lower one. `noise` is the SD of a trial about the truth.
    Hills { noise: f64 },
    /// Ripples too fine for a few trials to trace.
    Jagged { noise: f64 },
    /// The cross-validated accuracy of an RBF SVM on two moons, over gamma and then C.
    Svc,
}

impl TestFunction {
    /// The hyperparameter's value at a coordinate on the first axis.
    pub fn value(self, unit: f64) -> f64 {
        if self == Self::Svc { power(GAMMA, unit) } else { unit }
    }

    pub fn unit(self, value: f64) -> f64 {
        if self == Self::Svc { (libm::log10(value) - GAMMA.0) / (GAMMA.1 - GAMMA.0) } else { value }
    }

    /// The SD that is added to a trial's score.
    pub fn noise(self) -> f64 {
        match self {
            Self::Hills { noise } | Self::Jagged { noise } => noise,
            Self::Svc => 0.0,
        }
    }

    /// Scores that a trial can reach, whatever the seed, for an axis that gives nothing away.
    pub fn score_limits(self) -> [f64; 2] {
        let margin = 2.5 * self.noise();
        match self {
            Self::Hills { .. } => [0.69 - margin, 0.87 + margin],
            Self::Jagged { .. } => [0.69 - margin, 0.81 + margin],
            Self::Svc => [0.45, 1.0],
        }
    }

    pub fn axis(self) -> Axis {
        let axis = if self == Self::Svc {
            Axis::log("gamma")
        } else {
            Axis::linear("Hyperparameter value")
        };
        axis.range(self.value(0.0), self.value(1.0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub function: TestFunction,
    pub dimensions: usize,
    pub trials: usize,
    pub seed: u32,
}

impl Problem {
    pub fn draw(self) -> ProblemInstance {
        let mut random = Generator::new(self.seed.into());
        let peak: Vec<_> = (0..self.dimensions).map(|_| 0.15 + 0.7 * random.random()).collect();
        let noise_draws = random.normals(self.trials);
        let mut point = |_| (0..self.dimensions).map(|_| random.random()).collect::<Vec<_>>();
        let random_points: Vec<_> = (0..self.trials).map(&mut point).collect();
        let splits = match self.function {
            TestFunction::Svc => moon_splits(self.seed).expect("the moons split evenly"),
            _ => Vec::new(),
        };
        ProblemInstance { function: self.function, peak, noise_draws, random_points, splits }
    }

    /// For any search on it.
    pub fn bytes(self) -> f64 {
        let shape = FitShape { train: ROWS, test: TEST_ROWS, columns: 2, classes: 2, zeros: 0 };
        let svc = memory::fits(LearnerKind::Svc.learner(), 1, shape);
        memory::gaussian_process(self.trials, self.dimensions)
            + if self.function == TestFunction::Svc { svc } else { 0.0 }
    }

    /// Rough seconds for one trial.
    pub fn trial_seconds(self) -> f64 {
        if self.function == TestFunction::Svc { 4e-4 } else { 1e-7 }
    }
}

/// One repetition's objective. The nth trial of every search gets the same noise (common random
/// numbers), which reduces the variance of the comparison.
pub struct ProblemInstance {
    function: TestFunction,
    peak: UnitPoint,
    noise_draws: Vec<f64>,
    /// What random search tries.
    pub random_points: Vec<UnitPoint>,
    /// All training rows against the test rows, then the folds.
    splits: Vec<Prepared>,
}

impl ProblemInstance {
    pub fn truth(&self, point: &[f64]) -> f64 {
        let axes = point.iter().zip(&self.peak);
        let mean = |term: &dyn Fn(f64, f64) -> f64| {
            axes.clone().map(|(&x, &peak)| term(x, peak)).sum::<f64>() / point.len() as f64
        };
        let hill =
            |shift: f64| libm::exp(-mean(&|x, peak| (x - (peak + shift) % 1.0).powi(2)) / 0.02);
        match self.function {
            TestFunction::Hills { .. } => 0.7 + 0.15 * hill(0.0) + 0.08 * hill(0.5),
            TestFunction::Jagged { .. } => {
                let phase = mean(&|x, peak| x - peak) * point.len() as f64;
                0.75 + 0.025 * (libm::cos(97.0 * phase) + libm::cos(157.0 * phase))
            }
            TestFunction::Svc => accuracy(&self.splits[0], point),
        }
    }

    /// The noisy score that a search observes.
    pub fn score(&self, point: &[f64], trial: usize) -> f64 {
        if self.function != TestFunction::Svc {
            return self.truth(point) + self.function.noise() * self.noise_draws[trial];
        }
        stats::mean(&self.splits[1..].iter().map(|fold| accuracy(fold, point)).collect::<Vec<_>>())
    }
}

fn power((low, high): (f64, f64), unit: f64) -> f64 {
    libm::pow(10.0, low + (high - low) * unit)
}

fn moon_splits(seed: u32) -> ml::Result<Vec<Prepared>> {
    let data = moons(ROWS + TEST_ROWS, MOON_NOISE, seed);
    let whole = Split { train: (0..ROWS).collect(), test: (ROWS..ROWS + TEST_ROWS).collect() };
    let splitter = Splitter::Stratified { folds: FOLDS, shuffle: None };
    let folds = splitter.split(&data.y.select(&whole.train), None)?;
    [whole].iter().chain(&folds).map(|split| Pipeline::default().prepare(&data, split)).collect()
}

/// NaN if the fit fails. With one axis only, C is 1.
fn accuracy(rows: &Prepared, point: &[f64]) -> f64 {
    let c = power(C, point.get(1).copied().unwrap_or(0.5));
    let config = Config::default().with("gamma", power(GAMMA, point[0])).with("C", c);
    let prediction = Model::classifier(LearnerKind::Svc, 0).predict(rows, &[config]).remove(0);
    prediction
        .and_then(|prediction| Metric::Accuracy.score(&rows.truth, &prediction, 1))
        .unwrap_or(f64::NAN)
}
