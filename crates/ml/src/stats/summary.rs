//! Sums and means in NumPy's order of operations, which decides ties between candidates.

use serde::{Deserialize, Serialize};

/// NumPy's pairwise sum.
pub fn sum(values: &[f64]) -> f64 {
    const LANES: usize = 8;
    const BLOCK: usize = 128;
    if values.len() > BLOCK {
        let (left, right) = values.split_at(values.len() / 2 / LANES * LANES);
        return sum(left) + sum(right);
    }
    let (chunks, leftovers) = values.as_chunks::<LANES>();
    let mut lanes = [0.0; LANES];
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, value)| *lane += value);
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    let joined = ((a + b) + (c + d)) + ((e + f) + (g + h));
    leftovers.iter().fold(joined, |total, value| total + value)
}

/// NaN when there are no values.
pub fn mean(values: &[f64]) -> f64 {
    sum(values) / values.len() as f64
}

/// The sample standard deviation (ddof 1); NaN below two values.
pub fn sd(values: &[f64]) -> f64 {
    if values.len() < 2 {
        return f64::NAN;
    }
    let centre = mean(values);
    let squares: Vec<f64> =
        values.iter().map(|value| (value - centre) * (value - centre)).collect();
    (sum(&squares) / (values.len() - 1) as f64).sqrt()
}

/// Linear interpolation between order statistics, NumPy's default; NaN when there are no values.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let sorted: Vec<f64> = super::argsort(values).into_iter().map(|index| values[index]).collect();
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let position = share * last as f64;
    let below = sorted[position.floor() as usize];
    below + (sorted[position.ceil() as usize] - below) * position.fract()
}

/// The lowest and the highest value that is not NaN; both NaN when there is none.
pub fn range(values: &[f64]) -> [f64; 2] {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for &value in values {
        low = if value < low { value } else { low };
        high = if value > high { value } else { high };
    }
    if low <= high { [low, high] } else { [f64::NAN; 2] }
}

/// The position of the first largest value that is not NaN.
pub fn argmax(values: impl IntoIterator<Item = f64>) -> Option<usize> {
    let defined = values.into_iter().enumerate().filter(|(_, value)| !value.is_nan());
    defined
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|(position, _)| position)
}

/// A mean with its standard error: the SD over the root of the count.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub mean: f64,
    pub se: f64,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Self {
        Self { mean: mean(values), se: sd(values) / (values.len() as f64).sqrt() }
    }
}
