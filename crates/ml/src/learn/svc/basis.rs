//! Dot products and squared distances, between one row and sixteen others at a time.
//!
//! Every sum runs from the first column to the last, so a value does not depend on the rows beside
//! it, and equal rows are at a distance of exactly zero.

use std::ops::Range;

use wide::bytemuck::cast_mut;
use wide::f64x2;

use crate::learn::linalg::Rows;

/// Rows in a panel.
pub const WIDTH: usize = 16;

/// A value for each row of a panel.
pub type Strip = [f64x2; WIDTH / 2];

pub const ZEROS: Strip = [f64x2::ZERO; WIDTH / 2];

/// What a kernel is a function of. Kernels with one basis share it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Products,
    Distances,
}

/// Rows with their squared norms.
pub struct Points<'a> {
    rows: Rows<'a>,
    pub norms: Vec<f64>,
}

/// Up to [`WIDTH`] rows, column by column. Rows of zeros fill the rest.
pub struct Panel {
    columns: Vec<Strip>,
    pub norms: Strip,
}

impl<'a> Points<'a> {
    pub fn new(rows: Rows<'a>) -> Self {
        let norm = |row| rows.get(row).iter().fold(0.0, |sum, value| sum + value * value);
        Self { rows, norms: (0..rows.count()).map(norm).collect() }
    }

    pub fn count(&self) -> usize {
        self.norms.len()
    }

    pub fn max_norm(&self) -> f64 {
        self.norms.iter().copied().fold(0.0, f64::max)
    }

    /// The panel of these rows.
    pub fn panel(&self, rows: &[usize]) -> Panel {
        let mut panel = Panel { columns: vec![ZEROS; self.rows.columns()], norms: ZEROS };
        for (lane, &row) in (0..WIDTH).zip(rows) {
            values(&mut panel.norms)[lane] = self.norms[row];
            for (column, &value) in panel.columns.iter_mut().zip(self.rows.get(row)) {
                values(column)[lane] = value;
            }
        }
        panel
    }
}

/// The positions of each panel, among this many rows.
pub fn panel_ranges(rows: usize) -> impl Iterator<Item = Range<usize>> {
    (0..rows.div_ceil(WIDTH)).map(move |panel| panel * WIDTH..rows.min((panel + 1) * WIDTH))
}

#[inline(always)]
pub fn values(strip: &mut Strip) -> &mut [f64; WIDTH] {
    cast_mut(strip)
}

impl Basis {
    /// Writes each of the rows' values with the panel. A distance's error is relative to the norms.
    #[inline(never)]
    pub fn between(self, points: &Points, rows: &[usize], panel: &Panel, out: &mut [Strip]) {
        for (out, &row) in out.iter_mut().zip(rows) {
            let mut sums = ZEROS;
            for (column, &value) in panel.columns.iter().zip(points.rows.get(row)) {
                for pair in 0..WIDTH / 2 {
                    sums[pair] += column[pair] * value;
                }
            }
            let norm = points.norms[row];
            for pair in 0..WIDTH / 2 {
                let product = sums[pair];
                out[pair] = match self {
                    Self::Products => product,
                    Self::Distances => {
                        ((panel.norms[pair] + norm) - (product + product)).fast_max(f64x2::ZERO)
                    }
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Generator;

    #[test]
    fn distances_are_sums_of_squared_differences_and_zero_between_equal_rows() {
        let x = Generator::new(0).normal_matrix(11, 37);
        let (points, rows) = (Points::new(Rows::of(x.view())), Vec::from_iter(0..11));
        let mut strips = [ZEROS; 11];
        Basis::Distances.between(&points, &rows, &points.panel(&rows), &mut strips);
        for (row, strip) in strips.iter_mut().enumerate() {
            for (other, distance) in x.outer_iter().zip(*values(strip)) {
                assert!((distance - (&other - &x.row(row)).pow2().sum()).abs() < 1e-12);
            }
            assert_eq!(values(strip)[row], 0.0);
        }
    }
}
