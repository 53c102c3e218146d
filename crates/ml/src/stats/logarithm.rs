//! A logarithm that is nearly always correctly rounded, as that of scikit-learn's C library is.
//!
//! `libm::log` is often one unit off in the last place, and that is enough to change which of two
//! splits with equal entropy wins, or how many rungs halving runs.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// What ln 2 exceeds its own first 32 bits by.
const LN_2_TAIL: f64 = 1.908_214_929_270_587_7e-10;

/// Truncates a mantissa, so that products of such numbers are exact.
fn head(value: f64, bits: u32) -> f64 {
    f64::from_bits(value.to_bits() & u64::MAX << (f64::MANTISSA_DIGITS - bits))
}

/// For positive normal numbers, by ln(m·2ᵏ) = k·ln 2 + 2·atanh((m − 1) / (m + 1)).
pub fn ln(value: f64) -> f64 {
    let (mantissa, exponent) = match libm::frexp(value) {
        (mantissa, exponent) if mantissa < FRAC_1_SQRT_2 => (2.0 * mantissa, exponent - 1),
        parts => parts,
    };
    let (excess, exponent) = (mantissa - 1.0, f64::from(exponent));
    let ratio = excess / (2.0 + excess);

    // atanh(ratio) = atanh(short) + atanh(step), where `short` has an exact cube.
    let (short, short_excess) = (head(ratio, 17), head(excess, 26));
    let remainder = excess - 2.0 * short - short * short_excess - short * (excess - short_excess);
    let step = remainder / ((2.0 + excess) * (1.0 - short * ratio));
    let square = short * short;
    let cube = square * short;
    let third = cube / 3.0;
    let series = (2..13).rev().fold(0.0, |sum, term| sum * square + 1.0 / f64::from(2 * term + 1));
    let thirds = (cube - 2.0 * third - third + step * step * step) / 3.0;
    let small = exponent * LN_2_TAIL + 2.0 * (step + thirds + cube * square * series);

    let large = exponent * head(LN_2, 32) + 2.0 * short;
    let sum = large + 2.0 * third;
    sum + (2.0 * third - (sum - large) + small)
}
