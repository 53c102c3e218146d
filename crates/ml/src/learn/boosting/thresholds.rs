//! Where a column is cut into bins.

use crate::learn::tree::sort::{Entry, Sorter};
use crate::random::RandomState;
use crate::stats;

pub const MAX_BINS: usize = 255;
/// With more training rows than this, the thresholds come from a sample of this size.
const SAMPLE_ROWS: usize = 200_000;

/// The rows of that sample, drawn with replacement in proportion to their weights.
pub fn sample(rows: usize, weights: Option<&[f64]>, seed: u32) -> Option<Vec<usize>> {
    if rows <= SAMPLE_ROWS {
        return None;
    }
    let mut random = RandomState::new(RandomState::new(seed).below(u32::MAX.into()) as u32);
    let mut shares = Vec::new();
    if let Some(weights) = weights {
        let total = stats::sum(weights);
        shares.extend(weights.iter().map(|weight| weight / total));
        let last = accumulate(&mut shares);
        shares.iter_mut().for_each(|share| *share /= last);
    }
    let draw = |_| match weights {
        Some(_) => {
            let point = random.uniform();
            shares.partition_point(|&share| share <= point)
        }
        None => random.below(rows as u64) as usize,
    };
    Some((0..SAMPLE_ROWS).map(draw).collect())
}

/// The upper end of each bin but the last, in ascending order: halfway between the distinct values
/// if each can have a bin, and otherwise at quantiles.
pub fn thresholds(values: &[f64], weights: Option<&[f64]>) -> Vec<f64> {
    // Most columns of a wide table are one-hot, and need no sorting.
    let first = values[0];
    let Some(&second) = values.iter().find(|&&value| value != first) else { return Vec::new() };
    if values.iter().all(|&value| (value == first) | (value == second)) {
        return vec![(first + second) / 2.0];
    }
    let order = argsort(values);
    let sorted: Vec<f64> = order.iter().map(|&row| values[row]).collect();
    let mut cuts = Vec::new();
    for pair in sorted.windows(2).filter(|pair| pair[0] != pair[1]).take(MAX_BINS) {
        cuts.push((pair[0] + pair[1]) / 2.0);
    }
    if cuts.len() == MAX_BINS {
        let mut cumulative = Vec::new();
        if let Some(weights) = weights {
            cumulative.extend(order.iter().map(|&row| weights[row]));
            accumulate(&mut cumulative);
        }
        cuts.clear();
        for bin in 1..MAX_BINS {
            let share = bin as f64 * (100.0 / MAX_BINS as f64) / 100.0;
            cuts.push(match weights {
                Some(_) => weighted_quantile(&sorted, &cumulative, share),
                None => quantile(&sorted, share),
            });
        }
    }
    cuts.dedup();
    cuts
}

/// The rows by ascending value, from a radix sort of each half of the values' bits.
fn argsort(values: &[f64]) -> Vec<usize> {
    let sortable = |row: usize| {
        let bits = (values[row] + 0.0).to_bits();
        bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
    };
    let mut sorter = Sorter::default();
    sorter.entries.extend((0..values.len() as u32).map(|row| Entry::new(0, row)));
    for shift in [0, u32::BITS] {
        for entry in &mut sorter.entries {
            *entry = Entry::new((sortable(entry.row()) >> shift) as u32, entry.row() as u32);
        }
        sorter.sort(u32::BITS);
    }
    sorter.entries.iter().map(|entry| entry.row()).collect()
}

/// NumPy's `averaged_inverted_cdf`, for a share that is not at either end.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let position = sorted.len() as f64 * share - 1.0;
    let (below, above) = (sorted[position as usize], sorted[position as usize + 1]);
    if position.fract() == 0.0 { above - (above - below) * 0.5 } else { above }
}

/// The same with weights, given their running total.
fn weighted_quantile(sorted: &[f64], cumulative: &[f64], share: f64) -> f64 {
    let last = sorted.len() - 1;
    let wanted = share * cumulative[last];
    let position = cumulative.partition_point(|&total| total < wanted);
    if cumulative[position] - wanted > f64::EPSILON {
        sorted[position]
    } else {
        (sorted[position] + sorted[last.min(position + 1)]) / 2.0
    }
}

/// Replaces the values by their running total, and returns its last.
fn accumulate(values: &mut [f64]) -> f64 {
    values.iter_mut().fold(0.0, |total, value| {
        *value += total;
        *value
    })
}
