//! Makes the target, as classes or as a quantity.

use ml::data::{Target, TaskType};

use crate::description::ColumnType;
use crate::diagnostic::Diagnostic;
use crate::distribution::{are_whole, histogram};
use crate::levels::Levels;
use crate::limits::MAX_CLASSES;
use crate::typed::{TypedTable, codes};
use crate::words::is_among;

/// Whole numbers with more distinct values are a quantity, unless they are said to be classes.
const MAX_CODES: usize = 20;
const MAX_CODES_IF_SAID: usize = 100;

impl TypedTable {
    pub(crate) fn make_target(
        &self,
        position: usize,
        categorical: bool,
    ) -> Result<Target, Diagnostic> {
        let (values, own) = (self.values(position), &self.description.columns[position]);
        let (labels, levels) = codes(&values);
        let (column, classes, is_text) =
            (own.name.clone(), levels.len(), own.kind == ColumnType::Text);
        let label = |&level: &f64| match self.labels[position].get(level as usize) {
            Some(word) => word.clone(),
            None => (level + 0.0).to_string(),
        };
        if classes < 2 {
            return Err(Diagnostic::ConstantTarget { column, value: levels.first().map(label) });
        }
        let has_classes = match self.options.task_type {
            Some(task_type) => task_type == TaskType::Classification,
            None => {
                is_text || categorical || classes == 2 || self.are_codes(position, &labels, &levels)
            }
        };
        match has_classes {
            false if is_text => Err(Diagnostic::RegressionOnText { column }),
            false => Ok(Target::Values(values)),
            true if classes > MAX_CLASSES => {
                Err(Diagnostic::TooManyClasses { column, classes, limit: MAX_CLASSES })
            }
            true => Ok(Target::Classes { labels, names: levels.iter().map(label).collect() }),
        }
    }

    /// Whether a few whole numbers name classes. Grades and counts differ from such codes in two
    /// ways: the features follow their order, and they thin out towards an end.
    fn are_codes(&self, position: usize, ranks: &[u32], levels: &[f64]) -> bool {
        let (count, columns, preferred) =
            (levels.len(), &self.description.columns, self.options.preferred_task);
        if preferred == Some(TaskType::Regression)
            || count > MAX_CODES_IF_SAID.min(ranks.len() / 3)
            || !are_whole(levels)
        {
            return false;
        }
        let is_said = preferred.is_some() || is_among(&columns[position].name, &["class", "label"]);
        if is_said || count == 3 || count > MAX_CODES {
            return is_said || count == 3;
        }
        let is_ordered = |&at: &usize| {
            columns[at].is_feature()
                && (columns[at].kind != ColumnType::Text || columns[at].distinct == 2)
        };
        let features: Vec<&[f64]> =
            (0..columns.len()).filter(is_ordered).map(|at| &self.values[at][..]).collect();
        let (any, line, _) = Levels::of(&self.values[position]).explain_all(&features);
        let ranks: Vec<f64> = ranks.iter().map(|&rank| f64::from(rank)).collect();
        let rows = histogram(&ranks, 0.0, count as f64 - 1.0, count);
        let thins_out = rows.iter().any(|&most| most > 3 * rows[0].min(rows[count - 1]));
        let share_in_order = if any > 0.1 { line / any } else { f64::NAN };
        share_in_order < 0.7 || !(count > 10 || thins_out || (count > 5 && share_in_order > 0.9))
    }
}
