//! Decision trees and random forests that give scikit-learn's predictions, ties included.
//!
//! No tree is stored: the test rows travel down it as it grows.

mod binary;
mod classes;
mod column;
mod draw;
mod ensemble;
mod grow;
mod quicksort;
mod recipe;
mod regression;
mod sort;
mod splitter;

use super::{Config, Fold, Learner, Parameter, Prediction, Shape};
use crate::Result;
use crate::data::Goal;
use recipe::{PARAMETERS, Recipe};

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

    fn counterpart(&self, goal: Goal, seed: u32) -> Option<(&'static str, String)> {
        let (module, model) = match self {
            Self::Single => ("sklearn.tree", "DecisionTree"),
            Self::Forest => ("sklearn.ensemble", "RandomForest"),
        };
        let role = match goal {
            Goal::Classification => "Classifier",
            Goal::Regression => "Regressor",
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
        let read = |config| Recipe::read(*self, config, fold.target.goal(), fold.train.ncols());
        let recipes: Vec<_> = configs.iter().map(read).collect();
        ensemble::fit_predict(*self, fold, &recipes)
    }

    /// A smaller forest is the first trees of a larger one.
    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        let shapes_trees = |(name, _): &(&str, _)| *name != "n_estimators";
        one.iter().filter(shapes_trees).eq(other.iter().filter(shapes_trees))
    }

    fn seconds(&self, config: &Config, shape: Shape) -> f64 {
        let goal = if shape.classes == 0 { Goal::Regression } else { Goal::Classification };
        let Ok(recipe) = Recipe::read(*self, config, goal, shape.columns) else { return 0.0 };
        let (train, test) = (shape.train as f64, shape.test as f64);
        let per_visit = match shape.classes {
            _ if recipe.rules.entropy => 16.0,
            0 => 16.0,
            2 => 2.0,
            _ => 12.0,
        };
        let per_level = recipe.rules.features as f64 * per_visit + 5.0;
        let per_tree =
            (recipe.rows(shape.train) * per_level + test * 2.0) * recipe.depth(shape.train);
        let ranking = (train + test) * shape.columns as f64 * 12.0;
        (ranking + recipe.trees as f64 * (per_tree + train * 4.0 + 3000.0)) * 1e-9
    }

    fn bytes(&self, shape: Shape) -> f64 {
        let (train, test) = (shape.train as f64, shape.test as f64);
        let columns = shape.columns as f64 * (train * 9.0 + test * 4.0 + 200.0);
        let totals = test * shape.classes.max(1) as f64 * 8.0;
        columns + train * 160.0 + test * 24.0 + totals + ensemble::SHARED_TOTALS_BYTES as f64
    }
}
