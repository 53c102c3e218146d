//! Row-major matrices as slices of cells, which the transforms loop over.

use ndarray::{Array2, ArrayView2};

/// The cells of a row-major matrix, which every matrix here is.
pub fn cells<'a>(x: ArrayView2<'a, f64>) -> &'a [f64] {
    x.to_slice().expect("a row-major matrix")
}

pub fn rows_of<'a>(x: ArrayView2<'a, f64>) -> std::slice::ChunksExact<'a, f64> {
    cells(x).chunks_exact(x.ncols().max(1))
}

pub fn matrix(rows: usize, columns: usize, cells: Vec<f64>) -> Array2<f64> {
    Array2::from_shape_vec((rows, columns), cells).expect("rows of equal length")
}

/// The cells in row-major order, which takes no copy when that is how they are stored.
pub fn owned_cells(x: Array2<f64>) -> Vec<f64> {
    if !x.is_standard_layout() {
        return x.iter().copied().collect();
    }
    let count = x.len();
    let (mut cells, start) = x.into_raw_vec_and_offset();
    cells.drain(..start.unwrap_or(0));
    cells.truncate(count);
    cells
}
