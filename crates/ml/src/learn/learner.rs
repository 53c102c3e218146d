//! The contract between a learner and the searches that tune it.

use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

use super::{Config, Parameter};
use crate::Result;
use crate::data::{Target, TaskType};

/// The input of one fit. The test rows come without their targets.
///
/// Both matrices are row-major, finite and not empty, and a classifier's training rows hold at
/// least two classes.
#[derive(Debug, Clone, Copy)]
pub struct Fold<'a> {
    pub train: ArrayView2<'a, f64>,
    pub target: &'a Target,
    pub test: ArrayView2<'a, f64>,
    /// scikit-learn's `random_state`.
    pub seed: u32,
    /// Whether a learner that has class probabilities should give them.
    pub probabilities: bool,
}

/// A fitted model's predictions for the test rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Prediction {
    Classes {
        labels: Vec<u32>,
        /// With two classes, what ROC AUC ranks: the decision value or the probability of the
        /// higher class. With more it is empty.
        scores: Vec<f64>,
        /// For each test row in turn, one for each class name: zero for a class that the training
        /// rows lack. Empty unless the [`Fold`] asks for them and the learner has them.
        probabilities: Vec<f64>,
    },
    Values(Vec<f64>),
}

/// The size of a fit, known before any row is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FitShape {
    pub train: usize,
    pub test: usize,
    pub columns: usize,
    /// How many of a row's cells are the zeros of one-hot columns.
    pub zeros: usize,
    /// Zero for regression.
    pub classes: usize,
}

pub trait Learner: Sync {
    /// A short identifier, such as "svc".
    fn name(&self) -> &'static str;

    fn supports(&self, task_type: TaskType) -> bool;

    /// Whether its classifier can fill in the `probabilities` of a [`Prediction`].
    fn has_probabilities(&self) -> bool {
        false
    }

    /// In the order in which the one-standard-error rule simplifies them.
    fn parameters(&self) -> &'static [Parameter];

    fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.parameters().iter().find(|parameter| parameter.name == name)
    }

    /// Fits each configuration and predicts the test rows, sharing whatever work they have in
    /// common. A configuration's result never depends on which others are in the batch. Every
    /// value has been accepted by its [`Parameter`].
    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>>;

    /// Whether two configurations share so much work that they belong in one batch.
    fn shares_work(&self, _one: &Config, _other: &Config) -> bool {
        false
    }

    /// Rough seconds for one fit and its predictions. Only scheduling depends on it.
    fn seconds(&self, config: &Config, shape: FitShape) -> f64;

    /// The same for a batch, with work that its configurations share counted once.
    fn batch_seconds(&self, configs: &[Config], shape: FitShape) -> f64 {
        configs.iter().map(|config| self.seconds(config, shape)).sum()
    }

    /// The part of [`Self::batch_seconds`] that any batch takes once, whatever its configurations.
    fn shared_seconds(&self, _shape: FitShape) -> f64 {
        0.0
    }

    /// Peak bytes that [`Self::fit_predict`] allocates.
    fn bytes(&self, shape: FitShape) -> f64;

    /// The most rows that a table may have for this learner.
    fn row_limit(&self) -> Option<usize> {
        None
    }
}
