//! A table for the page, for a program and for a spreadsheet.

use serde::Serialize;
use serde_json::Value as Json;
use tsify::Tsify;

use super::Table;
use crate::chart::Format;
use crate::collect::Collect;
use crate::learn::Value;
use crate::text;

/// Laying out more rows than this would stall the page.
const MOST_SHOWN: usize = 400;

/// A table's first rows, written for reading.
#[derive(Debug, Serialize, Tsify)]
pub struct Grid {
    pub title: String,
    pub columns: Vec<String>,
    /// Which columns hold numbers.
    pub numeric: Vec<bool>,
    pub rows: Vec<Vec<String>>,
    /// How many rows the whole table has.
    pub total: usize,
}

/// A whole table at full precision.
#[derive(Debug, Serialize, Tsify)]
pub struct Records {
    pub name: &'static str,
    pub columns: Vec<String>,
    #[tsify(type = "(number | string | boolean | undefined)[][]")]
    pub rows: Vec<Vec<Json>>,
}

impl Table {
    pub fn grid(&self) -> Grid {
        let written = |row: &Vec<Value>| {
            row.iter()
                .zip(&self.columns)
                .map(|(cell, column)| readable(cell, column.1))
                .collect_vec()
        };
        let rows: Vec<Vec<String>> = self.rows.iter().take(MOST_SHOWN).map(written).collect_vec();
        let is_numeric = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.take(MOST_SHOWN).all(|cell| !matches!(cell, Value::Text(_) | Value::Bool(_)))
        };
        let numeric = (0..self.columns.len()).map(is_numeric).collect_vec();
        let (title, total) = (self.title.clone(), self.rows.len());
        Grid { title, columns: self.names(), numeric, rows, total }
    }

    pub fn records(&self) -> Records {
        let exact = |cell: &Value| match cell {
            Value::None => Json::Null,
            Value::Bool(value) => Json::from(*value),
            Value::Int(value) => Json::from(*value as f64),
            Value::Float(value) => Json::from(*value),
            Value::Text(value) => Json::from(value.as_str()),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(exact).collect_vec()).collect_vec();
        Records { name: self.name, columns: self.names(), rows }
    }

    /// At full precision. What is undefined is left empty.
    pub fn csv(&self) -> String {
        let field = |cell: &Value| match cell {
            Value::Float(value) if value.is_finite() => value.to_string(),
            Value::None | Value::Float(_) => String::new(),
            Value::Text(text) => quoted(defused(text)),
            other => other.to_string(),
        };
        let header = self.columns.iter().map(|column| quoted(defused(&column.0))).collect_vec();
        let rows = self.rows.iter().map(|row| row.iter().map(field).collect_vec());
        // A row of one empty field would be taken for a blank line.
        let line = |fields: Vec<String>| {
            if fields == [""] { "\"\"\n".into() } else { fields.join(",") + "\n" }
        };
        std::iter::once(header).chain(rows).map(line).collect_vec().concat()
    }

    fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.0.clone()).collect_vec()
    }
}

fn readable(cell: &Value, format: Format) -> String {
    match cell {
        Value::None => text::UNKNOWN.into(),
        Value::Int(value) => text::whole(*value as f64),
        Value::Float(value) => format.apply(*value),
        other => other.to_string(),
    }
}

/// As RFC 4180 has it. The csv crate's writer would bring in the standard number parser.
fn quoted(field: String) -> String {
    let is_plain = !field.contains([',', '"', '\r', '\n']);
    if is_plain { field } else { format!("\"{}\"", field.replace('"', "\"\"")) }
}

/// Puts an apostrophe wherever a spreadsheet might see a formula begin: at the start of the text,
/// and after anything that it takes for a separator in some locale.
fn defused(text: &str) -> String {
    if text::number(text).is_some_and(f64::is_finite) {
        return text.into();
    }
    let defuse = |piece: &str| {
        let start = piece.trim_start_matches(|first: char| first.is_whitespace() || first == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(defuse).collect_vec().concat()
}
