//! What the controls learn from the table: names to offer, defaults to show, controls to hide.

use lab::Hint;
use table::{Column, ColumnRole, ColumnType, Distribution};

use super::choices::TaskName;
use super::edits::ENCODINGS;
use super::loaded::LoadedTable;
use super::settings::TableSettings;

/// Past 300 names a control becomes a text field, so one more is enough to tell it.
pub const MAX_NAMES: usize = 301;

/// The settings that have no use for a bundled table.
const ABOUT_FILES: [&str; 9] = [
    TableSettings::first_year,
    TableSettings::subsample,
    TableSettings::header_row,
    TableSettings::separator,
    TableSettings::decimal,
    TableSettings::dates,
    TableSettings::ragged,
    TableSettings::exact_labels,
    TableSettings::every_row,
];

pub fn hints(loaded: &LoadedTable, settings: &TableSettings) -> Vec<Hint> {
    let hide = |setting, hidden| Hint { hidden, ..Hint::on(setting) };
    let mut hints = ABOUT_FILES.map(|setting| hide(setting, loaded.is_sample())).to_vec();
    hints.push(hide(TableSettings::sample, !loaded.is_sample()));
    let new_rows = loaded.new_rows.as_deref().and_then(Option::as_ref);
    for (setting, file) in
        [(TableSettings::sheet, Some(&*loaded.whole)), (TableSettings::new_sheet, new_rows)]
    {
        let options = file.map_or(Vec::new(), |file| file.sheets.clone());
        hints.push(Hint { hidden: options.len() < 2, options, ..Hint::on(setting) });
    }
    hints.push(Hint {
        automatic: Some("utf-8".into()),
        options: ENCODINGS.iter().map(|(_, label)| label.to_string()).collect(),
        ..hide(TableSettings::encoding, loaded.is_sample())
    });
    let Some(table) = loaded.table() else {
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
    let has_labels = |column: &Column| column.is_used() && column.kind == ColumnType::Text;
    let used = table.columns.iter().filter(|column| column.is_used());
    let codes: Vec<String> = used.flat_map(missing_codes).take(MAX_NAMES - 1).collect();
    let task = TaskName::of(table.task_type()).expect("every task type has a name");
    hints.extend([
        Hint {
            automatic: target.filter(|_| settings.target.is_none()),
            ..names(TableSettings::target, settings.target.as_slice(), &|column| {
                column.distinct > 1
            })
        },
        names(TableSettings::groups, settings.groups.as_slice(), &|column| {
            column.role != ColumnRole::Target && column.distinct > 1
        }),
        names(TableSettings::ignore, &settings.ignore, &|column| {
            column.is_feature() || is_ignored(column)
        }),
        names(TableSettings::include, &settings.include, &|column| {
            !column.is_used() && column.distinct > 1 && !is_ignored(column)
        }),
        names(TableSettings::categorical, &settings.categorical, &|column| {
            column.role == ColumnRole::Quantity
        }),
        names(TableSettings::numeric, &settings.numeric, &|column| {
            column.kind == ColumnType::Text && column.distinct > 5
        }),
        names(TableSettings::exact_columns, &settings.exact_columns, &has_labels),
        names(TableSettings::join_labels, &settings.join_labels, &has_labels),
        Hint {
            automatic: table.order.map(|position| table.columns[position].name.clone()),
            hidden: !loaded.user_table.options.in_time_order && settings.order.is_none(),
            ..names(TableSettings::order, &[], &|column| column.distinct > 1)
        },
        Hint {
            hidden: codes.is_empty() && settings.missing.is_empty(),
            options: codes,
            ..Hint::on(TableSettings::missing)
        },
        hide(TableSettings::group_stem, settings.groups.is_none()),
        default(TableSettings::task, task.word()),
    ]);
    hints
}

/// Items for `missing`: a column's lowest and highest values, if they are often codes.
fn missing_codes(column: &Column) -> Vec<String> {
    let Distribution::Histogram { low, high, .. } = column.distribution else { return Vec::new() };
    let is_code = |value: &f64| {
        let is_nines = value.abs().to_string().bytes().all(|digit| digit == b'9');
        column.distinct > 2 && (is_nines || *value == -1.0 || *value == 0.0)
    };
    [low, high]
        .into_iter()
        .filter(is_code)
        .map(|value| format!("{}={value}", column.name))
        .collect()
}
