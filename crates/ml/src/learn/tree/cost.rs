//! The time and memory of trees. The factors of time are nanoseconds, as measured in V8.

use super::ensemble::SHARED_TOTALS_BYTES;
use super::params::{Balance, ForestParams};
use crate::learn::FitShape;

pub fn ranking_seconds(shape: FitShape) -> f64 {
    (shape.train + shape.test) as f64 * shape.columns as f64 * 11e-9
}

pub fn forest_seconds(forest: ForestParams, shape: FitShape) -> f64 {
    let per_search = match (shape.classes, forest.params.entropy) {
        (0, _) => 19.0,
        (classes, entropy) if forest.params.balance == Balance::Weights => {
            25.0 + classes as f64 * if entropy { 40.0 } else { 3.0 }
        }
        (_, true) => 19.0,
        (2, _) => 2.0,
        _ => 12.0,
    };
    // A one-hot column's zeros cost little.
    let searched = 1.0 - 0.85 * shape.zeros as f64 / shape.columns as f64;
    let per_row = forest.params.features as f64 * searched * per_search + 8.0;
    let per_level = forest.rows(shape.train) * per_row + shape.test as f64 * 0.5;
    let per_tree = per_level * forest.depth(shape.train) + shape.train as f64 * 2.0 + 2700.0;
    forest.trees as f64 * per_tree * 1e-9
}

pub fn bytes(shape: FitShape) -> f64 {
    let (train, test) = (shape.train as f64, shape.test as f64);
    let columns = shape.columns as f64 * (train * 13.0 + test * 4.0 + 1400.0);
    let totals = test * shape.classes.max(1) as f64 * 8.0;
    columns + train * 260.0 + test * 32.0 + totals + SHARED_TOTALS_BYTES as f64 + 131_072.0
}
