//! A Gaussian process conditioned on the scores so far.

use ml::learn::linalg::dot;
use ml::stats;
use serde::{Deserialize, Serialize};

use super::inverse_cholesky::InverseCholesky;
use super::kernel::{matern, squared_differences};
use super::{
    Dimension, Hyperparameters, Observation, ObservationNoise, UnitPoint, UnitSpace, likelihood,
};

/// The share of the amplitude that is added to the diagonal of a singular kernel matrix.
const JITTER: f64 = 1e-6;

/// The posterior of the true score at one point, without observation noise.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Posterior {
    pub mean: f64,
    pub sd: f64,
}

#[derive(Clone)]
pub struct GaussianProcess {
    dimensions: Vec<Dimension>,
    hyperparameters: Hyperparameters,
    weights: Vec<f64>,
    /// The observed points, then those added by [`Self::condition_on_mean`].
    points: Vec<UnitPoint>,
    inverse_cholesky: InverseCholesky,
    /// K⁻¹·y for the standardised scores y.
    dual_coefficients: Vec<f64>,
    centre: f64,
    scale: f64,
    best: f64,
    singular: Option<String>,
}

impl GaussianProcess {
    /// With hyperparameters fitted to the observations.
    pub fn fit(space: &UnitSpace, observations: &[Observation], noise: ObservationNoise) -> Self {
        let (standard, ..) = standardised(observations);
        Self::new(space, observations, likelihood::fit(space, &standard, noise))
    }

    /// scikit-learn's `GaussianProcessRegressor` with `normalize_y`, the noise being its `alpha`.
    pub fn new(
        space: &UnitSpace,
        observations: &[Observation],
        hyperparameters: Hyperparameters,
    ) -> Self {
        let (standard, centre, scale) = standardised(observations);
        let (points, scores): (Vec<_>, Vec<_>) =
            standard.into_iter().map(|own| (own.point, own.score)).unzip();
        let mut process = Self {
            dimensions: space.dimensions().to_vec(),
            weights: hyperparameters.weights(),
            hyperparameters,
            points,
            inverse_cholesky: InverseCholesky::default(),
            dual_coefficients: Vec::new(),
            centre,
            scale,
            best: centre,
            singular: None,
        };
        process.factorise();
        process.dual_coefficients = process.inverse_cholesky.solve(&scores);
        // At an observed point the mean falls short of the score by the noise times the dual
        // coefficient.
        let noise = process.hyperparameters.noise;
        let means = scores
            .iter()
            .zip(&process.dual_coefficients)
            .map(|(score, coefficient)| score - noise * coefficient);
        process.best += scale * means.reduce(f64::max).unwrap_or(0.0);
        process
    }

    pub fn predict(&self, point: &[f64]) -> Posterior {
        let covariances = self.covariances(point, &self.points);
        let explained: f64 =
            self.inverse_cholesky.multiply(&covariances).map(|part| part * part).sum();
        Posterior {
            mean: self.centre
                + self.scale
                    * dot(&self.dual_coefficients, &covariances[..self.dual_coefficients.len()]),
            sd: self.scale * (self.hyperparameters.amplitude - explained).max(0.0).sqrt(),
        }
    }

    /// Adds an observation equal to the posterior mean (the "kriging believer" rule). No mean
    /// changes, but the SD near the point falls, so the rest of a batch is chosen elsewhere.
    pub fn condition_on_mean(&mut self, point: &[f64]) {
        self.best = self.best.max(self.predict(point).mean);
        let below: Vec<f64> =
            self.inverse_cholesky.multiply(&self.covariances(point, &self.points)).collect();
        let amplitude = self.hyperparameters.amplitude;
        let variance = (amplitude - dot(&below, &below)).max(0.0) + JITTER * amplitude;
        self.inverse_cholesky.push(&below, variance.sqrt());
        self.points.push(point.to_vec());
    }

    /// The highest mean at a tried point: with noise, a less biased incumbent than the best score.
    pub fn best(&self) -> f64 {
        self.best
    }

    /// The SD of the scores, by which they were standardised.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// As used, so with any noise that had to be added.
    pub fn hyperparameters(&self) -> &Hyperparameters {
        &self.hyperparameters
    }

    /// Why noise had to be added, if it had.
    pub fn singular(&self) -> Option<&str> {
        self.singular.as_deref()
    }

    fn covariances(&self, point: &[f64], others: &[UnitPoint]) -> Vec<f64> {
        let covariance = |other: &UnitPoint| {
            let squared_differences =
                squared_differences(&self.dimensions, point, other).zip(&self.weights);
            self.hyperparameters.amplitude
                * matern(
                    squared_differences
                        .map(|(squared_difference, weight)| squared_difference * weight)
                        .sum(),
                )
                .0
        };
        others.iter().map(covariance).collect()
    }

    fn factorise(&mut self) {
        let size = self.points.len();
        let rows = (0..size).map(|row| self.covariances(&self.points[row], &self.points[..row]));
        let pairs: Vec<f64> = rows.flatten().collect();
        let Hyperparameters { amplitude, noise, .. } = self.hyperparameters;
        self.inverse_cholesky = InverseCholesky::of(size, &pairs, amplitude + noise)
            .unwrap_or_else(|| {
                self.singular = Some(self.closest_pair(&pairs));
                self.hyperparameters.noise += JITTER * amplitude;
                InverseCholesky::of(size, &pairs, amplitude + self.hyperparameters.noise)
                    .expect("a covariance matrix with jitter is regular")
            });
    }

    fn closest_pair(&self, pairs: &[f64]) -> String {
        let (mut earlier, mut later) = (stats::argmax(pairs.iter().copied()).unwrap_or(0), 1);
        while earlier >= later {
            (earlier, later) = (earlier - later, later + 1);
        }
        let nearly = if self.points[earlier] == self.points[later] { "" } else { "nearly " };
        format!(
            "Trials {} and {} are at {nearly}the same point. A curve without noise cannot pass \
             through two scores there, so the kernel matrix is singular, and a little noise was \
             added to solve it.",
            earlier + 1,
            later + 1
        )
    }
}

/// The observations with scores of mean 0 and SD 1, and the mean and SD that they had. A failure
/// counts as the worst score seen, which steers the search away from its neighbours.
fn standardised(observations: &[Observation]) -> (Vec<Observation>, f64, f64) {
    let scores = observations.iter().map(|observation| observation.score);
    let worst = scores.clone().filter(|score| score.is_finite()).reduce(f64::min).unwrap_or(0.0);
    let scores: Vec<f64> = scores.map(|own| if own.is_finite() { own } else { worst }).collect();
    let centre = if scores.is_empty() { 0.0 } else { stats::mean(&scores) };
    let sd = stats::sd(&scores) * (1.0 - 1.0 / scores.len() as f64).sqrt();
    // Equal scores differ from their mean by rounding alone.
    let scale = if sd > 10.0 * f64::EPSILON * centre.abs() && sd.is_finite() { sd } else { 1.0 };
    let standard = observations.iter().zip(scores).map(|(observation, score)| Observation {
        point: observation.point.clone(),
        score: (score - centre) / scale,
    });
    (standard.collect(), centre, scale)
}
