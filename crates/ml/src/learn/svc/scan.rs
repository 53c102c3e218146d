//! The two passes over the active variables that make up nearly all of a solver step.
//!
//! All slices are padded to whole blocks. Which variables may be chosen is held in masks, so that
//! no pass branches. The passes are not inlined: a browser optimises a function only between its
//! calls, and would run a whole fit on unoptimised code. Their constants go through
//! `black_box`, or V8 would build them anew at each use.

use std::hint::black_box;

use wide::bytemuck::cast;
use wide::{f64x2, i32x4};

use crate::learn::lanes::widen;

/// Variables handled in one turn of a loop.
pub const BLOCK: usize = 8;

/// By whether a variable may rise: the bits of a ceiling on its residual.
pub const RISE_MASKS: [u64; 2] = [f64::NEG_INFINITY.to_bits(), f64::INFINITY.to_bits()];
/// By whether a variable may fall: the bits that turn its gap into zero or into its size.
pub const FALL_MASKS: [u64; 2] = [0, u64::MAX >> 1];

/// Stands in for a curvature that is not positive.
pub const MIN_CURVATURE: f64 = 1e-12;

const PAIRS: usize = BLOCK / 2;

type Block<T> = [[T; 2]; PAIRS];

/// The variable that a pass chose, and the largest of the values that it looked for.
#[derive(Clone, Copy)]
pub struct ArgMax {
    pub position: usize,
    pub value: f64,
}

/// The last variable with the largest residual, among those that may rise.
pub fn max_residual(residual: &[f64], may_rise: &[u64]) -> ArgMax {
    let count = residual.len() / BLOCK;
    let (residual, may_rise) = (blocks(residual, count), blocks(may_rise, count));
    arg_max(count, |block, pair| mask(may_rise[block][pair]).fast_min(residual[block][pair].into()))
}

/// Takes two weighted kernel rows off the residuals and, in the same pass, finds the
/// [`max_residual`].
#[inline(never)]
pub fn update(
    residual: &mut [f64],
    may_rise: &[u64],
    rows: [&[f32]; 2],
    steps: [f64; 2],
) -> ArgMax {
    let count = residual.len() / BLOCK;
    let residual = blocks_mut(residual, count);
    let may_rise = blocks(may_rise, count);
    let (first, second) = (blocks(rows[0], count), blocks(rows[1], count));
    let (first_step, second_step) = (f64x2::splat(steps[0]), f64x2::splat(steps[1]));
    let best = best_block(count, |block, pair| {
        let change =
            widen(first[block][pair]) * first_step + widen(second[block][pair]) * second_step;
        let updated = f64x2::from(residual[block][pair]) - change;
        residual[block][pair] = updated.to_array();
        mask(may_rise[block][pair]).fast_min(updated)
    });
    locate(best, |block, pair| mask(may_rise[block][pair]).fast_min(residual[block][pair].into()))
}

/// The last variable that may fall and, stepping against `first`, gains most: gap² over curvature.
/// No diagonal stands for one of all ones, with no value above it.
#[inline(never)]
pub fn select_second(
    first: ArgMax,
    row: &[f32],
    residual: &[f64],
    may_fall: &[u64],
    diagonal: Option<&[f64]>,
) -> usize {
    let count = residual.len() / BLOCK;
    let (row, residual, may_fall) =
        (blocks(row, count), blocks(residual, count), blocks(may_fall, count));
    let signed_square = |block: usize, pair: usize| {
        let gap = first.value - f64x2::from(residual[block][pair]);
        gap * (gap & mask(may_fall[block][pair]))
    };
    let best = if let Some(diagonal) = diagonal {
        let (own, diagonal) = (diagonal[first.position], blocks(diagonal, count));
        let floor = *black_box(&const { f64x2::splat(MIN_CURVATURE) });
        arg_max(count, |block, pair| {
            let kernel = widen(row[block][pair]);
            let curvature = (own + f64x2::from(diagonal[block][pair])) - (kernel + kernel);
            signed_square(block, pair) / curvature.fast_max(curvature.simd_le(f64x2::ZERO) & floor)
        })
    } else {
        // Half the curvature ranks the gains alike.
        let [one, floor] = *black_box(&const { [f64x2::ONE, f64x2::splat(MIN_CURVATURE / 2.0)] });
        arg_max(count, |block, pair| {
            signed_square(block, pair) / (one - widen(row[block][pair])).fast_max(floor)
        })
    };
    best.position
}

/// The smallest residual among the variables that may fall.
pub fn min_residual(residual: &[f64], may_fall: &[u64]) -> f64 {
    let count = residual.len() / BLOCK;
    let (residual, may_fall) = (blocks(residual, count), blocks(may_fall, count));
    let score = |block: usize, pair: usize| {
        let barred = mask(may_fall[block][pair]).simd_eq(0.0);
        barred.select(f64x2::splat(f64::NEG_INFINITY), -f64x2::from(residual[block][pair]))
    };
    -best_block(count, score).value
}

/// Takes one weighted kernel row off the residuals.
pub fn subtract(residual: &mut [f64], row: &[f32], weight: f64) {
    let count = residual.len() / BLOCK;
    for (residual, row) in blocks_mut(residual, count).iter_mut().zip(blocks(row, count)) {
        for (residual, &kernel) in residual.iter_mut().zip(row) {
            *residual = (f64x2::from(*residual) - widen(kernel) * weight).to_array();
        }
    }
}

#[inline(always)]
fn blocks<T>(values: &[T], count: usize) -> &[Block<T>] {
    &values.as_chunks::<2>().0.as_chunks::<PAIRS>().0[..count]
}

#[inline(always)]
fn blocks_mut(values: &mut [f64], count: usize) -> &mut [Block<f64>] {
    &mut values.as_chunks_mut::<2>().0.as_chunks_mut::<PAIRS>().0[..count]
}

#[inline(always)]
fn mask(bits: [u64; 2]) -> f64x2 {
    cast(bits)
}

/// The largest score and the last variable that has it.
#[inline(always)]
fn arg_max(count: usize, score: impl Fn(usize, usize) -> f64x2 + Copy) -> ArgMax {
    locate(best_block(count, score), score)
}

/// The largest score and the last block that has it.
#[inline(always)]
fn best_block(count: usize, mut score: impl FnMut(usize, usize) -> f64x2) -> ArgMax {
    let mut best = f64x2::splat(f64::NEG_INFINITY);
    let (mut found, mut number) = (i32x4::ZERO, i32x4::ZERO);
    let one = *black_box(&i32x4::ONE);
    for block in 0..count {
        let front = score(block, 0).fast_max(score(block, 1));
        let largest = front.fast_max(score(block, 2).fast_max(score(block, 3)));
        found = found.max(number & cast::<_, i32x4>(largest.simd_ge(best)));
        best = best.fast_max(largest);
        number += one;
    }
    let value = best.fast_max(best.shuffle_consts::<1, 0>());
    let [left, _, right, _] = (found & cast::<_, i32x4>(best.simd_eq(value))).to_array();
    ArgMax { position: left.max(right) as usize, value: value.to_array()[0] }
}

/// Narrows the choice of a block to its last variable with that score.
#[inline(always)]
fn locate(block: ArgMax, score: impl Fn(usize, usize) -> f64x2) -> ArgMax {
    let matches = (0..PAIRS).fold(1, |bits, pair| {
        bits | score(block.position, pair).simd_eq(block.value).to_bitmask() << (2 * pair)
    });
    ArgMax { position: block.position * BLOCK + matches.ilog2() as usize, value: block.value }
}
