//! How sure a tested score is, and whether it beats another.

use ml::Result;
use ml::data::{Target, pick};
use ml::learn::{Metric, Prediction};
use ml::stats;

use super::Model;

const CONFIDENCE: f64 = 0.95;
const JACKKNIFE_BLOCKS: usize = 10;

/// An estimate and its 95% interval. What is not known yet is NaN.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// Whether all of it is above zero.
    pub fn is_positive(self) -> bool {
        self.low > 0.0
    }
}

/// A model's scores on the outer test rows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TestScores {
    /// One for each fold of each repeat; NaN while pending.
    pub folds: Vec<f64>,
    pub folds_per_repeat: usize,
    /// A hold-out has one fold and so no spread. Its interval comes from [`jackknife`].
    pub jackknife: Vec<f64>,
}

impl TestScores {
    pub fn mean(&self) -> f64 {
        stats::mean(&self.folds)
    }

    /// This score in place of each of its own.
    pub fn constant(&self, score: f64) -> Self {
        let [folds, jackknife] = [&self.folds, &self.jackknife].map(|own| vec![score; own.len()]);
        Self { folds, jackknife, ..*self }
    }

    pub fn interval(&self) -> Interval {
        let half = match self.folds_per_repeat {
            _ if self.folds.len().max(self.jackknife.len()) < 2 => f64::NAN,
            1 => stats::jackknife_half_width(&self.jackknife, CONFIDENCE),
            folds => stats::corrected_half_width(&self.folds, folds, CONFIDENCE),
        };
        let mean = self.mean();
        Interval { mean, low: mean - half, high: mean + half }
    }

    /// By how much these scores beat others on the same folds. Lower errors count as a gain.
    pub fn gain_over(&self, other: &Self, metric: Metric) -> Interval {
        let sign = metric.sign();
        let paired = |own: &[f64], other: &[f64]| {
            own.iter().zip(other).map(|(own, other)| sign * (own - other)).collect()
        };
        let (folds, jackknife) =
            (paired(&self.folds, &other.folds), paired(&self.jackknife, &other.jackknife));
        Self { folds, jackknife, ..*self }.interval()
    }

    /// The interval of the score itself, within the values that the metric can take.
    ///
    /// Folds can agree more closely than chance allows: when all are perfect, or when they are
    /// stratified and the model answers one class. The interval is then Wilson's for a share of
    /// `units`, the independent rows or groups that the metric rests on.
    pub fn score_interval(&self, metric: Metric, units: usize) -> Interval {
        let Interval { mean, low, high } = self.interval();
        let (least, most) = match metric {
            Metric::Rmse => (0.0, f64::INFINITY),
            Metric::R2 => (f64::NEG_INFINITY, 1.0),
            _ => (0.0, 1.0),
        };
        let [wilson_low, wilson_high] = stats::wilson_interval(mean, units);
        let is_too_narrow = match metric {
            Metric::Rmse | Metric::R2 => false,
            Metric::Accuracy => high - low < 0.8 * (wilson_high - wilson_low),
            _ => low == 1.0,
        };
        let [low, high] = if is_too_narrow { [wilson_low, wilson_high] } else { [low, high] };
        Interval { mean, low: low.clamp(least, most), high: high.clamp(least, most) }
    }
}

/// The score of one test set, with each of ten blocks of its rows left out in turn. A block holds
/// consecutive rows, or whole groups.
pub fn jackknife(
    model: &Model,
    truth: &Target,
    prediction: &Prediction,
    groups: Option<&[u32]>,
) -> Result<Vec<f64>> {
    let units: Vec<u32> = groups.map_or_else(|| (0..truth.rows() as u32).collect(), Vec::from);
    let mut distinct = units.clone();
    stats::sort_by_value(&mut distinct, |&unit| unit.into());
    distinct.dedup();
    let blocks = distinct.len().min(JACKKNIFE_BLOCKS);
    let block_of = |unit| distinct.partition_point(|&other| other < unit) * blocks / distinct.len();
    let without = |block| {
        let kept: Vec<usize> =
            (0..units.len()).filter(|&row| block_of(units[row]) != block).collect();
        let prediction = match prediction {
            Prediction::Values(values) => Prediction::Values(pick(values, &kept)),
            Prediction::Classes { labels, scores, .. } => {
                let scores = if scores.is_empty() { Vec::new() } else { pick(scores, &kept) };
                Prediction::Classes {
                    labels: pick(labels, &kept),
                    scores,
                    probabilities: Vec::new(),
                }
            }
        };
        model.metric.score(&truth.select(&kept), &prediction, model.positive)
    };
    (0..blocks).map(without).collect()
}

/// The highest F1 to expect of answers that ignore the features: with two classes, from always
/// answering the positive one, and with more, from guessing each as often as it occurs.
pub fn guessing_f1(class_counts: &[usize], positive: usize) -> f64 {
    match *class_counts {
        [one, other] => {
            (2 * class_counts[positive]) as f64 / (class_counts[positive] + one + other) as f64
        }
        _ => 1.0 / class_counts.len() as f64,
    }
}

/// What the scores allow one to say of a model beside the baseline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// The whole interval of the gain is above zero.
    Better,
    Unclear,
    NoBetter,
    /// Something other than the scores casts doubt on them, such as a sign of leakage.
    Suspect,
}

impl Verdict {
    /// A model with R² at or below zero is never better, even if the baseline is worse.
    pub fn of(model: &TestScores, baseline: &TestScores, metric: Metric) -> Self {
        // Equal scores that were summed in another order differ by rounding.
        let rounding = 1e-12 * baseline.mean().abs();
        let gain = model.gain_over(baseline, metric);
        if gain.mean <= rounding {
            Self::NoBetter
        } else if gain.is_positive() && (metric != Metric::R2 || model.mean() > 0.0) {
            Self::Better
        } else {
            Self::Unclear
        }
    }
}
