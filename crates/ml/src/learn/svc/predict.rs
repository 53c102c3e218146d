//! Predicts with a batch of fitted candidates, a panel of test rows at a time.
//!
//! The basis is computed once for all support vectors, and the kernel once for each kernel group.

use super::basis::{Basis, Points, Strip, WIDTH, ZEROS, values};
use super::train::{KernelGroup, OneVsOne, class_pairs};
use crate::learn::Prediction;
use crate::{Error, Result};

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
    train: &Points,
    test: &Points,
    classes: &[u32],
    mut groups: Vec<KernelGroup>,
) -> Vec<(usize, Result<Prediction>)> {
    let vectors = renumber_support(&mut groups, train.count());
    let count = groups.iter().map(|group| group.candidates.len()).sum();
    let mut predictions = vec![Predictions::default(); count];
    let (mut shared, mut kernel) = (vec![ZEROS; vectors.len()], vec![ZEROS; vectors.len()]);
    let mut votes = vec![[0; WIDTH]; classes.len()];
    for rows in (0..test.count()).collect::<Vec<_>>().chunks(WIDTH) {
        basis.between(train, &vectors, &test.panel(rows), &mut shared);
        let mut predictions = predictions.iter_mut();
        for group in &groups {
            group.kernel.apply(&shared, &mut kernel);
            for (candidate, predictions) in group.candidates.iter().zip(&mut predictions) {
                if let Ok(model) = &candidate.model {
                    predictions.extend(model, &kernel, classes, &mut votes, rows.len());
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

/// Returns the training rows that support any model, and makes the models index that list.
fn renumber_support(groups: &mut [KernelGroup], rows: usize) -> Vec<usize> {
    const UNSEEN: u32 = u32::MAX;
    let (mut indices, mut distinct) = (vec![UNSEEN; rows], Vec::new());
    for candidate in groups.iter_mut().flat_map(|group| &mut group.candidates) {
        let Ok(model) = &mut candidate.model else { continue };
        for row in &mut model.support {
            let index = &mut indices[*row as usize];
            if *index == UNSEEN {
                *index = distinct.len() as u32;
                distinct.push(*row as usize);
            }
            *row = *index;
        }
    }
    distinct
}

impl Predictions {
    /// A value of exactly zero votes for the higher class; tied votes go to the lowest. `votes` is
    /// all zero before and after.
    #[inline(never)]
    fn extend(
        &mut self,
        model: &OneVsOne,
        kernel: &[Strip],
        classes: &[u32],
        votes: &mut [[u32; WIDTH]],
        rows: usize,
    ) {
        let mut start = 0;
        for ((lower, higher), &(end, offset)) in class_pairs(classes.len()).zip(&model.machines) {
            let (support, coefficients) =
                (&model.support[start..end], &model.coefficients[start..]);
            let mut decisions = decisions(kernel, support, coefficients, offset);
            let decisions = &values(&mut decisions)[..rows];
            for (lane, value) in decisions.iter().enumerate() {
                self.overflowed |= !value.is_finite();
                votes[if *value > 0.0 { lower } else { higher }][lane] += 1;
            }
            if classes.len() == 2 {
                self.scores.extend(decisions.iter().map(|value| -value));
            }
            start = end;
        }
        self.labels.extend((0..rows).map(|lane| {
            let mut winner = (0, 0);
            for (votes, &class) in votes.iter_mut().zip(classes) {
                let count = std::mem::take(&mut votes[lane]);
                winner = if count > winner.0 { (count, class) } else { winner };
            }
            winner.1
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

#[inline(always)]
fn decisions(kernel: &[Strip], support: &[u32], coefficients: &[f64], offset: f64) -> Strip {
    let mut sums = ZEROS;
    for (&vector, &coefficient) in support.iter().zip(coefficients) {
        let strip = &kernel[vector as usize];
        for pair in 0..WIDTH / 2 {
            sums[pair] += strip[pair] * coefficient;
        }
    }
    sums.map(|sum| sum + offset)
}
