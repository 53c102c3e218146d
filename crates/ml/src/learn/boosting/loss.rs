//! Squared error and log loss: the scores to start from, their gradients, and their meaning.
//!
//! Scores are laid out tree by tree: for each tree of an iteration, one score for every row.

use super::histogram::Pair;
use crate::data::Target;
use crate::learn::exponential::exponentiate;
use crate::learn::{Fold, Prediction};
use crate::stats;

/// Below this score, a probability is its own odds to working precision.
const LOW_SCORE: f64 = -37.0;

/// One tree for a quantity or for two classes, and otherwise one for each class.
pub fn trees_per_iteration(classes: usize) -> usize {
    if classes > 2 { classes } else { 1 }
}

pub struct Loss<'a> {
    fold: Fold<'a>,
    /// The classes that the training rows hold; none for regression.
    classes: Vec<u32>,
    /// Each training row's quantity, or its index in `classes`.
    targets: Vec<f64>,
    weights: Vec<f64>,
    /// What the gradients of one iteration are made from: odds, or each class's probability.
    shared: Vec<f64>,
}

impl<'a> Loss<'a> {
    #[inline(never)]
    pub fn new(fold: &Fold<'a>, weights: Option<&[f64]>) -> Self {
        let counts = fold.target.class_counts();
        let classes: Vec<u32> = (0..).zip(counts).filter(|c| c.1 > 0).map(|c| c.0).collect();
        let index = |label: &u32| classes.partition_point(|class| class < label) as f64;
        let targets: Vec<f64> = match fold.target {
            Target::Values(values) => values.to_vec(),
            target => target.labels().iter().map(index).collect(),
        };
        let weights = weights.map_or_else(|| vec![1.0; targets.len()], <[f64]>::to_vec);
        Self { fold: *fold, classes, targets, weights, shared: Vec::new() }
    }

    /// The best constant score for each tree of an iteration.
    #[inline(never)]
    pub fn baseline(&self) -> Vec<f64> {
        let share = |class: usize| {
            let mut weights = self.weights.clone();
            for (weight, &target) in weights.iter_mut().zip(&self.targets) {
                *weight *= f64::from(target == class as f64);
            }
            stats::sum(&weights) / stats::sum(&self.weights)
        };
        match self.classes.len() {
            0 => vec![stats::mean(&self.targets)],
            2 => vec![logit(share(1))],
            count => {
                let shares: Vec<f64> = (0..count).map(share).collect();
                let logs: Vec<f64> = shares.iter().map(|&share| stats::ln(share)).collect();
                let geometric_mean = libm::exp(stats::mean(&logs));
                shares.iter().map(|share| stats::ln(share / geometric_mean)).collect()
            }
        }
    }

    /// Notes the scores at the start of an iteration, for the gradients of all its trees.
    pub fn start_iteration(&mut self, scores: &[f64]) {
        let train = self.targets.len();
        self.shared.clear();
        match self.classes.len() {
            0 => {}
            2 => {
                let exponent = |&score: &f64| if score > LOW_SCORE { -score } else { score };
                self.shared.extend(scores[..train].iter().map(exponent));
                exponentiate(&mut self.shared, 1.0);
            }
            count => softmax(scores, count, 0..train, &mut self.shared),
        }
    }

    /// Each training row's gradient and hessian for one tree, rounded to `f32` as in scikit-learn.
    #[inline(never)]
    pub fn gradients(&self, tree: usize, scores: &[f64], gradients: &mut [Pair]) {
        let train = gradients.len();
        let (targets, weights) = (&self.targets[..train], &self.weights[..train]);
        for (row, pair) in gradients.iter_mut().enumerate() {
            let (score, target) = (scores[row], targets[row]);
            let exact = match self.classes.len() {
                0 => [score - target, 1.0],
                2 if score > LOW_SCORE => {
                    let (odds, total) = (self.shared[row], 1.0 + self.shared[row]);
                    [((1.0 - target) - target * odds) / total, odds / (total * total)]
                }
                2 => [self.shared[row] - target, self.shared[row]],
                _ => {
                    let probability = self.shared[tree * train + row];
                    let truth = f64::from(target == tree as f64);
                    [probability - truth, probability * (1.0 - probability)]
                }
            };
            *pair = exact.map(|value| f64::from((value * weights[row]) as f32));
        }
    }

    /// What the scores say of the test rows.
    #[inline(never)]
    pub fn predict(&self, scores: &[f64]) -> Prediction {
        let (train, test, count) = (self.targets.len(), self.fold.test.nrows(), self.classes.len());
        let first_scores = &scores[train..][..test];
        if count == 0 {
            return Prediction::Values(first_scores.to_vec());
        }
        let winner = |row: usize| match count {
            2 => usize::from(first_scores[row] > 0.0),
            _ => {
                stats::argmax((0..count).map(|class| scores[class * (train + test) + train + row]))
                    .unwrap_or(0)
            }
        };
        let names = self.fold.target.class_counts().len();
        Prediction::Classes {
            labels: (0..test).map(|row| self.classes[winner(row)]).collect(),
            scores: if names == 2 { first_scores.to_vec() } else { Vec::new() },
            probabilities: if self.fold.probabilities {
                self.probabilities(scores, names)
            } else {
                Vec::new()
            },
        }
    }

    fn probabilities(&self, scores: &[f64], names: usize) -> Vec<f64> {
        let (train, test, count) = (self.targets.len(), self.fold.test.nrows(), self.classes.len());
        let mut by_class = Vec::new();
        if count == 2 {
            by_class = vec![0.0; 2 * test];
            for (row, score) in scores[train..].iter().enumerate() {
                let higher = 1.0 / (1.0 + libm::exp(-score));
                (by_class[row], by_class[test + row]) = (1.0 - higher, higher);
            }
        } else {
            softmax(scores, count, train..train + test, &mut by_class);
        }
        let mut by_row = vec![0.0; test * names];
        for (position, probability) in by_class.into_iter().enumerate() {
            by_row[position % test * names + self.classes[position / test] as usize] = probability;
        }
        by_row
    }
}

/// SciPy's formula, which is precise near one half.
fn logit(share: f64) -> f64 {
    if (0.3..=0.65).contains(&share) {
        let excess = 2.0 * (share - 0.5);
        libm::log1p(excess) - libm::log1p(-excess)
    } else {
        stats::ln(share / (1.0 - share))
    }
}

/// Fills an empty list with the probabilities of some rows, class by class.
#[inline(never)]
fn softmax(scores: &[f64], classes: usize, rows: std::ops::Range<usize>, out: &mut Vec<f64>) {
    let count = rows.len();
    out.reserve_exact(classes * count);
    let mut largest = vec![f64::MIN; count];
    for class in scores.chunks_exact(scores.len() / classes) {
        let class = &class[rows.clone()];
        out.extend_from_slice(class);
        for (largest, &score) in largest.iter_mut().zip(class) {
            *largest = if score > *largest { score } else { *largest };
        }
    }
    let mut totals = vec![0.0; count];
    for class in out.chunks_exact_mut(count) {
        class.iter_mut().zip(&largest).for_each(|(score, largest)| *score -= largest);
        exponentiate(class, 1.0);
        totals.iter_mut().zip(&*class).for_each(|(total, power)| *total += power);
    }
    for class in out.chunks_exact_mut(count) {
        class.iter_mut().zip(&totals).for_each(|(power, total)| *power /= total);
    }
}
