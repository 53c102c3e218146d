//! The standard normal distribution.

use std::f64::consts::{SQRT_2, TAU};

pub fn pdf(z: f64) -> f64 {
    libm::exp(-0.5 * z * z) / TAU.sqrt()
}

pub fn cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z / SQRT_2)
}
