//! Ways to spread points over the unit cube.

use super::Generator;

/// Point `index` of an Owen-scrambled Sobol sequence, which has 65,536 points in up to 256
/// dimensions.
pub fn sobol(index: usize, dimensions: usize, seed: u32) -> Vec<f64> {
    (0..dimensions as u32)
        .map(|axis| sobol_burley::sample(index as u32, axis, seed).into())
        .collect()
}

/// A Latin hypercube, axis by axis: each of `count` equal slices of an axis holds one point.
pub fn latin_axis(count: usize, generator: &mut Generator) -> Vec<f64> {
    let slices = generator.permutation(count);
    slices.into_iter().map(|slice| (slice as f64 + generator.random()) / count as f64).collect()
}

/// `count` evenly spaced values with both ends included, as NumPy's `linspace` computes them.
pub fn linspace(low: f64, high: f64, count: usize) -> Vec<f64> {
    let step = (high - low) / count.saturating_sub(1).max(1) as f64;
    let value =
        |index| if index > 0 && index + 1 == count { high } else { index as f64 * step + low };
    (0..count).map(value).collect()
}

/// Evenly spaced on a log scale.
pub fn geomspace(low: f64, high: f64, count: usize) -> Vec<f64> {
    linspace(libm::log10(low), libm::log10(high), count).into_iter().map(libm::exp10).collect()
}

/// Rounded to six significant digits, so that a computed grid value reads as someone would type it.
pub fn round_significant(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}
