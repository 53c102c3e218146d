//! The two passes over the active variables that make up nearly all of a solver step.
//!
//! All slices are padded to whole blocks. A variable that may not be chosen has a penalty of −∞,
//! so that no pass branches.

use wide::f64x2;

use super::kernel::BLOCK;

/// Stands in for a curvature that is not positive.
pub const FLAT: f64 = 1e-12;

const PAIRS: usize = BLOCK / 2;

type Block<T> = [[T; 2]; PAIRS];

/// The variable that a pass chose, and the largest of the values that it looked for.
#[derive(Clone, Copy)]
pub struct Choice {
    pub position: usize,
    pub value: f64,
}

/// The last variable with the largest pull, among those that may rise.
pub fn strongest(pull: &[f64], may_rise: &[f64]) -> Choice {
    let count = pull.len() / BLOCK;
    let (pull, may_rise) = (blocks(pull, count), blocks(may_rise, count));
    let score = |block: usize, pair: usize| {
        f64x2::from(pull[block][pair]) + f64x2::from(may_rise[block][pair])
    };
    locate(best_block(count, score), score)
}

/// Takes two weighted kernel rows off the pulls and, in the same pass, finds the [`strongest`].
#[inline]
pub fn update(pull: &mut [f64], may_rise: &[f64], rows: [&[f32]; 2], steps: [f64; 2]) -> Choice {
    let count = pull.len() / BLOCK;
    let pull = &mut pull.as_chunks_mut::<2>().0.as_chunks_mut::<PAIRS>().0[..count];
    let may_rise = blocks(may_rise, count);
    let (first, second) = (blocks(rows[0], count), blocks(rows[1], count));
    let (first_step, second_step) = (f64x2::splat(steps[0]), f64x2::splat(steps[1]));
    let best = best_block(count, |block, pair| {
        let change =
            widen(first[block][pair]) * first_step + widen(second[block][pair]) * second_step;
        let updated = f64x2::from(pull[block][pair]) - change;
        pull[block][pair] = updated.to_array();
        updated + f64x2::from(may_rise[block][pair])
    });
    locate(best, |block, pair| f64x2::from(pull[block][pair]) + f64x2::from(may_rise[block][pair]))
}

/// The last variable that may fall and, stepping against `first`, gains most: gap² over curvature.
#[inline]
pub fn partner(
    first: Choice,
    row: &[f32],
    pull: &[f64],
    may_fall: &[f64],
    diagonal: &[f64],
) -> usize {
    let count = pull.len() / BLOCK;
    let (top, own) = (f64x2::splat(first.value), f64x2::splat(diagonal[first.position]));
    let (row, pull) = (blocks(row, count), blocks(pull, count));
    let (may_fall, diagonal) = (blocks(may_fall, count), blocks(diagonal, count));
    let gain = |block: usize, pair: usize| {
        let gap = top - f64x2::from(pull[block][pair]) + f64x2::from(may_fall[block][pair]);
        let gap = gap.fast_max(f64x2::ZERO);
        let kernel = widen(row[block][pair]);
        let curvature = (own + f64x2::from(diagonal[block][pair])) - (kernel + kernel);
        gap * gap / curvature.fast_max(curvature.simd_le(f64x2::ZERO) & f64x2::splat(FLAT))
    };
    locate(best_block(count, gain), gain).position
}

/// The smallest pull among the variables that may fall.
pub fn weakest(pull: &[f64], may_fall: &[f64]) -> f64 {
    let count = pull.len() / BLOCK;
    let (pull, may_fall) = (blocks(pull, count), blocks(may_fall, count));
    -best_block(count, |block, pair| {
        f64x2::from(may_fall[block][pair]) - f64x2::from(pull[block][pair])
    })
    .value
}

/// Takes one weighted kernel row off the pulls.
pub fn subtract(pull: &mut [f64], row: &[f32], weight: f64) {
    let pull = pull.as_chunks_mut::<2>().0.as_chunks_mut::<PAIRS>().0;
    for (pull, row) in pull.iter_mut().zip(blocks(row, row.len() / BLOCK)) {
        for (pull, &kernel) in pull.iter_mut().zip(row) {
            *pull = (f64x2::from(*pull) - widen(kernel) * weight).to_array();
        }
    }
}

#[inline(always)]
fn blocks<T>(values: &[T], count: usize) -> &[Block<T>] {
    &values.as_chunks::<2>().0.as_chunks::<PAIRS>().0[..count]
}

#[inline(always)]
fn widen([first, second]: [f32; 2]) -> f64x2 {
    f64x2::from([f64::from(first), f64::from(second)])
}

/// The largest score and the last block that has it.
#[inline(always)]
fn best_block(count: usize, mut score: impl FnMut(usize, usize) -> f64x2) -> Choice {
    let mut best = f64x2::splat(f64::NEG_INFINITY);
    let (mut found, mut number) = (f64x2::ZERO, f64x2::ZERO);
    for block in 0..count {
        let front = score(block, 0).fast_max(score(block, 1));
        let largest = front.fast_max(score(block, 2).fast_max(score(block, 3)));
        found = found.fast_max(number & largest.simd_ge(best));
        best = best.fast_max(largest);
        number += f64x2::ONE;
    }
    let value = best.fast_max(best.shuffle_consts::<1, 0>());
    let found = found & best.simd_eq(value);
    let block = found.fast_max(found.shuffle_consts::<1, 0>()).to_array()[0];
    Choice { position: block as usize, value: value.to_array()[0] }
}

/// Narrows the choice of a block to its last variable with that score.
#[inline(always)]
fn locate(block: Choice, score: impl Fn(usize, usize) -> f64x2) -> Choice {
    let matches = (0..PAIRS).fold(1, |bits, pair| {
        bits | score(block.position, pair).simd_eq(block.value).to_bitmask() << (2 * pair)
    });
    Choice { position: block.position * BLOCK + matches.ilog2() as usize, value: block.value }
}
