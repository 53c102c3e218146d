//! What logistic and ridge regression share: a score per output that is linear in the columns.

use ndarray::ArrayView2;

use super::{Config, Domain, Parameter, Prediction, Simpler, flat, linalg};
use crate::data::{Target, TaskType};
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

    /// The class of each output; empty for a quantity.
    pub fn classes(&self) -> &[u32] {
        &self.classes[self.classes.len().saturating_sub(self.count())..]
    }

    /// `weights` has a row, and `intercepts` an entry, for each output. Only logistic scores
    /// can give `probabilities`.
    pub fn predict(
        &self,
        test: ArrayView2<f64>,
        weights: ArrayView2<f64>,
        intercepts: &[f64],
        probabilities: bool,
    ) -> Result<Prediction> {
        // One output's scores are the same either way round, and the kernel is fastest this way.
        let (left, right) = if self.count() == 1 {
            (weights.view(), test.view())
        } else {
            (test.view(), weights.view())
        };
        let mut scores = flat::cells(linalg::products(left, right));
        for (score, intercept) in scores.iter_mut().zip(intercepts.iter().cycle()) {
            *score += intercept;
            if !score.is_finite() {
                return Err(overflow());
            }
        }
        if self.target.task_type() == TaskType::Regression {
            return Ok(Prediction::Values(scores));
        }
        let winner = |row: &[f64]| match row {
            [score] => self.classes[usize::from(*score > 0.0).min(self.classes.len() - 1)],
            _ => self.classes[stats::argmax(row.iter().copied()).unwrap_or(0)],
        };
        let labels = scores.chunks(self.count()).map(winner).collect();
        let probabilities = if probabilities { self.softmax(&scores) } else { Vec::new() };
        let scores = if self.target.class_names().len() == 2 { scores } else { Vec::new() };
        Ok(Prediction::Classes { labels, scores, probabilities })
    }

    /// A single output is the higher class's score, and the lower class's is zero.
    fn softmax(&self, scores: &[f64]) -> Vec<f64> {
        let mut probabilities = Vec::new();
        let mut row = vec![f64::NEG_INFINITY; self.target.class_names().len()];
        for scores in scores.chunks(self.count()) {
            row[self.classes[0] as usize] = 0.0;
            self.classes().iter().zip(scores).for_each(|(&class, &own)| row[class as usize] = own);
            let top = row.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let odds: Vec<f64> = row.iter().map(|score| libm::exp(score - top)).collect();
            let total = stats::sum(&odds);
            probabilities.extend(odds.iter().map(|odds| odds / total));
        }
        probabilities
    }
}

pub fn overflow() -> Error {
    Error::Fit("The columns hold values too large to fit a model to. Scale them first.".into())
}
