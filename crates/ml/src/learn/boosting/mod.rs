//! Gradient boosting on histograms, as scikit-learn's `HistGradientBoostingClassifier` and
//! `HistGradientBoostingRegressor` do it without early stopping.
//!
//! Rounding decides between splits of equal gain, so every sum that can be rounded is taken in
//! scikit-learn's order. No tree is stored: the test rows travel down it as it grows.

mod bins;
mod ensemble;
mod grower;
mod histogram;
mod loss;
mod params;
mod queue;
mod split;
mod thresholds;
mod totals;

use params::{BoostingParams, PARAMETERS};

use super::{Config, FitShape, Fold, Learner, Parameter, Prediction};
use crate::Result;
use crate::data::TaskType;

pub struct Boosting;

impl Learner for Boosting {
    fn name(&self) -> &'static str {
        "boosting"
    }

    fn supports(&self, _: TaskType) -> bool {
        true
    }

    fn parameters(&self) -> &'static [Parameter] {
        &PARAMETERS
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        ensemble::fit_predict(fold, configs)
    }

    /// A model with fewer iterations is the start of one with more.
    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        let shapes_trees = |(name, _): &(&str, _)| *name != "max_iter";
        one.iter().filter(shapes_trees).eq(other.iter().filter(shapes_trees))
    }

    fn seconds(&self, config: &Config, shape: FitShape) -> f64 {
        let (train, test, columns) = (shape.train as f64, shape.test as f64, shape.columns as f64);
        let leaves = BoostingParams::read(config, shape.train).max_leaves as f64;
        let depth = libm::log2(leaves);
        // Nanoseconds, as measured in V8 on numeric columns. One-hot ones take several times less.
        let histograms = train * columns * (1.0 + 0.3 * depth);
        // The histograms of a wide table do not fit in the cache.
        let per_bin = if columns * train.min(255.0) > 1e5 { 5.0 } else { 2.0 };
        let searches = (leaves - 1.0) * columns * (train / 2.0).min(200.0) * per_bin;
        let per_tree = histograms + searches + train * 8.0 + (train + test) * depth * 2.0;
        let trees = params::iterations(config) * loss::trees_per_iteration(shape.classes);
        ((train + test) * columns * 20.0 + trees as f64 * per_tree) * 1e-9
    }

    /// Only the longest of the fits that share their trees is made.
    fn batch_seconds(&self, configs: &[Config], shape: FitShape) -> f64 {
        let longest = |indices: &Vec<usize>| self.seconds(&configs[indices[0]], shape);
        params::shared_fits(configs, shape.train).iter().map(longest).sum()
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let (train, test, columns) = (shape.train as f64, shape.test as f64, shape.columns as f64);
        const BIN_BYTES: f64 = size_of::<histogram::Bin>() as f64;
        let bins = (train * 5.0 + test) * columns;
        let histogram = columns * (train.min(thresholds::MAX_BINS as f64) + 1.0) * BIN_BYTES;
        // A row is in the smaller child, which gets a new histogram, at most log₂(rows) times.
        let kept = (columns * train * libm::log2(train) * BIN_BYTES).min(grower::KEPT_BYTES as f64);
        let scores = (train + test) * loss::trees_per_iteration(shape.classes) as f64 * 16.0;
        bins + 4.0 * histogram + kept + scores + (train + test) * 120.0
    }
}
