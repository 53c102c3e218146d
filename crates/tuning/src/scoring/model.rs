//! A pipeline, a learner and a metric, fitted and scored on one split.

use ml::learn::{Config, Fold, Learner, LearnerKind, Metric, Pipeline, Prediction, Prepared};
use ml::{Error, Result};
use serde::{Deserialize, Serialize};

use super::split_path::classes_present;
use super::{Sample, SplitPath};

/// Bounds the predictions held at once, without splitting a grid of ordinary size.
pub const MAX_HELD_PREDICTIONS: usize = 4_000_000;

/// Everything about a fit but its rows and its configuration.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Model {
    /// Any implementation can be tuned; only those of [`LearnerKind`] can be deserialised.
    #[serde(with = "by_name")]
    pub learner: &'static dyn Learner,
    pub pipeline: Pipeline,
    pub metric: Metric,
    /// The class that F1 looks for.
    pub positive: u32,
    /// The learner's `random_state`.
    pub seed: u32,
}

impl Model {
    /// The learner on the columns as they are, scored by accuracy.
    pub fn classifier(kind: LearnerKind, seed: u32) -> Self {
        let (learner, pipeline) = (kind.learner(), Pipeline::default());
        Self { learner, pipeline, metric: Metric::Accuracy, positive: 1, seed }
    }

    /// Both sides of the split, transformed, or why nothing can be fitted on them.
    pub fn prepare(&self, sample: &Sample, path: &SplitPath) -> Result<Prepared> {
        let split = sample.split(path)?;
        let (train, test) =
            (text::plural(split.train.len(), "row"), text::plural(split.test.len(), "row"));
        let (subject, advice) = match path.subsample {
            Some(_) => ("A rung's subsample", "Raise the first rung."),
            None => ("A fold", "It needs more rows of each class, or other folds."),
        };
        if split.train.is_empty() || split.test.is_empty() {
            return Err(Error::Data(format!(
                "{subject} has {train} to train on and {test} to test on. {advice}"
            )));
        }
        let prepared = self.pipeline.prepare(&sample.data, &split)?;
        if classes_present(&prepared.target) == 1 {
            return Err(Error::Data(format!(
                "{subject} has only one class in its {train} to train on. {advice}"
            )));
        }
        Ok(prepared)
    }

    pub fn predict(&self, rows: &Prepared, configs: &[Config]) -> Vec<Result<Prediction>> {
        self.learner.fit_predict(&self.fold(rows), configs)
    }

    /// With the probability of each class, if the learner has them.
    pub fn predict_probabilities(&self, rows: &Prepared, config: &Config) -> Result<Prediction> {
        let fold = Fold { probabilities: true, ..self.fold(rows) };
        self.learner.fit_predict(&fold, std::slice::from_ref(config)).swap_remove(0)
    }

    fn fold<'a>(&self, rows: &'a Prepared) -> Fold<'a> {
        let (train, test) = (rows.train.view(), rows.test.view());
        Fold { train, target: &rows.target, test, seed: self.seed, probabilities: false }
    }

    /// Rows that could not be prepared fail every configuration.
    pub fn score(&self, rows: &Result<Prepared>, configs: &[Config]) -> Vec<Result<f64>> {
        let rows = match rows {
            Ok(rows) => rows,
            Err(error) => return vec![Err(error.clone()); configs.len()],
        };
        let at_once = (MAX_HELD_PREDICTIONS / rows.test.nrows()).max(1);
        let predictions = configs.chunks(at_once).flat_map(|configs| self.predict(rows, configs));
        predictions
            .map(|prediction| self.metric.score(&rows.truth, &prediction?, self.positive))
            .collect()
    }
}

mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use ml::learn::{Learner, LearnerKind};

    pub fn serialize<S: Serializer>(learner: &&dyn Learner, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(learner.name())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<&'static dyn Learner, D::Error> {
        let name = String::deserialize(from)?;
        let kind = LearnerKind::from_name(&name);
        kind.map(LearnerKind::learner)
            .ok_or_else(|| D::Error::custom(format!("unknown learner {name}")))
    }
}
