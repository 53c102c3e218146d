//! Matrices as plain row-major slices, and the products that accumulate into them.

use std::array::from_fn;
use std::ops::Range;

use ndarray::{Array2, ArrayView2};
use wide::f64x2;

/// The cells of a freshly made row-major matrix.
pub fn cells(matrix: Array2<f64>) -> Vec<f64> {
    matrix.into_raw_vec_and_offset().0
}

/// Row-major cells as a matrix with rows of the given length.
pub fn view(cells: &[f64], columns: usize) -> ArrayView2<'_, f64> {
    ArrayView2::from_shape((cells.len() / columns, columns), cells).expect("whole rows")
}

/// A copy of some columns of a row-major matrix.
pub fn strip(cells: &[f64], columns: usize, kept: Range<usize>) -> Vec<f64> {
    let mut strip = Vec::with_capacity(cells.len() / columns * kept.len());
    cells.chunks(columns).for_each(|row| strip.extend_from_slice(&row[kept.clone()]));
    strip
}

/// Replaces each value by a function of it and of the inputs' values at its place, two at a time.
/// The release build vectorises no loop by itself.
#[inline(always)]
pub fn update<const N: usize>(
    values: &mut [f64],
    inputs: [&[f64]; N],
    function: impl Fn(f64x2, [f64x2; N]) -> f64x2,
) {
    let length = values.len();
    let (pairs, rest) = values.as_chunks_mut::<2>();
    let sources: [_; N] = from_fn(|input| &inputs[input].as_chunks::<2>().0[..pairs.len()]);
    for at in 0..pairs.len() {
        let others = from_fn(|input| sources[input][at].into());
        pairs[at] = function(pairs[at].into(), others).to_array();
    }
    if let [last] = rest {
        let others = from_fn(|input| f64x2::splat(inputs[input][length - 1]));
        *last = function(f64x2::splat(*last), others).to_array()[0];
    }
}

/// `addend` may be the longer.
pub fn add_scaled(sum: &mut [f64], factor: f64, addend: &[f64]) {
    update(sum, [addend], |sum, [addend]| sum + factor * addend);
}

/// Adds A·B to `out`. All are row-major, and `b` and `out` have `columns` columns.
pub fn add_product(out: &mut [f64], a: &[f64], b: &[f64], columns: usize) {
    let depth = b.len() / columns;
    for (out, a) in out.chunks_mut(2 * columns).zip(a.chunks(2 * depth)) {
        if out.len() == columns {
            add_rows::<1, 8>([out], [a], b);
        } else {
            let ((upper, lower), (first, second)) = (out.split_at_mut(columns), a.split_at(depth));
            add_rows::<2, 4>([upper, lower], [first, second], b);
        }
    }
}

/// Takes the rows of `b` `STEP` at a time, so that `out` is read and written less often.
fn add_rows<const R: usize, const STEP: usize>(
    mut out: [&mut [f64]; R],
    a: [&[f64]; R],
    b: &[f64],
) {
    let (columns, depth) = (out[0].len(), a[0].len());
    let whole_steps_end = depth - depth % STEP;
    for first in (0..whole_steps_end).step_by(STEP) {
        add_tile::<R, STEP>(&mut out, a, &b[first * columns..], first);
    }
    for first in whole_steps_end..depth {
        add_tile::<R, 1>(&mut out, a, &b[first * columns..], first);
    }
}

#[inline(always)]
fn add_tile<const R: usize, const STEP: usize>(
    out: &mut [&mut [f64]; R],
    a: [&[f64]; R],
    b: &[f64],
    first: usize,
) {
    let columns = out[0].len();
    let pairs = columns / 2;
    let factors: [[f64x2; STEP]; R] =
        from_fn(|row| from_fn(|step| f64x2::splat(a[row][first + step])));
    let sources: [_; STEP] =
        from_fn(|step| &b[step * columns..][..columns].as_chunks::<2>().0[..pairs]);
    for pair in 0..pairs {
        let values: [f64x2; STEP] = sources.map(|source: &[[f64; 2]]| f64x2::from(source[pair]));
        for row in 0..R {
            let cell = &mut out[row].as_chunks_mut::<2>().0[pair];
            // Two chains of additions overlap.
            let mut sums = [f64x2::from(*cell), factors[row][0] * values[0]];
            for step in 1..STEP {
                sums[(step + 1) % 2] += factors[row][step] * values[step];
            }
            let sum = sums[0] + sums[1];
            *cell = sum.to_array();
        }
    }
    if columns % 2 == 1 {
        for row in 0..R {
            for step in 0..STEP {
                out[row][columns - 1] += a[row][first + step] * b[(step + 1) * columns - 1];
            }
        }
    }
}
