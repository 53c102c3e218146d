//! Real rows, with each column's type, role and distribution.

use chart::Role;
use lab::tasks::Jobs;
use lab::{Action, ColumnPreview, Menu, Result, STEP, SceneView, Step, caption};
use table::{Column, ColumnRole, ColumnType, Description, Distribution, Topic, quoted};

use super::{analysis, waiting, with_notes};
use crate::user_table::{TableSettings, edits, overview};
use crate::workbench::settings::Settings;

/// The columns on one page. Each has menus, so thousands at once would stall the browser.
const PAGE: usize = 40;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let analysis = analysis(settings, jobs);
    let Some(analysis) = analysis.as_ref() else { return Ok(waiting(&[])) };
    let (loaded, settings) = (&analysis.loaded, &settings.table);
    let refusal = analysis.refusal.as_ref().filter(|_| analysis.run.is_none());
    let refusal = refusal.filter(|refusal| refusal.topic != Some(Topic::Target));
    let mut notes: Vec<_> = refusal.iter().map(|refusal| refusal.note()).collect();
    notes.extend(overview::file_notes(loaded, settings));
    let Some(table) = loaded.table() else {
        let view = SceneView::new("Its rows are shown here as soon as it can be read.", []);
        return Ok(with_notes(view.title("How should this file be read?"), notes));
    };
    notes.extend(overview::column_notes(loaded, settings));

    let count = table.columns.len();
    let size =
        format!("{} and {}", text::plural(table.layout.rows, "row"), text::plural(count, "column"));
    let caption = match table.column(ColumnRole::Target) {
        Some(target) => format!(
            "It has {size}, and [the target](honest) is {}. Check each column's type and role.",
            caption::literal(&quoted(&target.name))
        ),
        None => format!(
            "It has {size}. Check how each column is read, and choose the target in the next step."
        ),
    };
    let mut view = with_notes(SceneView::new(caption, []).instant(), notes);
    let starts = (0..count).step_by(PAGE);
    let first = PAGE * step.page(starts.len().saturating_sub(1));
    let shown = first..count.min(first + PAGE);
    view.panel.columns = shown.map(|at| preview(table, at, settings)).collect();
    if count > PAGE {
        let page = |start: usize| {
            let (from, to) = (text::count(start + 1), text::count(count.min(start + PAGE)));
            let label = format!("{from} to {to}, from {}", quoted(&table.columns[start].name));
            Action::new(label, &[(STEP, &(start / PAGE).to_string())]).pressed(start == first)
        };
        view.panel.menus.push(Menu::new("Columns", starts.map(page).collect()));
    }
    Ok(view)
}

pub fn preview(table: &Description, at: usize, settings: &TableSettings) -> ColumnPreview {
    let column = &table.columns[at];
    let (counts, summary) = distribution(column);
    let most = counts.iter().copied().max().unwrap_or(0).max(1) as f64;
    let name = &column.name;
    ColumnPreview {
        name: name.clone(),
        role: match column.role {
            ColumnRole::Target => Role::Honest,
            _ if column.is_used() => Role::Ink,
            _ => Role::Neutral,
        },
        menus: vec![
            Menu::new(format!("Type of {name}"), edits::types(table, at, settings)),
            Menu::new(format!("Role of {name}"), edits::roles(table, at, settings)),
        ],
        bars: counts.iter().map(|&count| count as f64 / most).collect(),
        summary,
        cells: table.head.iter().map(|row| row.get(at).cloned().unwrap_or_default()).collect(),
    }
}

/// The bars' counts, and a line of words for them.
fn distribution(column: &Column) -> (Vec<usize>, String) {
    let (counts, range) = match &column.distribution {
        Distribution::Histogram { low, high, counts } => {
            let is_number = matches!(column.kind, ColumnType::Number { .. }) && low < high;
            let end = |value: f64| {
                if value.fract() == 0.0 && value.abs() < 1e4 {
                    format!("{value}")
                } else {
                    text::short(value)
                }
            };
            (counts.clone(), is_number.then(|| format!("{} to {}", end(*low), end(*high))))
        }
        Distribution::Labels(labels) => (labels.iter().map(|label| label.1).collect(), None),
    };
    let mut words = range.unwrap_or_else(|| text::plural(column.distinct, "value"));
    if column.missing > 0 {
        words += &format!("\n{} missing", text::count(column.missing));
    }
    (counts, words)
}
