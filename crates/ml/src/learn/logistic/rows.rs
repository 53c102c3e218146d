//! A fold's training rows, laid out for the two products that each evaluation of the loss takes.

use std::array::from_fn;

use wide::f64x2;

use crate::learn::sparse::{self, Columns};
use crate::learn::{FitShape, Fold};
use crate::stats;

/// Few enough that a block is still cached for the second product.
pub const BLOCK_ROWS: usize = 512;
/// A panel's scores, or their slopes, stay in this many registers while its columns pass by.
const PAIRS: usize = 8;
pub const PANEL_ROWS: usize = 2 * PAIRS;

/// One column of one panel.
type Cells = [f64; PANEL_ROWS];

/// Consecutive rows. Their scores and slopes come one output after another, and each output's are
/// padded to whole panels.
pub struct Block {
    pub rows: usize,
    pub width: usize,
    columns: Columns,
    /// Each panel's dense columns in turn.
    panels: Vec<Cells>,
}

pub fn blocks(fold: &Fold) -> Vec<Block> {
    let (x, width) = (fold.train.as_standard_layout(), fold.train.ncols());
    let blocks = x.as_slice().unwrap_or_default().chunks(BLOCK_ROWS * width);
    blocks.map(|cells| Block::new(cells, width)).collect()
}

/// The most that [`blocks`] allocates.
pub fn bytes(shape: FitShape) -> f64 {
    let unencoded = shape.columns.saturating_sub(shape.zeros);
    let per_row = (8 * shape.columns).min(sparse::CATEGORY_BYTES * unencoded);
    let per_block = sparse::COLUMN_BYTES * shape.columns + size_of::<Block>();
    (shape.train + PANEL_ROWS) as f64 * per_row as f64
        + shape.train.div_ceil(BLOCK_ROWS) as f64 * per_block as f64
}

impl Block {
    #[inline(never)]
    fn new(cells: &[f64], width: usize) -> Self {
        let (rows, columns) = (cells.len() / width, Columns::of(cells, width));
        let mut panels = Vec::with_capacity(rows.div_ceil(PANEL_ROWS) * columns.dense.len());
        for panel in cells.chunks(PANEL_ROWS * width) {
            let cell = |at: usize| panel.get(at).copied().unwrap_or(0.0);
            let column = |column: &usize| from_fn(|row| cell(row * width + column));
            panels.extend(columns.dense.iter().map(column));
        }
        Self { rows, width, columns, panels }
    }

    pub fn padded_rows(&self) -> usize {
        self.rows.next_multiple_of(PANEL_ROWS)
    }

    /// W·Xᵀ plus the intercepts.
    #[inline(never)]
    pub fn scores(&self, weights: &[f64], intercepts: &[f64]) -> Vec<f64> {
        let Columns { dense, sparse } = &self.columns;
        let mut scores = vec![0.0; intercepts.len() * self.padded_rows()];
        let outputs = weights.chunks(self.width).zip(intercepts);
        for (scores, (weights, intercept)) in scores.chunks_mut(self.padded_rows()).zip(outputs) {
            let start =
                sparse.iter().fold(*intercept, |sum, own| sum + weights[own.column] * own.usual);
            let of_dense: Vec<f64> = dense.iter().map(|&column| weights[column]).collect();
            for (at, scores) in scores.as_chunks_mut().0.iter_mut().enumerate() {
                *scores = combine(start, &of_dense, &self.panels[at * dense.len()..]);
            }
            for own in sparse {
                let weight = weights[own.column];
                own.others.iter().for_each(|&(row, excess)| scores[row] += weight * excess);
            }
        }
        scores
    }

    /// Adds S·X, and each output's sum of slopes. The padding's slopes must be zero.
    #[inline(never)]
    pub fn add_gradient(&self, of_weights: &mut [f64], of_intercepts: &mut [f64], slopes: &[f64]) {
        let Columns { dense, sparse } = &self.columns;
        let outputs = of_weights.chunks_mut(self.width).zip(of_intercepts);
        for (slopes, (gradient, of_intercept)) in slopes.chunks(self.padded_rows()).zip(outputs) {
            let mut sums = vec![f64x2::ZERO; dense.len()];
            for (at, slopes) in slopes.as_chunks().0.iter().enumerate() {
                add_dots(&mut sums, slopes, &self.panels[at * dense.len()..]);
            }
            dense.iter().zip(sums).for_each(|(&column, sum)| gradient[column] += sum.reduce_add());
            let total = stats::sum(slopes);
            *of_intercept += total;
            for own in sparse {
                let terms = own.others.iter().map(|&(row, excess)| slopes[row] * excess);
                gradient[own.column] += own.usual * total + terms.sum::<f64>();
            }
        }
    }
}

#[inline(always)]
fn pairs(cells: &Cells) -> [f64x2; PAIRS] {
    from_fn(|pair| f64x2::from(cells.as_chunks::<2>().0[pair]))
}

/// `start` plus the weighted sum of a panel's columns.
#[inline(always)]
fn combine(start: f64, weights: &[f64], panel: &[Cells]) -> Cells {
    let mut sums = [f64x2::splat(start); PAIRS];
    for (&weight, column) in weights.iter().zip(panel) {
        let cells = pairs(column);
        sums = from_fn(|pair| sums[pair] + cells[pair] * weight);
    }
    from_fn(|row| sums[row / 2].to_array()[row % 2])
}

/// Adds each of a panel's columns' dot product with the slopes.
#[inline(always)]
fn add_dots(sums: &mut [f64x2], slopes: &Cells, panel: &[Cells]) {
    let slopes = pairs(slopes);
    for (sum, column) in sums.iter_mut().zip(panel) {
        let cells = pairs(column);
        *sum = (0..PAIRS).fold(*sum, |sum, pair| sum + slopes[pair] * cells[pair]);
    }
}
