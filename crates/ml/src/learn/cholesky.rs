//! Symmetric positive definite systems, in panels so that nearly all the work is matrix products.

use ndarray::Array2;

use crate::learn::flat;
use crate::learn::linalg::{Rows, dot};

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
            let done = Rows::of(flat::view(&lower, size));
            // Column by column, what the earlier panels take from this one.
            let earlier =
                done.part(start..end, 0..start).products(done.part(start..size, 0..start));
            // A copy of the panel, whose rows lie close enough together to stay in the cache.
            let width = end - start;
            let mut panel = flat::strip(&lower[start * size..], size, start..end);
            for (column, earlier) in earlier.chunks(size - start).enumerate() {
                let rows = Rows::of(flat::view(&panel, width));
                let below = rows.part(column..size - start, 0..column);
                let within = below.part(0..1, 0..column).products(below);
                let diagonal = panel[column * width + column] + shift;
                let pivot = diagonal - earlier[column] - within[0];
                if pivot <= MIN_PIVOT * diagonal {
                    return None;
                }
                let root = pivot.sqrt();
                let cells = panel[column * width + column..].iter_mut().step_by(width);
                for ((cell, earlier), within) in cells.zip(&earlier[column..]).zip(within) {
                    *cell = (*cell - earlier - within) / root;
                }
                panel[column * width + column] = root;
            }
            for (row, cells) in lower[start * size..].chunks_mut(size).zip(panel.chunks(width)) {
                row[start..end].copy_from_slice(cells);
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
