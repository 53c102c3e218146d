//! The task that scores every value of the hyperparameter on one set of rows.

use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::{Dataset, moons};
use ml::learn::{Config, FitShape};
use serde::{Deserialize, Serialize};
use tuning::{Model, Sample, SplitPath};

use crate::experiments::parts::boundaries::dataset;
use crate::experiments::parts::rows::Rows;
use crate::scoring::memory;

/// The number of new rows on which a true score is measured.
pub const FRESH_ROWS: usize = 2000;

#[derive(Serialize, Deserialize)]
pub enum ScoredOn {
    Rows(Rows),
    Fresh { noise: f64, seed: u32 },
}

#[derive(Serialize, Deserialize)]
pub struct Scores {
    pub model: Model,
    pub configs: Vec<Config>,
    pub train: Rows,
    pub on: ScoredOn,
}

impl Scores {
    fn shape(&self) -> FitShape {
        let test = match &self.on {
            ScoredOn::Rows(rows) => rows.points.len(),
            ScoredOn::Fresh { .. } => FRESH_ROWS,
        };
        FitShape { train: self.train.points.len(), test, columns: 2, zeros: 0, classes: 2 }
    }
}

fn as_dataset(rows: &Rows) -> Dataset {
    dataset(&rows.points, rows.classes.clone())
}

impl Task for Scores {
    const KIND: &'static str = "cross-validation";
    /// An accuracy for each configuration.
    type Outcome = Result<Vec<f64>>;

    fn run(&self, _: &WorkerCache) -> Self::Outcome {
        let test = match self.on {
            ScoredOn::Rows(ref rows) => as_dataset(rows),
            ScoredOn::Fresh { noise, seed } => moons(FRESH_ROWS, noise, seed),
        };
        let sample = Sample::with_fresh(as_dataset(&self.train), &test);
        let rows = self.model.prepare(&sample, &SplitPath::truth(&[]));
        Ok(self.model.score(&rows, &self.configs).into_iter().collect::<ml::Result<_>>()?)
    }

    fn seconds(&self) -> f64 {
        self.model.learner.batch_seconds(&self.configs, self.shape())
    }

    fn bytes(&self) -> f64 {
        let shape = self.shape();
        3.0 * memory::dataset(shape.train + shape.test, 2)
            + memory::fits(self.model.learner, self.configs.len(), shape)
    }
}
