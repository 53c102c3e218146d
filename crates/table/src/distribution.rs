//! A column's values in brief, for a small chart above it.

use ml::stats;
use serde::{Deserialize, Serialize};

use crate::words::shortened;

const MAX_BINS: usize = 12;
const MAX_LABELS: usize = 6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Distribution {
    /// Bins of equal width from the lowest value to the highest; none if the column is empty.
    Histogram { low: f64, high: f64, counts: Vec<usize> },
    /// The commonest labels, shortened, with their rows; the commonest is first.
    Labels(Vec<(String, usize)>),
}

impl Default for Distribution {
    fn default() -> Self {
        Self::Labels(Vec::new())
    }
}

impl Distribution {
    /// If there are `labels`, the values are positions among them.
    pub(crate) fn of(values: &[f64], labels: &[String], distinct: usize) -> Self {
        if labels.is_empty() {
            let [low, high] = if distinct == 0 { [0.0; 2] } else { stats::range(values) };
            // A few whole numbers get a bin each.
            let each = if (high - low).fract() == 0.0 { (high - low + 1.0) as usize } else { 0 };
            let bins = if (distinct..=20).contains(&each) { each } else { distinct.min(MAX_BINS) };
            return Self::Histogram { low, high, counts: histogram(values, low, high, bins) };
        }
        let counts = histogram(values, 0.0, labels.len() as f64 - 1.0, labels.len());
        let rarity: Vec<f64> = counts.iter().map(|&count| -(count as f64)).collect();
        let commonest = stats::argsort(&rarity).into_iter().take(MAX_LABELS);
        Self::Labels(commonest.map(|code| (shortened(&labels[code]), counts[code])).collect())
    }
}

pub fn histogram(values: &[f64], low: f64, high: f64, bins: usize) -> Vec<usize> {
    let (mut counts, scale) = (vec![0; bins], bins as f64 / (high - low));
    for value in values.iter().filter(|value| !value.is_nan()) {
        counts[(((value - low) * scale) as usize).min(bins - 1)] += 1;
    }
    counts
}

pub fn are_whole(values: &[f64]) -> bool {
    values.iter().all(|value| value.is_nan() || value.fract() == 0.0)
}

/// Whether they are years, or with a `unit` of 10,000 dates such as 20240131.
pub fn are_years(values: &[f64], unit: f64) -> bool {
    let [low, high] = stats::range(values);
    low >= 1500.0 * unit && high < 2200.0 * unit && are_whole(values)
}
