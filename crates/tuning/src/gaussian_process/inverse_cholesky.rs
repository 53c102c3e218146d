//! The inverse of a covariance matrix's Cholesky factor, which makes every solve a product.

use ml::learn::Cholesky;
use ml::learn::linalg::dot;
use ndarray::Array2;

/// A pivot below this share of the variance has lost most of its digits.
const MIN_PIVOT: f64 = 1e-11;

/// The rows of W = L⁻¹, each up to its diagonal, where L·Lᵀ is the covariance.
#[derive(Clone, Default)]
pub struct InverseCholesky(Vec<Vec<f64>>);

impl InverseCholesky {
    /// `pairs` holds the entries below the diagonal, row by row. `None` if the matrix is singular.
    pub fn of(size: usize, pairs: &[f64], variance: f64) -> Option<Self> {
        let mut cells = vec![0.0; size * size];
        let mut rest = pairs;
        for row in 0..size {
            cells[row * size..][..row].copy_from_slice(rest.split_off(..row)?);
        }
        let lower = Cholesky::of(&Array2::from_shape_vec((size, size), cells).ok()?, variance)?;
        let mut inverse_cholesky = Self::default();
        for row in 0..size {
            let (&diagonal, below) = lower.row(row).split_last()?;
            let is_sound = diagonal * diagonal > MIN_PIVOT * variance;
            is_sound.then(|| inverse_cholesky.push(below, diagonal))?;
        }
        Some(inverse_cholesky)
    }

    /// Takes in one more row of L.
    pub fn push(&mut self, below: &[f64], diagonal: f64) {
        let mut row = self.multiply_transposed(below);
        row.push(-1.0);
        row.iter_mut().for_each(|entry| *entry /= -diagonal);
        self.0.push(row);
    }

    /// W·v.
    pub fn multiply<'a>(&'a self, vector: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
        self.0.iter().map(|row| dot(row, &vector[..row.len()]))
    }

    /// K⁻¹·v.
    pub fn solve(&self, vector: &[f64]) -> Vec<f64> {
        self.multiply_transposed(&self.multiply(vector).collect::<Vec<_>>())
    }

    /// One row of K⁻¹, up to its diagonal.
    pub fn inverse_row(&self, row: usize) -> Vec<f64> {
        combine(&self.0[row..], self.0[row..].iter().map(|own| own[row]), row + 1)
    }

    pub fn log_determinant(&self) -> f64 {
        -2.0 * self.0.iter().map(|row| libm::log(row[row.len() - 1])).sum::<f64>()
    }

    /// Wᵀ·v.
    fn multiply_transposed(&self, vector: &[f64]) -> Vec<f64> {
        combine(&self.0, vector.iter().copied(), self.0.len())
    }
}

/// The first `length` entries of a weighted sum of rows.
fn combine(rows: &[Vec<f64>], weights: impl Iterator<Item = f64>, length: usize) -> Vec<f64> {
    let mut sum = vec![0.0; length];
    for (row, weight) in rows.iter().zip(weights) {
        sum.iter_mut().zip(row).for_each(|(sum, entry)| *sum += weight * entry);
    }
    sum
}
