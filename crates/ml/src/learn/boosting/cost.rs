//! The time and memory of boosting. The factors of time are nanoseconds, as measured in V8.

use super::bins::READ_AT_ONCE;
use super::grower::{KEPT_BYTES, LEAF_BYTES};
use super::histogram::Bin;
use super::loss::trees_per_iteration;
use super::params::{BoostingParams, iterations};
use super::thresholds::MAX_BINS;
use crate::learn::{Config, FitShape};

/// About how many columns have many bins, if a text column has seven categories.
fn numeric_columns(shape: FitShape) -> f64 {
    (shape.columns as f64 - shape.zeros as f64 * 7.0 / 6.0).max(0.0)
}

pub fn binning_seconds(shape: FitShape) -> f64 {
    let (rows, bins) = ((shape.train + shape.test) as f64, shape.train.min(MAX_BINS) as f64);
    let numeric = numeric_columns(shape) * (rows * 20.0 + bins * 50.0);
    (rows * shape.columns as f64 * 6.5 + numeric) * 1e-9
}

pub fn fit_seconds(config: &Config, shape: FitShape) -> f64 {
    let (train, rows) = (shape.train as f64, (shape.train + shape.test) as f64);
    let leaves = BoostingParams::read(config, shape.train).max_leaves as f64;
    let depth = libm::log2(leaves);
    let cells = train * (shape.columns - shape.zeros) as f64;
    let bins = numeric_columns(shape) * (train / 2.0).min(200.0);
    let per_tree = cells * (0.3 + depth * 0.8)
        + leaves * (bins * 2.4 + shape.columns as f64 * 7.0)
        + train * 2.4
        + rows * depth * 1.4
        + 200.0;
    (iterations(config) * trees_per_iteration(shape.classes)) as f64 * per_tree * 1e-9
}

pub fn bytes(shape: FitShape) -> f64 {
    const BIN_BYTES: f64 = size_of::<Bin>() as f64;
    let (train, rows) = (shape.train as f64, (shape.train + shape.test) as f64);
    let (columns, filled) = (shape.columns as f64, (shape.columns - shape.zeros) as f64);
    let bins = rows * columns + train * (filled * 4.0 + 12.0) + columns * 64.0;
    // The columns that are being read, and the sorting of one.
    let binning = rows * READ_AT_ONCE as f64 * 8.0 + train * 88.0;
    let histogram = (filled * train.min(MAX_BINS as f64) + 2.0 * columns) * BIN_BYTES;
    // A row is in the smaller child, which gets a new histogram, at most log₂(rows) times.
    let kept = (columns * train * libm::log2(train) * BIN_BYTES).min(KEPT_BYTES as f64);
    // There can be a leaf for each row, in lists that grow by doubling.
    let growing = 7.0 * histogram + kept + train * (2.0 * LEAF_BYTES as f64 + 64.0) + rows * 8.0;
    let scores = rows * (trees_per_iteration(shape.classes) as f64 * 16.0 + 32.0);
    bins + scores + binning.max(growing) + 65_536.0
}
