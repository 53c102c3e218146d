//! What to predict, which rows belong together, and what Run will do.

use lab::tasks::Jobs;
use lab::{Action, ColumnPreview, Hint, Menu, Note, Result, SceneView, Step, caption};
use table::{ColumnRole, ColumnType, Description, quoted};

use super::table::preview;
use super::{analysis, waiting, with_notes};
use crate::user_table::{MAX_NAMES, TableSettings, edits, overview};
use crate::workbench::choices::SplitterName;
use crate::workbench::plan::TuningPlan;
use crate::workbench::settings::{SearchSettings, Settings};
use crate::workbench::{figures, findings};

/// Columns in one menu. Any other can be given its role in the table's header.
const MAX_OPTIONS: usize = 60;

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let analysis = analysis(settings, jobs);
    let Some(analysis) = analysis.as_ref() else { return Ok(waiting(&["classes"])) };
    let mut notes: Vec<_> = analysis.refusal.iter().map(|refusal| refusal.note()).collect();
    let Some(table) = analysis.loaded.table() else {
        return Ok(with_notes(SceneView::new("First, the file must be read.", []), notes));
    };
    notes.extend(overview::target_notes(&analysis.loaded, &settings.table));
    let offers_groups = |note: &Note| {
        note.actions
            .iter()
            .flat_map(|action| &action.patch)
            .any(|change| change.0 == TableSettings::groups)
    };
    notes.extend(
        overview::column_notes(&analysis.loaded, &settings.table).into_iter().filter(offers_groups),
    );
    let caption = match &analysis.run {
        Some(run) => {
            notes.extend(findings::about_plan(table, &run.plan, &settings.search));
            let open = run.checks().first().filter(|check| check.is_open);
            notes.extend(open.map(|check| {
                Note::info(format!("{}. The next step shows this check.", check.title))
            }));
            describe(table, &run.plan)
        }
        None => "Choose the column to predict, and say how the rows are related.".into(),
    };
    let view =
        SceneView::new(caption, figures::target(table)).title("What do you want to predict?");
    let mut view = with_notes(view.hint(targets(table)), notes);
    view.waiting = analysis.run.is_none() && analysis.refusal.is_none();
    if table.position(ColumnRole::Target).is_some() {
        view.panel.menus = vec![kinds(table), groups(table, settings), order(table, settings)];
    } else {
        let candidate = |&at: &usize| ColumnPreview {
            menus: Vec::new(),
            ..preview(table, at, &settings.table)
        };
        view.panel.columns = table.targets.iter().map(candidate).collect();
    }
    Ok(SceneView { instant: !view.waiting, ..view })
}

fn describe(table: &Description, plan: &TuningPlan) -> String {
    let learners: Vec<&str> = plan.learners.iter().map(|choice| choice.noun()).collect();
    let test = match plan.repeats() * plan.outer_folds() {
        1 => "one hold-out".into(),
        folds => format!("{folds} outer folds"),
    };
    format!(
        "Predict {} from {}. Run tunes {}, and measures {} on {test}: {}.",
        caption::literal(&quoted(table.target_name())),
        text::plural(table.features().count(), "column"),
        text::list(&learners, "and"),
        plan.metric().label(),
        text::plural(plan.fits, "fit"),
    )
}

fn targets(table: &Description) -> Hint {
    let usable = table.columns.iter().filter(|column| column.distinct > 1).take(MAX_NAMES);
    Hint {
        automatic: table.column(ColumnRole::Target).map(|column| column.name.clone()),
        options: usable.map(|column| column.name.clone()).collect(),
        suggested: table.targets.iter().map(|&at| table.columns[at].name.clone()).collect(),
        ..Hint::on(TableSettings::target).label("Target")
    }
}

/// A target that can be read in only one way has one option.
fn kinds(table: &Description) -> Menu {
    let mut options = edits::tasks(table);
    if options.is_empty() {
        let label = match table.classes.len() {
            0 => "A quantity".into(),
            classes => format!("One of {}", text::plural(classes, "class")),
        };
        options.push(Action::new(label, &[]).pressed(true));
    }
    Menu::new("Kind of answer", options)
}

fn groups(table: &Description, settings: &Settings) -> Menu {
    let chosen = table.position(ColumnRole::Groups);
    let choose = |label: String, name: &str| Action::new(label, &[(TableSettings::groups, name)]);
    let mut options = vec![choose("Each row stands alone".into(), "").pressed(chosen.is_none())];
    for (at, column) in table.columns.iter().enumerate() {
        let repeats = (2..table.layout.rows).contains(&column.distinct);
        if chosen == Some(at)
            || repeats && column.role != ColumnRole::Target && options.len() < MAX_OPTIONS
        {
            let kind = if chosen == Some(at) && settings.table.group_stem.is_some() {
                "start of "
            } else {
                ""
            };
            let label = format!("Keep together rows with one {kind}{}", quoted(&column.name));
            options.push(choose(label, &column.name).pressed(chosen == Some(at)));
        }
    }
    Menu::new("Related rows", options)
}

fn order(table: &Description, settings: &Settings) -> Menu {
    let is_timed = settings.search.splitter == Some(SplitterName::Time);
    let choose = |label: String, splitter: &str, name: &str, is_on: bool| {
        let patch = [(SearchSettings::splitter, splitter), (TableSettings::order, name)];
        Action::new(label, &patch).pressed(is_on)
    };
    let time = SplitterName::Time.word();
    let is_date = |at: &usize| matches!(table.columns[*at].kind, ColumnType::Date { .. });
    let is_number = |at: &usize| {
        let column = &table.columns[*at];
        matches!(column.kind, ColumnType::Number { .. }) && column.role != ColumnRole::Target
    };
    let all = 0..table.columns.len();
    let mut options = vec![choose("Row order does not matter".into(), "", "", !is_timed)];
    // With a date and no named column, the rows are sorted by that date.
    if !all.clone().any(|at| is_date(&at)) {
        let label = "Predict later rows, in the file's order".into();
        options.push(choose(label, time, "", is_timed && table.order.is_none()));
    }
    let mut columns: Vec<usize> =
        all.clone().filter(is_date).chain(all.filter(is_number)).take(MAX_OPTIONS).collect();
    columns.extend(table.order.filter(|at| !columns.contains(at)));
    for at in columns {
        let name = &table.columns[at].name;
        let label = format!("Predict later rows, by {}", quoted(name));
        options.push(choose(label, time, name, is_timed && table.order == Some(at)));
    }
    Menu::new("Time", options)
}
