use ndarray::{Array2, ArrayView2};

use super::row_major::{matrix, owned_cells, rows_of};
use crate::learn::flat::update;

/// scikit-learn's `StandardScaler`, for rows with nothing missing.
#[derive(Debug, Clone, PartialEq)]
pub struct StandardScaler {
    pub means: Vec<f64>,
    /// Each column's SD (ddof 0), or 1 if it is constant.
    pub scales: Vec<f64>,
}

impl StandardScaler {
    pub fn fit(x: ArrayView2<f64>) -> Self {
        let x = x.as_standard_layout();
        let (n, means) = (x.nrows() as f64, column_means(x.view()));
        // The deviations would sum to zero but for the rounding of the mean, so they correct for
        // it.
        let (mut corrections, mut squares) = (vec![0.0; means.len()], vec![0.0; means.len()]);
        for row in rows_of(x.view()) {
            update(&mut corrections, [row, &means], |sum, [value, mean]| sum + (value - mean));
            update(&mut squares, [row, &means], |sum, [value, mean]| {
                sum + (value - mean) * (value - mean)
            });
        }
        let scale = |column: usize| {
            let variance = (squares[column] - corrections[column] * corrections[column] / n) / n;
            let mean_error = n * means[column] * f64::EPSILON;
            let rounding = n * f64::EPSILON * variance + mean_error * mean_error;
            if variance <= rounding { 1.0 } else { variance.sqrt() }
        };
        Self { scales: (0..means.len()).map(scale).collect(), means }
    }

    /// Works in place.
    pub fn transform(&self, x: Array2<f64>) -> Array2<f64> {
        let (rows, columns) = x.dim();
        let mut cells = owned_cells(x);
        for row in cells.chunks_exact_mut(columns.max(1)) {
            update(row, [&self.means, &self.scales], |value, [mean, scale]| (value - mean) / scale);
        }
        matrix(rows, columns, cells)
    }
}

/// The matrix must be row-major.
pub fn column_means(x: ArrayView2<f64>) -> Vec<f64> {
    let mut sums = vec![0.0; x.ncols()];
    for row in rows_of(x) {
        update(&mut sums, [row], |sum, [value]| sum + value);
    }
    sums.into_iter().map(|sum| sum / x.nrows() as f64).collect()
}
