//! The mean log loss plus |w|² / (2Cn), and its gradient.

use ndarray::{CowArray, Ix2};
use wide::f64x2;

use super::lbfgs::Objective;
use crate::learn::linear::{self, Outputs};
use crate::learn::{Config, Fold, linalg};

/// Rows are taken in blocks of about this many cells, which are still cached when the gradient
/// needs them, so that an evaluation reads the matrix from memory once.
const BLOCK_CELLS: usize = 16_384;

/// A point is each output's weights in turn, and then the intercepts.
pub struct LogLoss<'a> {
    x: CowArray<'a, f64, Ix2>,
    outputs: usize,
    /// Each row's output, or with two classes whether it is in the higher one.
    answers: Vec<u32>,
    /// The weight in the mean of a row with each answer.
    shares: Vec<f64>,
    penalty: f64,
    has_intercept: bool,
}

impl<'a> LogLoss<'a> {
    pub fn new(fold: &'a Fold, outputs: &Outputs, config: &Config) -> Self {
        let mut answer_of = Vec::new();
        let mut counts = Vec::new();
        for count in fold.target.class_counts() {
            answer_of.push(counts.len() as u32);
            counts.extend((count > 0).then_some(count as f64));
        }
        let rows = fold.train.nrows() as f64;
        let balanced = config.text("class_weight") == Some("balanced");
        let share = |count: &f64| 1.0 / if balanced { count * counts.len() as f64 } else { rows };
        Self {
            x: fold.train.as_standard_layout(),
            outputs: outputs.count(),
            answers: fold.target.labels().iter().map(|&label| answer_of[label as usize]).collect(),
            shares: counts.iter().map(share).collect(),
            penalty: 1.0 / (config.number("C").unwrap_or(1.0) * rows),
            has_intercept: linear::fits_intercept(config),
        }
    }

    /// Replaces each row's score by the slope of the loss along it.
    fn sigmoid(&self, scores: &mut [f64], answers: &[u32], totals: &mut [Total]) {
        let mut odds: Vec<f64> = scores.iter().map(|score| -score.abs()).collect();
        exponentiate(&mut odds);
        for ((score, odds), &answer) in scores.iter_mut().zip(odds).zip(answers) {
            let sign = 1.0 - 2.0 * f64::from(answer);
            let against = sign * *score;
            let is_wrong = f64::from(u8::from(against > 0.0));
            totals[answer as usize].add(is_wrong * against, 1.0 + odds);
            let miss = (is_wrong + (1.0 - is_wrong) * odds) / (1.0 + odds);
            *score = sign * miss * self.shares[answer as usize];
        }
    }

    /// The same for several outputs, whose scores come one output after another.
    fn softmax(&self, scores: &mut [f64], answers: &[u32], totals: &mut [Total]) {
        let rows = answers.len();
        let mut tops = scores[..rows].to_vec();
        for output in scores.chunks(rows) {
            for (top, &score) in tops.iter_mut().zip(output) {
                *top = if score > *top { score } else { *top };
            }
        }
        for output in scores.chunks_mut(rows) {
            output.iter_mut().zip(&tops).for_each(|(score, top)| *score -= top);
        }
        let own = |row: usize| answers[row] as usize * rows + row;
        let shortfalls: Vec<f64> = (0..rows).map(|row| -scores[own(row)]).collect();
        exponentiate(scores);
        let mut factors = vec![0.0; rows];
        for output in scores.chunks(rows) {
            factors.iter_mut().zip(output).for_each(|(sum, odds)| *sum += odds);
        }
        for (row, factor) in factors.iter_mut().enumerate() {
            totals[answers[row] as usize].add(shortfalls[row], *factor);
            scores[own(row)] -= *factor;
            *factor = self.shares[answers[row] as usize] / *factor;
        }
        for output in scores.chunks_mut(rows) {
            output.iter_mut().zip(&factors).for_each(|(score, factor)| *score *= factor);
        }
    }
}

impl Objective for LogLoss<'_> {
    fn dimensions(&self) -> usize {
        self.outputs * (self.x.ncols() + 1)
    }

    fn evaluate(&self, point: &[f64], gradient: &mut [f64]) -> f64 {
        let columns = self.x.ncols();
        let (weights, intercepts) = point.split_at(self.outputs * columns);
        let (weight_slopes, intercept_slopes) = gradient.split_at_mut(weights.len());
        weight_slopes.iter_mut().zip(weights).for_each(|(slope, w)| *slope = self.penalty * w);
        intercept_slopes.fill(0.0);

        let mut totals = vec![Total { sum: 0.0, product: 1.0 }; self.shares.len()];
        let rows = (BLOCK_CELLS / columns.max(self.outputs) + 1).next_multiple_of(8);
        let blocks = self.x.as_slice().unwrap_or_default().chunks(rows * columns);
        for (block, answers) in blocks.zip(self.answers.chunks(rows)) {
            let scores =
                linalg::products(linear::view(weights, columns), linear::view(block, columns));
            let mut scores = linear::cells(scores);
            for (output, intercept) in scores.chunks_mut(answers.len()).zip(intercepts) {
                output.iter_mut().for_each(|score| *score += intercept);
            }
            if self.outputs == 1 {
                self.sigmoid(&mut scores, answers, &mut totals);
            } else {
                self.softmax(&mut scores, answers, &mut totals);
            }
            linear::add_product(weight_slopes, &scores, block, columns);
            if self.has_intercept {
                for (slope, output) in intercept_slopes.iter_mut().zip(scores.chunks(answers.len()))
                {
                    *slope += crate::stats::sum(output);
                }
            }
        }
        let losses = totals.iter().zip(&self.shares).map(|(total, share)| total.value() * share);
        losses.sum::<f64>() + 0.5 * self.penalty * linalg::dot(weights, weights)
    }
}

/// A sum of terms a + ln b. Multiplying the b's saves nearly all of the logarithms.
#[derive(Clone)]
struct Total {
    sum: f64,
    product: f64,
}

impl Total {
    #[inline]
    fn add(&mut self, a: f64, b: f64) {
        self.sum += a;
        self.product *= b;
        if self.product > 1e280 {
            *self = Self { sum: self.value(), product: 1.0 };
        }
    }

    fn value(&self) -> f64 {
        self.sum + libm::log(self.product)
    }
}

fn exponentiate(values: &mut [f64]) {
    let (pairs, leftover) = values.as_chunks_mut::<2>();
    for pair in pairs {
        *pair = f64x2::from(*pair).exp().to_array();
    }
    for value in leftover {
        *value = libm::exp(*value);
    }
}
