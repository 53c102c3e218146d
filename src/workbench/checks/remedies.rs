//! The buttons of each finding: its remedy, and one that accepts things as they are.

use checks::FindingKind;
use lab::Action;
use table::quoted;

use super::{CheckSettings, Context};
use crate::user_table::TableSettings;
use crate::workbench::SearchSettings;
use crate::workbench::choices::SplitterName;

pub fn actions(context: &Context, is_open: bool) -> Vec<Action> {
    let Context { finding, column, settings, .. } = *context;
    let columns: Vec<String> = context.together.iter().map(|(_, name)| (*name).into()).collect();
    let accepted = list(&settings.checks.accept, &[column.into()]);
    let known_groups = format!("Predict more rows of a known {}", quoted(column));
    let (remedy, acceptance) = match &finding.kind {
        FindingKind::Leak { .. } | FindingKind::Formula => {
            let names: Vec<String> = columns.iter().map(|name| quoted(name)).collect();
            let label = format!("Leave out {}", text::list(&names, "and"));
            let ignored = list(&settings.table.ignore, &columns);
            (
                Action::new(label, &[(TableSettings::ignore, &ignored)]),
                "It is known in advance: keep it",
            )
        }
        &FindingKind::Subjects { stem, .. } => {
            let stem = if stem == 0 { String::new() } else { stem.to_string() };
            let patch = [
                (TableSettings::groups, column),
                (TableSettings::group_stem, &stem),
                (SearchSettings::splitter, ""),
            ];
            (Action::new(format!("Predict a new {}", quoted(column)), &patch), &*known_groups)
        }
        FindingKind::Grouped { .. } => {
            // The other score was measured with a whole column as a feature, but not with a stem.
            let is_feature = finding.column.is_some_and(|at| {
                settings.table.group_stem.is_none()
                    && context.table.columns[at].distinct <= checks::MAX_GROUPS_AS_FEATURE
            });
            let included = list(&settings.table.include, &columns[..usize::from(is_feature)]);
            let patch = [
                (TableSettings::groups, ""),
                (SearchSettings::splitter, ""),
                (TableSettings::include, &included),
                (CheckSettings::accept, &accepted),
            ];
            return vec![Action::new(known_groups, &patch)];
        }
        FindingKind::Repeats { .. } => (
            Action::new("Leave out the copies", &[(TableSettings::drop_repeats, "true")]),
            "They are separate cases: keep them",
        ),
        FindingKind::Order => {
            let order = if finding.column.is_some() { column } else { "" };
            let patch = [
                (SearchSettings::splitter, SplitterName::Time.word()),
                (TableSettings::order, order),
            ];
            (Action::new("Test on later rows", &patch), "The order does not matter for my use")
        }
        FindingKind::Cells { .. } => {
            let mut cells = Vec::new();
            for (finding, column) in &context.together {
                if let FindingKind::Cells { values, .. } = &finding.kind {
                    cells.extend(values.iter().map(|value| format!("{column}={value}")));
                }
            }
            let missing = list(&settings.table.missing, &cells);
            (
                Action::new("Read such cells as missing", &[(TableSettings::missing, &missing)]),
                "The values are correct: keep them",
            )
        }
    };
    let accept = is_open.then(|| Action::new(acceptance, &[(CheckSettings::accept, &accepted)]));
    [remedy].into_iter().chain(accept).collect()
}

/// A setting's items with some more, as a patch gives them.
fn list(items: &[String], more: &[String]) -> String {
    let more = more.iter().filter(|item| !items.contains(item));
    serde_json::Value::from(items.iter().chain(more).cloned().collect::<Vec<_>>()).to_string()
}
