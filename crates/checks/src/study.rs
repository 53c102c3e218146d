//! What the checks are given.

use ml::data::Target;
use ml::learn::{Learner, Metric};

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnKind {
    Quantity,
    /// Its values are codes.
    Category,
    Date,
}

/// A column other than the target, whether or not the run uses it.
pub struct StudyColumn<'a> {
    /// One for each row; NaN where it is missing.
    pub values: &'a [f64],
    pub kind: ColumnKind,
    pub is_feature: bool,
    pub distinct: usize,
    /// For text: the code of each label's stem, without its last part, its last two, and so on.
    pub stems: Vec<Vec<f64>>,
}

/// How the run splits its rows.
#[derive(Clone, Copy)]
pub enum Folds<'a> {
    Shuffled,
    /// `keys` numbers each row's group from 0. `column` is where they come from.
    Grouped {
        column: usize,
        keys: &'a [f64],
    },
    Time,
}

pub struct Study<'a> {
    pub columns: &'a [StudyColumn<'a>],
    pub target: &'a Target,
    pub folds: Folds<'a>,
    /// For the scores that findings show.
    pub metric: Metric,
    pub positive: u32,
    pub seed: u32,
    /// The learners of [`crate::probes`], or stand-ins for them.
    pub probes: [&'a dyn Learner; 3],
}

impl Study<'_> {
    pub(crate) fn groups(&self) -> Option<&[f64]> {
        match self.folds {
            Folds::Grouped { keys, .. } => Some(keys),
            _ => None,
        }
    }

    pub(crate) fn is_far_better(&self, score: f64, other: f64) -> bool {
        if self.metric.is_error() { 1.2 * score < other } else { score > other + 0.1 }
    }

    /// Whether `score` is better than `other`; false if either is undefined.
    pub(crate) fn is_better(&self, score: f64, other: f64) -> bool {
        if self.metric.is_error() { score < other } else { score > other }
    }
}
