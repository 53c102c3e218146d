//! The mean log loss plus |w|² / (2Cn), and its gradient.

use wide::{f64x2, f64x8};

use super::rows::{BLOCK_ROWS, Block, PANEL_ROWS};
use crate::data::Target;
use crate::learn::exponential::exponentiate;
use crate::learn::flat::update;
use crate::learn::lbfgs::Differentiable;
use crate::learn::linear::Outputs;
use crate::learn::{Config, class_weight, linalg, linear};

const LANES: usize = 8;

/// A point is each output's weights in turn, and then the intercepts.
pub struct LogLoss<'a> {
    blocks: &'a [Block],
    outputs: usize,
    /// Each row's class, numbered among the classes that are present.
    class_indices: Vec<f64>,
    /// Each row's weight in the mean, and zeros for the last block's padding.
    row_weights: Vec<f64>,
    /// Whether all shares are equal.
    is_uniform: bool,
    penalty: f64,
    has_intercept: bool,
}

impl<'a> LogLoss<'a> {
    pub fn new(blocks: &'a [Block], target: &Target, config: &Config) -> Self {
        let (mut class_index, mut classes) = (Vec::new(), 0);
        let counts = target.class_counts();
        for &count in &counts {
            class_index.push(classes);
            classes += u32::from(count > 0);
        }
        let rows = target.rows() as f64;
        let is_uniform = config.text(class_weight::PARAMETER.name).is_none();
        let balanced = class_weight::balanced(&counts);
        let row_weight = |label: usize| if is_uniform { 1.0 } else { balanced[label] } / rows;
        let padded = |of_class: &dyn Fn(usize) -> f64| {
            let of_classes: Vec<f64> = (0..counts.len()).map(of_class).collect();
            let mut values = vec![0.0; target.rows().next_multiple_of(PANEL_ROWS)];
            for (value, &label) in values.iter_mut().zip(target.labels()) {
                *value = of_classes[label as usize];
            }
            values
        };
        Self {
            blocks,
            outputs: Outputs::count_for(classes as usize),
            class_indices: padded(&|label| class_index[label].into()),
            row_weights: padded(&row_weight),
            is_uniform,
            penalty: 1.0 / (config.number("C").unwrap_or(1.0) * rows),
            has_intercept: linear::fits_intercept(config),
        }
    }

    /// The weighted sum of the logarithms of values from 1 to the number of classes.
    fn log_sum(&self, values: &[f64], row_weights: &[f64]) -> f64 {
        if !self.is_uniform {
            return values
                .iter()
                .zip(row_weights)
                .map(|(&value, row_weight)| row_weight * libm::log(value))
                .sum();
        }
        // One logarithm serves as many values as can be multiplied without overflow.
        let safe = 1000 / (self.outputs.ilog2() as usize + 1);
        let product = |values: &[f64]| {
            let (blocks, rest) = values.as_chunks::<LANES>();
            let lanes =
                blocks.iter().fold(f64x8::ONE, |product, &block| product * f64x8::from(block));
            lanes.to_array().iter().chain(rest).product()
        };
        row_weights[0] * values.chunks(safe).map(product).map(libm::log).sum::<f64>()
    }
}

/// Replaces each score by the loss's slope along it. A row's loss is a term that is linear in its
/// scores, plus the logarithm of its total odds: this returns both for each row.
#[inline(never)]
fn sigmoid(scores: &mut [f64], classes: &[f64], row_weights: &[f64]) -> [Vec<f64>; 2] {
    let [mut linear_terms, mut odds] = [(); 2].map(|()| vec![0.0; scores.len()]);
    let is_high = |score: f64x2| score.simd_gt(f64x2::ZERO);
    update(&mut linear_terms, [scores, classes], |_, [score, class]| {
        ((is_high(score) & f64x2::ONE) - class) * score
    });
    update(&mut odds, [scores], |_, [score]| score.abs());
    exponentiate(&mut odds, -1.0);
    update(scores, [&odds, classes, row_weights], |score, [odds, class, row_weight]| {
        (is_high(score).select(f64x2::ONE, odds) / (odds + 1.0) - class) * row_weight
    });
    update(&mut odds, [], |odds, []| odds + 1.0);
    [linear_terms, odds]
}

/// The same for several outputs, whose scores come one output after another.
#[inline(never)]
fn softmax(scores: &mut [f64], classes: &[f64], row_weights: &[f64]) -> [Vec<f64>; 2] {
    let rows = classes.len();
    let mut tops = scores[..rows].to_vec();
    for output in scores.chunks(rows) {
        update(&mut tops, [output], |top, [score]| top.fast_max(score));
    }
    for output in scores.chunks_mut(rows) {
        update(output, [&tops], |score, [top]| score - top);
    }
    let own = |row: usize| classes[row] as usize * rows + row;
    let linear_terms = (0..rows).map(|row| -scores[own(row)]).collect();
    exponentiate(scores, 1.0);
    let mut totals = vec![0.0; rows];
    for output in scores.chunks(rows) {
        update(&mut totals, [output], |total, [odds]| total + odds);
    }
    let mut factors = row_weights.to_vec();
    update(&mut factors, [&totals], |row_weight, [total]| row_weight / total);
    for output in scores.chunks_mut(rows) {
        update(output, [&factors], |odds, [factor]| odds * factor);
    }
    row_weights.iter().enumerate().for_each(|(row, row_weight)| scores[own(row)] -= row_weight);
    [linear_terms, totals]
}

impl Differentiable for LogLoss<'_> {
    fn dimensions(&self) -> usize {
        self.outputs * (self.blocks[0].width + 1)
    }

    fn evaluate(&self, point: &[f64], gradient: &mut [f64]) -> f64 {
        let (weights, intercepts) = point.split_at(point.len() - self.outputs);
        let (weight_slopes, intercept_slopes) = gradient.split_at_mut(weights.len());
        update(weight_slopes, [weights], |_, [weight]| self.penalty * weight);
        intercept_slopes.fill(0.0);
        let mut loss = 0.5 * self.penalty * linalg::dot(weights, weights);
        let link = if self.outputs == 1 { sigmoid } else { softmax };
        let targets =
            self.class_indices.chunks(BLOCK_ROWS).zip(self.row_weights.chunks(BLOCK_ROWS));
        for (block, (classes, row_weights)) in self.blocks.iter().zip(targets) {
            let mut scores = block.scores(weights, intercepts);
            let [linear_terms, odds] = link(&mut scores, classes, row_weights);
            loss += linalg::dot(&linear_terms, row_weights)
                + self.log_sum(&odds[..block.rows], row_weights);
            block.add_gradient(weight_slopes, intercept_slopes, &scores);
        }
        if !self.has_intercept {
            intercept_slopes.fill(0.0);
        }
        loss
    }
}
