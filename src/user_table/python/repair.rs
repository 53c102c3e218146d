//! The lines that turn each column's text into its values.

use table::{Column, ColumnType, DateOrder, Decimal};

use crate::python::string;
use crate::python_script::{Script, strings};

/// The calls that repair the column; empty if there is nothing to do. Cells that are `missing` are
/// so already.
pub fn calls(column: &Column, missing: &[String]) -> String {
    let (mut blanked, mut pairs, mut ticks) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, label) in column.replacements.iter().filter(|(cell, _)| !missing.contains(cell)) {
        let cell = cell.trim_end_matches('\0');
        let (list, item) = match (label, &column.kind) {
            (Some(label), ColumnType::Tick) if label == "true" => {
                (&mut ticks, string(&cell.to_lowercase()))
            }
            (_, ColumnType::Tick) => continue,
            (None, _) => (&mut blanked, string(cell)),
            (Some(label), ColumnType::Boolean) => (
                &mut pairs,
                format!("{}: {}", string(&cell.to_lowercase()), u8::from(label == "true")),
            ),
            (Some(label), _) => (&mut pairs, format!("{}: {}", string(cell), string(label))),
        };
        list.extend((!list.contains(&item)).then_some(item));
    }
    let mut calls = String::new();
    // pandas cannot match a key that ends in NUL, as fixed-width exports do.
    if column.replacements.iter().any(|(cell, _)| cell.ends_with('\0')) {
        calls += r#".str.rstrip("\0")"#;
    }
    if !blanked.is_empty() {
        calls += &format!(".mask(lambda cells: cells.isin([{}]))", blanked.join(", "));
    }
    let each = |helper: &str, arguments: String| match arguments.as_str() {
        "" => format!(".map({helper}, na_action=\"ignore\")"),
        _ => format!(".map(lambda cell: {helper}(cell{arguments}), na_action=\"ignore\")"),
    };
    let pairs = pairs.join(", ");
    calls
        + &match &column.kind {
            ColumnType::Text if !pairs.is_empty() => format!(".replace({{{pairs}}})"),
            ColumnType::Number { plain: true, decimal: Decimal::Comma, .. } => {
                ".str.replace(\",\", \".\")".into()
            }
            ColumnType::Text | ColumnType::Number { plain: true, .. } => String::new(),
            ColumnType::Number { decimal, unit, .. } => {
                let decimal = if *decimal == Decimal::Comma { ", decimal=\",\"" } else { "" };
                let unit = if unit.is_empty() {
                    String::new()
                } else {
                    format!(", unit={}", string(unit))
                };
                each("number", format!("{decimal}{unit}"))
            }
            ColumnType::Boolean => format!(".str.lower().map({{{pairs}}})"),
            ColumnType::Tick => format!(".str.lower().isin([{}])", ticks.join(", ")),
            ColumnType::Date { order, first_year } => {
                let order =
                    if *order == Some(DateOrder::DayFirst) { ", day_first=True" } else { "" };
                let year = first_year.map_or(String::new(), |year| format!(", first_year={year}"));
                each("days", format!("{order}{year}"))
            }
            ColumnType::Time => {
                ".map(lambda cell: days(\"1899-12-30 \" + cell) % 1, na_action=\"ignore\")".into()
            }
        }
}

/// Defines the functions that these columns' repairs call.
pub fn helpers(script: &mut Script, columns: &[&Column]) {
    let has = |test: fn(&ColumnType) -> bool| columns.iter().any(|column| test(&column.kind));
    if has(|kind| matches!(kind, ColumnType::Number { plain: false, .. })) {
        script.import_standard("import re");
        script.import_standard("from unicodedata import normalize");
        script.body += concat!("\n\n", include_str!("number.py"));
    }
    if has(|kind| matches!(kind, ColumnType::Date { .. } | ColumnType::Time)) {
        script.import_standard("import re");
        script.import_standard("from datetime import datetime, timedelta");
        script.import("dateutil", "parser");
        script.body += concat!("\n\n", include_str!("days.py"));
    }
}

/// Applies each name's calls. Columns that need the same ones share a loop.
pub fn write(script: &mut Script, indent: &str, repairs: &[(&String, String)]) {
    let mut done: Vec<&String> = Vec::new();
    for (_, calls) in repairs.iter().filter(|(_, calls)| !calls.is_empty()) {
        if done.contains(&calls) {
            continue;
        }
        done.push(calls);
        let alike = repairs.iter().filter(|(_, other)| other == calls);
        match strings(alike.map(|&(name, _)| name)).as_slice() {
            [name] => script.line(&format!("{indent}table[{name}] = table[{name}]{calls}")),
            names => {
                script.wrapped(&format!("{indent}for name in ["), names, "]:");
                script.line(&format!("{indent}    table[name] = table[name]{calls}"));
            }
        }
    }
}
