//! What the controls learn from the table: names to offer, defaults to show, controls to hide.

use lab::Hint;
use table::{Column, ColumnRole, ColumnType};

use super::choices::{MetricName, TaskName};
use super::loaded::LoadedTable;
use super::plan;
use super::settings::Settings;

/// Past 300 names a control becomes a text field, so one more is enough to tell it.
const MAX_NAMES: usize = 301;

/// The settings that have no use for a bundled table.
const ABOUT_FILES: [&str; 8] = [
    Settings::subsample,
    Settings::header_row,
    Settings::separator,
    Settings::decimal,
    Settings::dates,
    Settings::ragged,
    Settings::exact_labels,
    Settings::every_row,
];

pub fn hints(loaded: &LoadedTable, settings: &Settings) -> Vec<Hint> {
    let hide = |setting, hidden| Hint { hidden, ..Hint::on(setting) };
    let mut hints = ABOUT_FILES.map(|setting| hide(setting, loaded.is_sample())).to_vec();
    hints.push(hide(Settings::sample, !loaded.is_sample()));
    let Some(table) = loaded.table() else {
        hints.push(hide(Settings::positive, true));
        return hints;
    };
    let default = |setting, word: &str| Hint { automatic: Some(word.into()), ..Hint::on(setting) };
    let names = |setting, given: &[String], suits: &dyn Fn(&Column) -> bool| {
        let offered = table.columns.iter().filter(|column| suits(column)).take(MAX_NAMES);
        let options: Vec<String> = offered.map(|column| column.name.clone()).collect();
        Hint { hidden: options.is_empty() && given.is_empty(), options, ..Hint::on(setting) }
    };
    let target = table.column(ColumnRole::Target).map(|column| column.name.clone());
    let is_ignored = |column: &Column| settings.ignore.contains(&column.name);
    let needs_positive = table.classes.len() == 2 && settings.metric == Some(MetricName::F1);
    let task = TaskName::of(table.task_type()).expect("every task type has a name");
    let learner = plan::learner(table, settings);
    hints.extend([
        Hint {
            automatic: target.filter(|_| settings.target.is_none()),
            ..names(Settings::target, settings.target.as_slice(), &|column| column.distinct > 1)
        },
        names(Settings::groups, settings.groups.as_slice(), &|column| {
            column.role != ColumnRole::Target && column.distinct > 1
        }),
        names(Settings::ignore, &settings.ignore, &|column| {
            column.is_feature() || is_ignored(column)
        }),
        names(Settings::include, &settings.include, &|column| {
            !column.is_used() && column.distinct > 1 && !is_ignored(column)
        }),
        names(Settings::categorical, &settings.categorical, &|column| {
            column.role == ColumnRole::Quantity
        }),
        names(Settings::numeric, &settings.numeric, &|column| {
            column.kind == ColumnType::Text && column.distinct > 5
        }),
        Hint {
            options: table.classes.iter().take(2).map(|class| class.name.clone()).collect(),
            automatic: plan::default_positive(table).map(|class| table.classes[class].name.clone()),
            ..hide(Settings::positive, !needs_positive)
        },
        default(Settings::task, task.word()),
        default(Settings::learner, plan::default_learner(table).0.name()),
        default(Settings::metric, plan::default_metric(table).name()),
        default(Settings::splitter, plan::default_splitter(table).word()),
        Hint { max: Some(table.width() as f64), ..default(Settings::keep_features, "All") },
        Hint {
            parameters: learner.learner().parameters().iter().map(Into::into).collect(),
            ..default(Settings::space, &plan::default_space(learner, settings))
        },
    ]);
    hints
}
