//! The simulated patients, and the task that checks an attempt's predictions for them.

use std::sync::Arc;

use lab::tasks::{Task, WorkerCache};
use ml::data::{Dataset, Target};
use ml::learn::{Config, FitShape, Fold, LearnerKind, Prediction};
use ml::random::Generator;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, MEASUREMENTS};
use crate::scoring::memory;

const TRAINING_ROWS: usize = 60;
pub const TEST_ROWS: usize = 2000;
/// How far apart the two classes lie in each useful measurement, in standard deviations.
const SIGNAL: [f64; 3] = [0.8, 0.6, 0.4];

/// All that the patients depend on.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Study {
    pub seed: u32,
    pub validation_rows: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Set {
    Validation,
    Test,
}

pub struct Patients {
    train: Dataset,
    test: Dataset,
    validation: Dataset,
}

impl Study {
    /// The generator, after it has shuffled the columns.
    fn start(self) -> (Vec<usize>, Generator) {
        let mut random = Generator::new(self.seed.into());
        (random.permutation(MEASUREMENTS.len()), random)
    }

    /// The measurements that differ between the classes.
    pub fn useful(self) -> Vec<&'static str> {
        let named = MEASUREMENTS.into_iter().zip(self.start().0);
        named.filter(|&(_, source)| source < SIGNAL.len()).map(|(name, _)| name).collect()
    }

    /// The patients, and one model's predictions for them.
    pub fn bytes(self) -> f64 {
        let (test, columns) = (TEST_ROWS + self.validation_rows, MEASUREMENTS.len());
        let shape = FitShape { train: TRAINING_ROWS, test, columns, classes: 2, zeros: 0 };
        memory::dataset(test, columns) + memory::fits(LearnerKind::Knn.learner(), 1, shape)
    }

    pub fn patients(self, cache: &WorkerCache) -> Arc<Patients> {
        cache.keep("patients", &self, || {
            let (order, mut random) = self.start();
            let [train, test, validation] =
                [TRAINING_ROWS, TEST_ROWS, self.validation_rows].map(|rows| {
                    let noise = random.normal_matrix(rows, order.len());
                    let x = Array2::from_shape_fn(noise.dim(), |(row, column)| {
                        let signal = SIGNAL.get(order[column]).unwrap_or(&0.0);
                        noise[[row, order[column]]] + ((row % 2) as f64 - 0.5) * signal
                    });
                    Dataset::new(
                        x,
                        Target::numbered((0..rows as u32).map(|row| row % 2).collect(), 2),
                    )
                });
            Patients { train, test, validation }
        })
    }
}

impl Patients {
    /// For each patient of the set, whether the attempt's model is right.
    pub fn check(&self, attempt: Attempt, set: Set) -> Vec<bool> {
        let asked = match set {
            Set::Validation => &self.validation,
            Set::Test => &self.test,
        };
        let columns = attempt.columns();
        let [train, test] = [&self.train, asked].map(|data| {
            Array2::from_shape_fn((data.rows(), columns.len()), |(row, at)| {
                data.x[[row, columns[at]]]
            })
        });
        let fold = Fold {
            train: train.view(),
            target: &self.train.y,
            test: test.view(),
            seed: 0,
            probabilities: false,
        };
        let config = Config::default().with("n_neighbors", attempt.neighbours);
        let prediction = LearnerKind::Knn.learner().fit_predict(&fold, &[config]).remove(0);
        let Ok(Prediction::Classes { labels, .. }) = prediction else {
            unreachable!(
                "there are classes, finite distances and more training rows than neighbours"
            )
        };
        labels.iter().zip(asked.y.labels()).map(|(predicted, label)| predicted == label).collect()
    }
}

pub fn count_right(verdicts: &[bool]) -> usize {
    verdicts.iter().filter(|&&is_right| is_right).count()
}

pub fn accuracy(verdicts: &[bool]) -> f64 {
    count_right(verdicts) as f64 / verdicts.len() as f64
}

/// Rough seconds to check this many patients.
pub fn seconds(rows: usize) -> f64 {
    5e-5 + 6e-7 * rows as f64
}

#[derive(Serialize, Deserialize)]
pub struct Check {
    pub study: Study,
    pub attempt: Attempt,
    pub set: Set,
}

impl Task for Check {
    const KIND: &'static str = "by-hand";
    type Outcome = Vec<bool>;

    fn run(&self, cache: &WorkerCache) -> Vec<bool> {
        self.study.patients(cache).check(self.attempt, self.set)
    }

    fn seconds(&self) -> f64 {
        seconds(match self.set {
            Set::Validation => self.study.validation_rows,
            Set::Test => TEST_ROWS,
        })
    }

    fn bytes(&self) -> f64 {
        self.study.bytes()
    }
}
