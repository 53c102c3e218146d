//! Upper bounds of what datasets, folds and fits allocate, from which tasks declare their memory.

use ml::learn::{FitShape, Learner};
use tuning::MAX_HELD_PREDICTIONS;

/// The most folds that any setting allows.
const MAX_FOLDS: usize = 20;

/// A dataset: its cells, and each row's target and group.
pub fn dataset(rows: usize, columns: usize) -> f64 {
    rows as f64 * (8.0 * columns as f64 + 12.0)
}

/// Every fold's row numbers, in lists that grow by doubling, and a splitter's own lists.
pub fn splits(rows: usize) -> f64 {
    rows as f64 * ((2 * MAX_FOLDS + 8) * size_of::<usize>()) as f64
}

/// A split's transformed rows, and the learner's fits of so many configurations on them.
pub fn fits(learner: &dyn Learner, configs: usize, shape: FitShape) -> f64 {
    let (rows, columns) = (shape.train + shape.test, shape.columns as f64);
    // Each column's mean, scale and F score, and its sums in each class.
    let transforms = columns * (80.0 + 16.0 * shape.classes as f64);
    let row_numbers = (4 * rows * size_of::<usize>()) as f64;
    // Predictions are scored some at a time.
    let held = (configs as f64 * shape.test as f64).min((MAX_HELD_PREDICTIONS + shape.test) as f64);
    let predictions = 16.0 * held + 24.0 * shape.test as f64 + 1000.0 * configs as f64;
    dataset(rows, shape.columns) + transforms + row_numbers + learner.bytes(shape) + predictions
}

/// An outcome of this many bytes, and its encoding, which grows by doubling.
pub fn outcome(bytes: f64) -> f64 {
    4.0 * bytes
}

/// A prediction for each test row, with the probability of each class if the learner has them.
pub fn probabilities(learner: &dyn Learner, shape: FitShape) -> f64 {
    let classes = if learner.has_probabilities() { shape.classes } else { 0 };
    shape.test as f64 * (28.0 + 8.0 * classes as f64)
}

/// The trials of searches that run within one task.
pub fn trials(count: usize, folds: usize) -> f64 {
    count as f64 * (1000.0 + 64.0 * folds as f64)
}

/// A Gaussian process on so many trials: its kernel, the factors and the distances on each axis.
pub fn gaussian_process(trials: usize, dimensions: usize) -> f64 {
    8.0 * (trials * trials * (6 + dimensions)) as f64
}
