//! Kernel functions, applied to many dot products or squared distances.

use wide::f64x2;

use super::basis::{Basis, Strip};
use crate::learn::exponential::Exponential;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kernel {
    Linear,
    Polynomial { gamma: f64, coef0: f64, degree: u32 },
    Rbf { gamma: f64 },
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

    /// Writes the kernel's value for each value of its basis, as far as both slices reach.
    #[inline(never)]
    pub fn apply(self, basis: &[Strip], out: &mut [Strip]) {
        let pairs = out.as_flattened_mut().iter_mut().zip(basis.as_flattened());
        match self {
            Self::Linear => pairs.for_each(|(out, &product)| *out = product),
            Self::Polynomial { gamma, coef0, degree } => {
                pairs.for_each(|(out, &product)| *out = power(product * gamma + coef0, degree));
            }
            Self::Rbf { gamma } => {
                let (exponential, factor) = (Exponential::new(), f64x2::splat(-gamma));
                pairs.for_each(|(out, &distance)| *out = exponential.of(distance * factor));
            }
        }
    }
}

/// By repeated squaring, which `powi` does not promise on every target.
fn power(mut square: f64x2, mut degree: u32) -> f64x2 {
    let mut product = f64x2::ONE;
    while degree > 0 {
        if degree % 2 == 1 {
            product *= square;
        }
        square *= square;
        degree /= 2;
    }
    product
}
