//! Fits the hyperparameters: the mode of the marginal likelihood under log-normal priors, which
//! keep a handful of observations from being explained by an absurd length scale.

use std::cell::RefCell;

use ml::learn::lbfgs;
use ml::learn::linalg::dot;
use ml::stats;
use serde::{Deserialize, Serialize};

use super::factor::Whitener;
use super::kernel::{gaps, matern};
use super::{Dimension, Hyperparameters, Observation, UnitSpace};

/// A fit costs the cube of its observations, and a few hyperparameters need no more than this.
const MOST_OBSERVATIONS: usize = 100;
const ITERATIONS: usize = 20;
const TOLERANCE: f64 = 0.05;
/// Keeps the kernel matrix regular wherever the fit wanders.
const LEAST_NOISE: f64 = 1e-6;

/// Each prior's median, and the SD of its logarithm.
const AMPLITUDE: (f64, f64) = (1.0, 1.5);
const NOISE: (f64, f64) = (0.01, 2.5);
/// The median grows with the root of the number of sides, as distances in a cube do.
const LENGTH: (f64, f64) = (0.2, 0.8);
/// Until the scores say otherwise, two categories are correlated about one half.
const CATEGORY_LENGTH: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum NoiseModel {
    Fitted,
    /// The process passes through every score.
    Absent,
}

/// The scores must be standardised.
pub(super) fn fit(
    space: &UnitSpace,
    observations: &[Observation],
    noise: NoiseModel,
) -> Hyperparameters {
    let sides = space.sides();
    let kept = thinned(observations);
    let mut pair_gaps = Vec::new();
    for (row, one) in kept.iter().enumerate() {
        kept[..row]
            .iter()
            .for_each(|other| pair_gaps.extend(gaps(sides, &one.point, &other.point)));
    }
    let scores = kept.iter().map(|observation| observation.score).collect();
    let best = RefCell::new((f64::INFINITY, vec![0.0; sides.len() + 2]));
    let surprise = Surprise { space, pair_gaps, scores, noise, best };
    // However the descent ends, the best point that it passed will do.
    let _ = lbfgs::minimise(&surprise, TOLERANCE, ITERATIONS);
    let mut fitted = surprise.hyperparameters(&surprise.best.borrow().1);
    if noise == NoiseModel::Absent {
        fitted.noise = 0.0;
    }
    fitted
}

/// Evenly spaced through the order of the scores.
fn thinned(observations: &[Observation]) -> Vec<&Observation> {
    let scores: Vec<f64> = observations.iter().map(|observation| observation.score).collect();
    let ranked = stats::argsort(&scores);
    let count = ranked.len().min(MOST_OBSERVATIONS);
    (1..=count).map(|place| &observations[ranked[place * ranked.len() / count - 1]]).collect()
}

/// The negative log posterior, over the logarithms of amplitude, noise and length scales less
/// those of their priors' medians.
struct Surprise<'a> {
    space: &'a UnitSpace,
    /// Each pair's gap on each side.
    pair_gaps: Vec<f64>,
    scores: Vec<f64>,
    noise: NoiseModel,
    best: RefCell<(f64, Vec<f64>)>,
}

impl Surprise<'_> {
    fn hyperparameters(&self, logs: &[f64]) -> Hyperparameters {
        let factor = |log: f64| libm::exp(log.clamp(-12.0, 9.0));
        let length = LENGTH.0 * (self.space.free_dimensions().max(1) as f64).sqrt();
        let median = |side: &Dimension| match side {
            Dimension::Categorical(_) => CATEGORY_LENGTH,
            _ => length,
        };
        let lengths = self.space.sides().iter().zip(&logs[2..]);
        let noise = if self.noise == NoiseModel::Fitted { NOISE.0 * factor(logs[1]) } else { 0.0 };
        Hyperparameters {
            amplitude: AMPLITUDE.0 * factor(logs[0]),
            noise: LEAST_NOISE + noise,
            length_scales: lengths.map(|(side, &log)| median(side) * factor(log)).collect(),
        }
    }

    /// The negative log likelihood less its constant; adds its slopes to `gradient`.
    fn misfit(&self, at: &Hyperparameters, gradient: &mut [f64]) -> Option<f64> {
        let weights = at.weights();
        let pair_gaps = self.pair_gaps.chunks(weights.len().max(1));
        let (covariances, slopes): (Vec<f64>, Vec<f64>) = pair_gaps
            .clone()
            .map(|gaps| matern(dot(gaps, &weights)))
            .map(|(value, slope)| (at.amplitude * value, at.amplitude * slope))
            .unzip();
        let whitener = Whitener::of(self.scores.len(), &covariances, at.amplitude + at.noise)?;
        let pulls = whitener.solve(&self.scores);

        // Each slope is half the sum of (K⁻¹ − pulls·pullsᵀ) times the change in K.
        let mut pairs = pair_gaps.zip(covariances.iter().zip(&slopes));
        let mut by_weight = vec![0.0; weights.len()];
        for (row, own) in pulls.iter().enumerate() {
            let inverse = whitener.inverse_row(row);
            let earlier = inverse[..row].iter().zip(&pulls);
            for ((entry, pull), (gaps, (covariance, slope))) in earlier.zip(&mut pairs) {
                let excess = entry - own * pull;
                gradient[0] += excess * covariance;
                by_weight.iter_mut().zip(gaps).for_each(|(sum, gap)| *sum += excess * slope * gap);
            }
            let excess = 0.5 * (inverse[row] - own * own);
            gradient[0] += excess * at.amplitude;
            gradient[1] += excess * (at.noise - LEAST_NOISE);
        }
        for ((slope, sum), weight) in gradient[2..].iter_mut().zip(by_weight).zip(weights) {
            *slope -= 2.0 * sum * weight;
        }
        Some(0.5 * (dot(&pulls, &self.scores) + whitener.log_determinant()))
    }
}

impl lbfgs::Objective for Surprise<'_> {
    fn dimensions(&self) -> usize {
        self.space.sides().len() + 2
    }

    fn evaluate(&self, logs: &[f64], gradient: &mut [f64]) -> f64 {
        let spreads = [AMPLITUDE.1, NOISE.1].into_iter().chain(std::iter::repeat(LENGTH.1));
        for ((slope, log), spread) in gradient.iter_mut().zip(logs).zip(spreads) {
            *slope = log / (spread * spread);
        }
        let prior = 0.5 * dot(logs, gradient);
        let value = prior + self.misfit(&self.hyperparameters(logs), gradient).unwrap_or(f64::NAN);
        if value < self.best.borrow().0 {
            self.best.replace((value, logs.to_vec()));
        }
        value
    }
}
