//! A fold's training rows, laid out for the two products that each evaluation of the loss takes.

use std::borrow::Cow;

use crate::learn::flat::view;
use crate::learn::{Fold, flat, linalg};

/// A block has about this many cells, so that it is still cached for the second product.
const BLOCK_CELLS: usize = 32_768;
const MAX_BLOCK_ROWS: usize = 512;
/// Up to this many columns, rows are too short for SIMD loops and a transposed copy pays for
/// itself.
const NARROW: usize = 128;

pub struct BlockedRows<'a> {
    cells: Cow<'a, [f64]>,
    pub columns: usize,
    pub block_rows: usize,
}

/// Consecutive rows, stored column by column if they are narrow.
pub struct Block<'a> {
    cells: &'a [f64],
    columns: usize,
}

impl<'a> BlockedRows<'a> {
    pub fn of(fold: &Fold<'a>) -> Self {
        let columns = fold.train.ncols();
        let block_rows = (BLOCK_CELLS / columns + 1).next_multiple_of(8).min(MAX_BLOCK_ROWS);
        let given = fold.train.to_slice();
        let mut cells: Cow<[f64]> =
            given.map_or_else(|| fold.train.iter().copied().collect(), Cow::from);
        if columns <= NARROW {
            let mut transposed = Vec::with_capacity(cells.len());
            for block in cells.chunks(block_rows * columns) {
                flat::push_transposed(&mut transposed, block, columns);
            }
            cells = transposed.into();
        }
        Self { cells, columns, block_rows }
    }

    /// How many cells [`Self::of`] copies.
    pub fn copied(rows: usize, columns: usize) -> f64 {
        if columns <= NARROW { rows as f64 * columns as f64 } else { 0.0 }
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let columns = self.columns;
        self.cells.chunks(self.block_rows * columns).map(move |cells| Block { cells, columns })
    }
}

impl Block<'_> {
    /// W·Xᵀ: each output's scores in turn.
    pub fn scores(&self, weights: &[f64]) -> Vec<f64> {
        let Self { cells, columns } = *self;
        if columns > NARROW {
            return flat::cells(linalg::products(view(weights, columns), view(cells, columns)));
        }
        let rows = cells.len() / columns;
        let mut scores = vec![0.0; weights.len() / columns * rows];
        flat::add_product(&mut scores, weights, cells, rows);
        scores
    }

    /// Adds S·X, for slopes S that are laid out as the scores are.
    pub fn add_gradient(&self, gradient: &mut [f64], slopes: &[f64]) {
        let Self { cells, columns } = *self;
        if columns > NARROW {
            return flat::add_product(gradient, slopes, cells, columns);
        }
        let rows = cells.len() / columns;
        let addend = flat::cells(linalg::products(view(slopes, rows), view(cells, rows)));
        flat::add_scaled(gradient, 1.0, &addend);
    }
}
