//! Symmetric positive definite systems, in panels so that nearly all the work is matrix products.

use ndarray::{Array2, s};

use crate::learn::linalg::dot;
use crate::learn::{flat, linalg};

const PANEL: usize = 32;
/// A pivot below this share of its diagonal entry is only rounding error.
const MIN_PIVOT: f64 = 8.0 * f64::EPSILON;

/// The lower triangular L with L·Lᵀ = A + shift·I.
pub struct Cholesky {
    lower: Vec<f64>,
    size: usize,
}

impl Cholesky {
    /// Reads only the lower triangle. `None` if the shifted matrix is singular.
    pub fn of(matrix: &Array2<f64>, shift: f64) -> Option<Self> {
        let size = matrix.nrows();
        let mut lower = flat::cells(matrix.clone());
        for start in (0..size).step_by(PANEL) {
            let end = size.min(start + PANEL);
            let done = flat::view(&lower, size);
            let earlier = linalg::products(
                done.slice(s![start.., ..start]),
                done.slice(s![start..end, ..start]),
            );
            for column in start..end {
                let (above, below) = lower.split_at_mut((column + 1) * size);
                let own = &mut above[column * size..];
                let reduced = |row: usize, entry: f64, cells: &[f64], own: &[f64]| {
                    let within = dot(&cells[start..column], &own[start..column]);
                    entry - earlier[[row - start, column - start]] - within
                };
                let diagonal = own[column] + shift;
                let pivot = reduced(column, diagonal, own, own);
                if pivot <= MIN_PIVOT * diagonal {
                    return None;
                }
                own[column] = pivot.sqrt();
                for (row, cells) in (column + 1..).zip(below.chunks_mut(size)) {
                    cells[column] = reduced(row, cells[column], cells, own) / own[column];
                }
            }
        }
        Some(Self { lower, size })
    }

    /// A row of L, up to its diagonal.
    pub fn row(&self, row: usize) -> &[f64] {
        &self.lower[row * self.size..][..=row]
    }

    /// Replaces a right-hand side by its solution.
    pub fn solve(&self, side: &mut [f64]) {
        let rows = self.lower.chunks(self.size).enumerate();
        for (row, cells) in rows.clone() {
            side[row] = (side[row] - dot(&cells[..row], &side[..row])) / cells[row];
        }
        for (row, cells) in rows.rev() {
            let value = side[row] / cells[row];
            side[row] = value;
            flat::add_scaled(&mut side[..row], -value, cells);
        }
    }
}
