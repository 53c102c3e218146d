//! What the checks give.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum FindingKind {
    /// The column alone all but decides the target, and scores `alone`.
    Leak { alone: f64 },
    /// The target is a weighted sum of columns, among them this one.
    Formula,
    /// The column, without its last `stem` parts or digits, marks `count` subjects.
    Subjects { stem: usize, count: usize },
    /// The run keeps the column's `count` groups together, and would score better if it did not.
    Grouped { count: usize },
    /// `count` rows are copies of others.
    Repeats { count: usize },
    /// The order of the column's dates matters; with no column, the order of the rows.
    Order,
    /// `count` cells hold these values, the first of them in `rows`. With no column, they are
    /// targets.
    Cells { values: Vec<f64>, count: usize, rows: Vec<usize> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub column: Option<usize>,
    /// Whether the run's score should not be trusted until it is settled.
    pub is_serious: bool,
    /// As the run is set up, in its metric.
    pub score: f64,
    /// With the remedy. Findings of one kind share one remedy, and so this score.
    pub other_score: f64,
    /// How many rows the scores were measured on.
    pub rows: usize,
}
