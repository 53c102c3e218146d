//! The mean log loss plus |w|² / (2Cn), and its gradient.

use wide::f64x8;

use super::rows::BlockedRows;
use crate::data::Target;
use crate::learn::exponential::exponentiate;
use crate::learn::lbfgs::Differentiable;
use crate::learn::linear::Outputs;
use crate::learn::{Config, class_weight, flat, linalg, linear};
use crate::stats;

const LANES: usize = 8;

/// A point is each output's weights in turn, and then the intercepts.
pub struct LogLoss<'a> {
    x: &'a BlockedRows<'a>,
    outputs: usize,
    /// Each row's class, numbered among the classes that are present.
    class_indices: Vec<u32>,
    /// Each row's weight in the mean.
    row_weights: Vec<f64>,
    /// Whether all shares are equal.
    is_uniform: bool,
    penalty: f64,
    has_intercept: bool,
}

impl<'a> LogLoss<'a> {
    pub fn new(x: &'a BlockedRows<'a>, target: &Target, config: &Config) -> Self {
        let (mut class_index, mut classes) = (Vec::new(), 0);
        let counts = target.class_counts();
        for &count in &counts {
            class_index.push(classes);
            classes += u32::from(count > 0);
        }
        let rows = target.rows() as f64;
        let is_uniform = config.text(class_weight::PARAMETER.name).is_none();
        let balanced = class_weight::balanced(&counts);
        let labels = target.labels().iter().map(|&label| label as usize);
        let row_weight = |label: usize| if is_uniform { 1.0 } else { balanced[label] } / rows;
        Self {
            x,
            outputs: Outputs::count_for(classes as usize),
            class_indices: labels.clone().map(|label| class_index[label]).collect(),
            row_weights: labels.map(row_weight).collect(),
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

    /// Returns the rows' part of the loss, and replaces each score by the loss's slope along it.
    fn sigmoid(&self, scores: &mut [f64], class_indices: &[u32], row_weights: &[f64]) -> f64 {
        let mut odds: Vec<f64> = scores.iter().map(|score| -score.abs()).collect();
        exponentiate(&mut odds, 1.0);
        let mut linear_terms = vec![0.0; scores.len()];
        let rows = scores.iter_mut().zip(&mut odds).zip(&mut linear_terms);
        for (((score, odds), linear_term), (&class, row_weight)) in
            rows.zip(class_indices.iter().zip(row_weights))
        {
            let (class, is_high) = (f64::from(class), *score > 0.0);
            let (guess, chance) = if is_high { (1.0, 1.0) } else { (0.0, *odds) };
            *linear_term = (guess - class) * *score;
            *odds += 1.0;
            *score = (chance / *odds - class) * row_weight;
        }
        linalg::dot(&linear_terms, row_weights) + self.log_sum(&odds, row_weights)
    }

    /// The same for several outputs, whose scores come one output after another.
    fn softmax(&self, scores: &mut [f64], class_indices: &[u32], row_weights: &[f64]) -> f64 {
        let rows = class_indices.len();
        let mut tops = scores[..rows].to_vec();
        for output in scores.chunks(rows) {
            for (top, &score) in tops.iter_mut().zip(output) {
                *top = if score > *top { score } else { *top };
            }
        }
        scores.chunks_mut(rows).for_each(|output| flat::add_scaled(output, -1.0, &tops));
        let own = |row: usize| class_indices[row] as usize * rows + row;
        let linear_terms: Vec<f64> = (0..rows).map(|row| -scores[own(row)]).collect();
        exponentiate(scores, 1.0);
        let mut totals = vec![0.0; rows];
        scores.chunks(rows).for_each(|output| flat::add_scaled(&mut totals, 1.0, output));
        let factors: Vec<f64> =
            row_weights.iter().zip(&totals).map(|(row_weight, total)| row_weight / total).collect();
        for output in scores.chunks_mut(rows) {
            output.iter_mut().zip(&factors).for_each(|(score, factor)| *score *= factor);
        }
        row_weights.iter().enumerate().for_each(|(row, row_weight)| scores[own(row)] -= row_weight);
        linalg::dot(&linear_terms, row_weights) + self.log_sum(&totals, row_weights)
    }
}

impl Differentiable for LogLoss<'_> {
    fn dimensions(&self) -> usize {
        self.outputs * (self.x.columns + 1)
    }

    fn evaluate(&self, point: &[f64], gradient: &mut [f64]) -> f64 {
        let (weights, intercepts) = point.split_at(point.len() - self.outputs);
        let (weight_slopes, intercept_slopes) = gradient.split_at_mut(weights.len());
        weight_slopes.iter_mut().zip(weights).for_each(|(slope, w)| *slope = self.penalty * w);
        intercept_slopes.fill(0.0);
        let mut loss = 0.5 * self.penalty * linalg::dot(weights, weights);
        let targets = self
            .class_indices
            .chunks(self.x.block_rows)
            .zip(self.row_weights.chunks(self.x.block_rows));
        for (block, (class_indices, row_weights)) in self.x.blocks().zip(targets) {
            let mut scores = block.scores(weights);
            for (output, intercept) in scores.chunks_mut(class_indices.len()).zip(intercepts) {
                output.iter_mut().for_each(|score| *score += intercept);
            }
            loss += match self.outputs {
                1 => self.sigmoid(&mut scores, class_indices, row_weights),
                _ => self.softmax(&mut scores, class_indices, row_weights),
            };
            block.add_gradient(weight_slopes, &scores);
            if self.has_intercept {
                for (slope, output) in
                    intercept_slopes.iter_mut().zip(scores.chunks(class_indices.len()))
                {
                    *slope += stats::sum(output);
                }
            }
        }
        loss
    }
}
