//! Runs the checks on the reader's table, and gives each finding its words and buttons.

mod remedies;
mod task;
mod wording;

use checks::Finding;
use lab::tasks::Jobs;
use lab::{Action, Kind, Note, Setting, Table, row, settings};
use ml::learn::Metric;
use table::{Description, fold_name};

pub use self::task::ChecksTask;
use self::wording::Wording;
use super::answer;
use super::plan::TuningPlan;
use super::settings::Settings;
use crate::user_table::LoadedTable;

/// What stands for the column of a finding that has none.
const ROW_ORDER: &str = "(row order)";
const REPEATED_ROWS: &str = "(repeated rows)";

settings! {
    pub struct CheckSettings {
        accept: Vec<String> = Setting::new("Accepted by you", Kind::Names, "")
            .help("Columns that a check has named, and that you know to be legitimate.")
            .for_one_table()
            .more(),
    }
}

pub struct Check {
    pub kind: &'static str,
    pub column: String,
    /// It holds no cell of the table, which `text` may.
    pub title: String,
    pub text: String,
    /// As the run is set up, in its metric.
    pub score: f64,
    pub score_label: &'static str,
    pub other_score: f64,
    pub other_label: &'static str,
    /// How many rows the scores were measured on.
    pub rows: usize,
    /// Whether it makes the verdict `suspect`.
    pub is_open: bool,
    pub is_accepted: bool,
    /// The remedy comes first.
    pub actions: Vec<Action>,
}

impl Check {
    pub fn note(&self) -> Note {
        let text = format!("{}. {}", self.title, self.text);
        Note { text, warning: self.is_open, actions: self.actions.clone() }
    }

    pub fn status(&self) -> &'static str {
        match (self.is_open, self.is_accepted) {
            (true, _) => "open",
            (_, true) => "accepted",
            _ => "note",
        }
    }
}

/// One finding, with what its words and buttons depend on.
struct Context<'a> {
    finding: &'a Finding,
    column: &'a str,
    /// The findings that share its remedy, itself among them, with their columns.
    together: Vec<(&'a Finding, &'a str)>,
    table: &'a Description,
    plan: &'a TuningPlan,
    settings: &'a Settings,
}

/// The open checks come first. `None` while they are being made.
pub fn ask(
    loaded: &LoadedTable,
    table: &Description,
    plan: &TuningPlan,
    settings: &Settings,
    jobs: Jobs,
) -> Option<Vec<Check>> {
    let outcome = jobs.ask(&ChecksTask::new(loaded, table, plan, settings.search.seed))?;
    let named = outcome.findings.iter().map(|finding| (finding, column_name(finding, table)));
    let (mut open, mut others) = (Vec::new(), Vec::new());
    for (finding, column) in named.clone() {
        let is_accepted = |name: &str| {
            settings.checks.accept.iter().any(|accepted| fold_name(accepted) == fold_name(name))
        };
        let is_alike = |(other, _): &(&Finding, &str)| kind_word(other) == kind_word(finding);
        let together = named.clone().filter(is_alike).collect();
        let context = Context { finding, column, together, table, plan, settings };
        let Wording { title, text, labels } = wording::of(&context, &outcome.stem_example);
        let is_accepted = finding.is_serious && is_accepted(column);
        let is_open = finding.is_serious && !is_accepted;
        if is_open { &mut open } else { &mut others }.push(Check {
            kind: kind_word(finding),
            column: column.into(),
            title,
            text,
            score: finding.score,
            score_label: labels[0],
            other_score: finding.other_score,
            other_label: labels[1],
            rows: finding.rows,
            is_open,
            is_accepted,
            actions: remedies::actions(&context, is_open),
        });
    }
    open.append(&mut others);
    Some(open)
}

pub fn table(checks: &[Check], metric: Metric) -> Table {
    let columns =
        ["check", "column", "status", "setup", "score", "other-setup", "other-score", "rows"];
    let format = answer::format(metric);
    let mut table = Table::new("checks", "Checks", &columns)
        .format("score", format)
        .format("other-score", format);
    for check in checks {
        table.push(row![
            check.kind,
            check.column.as_str(),
            check.status(),
            check.score_label,
            check.score,
            check.other_label,
            check.other_score,
            check.rows,
        ]);
    }
    table
}

fn kind_word(finding: &Finding) -> &'static str {
    match finding.kind {
        checks::FindingKind::Leak { .. } => "leak",
        checks::FindingKind::Formula => "formula",
        checks::FindingKind::Subjects { .. } => "subjects",
        checks::FindingKind::Grouped { .. } => "groups",
        checks::FindingKind::Repeats { .. } => "repeats",
        checks::FindingKind::Order => "order",
        checks::FindingKind::Cells { .. } => "cells",
    }
}

fn column_name<'a>(finding: &Finding, table: &'a Description) -> &'a str {
    match (finding.column, &finding.kind) {
        (Some(position), _) => &table.columns[position].name,
        (None, checks::FindingKind::Order) => ROW_ORDER,
        (None, checks::FindingKind::Repeats { .. }) => REPEATED_ROWS,
        (None, _) => table.target_name(),
    }
}
