//! Chooses the column to predict, and whether it holds classes or a quantity.

use ml::data::{Target, TaskType};

use crate::description::{Column, ColumnRole, ColumnType, ExclusionReason};
use crate::diagnostic::Diagnostic;
use crate::options::ReadOptions;
use crate::words::is_among;
use crate::{labels, limits};

/// Names that mark a target wherever it stands, the surest first.
const TARGET_NAMES: &[&str] =
    &["target", "label", "outcome", "survived", "diagnosis", "class", "y"];
/// Whole numbers with up to this many distinct values are classes.
const MAX_CODES: usize = 20;
/// If classification is preferred, up to this many are.
const MAX_CODES_IF_PREFERRED: usize = 100;

/// The target's position. Unless the user named one, it is marked here.
pub fn choose(columns: &mut [Column]) -> Result<usize, Diagnostic> {
    if let Some(position) = columns.iter().position(|column| column.role == ColumnRole::Target) {
        return Ok(position);
    }
    let is_usable = |column: &Column| {
        column.is_feature() && !matches!(column.kind, ColumnType::Date { .. } | ColumnType::Time)
    };
    let has_x = columns.iter().any(|column| is_among(&column.name, &["x"]));
    let mut names = TARGET_NAMES.iter().filter(|&&name| !(name == "y" && has_x));
    // A column so named is the target even if it is constant, which is then reported.
    let is_free = |column: &Column| {
        !matches!(column.role, ColumnRole::Groups | ColumnRole::Excluded(ExclusionReason::Ignored))
    };
    let named = names.find_map(|name| {
        columns.iter().rposition(|column| is_free(column) && is_among(&column.name, &[name]))
    });
    let last = columns.iter().rposition(is_usable);
    let is_named = |&position: &usize| is_among(&columns[position].name, TARGET_NAMES);
    let position = last.filter(is_named).or(named).or(last).ok_or(Diagnostic::NoTarget)?;
    columns[position].role = ColumnRole::Target;
    Ok(position)
}

/// `words` name the values of a column of text.
pub fn build(
    column: &Column,
    values: &[f64],
    words: &[String],
    categorical: bool,
    options: &ReadOptions,
) -> Result<Target, Diagnostic> {
    let (labels, levels) = labels::codes(values);
    let name = || column.name.clone();
    let label = |&level: &f64| match words.get(level as usize) {
        Some(word) => word.clone(),
        None => (level + 0.0).to_string(),
    };
    if levels.len() < 2 {
        return Err(Diagnostic::ConstantTarget {
            column: name(),
            value: levels.first().map(label),
        });
    }
    let inferred = if column.kind == ColumnType::Text || categorical {
        TaskType::Classification
    } else {
        infer_task_type(&levels, values.len(), options.preferred_task)
    };
    match options.task_type.unwrap_or(inferred) {
        TaskType::Regression if column.kind == ColumnType::Text => {
            Err(Diagnostic::RegressionOnText { column: name() })
        }
        TaskType::Regression => Ok(Target::Values(values.to_vec())),
        TaskType::Classification if levels.len() > limits::MAX_CLASSES => {
            Err(Diagnostic::TooManyClasses {
                column: name(),
                classes: levels.len(),
                limit: limits::MAX_CLASSES,
            })
        }
        TaskType::Classification => {
            Ok(Target::Classes { labels, names: levels.iter().map(label).collect() })
        }
    }
}

fn infer_task_type(levels: &[f64], rows: usize, preferred_task: Option<TaskType>) -> TaskType {
    let max_classes = match preferred_task {
        Some(TaskType::Regression) => 0,
        Some(TaskType::Classification) => MAX_CODES_IF_PREFERRED,
        None => MAX_CODES,
    };
    let are_codes = levels.len() <= max_classes.min(rows / 3)
        && levels.iter().all(|level| level.fract() == 0.0);
    if levels.len() == 2 || are_codes { TaskType::Classification } else { TaskType::Regression }
}
