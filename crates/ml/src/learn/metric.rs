//! Scores for predictions, in scikit-learn's order of operations so that ties fall the same way.

use serde::{Deserialize, Serialize};

use super::Prediction;
use crate::data::{Target, TaskType};
use crate::{Error, Result, stats};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Metric {
    Accuracy,
    BalancedAccuracy,
    F1,
    RocAuc,
    Rmse,
    R2,
}

/// A score, or why there is none.
type ScoreOrReason = std::result::Result<f64, String>;

impl Metric {
    pub const ALL: [Self; 6] =
        [Self::Accuracy, Self::BalancedAccuracy, Self::F1, Self::RocAuc, Self::Rmse, Self::R2];

    /// A short identifier, such as "roc-auc".
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Accuracy => "accuracy",
            Self::BalancedAccuracy => "balanced-accuracy",
            Self::F1 => "f1",
            Self::RocAuc => "roc-auc",
            Self::Rmse => "rmse",
            Self::R2 => "r2",
        }
    }

    /// As it reads inside a sentence.
    pub const fn label(&self) -> &'static str {
        match self {
            Self::Accuracy => "accuracy",
            Self::BalancedAccuracy => "balanced accuracy",
            Self::F1 => "F1",
            Self::RocAuc => "ROC AUC",
            Self::Rmse => "RMSE",
            Self::R2 => "R²",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|metric| metric.name() == name)
    }

    pub fn task_type(&self) -> TaskType {
        match self {
            Self::Rmse | Self::R2 => TaskType::Regression,
            _ => TaskType::Classification,
        }
    }

    /// Whether lower is better.
    pub fn is_error(&self) -> bool {
        *self == Self::Rmse
    }

    /// The factor that makes a higher score the better one: −1 for an error.
    pub fn sign(&self) -> f64 {
        if self.is_error() { -1.0 } else { 1.0 }
    }

    /// The score in its natural units. Only F1 with two classes depends on `positive`.
    pub fn score(&self, truth: &Target, prediction: &Prediction, positive: u32) -> Result<f64> {
        let score = match (self.task_type(), truth, prediction) {
            _ if truth.rows() == 0 => Err("there are no test rows".into()),
            (
                TaskType::Classification,
                Target::Classes { .. },
                Prediction::Classes { labels, scores, .. },
            ) => self.of_classes(truth, labels, scores, positive as usize),
            (TaskType::Regression, Target::Values(truth), Prediction::Values(values)) => {
                self.of_values(truth, values)
            }
            (TaskType::Classification, ..) => Err("it scores classes, not quantities".into()),
            (TaskType::Regression, ..) => Err("it scores quantities, not classes".into()),
        };
        score.map_err(|reason| Error::Fit(format!("The {} is undefined: {reason}.", self.label())))
    }

    fn of_classes(
        &self,
        truth: &Target,
        labels: &[u32],
        scores: &[f64],
        positive: usize,
    ) -> ScoreOrReason {
        let names = truth.class_names();
        let mut by_class = vec![ClassCounts::default(); names.len()];
        for (&actual, &predicted) in truth.labels().iter().zip(labels) {
            by_class[actual as usize].actual += 1;
            by_class[predicted as usize].predicted += 1;
            by_class[actual as usize].true_positives += u32::from(actual == predicted);
        }
        let mean = |of: fn(&ClassCounts) -> Option<f64>| {
            stats::mean(&by_class.iter().filter_map(of).collect::<Vec<_>>())
        };
        match self {
            Self::BalancedAccuracy => Ok(mean(ClassCounts::recall)),
            Self::F1 if names.len() > 2 => Ok(mean(ClassCounts::f1)),
            Self::F1 => by_class.get(positive).and_then(ClassCounts::f1).ok_or_else(|| {
                "no test row is in the positive class, and none is predicted to be".into()
            }),
            Self::RocAuc if names.len() > 2 => {
                Err(format!("it needs two classes, and there are {}", names.len()))
            }
            Self::RocAuc => area_under_curve(truth, scores),
            _ => {
                let true_positives: u32 = by_class.iter().map(|counts| counts.true_positives).sum();
                Ok(f64::from(true_positives) / truth.rows() as f64)
            }
        }
    }

    fn of_values(&self, truth: &[f64], values: &[f64]) -> ScoreOrReason {
        let squares = |guess: &dyn Fn(usize) -> f64| {
            let errors = truth.iter().enumerate().map(|(row, actual)| actual - guess(row));
            stats::sum(&errors.map(|error| error * error).collect::<Vec<_>>())
        };
        let residual = squares(&|row| values[row]);
        let score = if *self == Self::Rmse {
            (residual / truth.len() as f64).sqrt()
        } else if truth.iter().all(|&value| value == truth[0]) {
            return Err("the target does not vary among the test rows".into());
        } else {
            let mean = stats::mean(truth);
            1.0 - residual / squares(&|_| mean)
        };
        if score.is_finite() {
            Ok(score)
        } else {
            Err("the errors are too large to compute".into())
        }
    }
}

/// Counts of test rows for one class.
#[derive(Clone, Default)]
struct ClassCounts {
    actual: u32,
    predicted: u32,
    true_positives: u32,
}

impl ClassCounts {
    fn recall(&self) -> Option<f64> {
        (self.actual > 0).then(|| f64::from(self.true_positives) / f64::from(self.actual))
    }

    fn f1(&self) -> Option<f64> {
        let denominator = self.actual + self.predicted;
        (denominator > 0).then(|| f64::from(2 * self.true_positives) / f64::from(denominator))
    }
}

fn area_under_curve(truth: &Target, scores: &[f64]) -> ScoreOrReason {
    let labels = truth.labels();
    if labels.iter().all(|&label| label == labels[0]) {
        let name = &truth.class_names()[labels[0] as usize];
        return Err(format!("every test row is in class \"{name}\""));
    }
    if scores.len() != labels.len() || scores.iter().any(|score| score.is_nan()) {
        return Err("the model gave no scores to rank".into());
    }
    // The curve takes one step per distinct score: (negatives, positives) with that score.
    let ranking = stats::argsort(scores);
    let ties = ranking.chunk_by(|&one, &next| scores[one] == scores[next]).rev();
    let steps: Vec<(f64, f64)> = ties
        .map(|rows| {
            let positives = rows.iter().filter(|&&row| labels[row] == 1).count();
            ((rows.len() - positives) as f64, positives as f64)
        })
        .collect();
    let positives: f64 = steps.iter().map(|step| step.1).sum();
    let negatives = labels.len() as f64 - positives;
    let (mut seen, mut corner, mut strips) = ((0.0, 0.0), (0.0, 0.0), Vec::new());
    for (position, step) in steps.iter().enumerate() {
        seen = (seen.0 + step.0, seen.1 + step.1);
        // After the first, equal steps in a row make one strip.
        if position == 0 || steps.get(position + 1) != Some(step) {
            let next = (seen.0 / negatives, seen.1 / positives);
            strips.push((next.0 - corner.0) * (next.1 + corner.1) / 2.0);
            corner = next;
        }
    }
    Ok(stats::sum(&strips))
}
