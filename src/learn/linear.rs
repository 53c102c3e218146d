//! What logistic and ridge regression share: a score per output that is linear in the columns.

use ndarray::{Array2, ArrayView2};

use super::{Config, Domain, Parameter, Prediction, Simpler, linalg};
use crate::data::{Goal, Target};
use crate::{Error, Result, stats};

pub const FIT_INTERCEPT: Parameter = Parameter {
    name: "fit_intercept",
    domain: Domain::Words,
    words: &["True", "False"],
    log: false,
    simpler: Simpler::Neither,
    only_with: None,
};

pub fn fits_intercept(config: &Config) -> bool {
    config.get(FIT_INTERCEPT.name).is_none_or(|value| value.to_string() == "True")
}

/// The scores that a model of this target gives: one for a quantity or for two classes, and
/// otherwise one per class that the training rows hold.
pub struct Outputs<'a> {
    target: &'a Target,
    classes: Vec<u32>,
}

impl<'a> Outputs<'a> {
    pub fn of(target: &'a Target) -> Self {
        let present = (0..).zip(target.class_counts()).filter(|(_, rows)| *rows > 0);
        Self { target, classes: present.map(|(class, _)| class).collect() }
    }

    /// How many outputs there are for this many classes.
    pub fn count_for(classes: usize) -> usize {
        if classes > 2 { classes } else { 1 }
    }

    pub fn count(&self) -> usize {
        Self::count_for(self.classes.len())
    }

    /// The class that each output speaks for; empty for a quantity.
    pub fn classes(&self) -> &[u32] {
        &self.classes[self.classes.len().saturating_sub(self.count())..]
    }

    /// `weights` has a row, and `intercepts` an entry, for each output.
    pub fn predict(
        &self,
        test: ArrayView2<f64>,
        weights: ArrayView2<f64>,
        intercepts: &[f64],
    ) -> Result<Prediction> {
        let mut scores = cells(linalg::products(test, weights));
        for (score, intercept) in scores.iter_mut().zip(intercepts.iter().cycle()) {
            *score += intercept;
            if !score.is_finite() {
                return Err(overflow());
            }
        }
        if self.target.goal() == Goal::Regression {
            return Ok(Prediction::Values(scores));
        }
        let winner = |row: &[f64]| match row {
            [score] if *score > 0.0 => self.classes()[0],
            _ => self.classes[stats::first_max(row.iter().copied()).unwrap_or(0)],
        };
        let labels = scores.chunks(self.count()).map(winner).collect();
        let scores = if self.target.class_names().len() == 2 { scores } else { Vec::new() };
        Ok(Prediction::Classes { labels, scores })
    }
}

pub fn overflow() -> Error {
    Error::Fit("The columns hold values too large to fit a model to. Scale them first.".into())
}

/// The cells of a freshly made row-major matrix.
pub fn cells(matrix: Array2<f64>) -> Vec<f64> {
    matrix.into_raw_vec_and_offset().0
}

/// Row-major cells as a matrix with rows of the given length.
pub fn view(cells: &[f64], columns: usize) -> ArrayView2<'_, f64> {
    ArrayView2::from_shape((cells.len() / columns, columns), cells).expect("whole rows")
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
    use std::array::from_fn;
    use wide::f64x2;
    let columns = out[0].len();
    let pairs = columns / 2;
    let factors: [[f64x2; STEP]; R] =
        from_fn(|row| from_fn(|step| f64x2::splat(a[row][first + step])));
    let sources: [_; STEP] =
        from_fn(|step| &b[step * columns..][..columns].as_chunks::<2>().0[..pairs]);
    for pair in 0..pairs {
        let values: [f64x2; STEP] = from_fn(|step| f64x2::from(sources[step][pair]));
        for row in 0..R {
            let cell = &mut out[row].as_chunks_mut::<2>().0[pair];
            let mut sum = f64x2::from(*cell);
            for step in 0..STEP {
                sum += factors[row][step] * values[step];
            }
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
