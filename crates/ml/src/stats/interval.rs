//! Confidence intervals for scores.

use super::sd;

/// Half the width of Nadeau and Bengio's corrected resampled t interval, for the scores of one or
/// more repeats of this many folds. The correction allows for the training rows that folds share.
pub fn corrected_half_width(scores: &[f64], folds: usize, confidence: f64) -> f64 {
    let count = scores.len() as f64;
    t_critical(confidence, count - 1.0)
        * sd(scores)
        * (1.0 / count + 1.0 / (folds as f64 - 1.0)).sqrt()
}

/// Half the width of the jackknife's t interval, from the score with each block left out in turn.
pub fn jackknife_half_width(scores: &[f64], confidence: f64) -> f64 {
    let count = scores.len() as f64;
    t_critical(confidence, count - 1.0) * sd(scores) * (count - 1.0) / count.sqrt()
}

/// Wilson's 95% interval for a share of this many independent trials.
pub fn wilson_interval(share: f64, trials: usize) -> [f64; 2] {
    const Z: f64 = 1.959963984540054;
    let prior = Z * Z / trials as f64;
    let half = (prior * (share * (1.0 - share) + prior / 4.0)).sqrt();
    [-half, half].map(|side| (share + prior / 2.0 + side) / (1.0 + prior))
}

/// The t within which Student's distribution holds this probability.
fn t_critical(confidence: f64, freedom: f64) -> f64 {
    let share = puruspe::invbetai(1.0 - confidence, freedom / 2.0, 0.5);
    (freedom * (1.0 - share) / share).sqrt()
}
