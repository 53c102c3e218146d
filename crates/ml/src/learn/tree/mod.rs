//! Decision trees and random forests that give scikit-learn's predictions, ties included.
//!
//! No tree is stored: the test rows travel down it as it grows. Hot loops are kept in functions of
//! their own with `#[inline(never)]`, because V8 runs out of registers in large ones.

mod binary;
mod classes;
mod column;
mod columns;
mod draw;
mod ensemble;
mod grow;
mod quicksort;
mod recipe;
mod regression;
mod rows;
mod sort;
mod splitter;

use recipe::{PARAMETERS, Recipe};

use super::{Config, FitShape, Fold, Learner, Parameter, Prediction};
use crate::Result;
use crate::data::TaskType;

/// The two learners: a tree is a forest of one, seeded directly and grown on every row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trees {
    Single,
    Forest,
}

impl Learner for Trees {
    fn name(&self) -> &'static str {
        match self {
            Self::Single => "tree",
            Self::Forest => "forest",
        }
    }

    fn counterpart(&self, task_type: TaskType, seed: u32) -> Option<(&'static str, String)> {
        let (module, model) = match self {
            Self::Single => ("sklearn.tree", "DecisionTree"),
            Self::Forest => ("sklearn.ensemble", "RandomForest"),
        };
        let role = match task_type {
            TaskType::Classification => "Classifier",
            TaskType::Regression => "Regressor",
        };
        Some((module, format!("{model}{role}(random_state={seed})")))
    }

    fn parameters(&self) -> &'static [Parameter] {
        match self {
            Self::Single => &PARAMETERS[..recipe::TREE_PARAMETERS],
            Self::Forest => &PARAMETERS,
        }
    }

    fn default_space(&self) -> &'static str {
        match self {
            Self::Single => {
                r#"{"max_depth": [2, 3, 5, 8, 12], "min_samples_leaf": [1, 2, 5, 10, 20]}"#
            }
            Self::Forest => r#"{"max_depth": [3, 6, 12], "min_samples_leaf": [1, 5, 20]}"#,
        }
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let read =
            |config| Recipe::read(*self, config, fold.target.task_type(), fold.train.ncols());
        let recipes: Vec<_> = configs.iter().map(read).collect();
        ensemble::fit_predict(*self, fold, &recipes)
    }

    /// A smaller forest is the first trees of a larger one.
    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        let shapes_trees = |(name, _): &(&str, _)| *name != "n_estimators";
        one.iter().filter(shapes_trees).eq(other.iter().filter(shapes_trees))
    }

    fn seconds(&self, config: &Config, shape: FitShape) -> f64 {
        let task_type =
            if shape.classes == 0 { TaskType::Regression } else { TaskType::Classification };
        let Ok(recipe) = Recipe::read(*self, config, task_type, shape.columns) else { return 0.0 };
        let (train, test) = (shape.train as f64, shape.test as f64);
        // Nanoseconds, as measured in V8.
        let per_search = match (shape.classes, recipe.rules.entropy) {
            (0, _) => 16.0,
            (_, true) => 22.0,
            (2, _) => 2.2,
            _ => 10.0,
        };
        let (features, depth) = (recipe.rules.features as f64, recipe.depth(shape.train));
        let per_level = recipe.rows(shape.train) * (features * per_search + 4.0) + test * 2.0;
        let per_tree = per_level * depth + train * 5.0 + 4000.0;
        let searches = recipe.trees as f64 * features * depth;
        let preparing = shape.columns as f64 * 2.0 + searches.min(shape.columns as f64) * 15.0;
        ((train + test) * preparing + recipe.trees as f64 * per_tree) * 1e-9
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let (train, test) = (shape.train as f64, shape.test as f64);
        let columns = shape.columns as f64 * (train * 13.0 + test * 4.0 + 1300.0);
        let totals = test * shape.classes.max(1) as f64 * 8.0;
        columns + train * 240.0 + test * 24.0 + totals + ensemble::SHARED_TOTALS_BYTES as f64
    }
}
