//! What a model that ignores every feature scores on the outer folds.

use lab::tasks::{Task, WorkerCache};
use lab::{Error, Result};
use ml::data::Target;
use ml::learn::{Metric, Prediction};
use ml::split::{Split, Splitter};
use ml::stats;
use serde::{Deserialize, Serialize};
use table::{Description, quoted};

use super::plan::TuningPlan;
use crate::scoring::Source;
use crate::user_table::LoadedTable;

/// Reading a table in a browser, as measured.
const BYTES_PER_SECOND: f64 = 5e7;

#[derive(Serialize, Deserialize)]
pub struct BaselineTask {
    source: Source,
    outer: Splitter,
    metric: Metric,
    positive: u32,
    /// The file's bytes and the cells that are read of it. Only for the cost estimates.
    #[serde(skip)]
    size: (f64, f64),
}

impl BaselineTask {
    pub fn new(loaded: &LoadedTable, table: &Description, plan: &TuningPlan) -> Self {
        let cells = (table.rows + table.dropped) as f64 * table.columns.len() as f64;
        Self {
            source: loaded.source.clone(),
            outer: plan.outer,
            metric: plan.model.metric,
            positive: plan.model.positive,
            size: (table.layout.bytes as f64, cells),
        }
    }

    /// scikit-learn's dummy models: the commonest class, or the mean.
    fn score(&self, target: &Target, split: &Split) -> Result<f64> {
        let (train, rows) = (target.select(&split.train), split.test.len());
        let prediction = match &train {
            Target::Values(values) => Prediction::Values(vec![stats::mean(values); rows]),
            Target::Classes { .. } => {
                let counts = train.class_counts().into_iter().map(|count| count as f64);
                let commonest = stats::argmax(counts).unwrap_or(0) as u32;
                Prediction::Classes {
                    labels: vec![commonest; rows],
                    scores: vec![0.0; rows],
                    probabilities: Vec::new(),
                }
            }
        };
        Ok(self.metric.score(&target.select(&split.test), &prediction, self.positive)?)
    }
}

impl Task for BaselineTask {
    const KIND: &'static str = "baseline";
    type Outcome = Result<Vec<f64>>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let data = &self.source.load(cache)?.data;
        let splits = self.outer.split(&data.y, data.groups.as_deref())?;
        let score = |(fold, split): (usize, &Split)| {
            let counts = data.y.select(&split.train).class_counts();
            if let Some(only) = counts.iter().position(|&count| count == split.train.len()) {
                return Err(Error::Data(format!(
                    "Outer fold {} has only one class to train on, {}. The others have too few \
                     rows, or the folds follow the classes.",
                    fold + 1,
                    quoted(&data.y.class_names()[only])
                )));
            }
            self.score(&data.y, split).map_err(|error| {
                Error::Data(format!(
                    "Outer fold {} cannot be scored. {error} Use fewer folds or another metric.",
                    fold + 1
                ))
            })
        };
        splits.iter().enumerate().map(score).collect()
    }

    fn seconds(&self) -> f64 {
        self.size.0 / BYTES_PER_SECOND
    }

    /// That of reading the table, which every worker in the run does: the cells' text and where
    /// each ends, then their values by column and again by row.
    fn bytes(&self) -> f64 {
        1.5 * self.size.0 + 16.0 * self.size.1
    }
}
