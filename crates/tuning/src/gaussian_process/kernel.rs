//! The Matérn 5/2 covariance.

use serde::{Deserialize, Serialize};

use super::Dimension;

/// Amplitude and noise are variances of the standardised scores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hyperparameters {
    pub amplitude: f64,
    pub noise: f64,
    /// One for each dimension of the space.
    pub length_scales: Vec<f64>,
}

impl Hyperparameters {
    /// What each dimension's squared difference counts for in a squared distance.
    pub(super) fn weights(&self) -> Vec<f64> {
        self.length_scales.iter().map(|length| 1.0 / (length * length)).collect()
    }
}

pub(super) fn squared_differences<'a>(
    dimensions: &'a [Dimension],
    one: &'a [f64],
    other: &'a [f64],
) -> impl Iterator<Item = f64> + 'a {
    dimensions
        .iter()
        .zip(one)
        .zip(other)
        .map(|((dimension, &one), &other)| dimension.squared_difference(one, other))
}

/// The correlation at a weighted squared distance, and its derivative by that squared distance.
#[inline]
pub(super) fn matern(squared_distance: f64) -> (f64, f64) {
    let scaled = (5.0 * squared_distance).sqrt();
    let decay = libm::exp(-scaled);
    ((1.0 + scaled + scaled * scaled / 3.0) * decay, -5.0 / 6.0 * (1.0 + scaled) * decay)
}
