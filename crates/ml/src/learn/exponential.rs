//! A SIMD exponential for kernels and probabilities.

use std::f64::consts::{LN_2, LOG2_E};

use wide::{f64x2, u64x2};

/// Pairs of values that go through one stage before the next. Taken in one go, the stages make a
/// chain of instructions too long for a processor to overlap with the next pair's.
const BATCH: usize = 32;

/// Each doubling is cut into this many steps.
const STEPS: usize = 128;
/// Moves a count of steps to where its doublings line up with a float's exponent.
const SHIFT: u32 = 52 - STEPS.ilog2();
/// The powers are made this many doublings too large, which keeps them normal numbers.
const HEADROOM: u64 = 64;

/// For each step within a doubling: what the shifted count needs added to be its power's bits.
static POWERS: [u64; STEPS] = {
    let mut powers = [0; STEPS];
    let mut step = 0;
    while step < STEPS {
        let x = step as f64 / STEPS as f64 * LN_2;
        let (mut power, mut order) = (1.0, 20.0);
        while order > 0.0 {
            power = 1.0 + x / order * power;
            order -= 1.0;
        }
        powers[step] = power.to_bits() + (HEADROOM << 52) - ((step as u64) << SHIFT);
        step += 1;
    }
    powers
};

/// Replaces each value v by eˣ, for x = `factor`·v ≤ 600, to two units in the last place.
///
/// Unlike `wide`'s it underflows gradually: with a large gamma, such values decide predictions.
pub fn exponentiate(values: &mut [f64], factor: f64) {
    let (pairs, rest) = values.as_chunks_mut();
    exponentiate_pairs(pairs, factor);
    if let [last] = rest {
        let mut padded = [[*last; 2]];
        exponentiate_pairs(&mut padded, factor);
        *last = padded[0][0];
    }
}

#[inline(never)]
fn exponentiate_pairs(pairs: &mut [[f64; 2]], factor: f64) {
    let mut counts = [[0; 2]; BATCH];
    for batch in pairs.chunks_mut(BATCH) {
        for (pair, counts) in batch.iter_mut().zip(&mut counts) {
            (*pair, *counts) = reduce(f64x2::from(*pair) * factor);
        }
        for (pair, &counts) in batch.iter_mut().zip(&counts) {
            *pair = expand(f64x2::from(*pair), counts);
        }
    }
}

/// x as a whole number of steps, in the low bits, and a remainder of at most half a step.
#[inline(always)]
fn reduce(x: f64x2) -> ([f64; 2], [u64; 2]) {
    const UNDERFLOW: f64 = -746.0;
    // The high part ends in zero bits, so that its multiples are exact.
    const STEP_HIGH: f64 = f64::from_bits(LN_2.to_bits() & !0xffff_ffff) / STEPS as f64;
    const STEP_LOW: f64 = 4.749_325_039_031_672_6e-7 / STEPS as f64;
    // Adding this rounds to a whole number.
    const ROUNDER: f64 = (3_u64 << 51) as f64;

    let x = x.fast_max(f64x2::splat(UNDERFLOW));
    let rounded = x * (LOG2_E * STEPS as f64) + ROUNDER;
    let count = rounded - ROUNDER;
    (((x - count * STEP_HIGH) - count * STEP_LOW).to_array(), rounded.to_bits().to_array())
}

#[inline(always)]
fn expand(r: f64x2, counts: [u64; 2]) -> [f64; 2] {
    let within = u64x2::from(counts.map(|count| POWERS[count as usize % STEPS]));
    let power = f64x2::from_bits((u64x2::from(counts) << SHIFT) + within);
    let square = r * r;
    let excess = r + square * ((r * (1.0 / 6.0) + 0.5) + square * (r * (1.0 / 120.0) + 1.0 / 24.0));
    ((power + power * excess) * (1.0 / (1_u128 << HEADROOM) as f64)).to_array()
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_libm_down_to_underflow() {
        let sizes: Vec<f64> = (0..200_003).map(|step| f64::from(step) * 0.006_77 - 600.0).collect();
        let mut values = sizes.clone();
        super::exponentiate(&mut values, -1.0);
        for (size, value) in sizes.into_iter().zip(values) {
            let expected = libm::exp(-size);
            assert!(value.to_bits().abs_diff(expected.to_bits()) <= 2, "exp(-{size})");
            assert_eq!(value as f32, expected as f32);
        }
    }
}
