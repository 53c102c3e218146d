//! Chooses the column to predict, and whether it holds classes or a quantity.

use ml::Error;
use ml::data::{Target, TaskType};

use super::spelling::{is_among, quoted};
use super::{Column, Kind, Obstacle, Options, Reason, Use, labels, limits};

/// Names that mark a target wherever it stands, the surest first.
const TARGET_NAMES: &[&str] =
    &["target", "label", "outcome", "survived", "diagnosis", "class", "y"];
/// Whole numbers with up to this many distinct values are classes.
const FEW_VALUES: usize = 20;
/// With a learner or metric for classes, up to this many are.
const SEVERAL_VALUES: usize = 100;

/// The target's position. Unless the user named one, it is marked here.
pub fn choose(columns: &mut [Column]) -> Result<usize, Obstacle> {
    if let Some(position) = columns.iter().position(|column| column.used == Use::Target) {
        return Ok(position);
    }
    let is_usable = |column: &Column| {
        column.is_feature() && !matches!(column.kind, Kind::Date { .. } | Kind::Time)
    };
    let has_x = columns.iter().any(|column| is_among(&column.name, &["x"]));
    let mut names = TARGET_NAMES.iter().filter(|&&name| !(name == "y" && has_x));
    // A column so named is the target even if it is constant, which is then said.
    let is_free =
        |column: &Column| !matches!(column.used, Use::Groups | Use::LeftOut(Reason::Ignored));
    let named = names.find_map(|name| {
        columns.iter().rposition(|column| is_free(column) && is_among(&column.name, &[name]))
    });
    let last = columns.iter().rposition(is_usable);
    let is_named = |&position: &usize| is_among(&columns[position].name, TARGET_NAMES);
    let position = last.filter(is_named).or(named).or(last).ok_or_else(|| {
        Obstacle::new("No column looks like something to predict. Name one as \"target\".")
    })?;
    columns[position].used = Use::Target;
    Ok(position)
}

/// `words` name the values of a column of text.
pub fn build(
    column: &Column,
    values: &[f64],
    words: &[String],
    categorical: bool,
    options: &Options,
) -> Result<Target, Obstacle> {
    let (labels, levels) = labels::codes(values);
    let name = quoted(&column.name);
    let label = |&level: &f64| match words.get(level as usize) {
        Some(word) => word.clone(),
        None => (level + 0.0).to_string(),
    };
    if levels.len() < 2 {
        let content = match levels.first() {
            Some(only) => format!("is {} in every row", quoted(&label(only))),
            None => "has no values".into(),
        };
        return Err(Obstacle::new(format!(
            "The target {name} {content}, so there is nothing to predict."
        )));
    }
    let suited = if column.kind == Kind::Text || categorical {
        TaskType::Classification
    } else {
        suited_goal(&levels, values.len(), options.leaning)
    };
    match options.task_type.unwrap_or(suited) {
        TaskType::Regression if column.kind == Kind::Text => {
            let problem = format!("cannot be regression: the target {name} holds words");
            Err(Obstacle::from(Error::setting("task", problem)).remedy(
                "Predict classes",
                "task",
                "",
            ))
        }
        TaskType::Regression => Ok(Target::Values(values.to_vec())),
        TaskType::Classification if levels.len() > limits::MAX_CLASSES => {
            Err(Obstacle::new(format!(
                "The target {name} has {}, and the limit is {}. Is it the right column?",
                text::plural(levels.len(), "class"),
                text::count(limits::MAX_CLASSES),
            )))
        }
        TaskType::Classification => {
            Ok(Target::Classes { labels, names: levels.iter().map(label).collect() })
        }
    }
}

fn suited_goal(levels: &[f64], rows: usize, leaning: Option<TaskType>) -> TaskType {
    let most = match leaning {
        Some(TaskType::Regression) => 0,
        Some(TaskType::Classification) => SEVERAL_VALUES,
        None => FEW_VALUES,
    };
    let are_codes =
        levels.len() <= most.min(rows / 3) && levels.iter().all(|level| level.fract() == 0.0);
    if levels.len() == 2 || are_codes { TaskType::Classification } else { TaskType::Regression }
}
