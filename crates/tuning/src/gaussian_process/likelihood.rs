//! Fits the hyperparameters: the mode of the marginal likelihood under log-normal priors, which
//! keep a handful of observations from being explained by an absurd length scale.

use std::cell::RefCell;

use ml::learn::lbfgs;
use ml::learn::linalg::dot;
use ml::stats;
use serde::{Deserialize, Serialize};

use super::inverse_cholesky::InverseCholesky;
use super::kernel::{matern, squared_differences};
use super::{Dimension, Hyperparameters, Observation, UnitSpace};

/// A fit costs the cube of its observations, and a few hyperparameters need no more than this.
const MAX_OBSERVATIONS: usize = 100;
const ITERATIONS: usize = 20;
const TOLERANCE: f64 = 0.05;
/// Keeps the kernel matrix invertible at any hyperparameters.
const MIN_NOISE: f64 = 1e-6;

/// Each prior's median, and the SD of its logarithm.
const AMPLITUDE: (f64, f64) = (1.0, 1.5);
const NOISE: (f64, f64) = (0.01, 2.5);
/// The median grows with the root of the number of dimensions, as distances in a cube do.
const LENGTH: (f64, f64) = (0.2, 0.8);
/// Until the scores say otherwise, two categories are correlated about one half.
const CATEGORY_LENGTH: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ObservationNoise {
    Fitted,
    /// The process passes through every score.
    Absent,
}

/// The scores must be standardised.
pub(super) fn fit(
    space: &UnitSpace,
    observations: &[Observation],
    noise: ObservationNoise,
) -> Hyperparameters {
    let dimensions = space.dimensions();
    let kept = subsample(observations);
    let mut pair_differences = Vec::new();
    for (row, one) in kept.iter().enumerate() {
        kept[..row].iter().for_each(|other| {
            pair_differences.extend(squared_differences(dimensions, &one.point, &other.point))
        });
    }
    let scores = kept.iter().map(|observation| observation.score).collect();
    let best = RefCell::new((f64::INFINITY, vec![0.0; dimensions.len() + 2]));
    let objective = NegativeLogPosterior { space, pair_differences, scores, noise, best };
    // The best point evaluated is used, whether or not the minimiser converges.
    let _ = lbfgs::minimise(&objective, TOLERANCE, ITERATIONS);
    let mut fitted = objective.hyperparameters(&objective.best.borrow().1);
    if noise == ObservationNoise::Absent {
        fitted.noise = 0.0;
    }
    fitted
}

/// Evenly spaced through the order of the scores.
fn subsample(observations: &[Observation]) -> Vec<&Observation> {
    let scores: Vec<f64> = observations.iter().map(|observation| observation.score).collect();
    let ranked = stats::argsort(&scores);
    let count = ranked.len().min(MAX_OBSERVATIONS);
    (1..=count).map(|index| &observations[ranked[index * ranked.len() / count - 1]]).collect()
}

/// The negative log posterior, over the logarithms of amplitude, noise and length scales less
/// those of their priors' medians.
struct NegativeLogPosterior<'a> {
    space: &'a UnitSpace,
    /// Each pair's squared difference on each dimension.
    pair_differences: Vec<f64>,
    scores: Vec<f64>,
    noise: ObservationNoise,
    best: RefCell<(f64, Vec<f64>)>,
}

impl NegativeLogPosterior<'_> {
    fn hyperparameters(&self, logs: &[f64]) -> Hyperparameters {
        let factor = |log: f64| libm::exp(log.clamp(-12.0, 9.0));
        let length = LENGTH.0 * (self.space.free_dimensions().max(1) as f64).sqrt();
        let median = |dimension: &Dimension| match dimension {
            Dimension::Categorical(_) => CATEGORY_LENGTH,
            _ => length,
        };
        let lengths = self.space.dimensions().iter().zip(&logs[2..]);
        let noise =
            if self.noise == ObservationNoise::Fitted { NOISE.0 * factor(logs[1]) } else { 0.0 };
        Hyperparameters {
            amplitude: AMPLITUDE.0 * factor(logs[0]),
            noise: MIN_NOISE + noise,
            length_scales: lengths
                .map(|(dimension, &log)| median(dimension) * factor(log))
                .collect(),
        }
    }

    /// The negative log likelihood less its constant; adds its slopes to `gradient`.
    fn negative_log_likelihood(&self, at: &Hyperparameters, gradient: &mut [f64]) -> Option<f64> {
        let weights = at.weights();
        let pair_differences = self.pair_differences.chunks(weights.len().max(1));
        let (covariances, slopes): (Vec<f64>, Vec<f64>) = pair_differences
            .clone()
            .map(|squared_differences| matern(dot(squared_differences, &weights)))
            .map(|(value, slope)| (at.amplitude * value, at.amplitude * slope))
            .unzip();
        let inverse_cholesky =
            InverseCholesky::of(self.scores.len(), &covariances, at.amplitude + at.noise)?;
        let dual_coefficients = inverse_cholesky.solve(&self.scores);

        // Each slope is half the sum of (K⁻¹ − α·αᵀ), for the dual coefficients α, times the change
        // in K.
        let mut pairs = pair_differences.zip(covariances.iter().zip(&slopes));
        let mut by_weight = vec![0.0; weights.len()];
        for (row, own) in dual_coefficients.iter().enumerate() {
            let inverse = inverse_cholesky.inverse_row(row);
            let earlier = inverse[..row].iter().zip(&dual_coefficients);
            for ((entry, coefficient), (squared_differences, (covariance, slope))) in
                earlier.zip(&mut pairs)
            {
                let excess = entry - own * coefficient;
                gradient[0] += excess * covariance;
                by_weight.iter_mut().zip(squared_differences).for_each(
                    |(sum, squared_difference)| *sum += excess * slope * squared_difference,
                );
            }
            let excess = 0.5 * (inverse[row] - own * own);
            gradient[0] += excess * at.amplitude;
            gradient[1] += excess * (at.noise - MIN_NOISE);
        }
        for ((slope, sum), weight) in gradient[2..].iter_mut().zip(by_weight).zip(weights) {
            *slope -= 2.0 * sum * weight;
        }
        Some(0.5 * (dot(&dual_coefficients, &self.scores) + inverse_cholesky.log_determinant()))
    }
}

impl lbfgs::Differentiable for NegativeLogPosterior<'_> {
    fn dimensions(&self) -> usize {
        self.space.dimensions().len() + 2
    }

    fn evaluate(&self, logs: &[f64], gradient: &mut [f64]) -> f64 {
        let spreads = [AMPLITUDE.1, NOISE.1].into_iter().chain(std::iter::repeat(LENGTH.1));
        for ((slope, log), spread) in gradient.iter_mut().zip(logs).zip(spreads) {
            *slope = log / (spread * spread);
        }
        let prior = 0.5 * dot(logs, gradient);
        let value = prior
            + self
                .negative_log_likelihood(&self.hyperparameters(logs), gradient)
                .unwrap_or(f64::NAN);
        if value < self.best.borrow().0 {
            self.best.replace((value, logs.to_vec()));
        }
        value
    }
}
