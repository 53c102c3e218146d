//! Decision trees and random forests that give scikit-learn's predictions, ties included.
//!
//! No tree is stored: the test rows travel down it as it grows. Hot loops are kept in functions of
//! their own with `#[inline(never)]`, because V8 runs out of registers in large ones, and takes
//! long to compile them.

mod binary;
mod builder;
mod classes;
mod column;
mod columns;
mod cost;
mod draw;
mod ensemble;
mod groups;
mod params;
mod quicksort;
mod regression;
pub(super) mod rows;
pub(super) mod sort;
mod splitter;
mod weighted;

use groups::{ForestGroup, groups};
use params::ForestParams;
pub use params::TreeKind;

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

    fn has_probabilities(&self) -> bool {
        true
    }

    fn parameters(&self) -> &'static [Parameter] {
        match self {
            Self::Single => &params::TREE_PARAMETERS,
            Self::Forest => &params::FOREST_PARAMETERS,
        }
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let forests = self.read(configs, fold.target.task_type(), fold.train.ncols());
        ensemble::fit_predict(*self, fold, &forests)
    }

    /// A smaller forest is the first trees of a larger one, and a shallower tree starts as a deeper
    /// one does.
    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        let shapes_trees = |(name, _): &(&str, _)| !["n_estimators", "max_depth"].contains(name);
        one.iter().filter(shapes_trees).eq(other.iter().filter(shapes_trees))
    }

    fn seconds(&self, config: &Config, shape: FitShape) -> f64 {
        self.batch_seconds(std::slice::from_ref(config), shape)
    }

    fn batch_seconds(&self, configs: &[Config], shape: FitShape) -> f64 {
        let task_type =
            if shape.classes == 0 { TaskType::Regression } else { TaskType::Classification };
        let forests = self.read(configs, task_type, shape.columns);
        let largest = |group: &ForestGroup| {
            cost::forest_seconds(ForestParams { params: group.params, trees: group.trees() }, shape)
        };
        cost::ranking_seconds(shape) + groups(&forests).iter().map(largest).sum::<f64>()
    }

    fn shared_seconds(&self, shape: FitShape) -> f64 {
        cost::ranking_seconds(shape)
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        cost::bytes(shape)
    }
}

impl TreeKind {
    fn read(
        self,
        configs: &[Config],
        task_type: TaskType,
        columns: usize,
    ) -> Vec<Result<ForestParams>> {
        configs.iter().map(|config| ForestParams::read(self, config, task_type, columns)).collect()
    }
}
