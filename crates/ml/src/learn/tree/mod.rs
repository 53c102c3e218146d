//! Decision trees and random forests that give scikit-learn's predictions, ties included.
//!
//! No tree is stored: the test rows travel down it as it grows. Hot loops are kept in functions of
//! their own with `#[inline(never)]`, because V8 runs out of registers in large ones.

mod binary;
mod builder;
mod classes;
mod column;
mod columns;
mod draw;
mod ensemble;
mod params;
mod quicksort;
mod regression;
pub(super) mod rows;
pub(super) mod sort;
mod splitter;
mod weighted;

pub use params::TreeKind;
use params::{Balance, ForestParams};

use super::{Config, FitShape, Fold, Learner, Parameter, Prediction};
use crate::Result;
use crate::data::TaskType;

impl Learner for TreeKind {
    fn name(&self) -> &'static str {
        match self {
            Self::Single => "tree",
            Self::Forest => "forest",
        }
    }

    fn supports(&self, _: TaskType) -> bool {
        true
    }

    fn parameters(&self) -> &'static [Parameter] {
        match self {
            Self::Single => &params::TREE_PARAMETERS,
            Self::Forest => &params::FOREST_PARAMETERS,
        }
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let read =
            |config| ForestParams::read(*self, config, fold.target.task_type(), fold.train.ncols());
        let forests: Vec<_> = configs.iter().map(read).collect();
        ensemble::fit_predict(*self, fold, &forests)
    }

    /// A smaller forest is the first trees of a larger one, and a shallower tree starts as a deeper
    /// one does.
    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        let shapes_trees = |(name, _): &(&str, _)| !["n_estimators", "max_depth"].contains(name);
        one.iter().filter(shapes_trees).eq(other.iter().filter(shapes_trees))
    }

    fn seconds(&self, config: &Config, shape: FitShape) -> f64 {
        let task_type =
            if shape.classes == 0 { TaskType::Regression } else { TaskType::Classification };
        let Ok(forest) = ForestParams::read(*self, config, task_type, shape.columns) else {
            return 0.0;
        };
        let (train, test) = (shape.train as f64, shape.test as f64);
        // Nanoseconds, as measured in V8.
        let per_search = match (shape.classes, forest.params.entropy) {
            (0, _) => 16.0,
            (classes, entropy) if forest.params.balance == Balance::Weights => {
                30.0 + classes as f64 * if entropy { 40.0 } else { 2.0 }
            }
            (_, true) => 22.0,
            (2, _) => 2.2,
            _ => 10.0,
        };
        let (features, depth) = (forest.params.features as f64, forest.depth(shape.train));
        let per_level = forest.rows(shape.train) * (features * per_search + 4.0) + test * 2.0;
        let per_tree = per_level * depth + train * 5.0 + 4000.0;
        let searches = forest.trees as f64 * features * depth;
        let preparing = shape.columns as f64 * 2.0 + searches.min(shape.columns as f64) * 15.0;
        ((train + test) * preparing + forest.trees as f64 * per_tree) * 1e-9
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let (train, test) = (shape.train as f64, shape.test as f64);
        let columns = shape.columns as f64 * (train * 13.0 + test * 4.0 + 1300.0);
        let totals = test * shape.classes.max(1) as f64 * 8.0;
        columns + train * 240.0 + test * 24.0 + totals + ensemble::SHARED_TOTALS_BYTES as f64
    }
}
