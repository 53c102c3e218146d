//! A SIMD exponential for kernels and probabilities.

use wide::{f64x8, u64x8};

/// 1/12!, 1/11!, … 1/0!.
const TAYLOR: [f64; 13] = {
    let mut terms = [1.0; 13];
    let (mut order, mut factorial) = (1, 1.0);
    while order < terms.len() {
        factorial *= order as f64;
        terms[terms.len() - 1 - order] = 1.0 / factorial;
        order += 1;
    }
    terms
};

/// eˣ for x ≤ 0, to two units in the last place, as 2ᵏ·eʳ with |r| ≤ ½ ln 2.
///
/// Unlike `wide`'s it underflows gradually: with a large gamma, such values decide predictions.
#[inline(always)]
pub fn exp(x: f64x8) -> f64x8 {
    const UNDERFLOW: f64 = -745.2;
    // The high part ends in zero bits, so that its multiples are exact.
    const LN_2_HIGH: f64 = f64::from_bits(std::f64::consts::LN_2.to_bits() & !0xffff_ffff);
    const LN_2_LOW: f64 = 4.749_325_039_031_672_6e-7;
    // Adding this rounds to a whole number and leaves the exponent bits of 2ᵏ⁺⁶⁴ at the low end.
    const ROUNDER: f64 = ((3_u64 << 51) + 1023 + 64) as f64;
    const TWO_TO_MINUS_64: f64 = 1.0 / (1_u128 << 64) as f64;

    let x = f64x8::splat(UNDERFLOW).fast_max(x);
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let k = rounded - ROUNDER;
    let r = (x - k * LN_2_HIGH) - k * LN_2_LOW;
    // Two short chains, of the even and the odd powers, overlap where one long one would stall.
    let square = r * r;
    let chain = |first: usize| {
        (1..5)
            .fold(f64x8::splat(TAYLOR[first]), |sum, step| sum * square + TAYLOR[first + 2 * step])
    };
    let series = ((chain(0) * square + 0.5) + chain(1) * r) * square + r + 1.0;
    let bits: u64x8 = rounded.to_bits() << 52;
    series * (f64x8::from_bits(bits) & x.simd_gt(UNDERFLOW)) * TWO_TO_MINUS_64
}
