//! Models that are trained on some rows and predict others, as a picture needs them.

use std::rc::Rc;

use lab::Result;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::learn::{Config, FitShape, Prediction};
use ml::split::Split;
use serde::{Deserialize, Serialize};
use tuning::Model;

use super::OwnTable;
use crate::experiments::parts::boundaries::{Boundaries, Boundary};
use crate::scoring::{Source, memory};

/// Like [`Boundaries`], on all of a table's columns, and so with no field.
#[derive(Serialize, Deserialize)]
pub struct TableFits {
    source: Source,
    model: Model,
    configs: Vec<Config>,
    split: Split,
    shape: FitShape,
}

impl OwnTable {
    /// One for each configuration, or `None` while they are pending.
    pub fn fits(
        &self,
        model: Model,
        configs: Vec<Config>,
        split: &Split,
        jobs: Jobs,
    ) -> Option<Rc<Result<Vec<Boundary>>>> {
        let rows = &self.rows;
        if rows.has_boundary() {
            return jobs.ask(&Boundaries::of(rows, rows.extent(), model, configs, split));
        }
        let shape = FitShape { train: split.train.len(), test: split.test.len(), ..self.shape() };
        let (source, split) = (self.source.clone(), split.clone());
        jobs.ask(&TableFits { source, model, configs, split, shape })
    }
}

impl Task for TableFits {
    const KIND: &'static str = "table-fits";
    type Outcome = Result<Vec<Boundary>>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let rows = self.model.pipeline.prepare(&self.source.load(cache)?.data, &self.split)?;
        let fit = |prediction: ml::Result<Prediction>| {
            Ok(match prediction? {
                Prediction::Classes { labels, .. } => {
                    Boundary { predicted: labels, ..Boundary::default() }
                }
                Prediction::Values(values) => Boundary { values, ..Boundary::default() },
            })
        };
        self.model.predict(&rows, &self.configs).into_iter().map(fit).collect()
    }

    fn seconds(&self) -> f64 {
        self.model.learner.batch_seconds(&self.configs, self.shape)
    }

    fn bytes(&self) -> f64 {
        let predictions = memory::outcome(8.0 * (self.configs.len() * self.shape.test) as f64);
        self.source
            .bytes(memory::fits(self.model.learner, self.configs.len(), self.shape) + predictions)
    }

    fn shared_bytes(&self) -> f64 {
        self.source.shared_bytes()
    }
}
