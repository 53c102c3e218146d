//! Rough seconds for the parts of a fit, measured in WebAssembly on standardised columns.

use super::kernel::Kernel;
use super::matrix::MAX_HELD;
use crate::learn::FitShape;

/// The dot products or distances that every kernel of a batch uses.
pub fn shared(shape: FitShape) -> f64 {
    let (training, testing) = cells(shape);
    5e-6 + basis(shape) * (testing + if is_held(shape) { training } else { 0.0 })
}

/// One kernel's values, with whatever part of its basis is not kept.
pub fn kernel(shape: FitShape) -> f64 {
    let (training, testing) = cells(shape);
    // Rows on demand gain nothing from symmetry, and each is a pass over the table.
    let on_demand = if is_held(shape) { 0.0 } else { 3.0 * basis(shape) * training };
    1.6e-9 * (training + testing) + on_demand
}

/// One candidate's solver steps, and its decision values.
pub fn solver(kernel: Kernel, c: f64, shape: FitShape) -> f64 {
    // With so many columns the classes are separable, and C hardly matters.
    let is_wide = 2 * shape.columns > shape.train;
    // With few they overlap, and a large C takes many more steps.
    let per_decade = 1.5 + 4.0 / shape.columns.max(1) as f64;
    let steps_per_row = match kernel {
        Kernel::Linear if !is_wide => 1.0 + 0.5 * c.min(100.0) * shape.columns.min(100) as f64,
        _ => 1.0 + per_decade * libm::log10(1.0 + c.min(1e4)),
    };
    let machines_per_row = classes(shape) - 1.0;
    let per_row = steps_per_row * (6e-8 + 1.2e-9 * pair_rows(shape)) + 1e-10 * shape.test as f64;
    shape.train as f64 * machines_per_row * per_row
}

/// For one pair of rows.
fn basis(shape: FitShape) -> f64 {
    3e-10 + 1.2e-10 * shape.columns as f64
}

/// The kernel's values among the training rows, for all pairs of classes, and with the test rows.
fn cells(shape: FitShape) -> (f64, f64) {
    let train = shape.train as f64;
    (train * train * (1.0 - 1.0 / classes(shape)), train * shape.test as f64)
}

fn is_held(shape: FitShape) -> bool {
    pair_rows(shape) <= MAX_HELD as f64
}

fn pair_rows(shape: FitShape) -> f64 {
    2.0 * shape.train as f64 / classes(shape)
}

fn classes(shape: FitShape) -> f64 {
    shape.classes.max(2) as f64
}
