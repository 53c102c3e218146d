//! Dense SIMD kernels on row-major `f64` matrices.
//!
//! Every entry is summed in the order of [`dot`], so a value never depends on how the work was
//! blocked or on which other rows were in the batch.

use std::array;
use std::ops::Range;

use ndarray::{Array2, ArrayView2};
use wide::f64x2;

use super::flat;

/// Rows of the right-hand matrix in one register tile.
const TILE: usize = 4;
/// Cells of the right-hand matrix that stay in the cache while the left-hand rows pass by.
const PANEL_CELLS: usize = 16_384;

/// The sum of products of two equally long vectors.
#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    tile([a], [b])[0][0]
}

/// A·Bᵀ: the dot product of every row of `a` with every row of `b`.
pub fn products(a: ArrayView2<f64>, b: ArrayView2<f64>) -> Array2<f64> {
    let (a, b) = (a.as_standard_layout(), b.as_standard_layout());
    fill(Rows::of(a.view()), Rows::of(b.view()))
}

/// A row-major matrix whose rows are plain slices.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    cells: &'a [f64],
    count: usize,
    columns: usize,
    /// How far apart the rows start.
    stride: usize,
}

impl<'a> Rows<'a> {
    pub fn of(standard_layout: ArrayView2<'a, f64>) -> Self {
        let cells = standard_layout.to_slice().unwrap_or_default();
        let (count, columns) = standard_layout.dim();
        Self { cells, count, columns, stride: columns }
    }

    /// Some rows and columns of it, without a copy.
    pub fn part(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let cells = self.cells.get(rows.start * self.stride + columns.start..).unwrap_or_default();
        Self { cells, count: rows.len(), columns: columns.len(), ..self }
    }

    /// The dot product of each of these rows with each of the others, row-major.
    pub fn products(self, others: Rows) -> Vec<f64> {
        flat::cells(fill(self, others))
    }

    pub fn count(self) -> usize {
        self.count
    }

    pub fn columns(self) -> usize {
        self.columns
    }

    #[inline]
    pub fn get(self, row: usize) -> &'a [f64] {
        &self.cells[row * self.stride..][..self.columns]
    }
}

fn fill(a: Rows, b: Rows) -> Array2<f64> {
    let (height, width) = (a.count, b.count);
    let mut out = Array2::zeros((height, width));
    let cells = out.as_slice_mut().unwrap_or_default();
    let panel = (PANEL_CELLS / b.columns.max(1) + 1).next_multiple_of(TILE);
    for start in (0..width).step_by(panel) {
        for row in (0..height).step_by(2) {
            let end = width.min(start + panel);
            let out = &mut cells[row * width..];
            if row + 1 < height {
                strip([a.get(row), a.get(row + 1)], b, start..end, out, width);
            } else {
                strip([a.get(row)], b, start..end, out, width);
            }
        }
    }
    out
}

#[inline(never)]
fn strip<const R: usize>(
    left: [&[f64]; R],
    right: Rows,
    range: Range<usize>,
    out: &mut [f64],
    stride: usize,
) {
    let whole_tiles_end = range.end - range.len() % TILE;
    for first in (range.start..whole_tiles_end).step_by(TILE) {
        let sums = tile::<R, TILE>(left, array::from_fn(|offset| right.get(first + offset)));
        for (row, sums) in sums.iter().enumerate() {
            out[row * stride + first..][..TILE].copy_from_slice(sums);
        }
    }
    for column in whole_tiles_end..range.end {
        for (row, [sum]) in tile(left, [right.get(column)]).into_iter().enumerate() {
            out[row * stride + column] = sum;
        }
    }
}

/// Even and odd columns are summed apart, then joined; a leftover column comes last.
#[inline(always)]
fn tile<const R: usize, const C: usize>(left: [&[f64]; R], right: [&[f64]; C]) -> [[f64; C]; R] {
    let columns = left[0].len();
    let pairs = columns / 2;
    let left_pairs: [_; R] = array::from_fn(|row| &left[row].as_chunks::<2>().0[..pairs]);
    let right_pairs: [_; C] = array::from_fn(|row| &right[row].as_chunks::<2>().0[..pairs]);
    let mut lanes = [[f64x2::ZERO; C]; R];
    for pair in 0..pairs {
        for (lanes, a) in lanes.iter_mut().zip(left_pairs) {
            for (lane, b) in lanes.iter_mut().zip(right_pairs) {
                *lane += f64x2::from(a[pair]) * f64x2::from(b[pair]);
            }
        }
    }
    let mut sums = [[0.0; C]; R];
    for row in 0..R {
        for column in 0..C {
            let [even, odd] = lanes[row][column].to_array();
            sums[row][column] = even + odd;
            if columns % 2 == 1 {
                sums[row][column] += left[row][columns - 1] * right[column][columns - 1];
            }
        }
    }
    sums
}
