//! Gradient boosting on histograms, as scikit-learn's `HistGradientBoostingClassifier` and
//! `HistGradientBoostingRegressor` do it without early stopping.
//!
//! Rounding decides between splits of equal gain, so every sum that can be rounded is taken in
//! scikit-learn's order. No tree is stored: the test rows travel down it as it grows.

mod bins;
mod cost;
mod ensemble;
mod grower;
mod histogram;
mod loss;
mod params;
mod queue;
mod split;
mod thresholds;
mod totals;

use params::PARAMETERS;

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

    fn has_probabilities(&self) -> bool {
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
        cost::binning_seconds(shape) + cost::fit_seconds(config, shape)
    }

    /// Only the longest of the fits that share their trees is made.
    fn batch_seconds(&self, configs: &[Config], shape: FitShape) -> f64 {
        let longest = |indices: &Vec<usize>| cost::fit_seconds(&configs[indices[0]], shape);
        let fits = params::shared_fits(configs, shape.train);
        cost::binning_seconds(shape) + fits.iter().map(longest).sum::<f64>()
    }

    fn shared_seconds(&self, shape: FitShape) -> f64 {
        cost::binning_seconds(shape)
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        cost::bytes(shape)
    }
}
