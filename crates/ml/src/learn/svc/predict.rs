//! Predicts with a batch of fitted candidates, a few test rows at a time.
//!
//! The basis is computed once for all support vectors, and the kernel once for each kernel group.

use wide::f64x8;

use super::kernel::{BLOCK, Basis, Points};
use super::train::{KernelGroup, OneVsOne, class_pairs};
use crate::learn::Prediction;
use crate::{Error, Result};

/// Test rows handled at once.
const WIDTH: usize = 2 * BLOCK;

/// A value for each of the test rows in hand.
type Strip = [f64; WIDTH];

#[derive(Clone, Default)]
struct Predictions {
    labels: Vec<u32>,
    scores: Vec<f64>,
    overflowed: bool,
}

/// Each candidate's index in the batch and its prediction. `classes` are the labels that were
/// fitted.
pub fn predict(
    basis: Basis,
    train: Points,
    test: Points,
    classes: &[u32],
    mut groups: Vec<KernelGroup>,
) -> Vec<(usize, Result<Prediction>)> {
    let mut supports: Vec<Vec<u32>> = (groups.iter_mut())
        .map(|group| {
            let models =
                group.candidates.iter_mut().filter_map(|candidate| candidate.model.as_mut().ok());
            renumber(models.map(|model| &mut model.support).collect(), train.norms.len())
        })
        .collect();
    let rows = renumber(supports.iter_mut().collect(), train.norms.len());
    let (x, norms) = train.select(&rows.iter().map(|&row| row as usize).collect::<Vec<_>>());
    let vectors = Points { x: x.view(), norms: &norms };

    let count = groups.iter().map(|group| group.candidates.len()).sum();
    let mut predictions = vec![Predictions::default(); count];
    let (mut copy, mut votes) = (Vec::<Strip>::new(), vec![[0; WIDTH]; classes.len()]);
    let tests = test.norms.len();
    for start in (0..tests).step_by(WIDTH) {
        let (x, norms) =
            test.select(&std::array::from_fn::<_, WIDTH, _>(|lane| (start + lane).min(tests - 1)));
        let mut shared = basis.between(vectors, Points { x: x.view(), norms: &norms });
        let shared: &mut [Strip] = shared.as_chunks_mut().0;
        let mut predictions = predictions.iter_mut();
        for (group, support) in groups.iter().zip(&supports) {
            // A single group's vectors are all of them, in the same order.
            let kernel = if groups.len() == 1 {
                &mut *shared
            } else {
                copy.clear();
                copy.extend(support.iter().map(|&vector| shared[vector as usize]));
                &mut copy
            };
            group.kernel.apply(kernel.as_flattened_mut());
            for (candidate, predictions) in group.candidates.iter().zip(&mut predictions) {
                if let Ok(model) = &candidate.model {
                    predictions.extend(
                        model,
                        kernel,
                        classes,
                        &mut votes,
                        WIDTH.min(tests - start),
                    );
                }
            }
        }
    }
    let candidates = groups.into_iter().flat_map(|group| group.candidates);
    candidates
        .zip(predictions)
        .map(|(candidate, predictions)| {
            (candidate.index, candidate.model.and(predictions.finish()))
        })
        .collect()
}

/// Returns the distinct numbers in the lists, and makes the lists index that.
fn renumber(lists: Vec<&mut Vec<u32>>, limit: usize) -> Vec<u32> {
    const UNSEEN: u32 = u32::MAX;
    let (mut indices, mut distinct) = (vec![UNSEEN; limit], Vec::new());
    for number in lists.into_iter().flatten() {
        let index = &mut indices[*number as usize];
        if *index == UNSEEN {
            *index = distinct.len() as u32;
            distinct.push(*number);
        }
        *number = *index;
    }
    distinct
}

impl Predictions {
    /// A value of exactly zero votes for the higher class; tied votes go to the lowest.
    #[inline(never)]
    fn extend(
        &mut self,
        model: &OneVsOne,
        kernel: &[Strip],
        classes: &[u32],
        votes: &mut [[u32; WIDTH]],
        rows: usize,
    ) {
        votes.fill([0; WIDTH]);
        let mut start = 0;
        for ((lower, higher), &(end, offset)) in class_pairs(classes.len()).zip(&model.machines) {
            let sums =
                weighted_sum(kernel, &model.support[start..end], &model.coefficients[start..end]);
            let values = sums.map(|sum| sum + offset);
            for (lane, value) in values.iter().enumerate() {
                self.overflowed |= !value.is_finite();
                votes[if *value > 0.0 { lower } else { higher }][lane] += 1;
            }
            if classes.len() == 2 {
                self.scores.extend(values[..rows].iter().map(|value| -value));
            }
            start = end;
        }
        self.labels.extend((0..rows).map(|lane| {
            let winner = (0..classes.len()).rev().max_by_key(|&class| votes[class][lane]);
            classes[winner.unwrap_or(0)]
        }));
    }

    fn finish(self) -> Result<Prediction> {
        if self.overflowed {
            return Err(overflow());
        }
        Ok(Prediction::Classes {
            labels: self.labels,
            scores: self.scores,
            probabilities: Vec::new(),
        })
    }
}

pub fn overflow() -> Error {
    Error::Fit(
        "The kernel's values are too large to be finite. Standardise the columns, or lower gamma \
         or the degree."
            .into(),
    )
}

fn weighted_sum(kernel: &[Strip], support: &[u32], coefficients: &[f64]) -> Strip {
    let mut sums = [f64x8::ZERO; WIDTH / BLOCK];
    for (&vector, &coefficient) in support.iter().zip(coefficients) {
        for (sum, &block) in sums.iter_mut().zip(kernel[vector as usize].as_chunks::<BLOCK>().0) {
            *sum += f64x8::from(block) * coefficient;
        }
    }
    wide::bytemuck::cast(sums)
}
