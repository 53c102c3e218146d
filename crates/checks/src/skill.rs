//! One scale for every decision: the share of the target's variance that out-of-fold predictions
//! explain. For classes, the target is one indicator for each, and this is the Brier skill score.

use ml::data::{Target, pick};
use ml::stats::{self, Estimate};

use crate::sample::numbers;

/// How one probe did in one cross-validation.
pub struct Measure {
    /// The mean over the folds, in the run's metric.
    pub score: f64,
    /// From 0 to 1.
    pub skill: f64,
    /// Each row's squared error, as a share of the total variance.
    losses: Vec<f64>,
    /// For each row in turn, one for each class.
    residuals: Vec<f64>,
}

impl Measure {
    /// `predicted` has a value, or a probability for each class, for each row in turn.
    ///
    /// Predictions are shrunk towards the mean by the factor that suits them best. Otherwise an
    /// overconfident model with some skill would rank below one with none.
    pub fn new(target: &Target, mut predicted: Vec<f64>, score: f64) -> Self {
        let (mut truth, width) = (outputs(target), target.class_names().len().max(1));
        for output in 0..width {
            let mean = truth.iter().skip(output).step_by(width).sum::<f64>() / target.rows() as f64;
            for at in (output..truth.len()).step_by(width) {
                truth[at] -= mean;
                predicted[at] -= mean;
            }
        }
        let slope = dot(&truth, &predicted) / dot(&predicted, &predicted);
        let factor = if slope > 0.0 { slope.min(1.0) } else { 0.0 };
        let total = dot(&truth, &truth);
        let residuals: Vec<f64> =
            truth.iter().zip(predicted).map(|(actual, guess)| actual - factor * guess).collect();
        let losses: Vec<f64> = residuals.chunks(width).map(|row| dot(row, row) / total).collect();
        Self { score, skill: (1.0 - stats::sum(&losses)).max(0.0), losses, residuals }
    }

    pub fn error(&self) -> f64 {
        1.0 - self.skill
    }

    /// How many standard errors its skill is above the other's, on the same rows. The error is
    /// that of independent rows, since that is the hypothesis which the checks test.
    pub fn lead_over(&self, other: &Self) -> f64 {
        let gaps: Vec<f64> = other.losses.iter().zip(&self.losses).map(|(a, b)| a - b).collect();
        let gap = Estimate::of(&gaps);
        gap.mean / gap.se
    }

    /// The correlation of its errors with the other's, on the same rows.
    pub fn error_correlation(&self, other: &Self) -> f64 {
        let (own, others) = (&self.residuals, &other.residuals);
        dot(own, others) / (dot(own, own) * dot(others, others)).sqrt()
    }

    /// The correlation of each row's error with the next row's.
    pub fn serial_correlation(&self) -> f64 {
        let width = self.residuals.len() / self.losses.len();
        dot(&self.residuals, &self.residuals[width..]) / dot(&self.residuals, &self.residuals)
    }
}

/// The target in the layout of predictions.
pub fn outputs(target: &Target) -> Vec<f64> {
    let Target::Classes { labels, names } = target else { return numbers(target) };
    let mut indicators = vec![0.0; labels.len() * names.len()];
    for (row, &class) in labels.iter().enumerate() {
        indicators[row * names.len() + class as usize] = 1.0;
    }
    indicators
}

/// For each value, the mean rank among `truth` of the nearest value there.
pub fn ranks(values: &[f64], truth: &[f64]) -> Vec<f64> {
    let sorted = pick(truth, &stats::argsort(truth));
    let below = |value: f64| sorted.partition_point(|&other| other < value);
    let rank = |&value: &f64| {
        let above = below(value).clamp(1, sorted.len() - 1);
        let (low, high) = (sorted[above - 1], sorted[above]);
        let nearest = if value - low < high - value { low } else { high };
        (below(nearest) + sorted.partition_point(|&other| other <= nearest)) as f64 / 2.0
    };
    values.iter().map(rank).collect()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
