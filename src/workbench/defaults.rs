//! What the workbench chooses where the settings are silent. Each choice follows from the table's
//! shape alone, so that a run gives the same numbers on any machine.

use ml::data::TaskType;
use ml::learn::{LearnerKind, Metric};
use table::{ColumnRole, Description};

use super::choices::SplitterName;
use crate::learners::LearnerChoice;

pub const FOLDS: usize = 5;
/// With this share of the rows in one class, always answering that class looks accurate.
const RARE_CLASS_MAJORITY: f64 = 0.8;
/// Past these a learner takes most of a run's time.
const MAX_SVC_ROWS: usize = 5_000;
const MAX_BOOSTING_COLUMNS: usize = 1_000;
const MAX_BOOSTING_CELLS: usize = 10_000_000;
/// With fewer groups, new shuffles mostly give the same folds again, and the interval would shrink
/// for no reason.
const MIN_GROUPS_TO_REPEAT: usize = 10;
/// Repeats stop short of this many fits in all.
const MAX_REPEATED_FITS: usize = 20_000;

/// The simplest first, since the first wins a tie.
pub fn learners(table: &Description) -> Vec<LearnerChoice> {
    // A rare class is seldom the answer, so its model must give probabilities.
    let has_svc = suits_svc(table) && !has_rare_class(table);
    let suits_boosting =
        table.width() <= MAX_BOOSTING_COLUMNS && cells(table) <= MAX_BOOSTING_CELLS;
    let kinds = [
        Some(linear_learner(table).0),
        has_svc.then_some(LearnerKind::Svc),
        suits_boosting.then_some(LearnerKind::Boosting),
    ];
    kinds.into_iter().flatten().map(LearnerChoice).collect()
}

pub fn linear_learner(table: &Description) -> LearnerChoice {
    LearnerChoice(match table.task_type() {
        TaskType::Regression => LearnerKind::Ridge,
        TaskType::Classification => LearnerKind::Logistic,
    })
}

/// The one to tune when learners are not compared.
pub fn single_learner(table: &Description) -> LearnerChoice {
    if suits_svc(table) { LearnerChoice(LearnerKind::Svc) } else { linear_learner(table) }
}

fn suits_svc(table: &Description) -> bool {
    !table.classes.is_empty() && table.layout.rows <= MAX_SVC_ROWS
}

/// The share of the rows that the commonest class has; zero for a quantity.
pub fn majority_share(table: &Description) -> f64 {
    table.classes.iter().map(|class| class.rows).max().unwrap_or(0) as f64 / table.rows as f64
}

pub fn has_rare_class(table: &Description) -> bool {
    majority_share(table) >= RARE_CLASS_MAJORITY
}

pub fn metric(table: &Description) -> Metric {
    match table.task_type() {
        TaskType::Regression => Metric::R2,
        TaskType::Classification if has_rare_class(table) => rare_class_metric(table),
        TaskType::Classification => Metric::Accuracy,
    }
}

/// One that a constant answer cannot win.
pub fn rare_class_metric(table: &Description) -> Metric {
    if table.classes.len() == 2 { Metric::RocAuc } else { Metric::BalancedAccuracy }
}

pub fn splitter(table: &Description) -> SplitterName {
    match (table.position(ColumnRole::Groups), table.task_type()) {
        (Some(_), TaskType::Classification) => SplitterName::StratifiedGroup,
        (Some(_), TaskType::Regression) => SplitterName::Group,
        (None, TaskType::Classification) => SplitterName::Stratified,
        (None, TaskType::Regression) => SplitterName::Plain,
    }
}

/// `fits` are those of one repeat, and `groups` those that the folds keep together.
pub fn repeats(table: &Description, fits: usize, groups: Option<usize>) -> usize {
    let by_shape = match cells(table) {
        _ if groups.is_some_and(|groups| groups < MIN_GROUPS_TO_REPEAT) => 1,
        ..=25_000 => 5,
        25_001..=75_000 => 2,
        _ => 1,
    };
    by_shape.min(MAX_REPEATED_FITS / fits.max(1)).max(1)
}

/// scikit-learn's positive label is 1, which true equals.
pub fn positive(table: &Description) -> Option<usize> {
    table.classes.iter().position(|class| class.name == "1" || class.name == "true")
}

/// A measure of a fit's cost. A row costs something even when it has few columns, and each class
/// is a model of its own.
fn cells(table: &Description) -> usize {
    table
        .rows
        .saturating_mul(table.width().max(25))
        .saturating_mul(table.classes.len().div_ceil(4).max(1))
}
