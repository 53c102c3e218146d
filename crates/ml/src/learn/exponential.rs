//! A SIMD exponential for kernels and probabilities.

use std::f64::consts::{LN_2, LOG2_E};
use std::hint::black_box;

use wide::{f64x2, u64x2};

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

/// eˣ for x ≤ 600, to two units in the last place.
///
/// Unlike `wide`'s it underflows gradually: with a large gamma, such values decide predictions.
#[derive(Clone, Copy)]
pub struct Exponential {
    underflow: f64x2,
    steps_per_unit: f64x2,
    /// Adding this rounds to a whole number.
    rounder: f64x2,
    /// A step's length in two parts. The first ends in zero bits, so that its multiples are exact.
    step: [f64x2; 2],
    /// Of the series, from the square's on.
    coefficients: [f64x2; 4],
    headroom: f64x2,
}

impl Exponential {
    /// Call it outside the loop. It hides the constants from the compiler, since V8 builds a vector
    /// constant anew at each use.
    #[inline(always)]
    pub fn new() -> Self {
        static CONSTANTS: Exponential = Exponential {
            underflow: f64x2::splat(-746.0),
            steps_per_unit: f64x2::splat(LOG2_E * STEPS as f64),
            rounder: f64x2::splat((3_u64 << 51) as f64),
            step: [
                f64x2::splat(f64::from_bits(LN_2.to_bits() & !0xffff_ffff) / STEPS as f64),
                f64x2::splat(4.749_325_039_031_672_6e-7 / STEPS as f64),
            ],
            coefficients: [
                f64x2::splat(1.0 / 2.0),
                f64x2::splat(1.0 / 6.0),
                f64x2::splat(1.0 / 24.0),
                f64x2::splat(1.0 / 120.0),
            ],
            headroom: f64x2::splat(1.0 / (1_u128 << HEADROOM) as f64),
        };
        *black_box(&CONSTANTS)
    }

    #[inline(always)]
    pub fn of(&self, x: f64x2) -> f64x2 {
        // x is a whole number of steps, left in the low bits, and a remainder of at most half a step.
        let x = x.fast_max(self.underflow);
        let rounded = x * self.steps_per_unit + self.rounder;
        let count = rounded - self.rounder;
        let r = (x - count * self.step[0]) - count * self.step[1];

        let [left, right] = rounded.to_bits().to_array();
        let within = u64x2::from([POWERS[left as usize % STEPS], POWERS[right as usize % STEPS]]);
        let power = f64x2::from_bits((rounded.to_bits() << SHIFT) + within);
        let ([second, third, fourth, fifth], square) = (self.coefficients, r * r);
        let excess = r + square * ((r * third + second) + square * (r * fifth + fourth));
        (power + power * excess) * self.headroom
    }
}

/// Replaces each value v by the [`Exponential`] of `factor`·v.
#[inline(never)]
pub fn exponentiate(values: &mut [f64], factor: f64) {
    let exponential = Exponential::new();
    let (pairs, rest) = values.as_chunks_mut();
    for pair in pairs {
        *pair = exponential.of(f64x2::from(*pair) * factor).to_array();
    }
    if let [last] = rest {
        *last = exponential.of(f64x2::splat(*last * factor)).to_array()[0];
    }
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
