//! Kernel functions, applied to whole rows of dot products or squared distances.

use ndarray::{Array2, ArrayView2, Axis};

use crate::learn::exponential::exponentiate;
use crate::learn::linalg;

/// Values handled in one SIMD step. Rows of the kernel matrix are padded to a multiple of it.
pub const BLOCK: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kernel {
    Linear,
    Polynomial { gamma: f64, coef0: f64, degree: u32 },
    Rbf { gamma: f64 },
}

/// What a kernel is a function of. Kernels with one basis share it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Products,
    Distances,
}

/// Rows with their squared norms.
#[derive(Clone, Copy)]
pub struct Points<'a> {
    pub x: ArrayView2<'a, f64>,
    pub norms: &'a [f64],
}

impl Points<'_> {
    /// A copy of the given rows and their norms.
    pub fn select(self, rows: &[usize]) -> (Array2<f64>, Vec<f64>) {
        (linalg::select(self.x, rows), rows.iter().map(|&row| self.norms[row]).collect())
    }

    pub fn range(self, start: usize, end: usize) -> Self {
        let x = self.x.split_at(Axis(0), end).0.split_at(Axis(0), start).1;
        Self { x, norms: &self.norms[start..end] }
    }
}

impl Basis {
    /// Row by row, the value for each of `left` with each of `right`.
    pub fn between(self, left: Points, right: Points) -> Vec<f64> {
        let mut cells = linalg::products(left.x, right.x).into_raw_vec_and_offset().0;
        if self == Self::Distances {
            for (row, &norm) in cells.chunks_exact_mut(right.norms.len()).zip(left.norms) {
                linalg::square_distances(row, norm, right.norms);
            }
        }
        cells
    }
}

impl Kernel {
    pub fn basis(self) -> Basis {
        match self {
            Self::Rbf { .. } => Basis::Distances,
            _ => Basis::Products,
        }
    }

    /// Whether every value between rows of at most this squared norm is finite as an `f32`.
    pub fn stays_finite(self, norm: f64) -> bool {
        let largest = match self {
            Self::Linear => norm,
            Self::Polynomial { gamma, coef0, degree } => {
                libm::pow(gamma * norm + coef0.abs(), degree.into())
            }
            Self::Rbf { gamma } => return gamma.is_finite() && (4.0 * norm).is_finite(),
        };
        largest < f32::MAX.into()
    }

    /// Replaces values of the kernel's basis by the kernel's own.
    pub fn apply(self, values: &mut [f64]) {
        match self {
            Self::Linear => {}
            Self::Polynomial { gamma, coef0, degree } => {
                for value in values {
                    *value = power(gamma * *value + coef0, degree);
                }
            }
            Self::Rbf { gamma } => exponentiate(values, -gamma),
        }
    }
}

/// By repeated squaring, which `powi` does not promise on every target.
fn power(mut square: f64, mut degree: u32) -> f64 {
    let mut product = 1.0;
    while degree > 0 {
        if degree % 2 == 1 {
            product *= square;
        }
        square *= square;
        degree /= 2;
    }
    product
}
