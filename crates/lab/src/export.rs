//! A table for the page, for a program and for a spreadsheet.

use std::collections::HashMap;

use bytemuck::Pod;
use chart::{DataTable, Format};
use ml::learn::Value;
use serde::{Serialize, Serializer};
use serde_json::Value as Json;
use tsify::Tsify;

use crate::table::Table;
use crate::view::Completion;

/// Laying out more rows than this would stall the page.
const MAX_SHOWN: usize = 400;

/// A table's first rows, written for reading.
#[derive(Debug, Serialize, Tsify)]
pub struct TableText {
    pub title: String,
    pub columns: Vec<String>,
    /// Which columns hold numbers.
    pub numeric: Vec<bool>,
    pub rows: Vec<Vec<String>>,
    /// How many rows the whole table has.
    pub total: usize,
}

/// A whole table at full precision. Its cells cross as two blocks of bytes, row by row, since a
/// call for each would take longer than the run that made them.
#[derive(Debug, Serialize, Tsify)]
pub struct Records {
    pub name: &'static str,
    pub columns: Vec<String>,
    /// Each cell's place in `others` plus one, or 0 for a number.
    #[serde(serialize_with = "as_bytes")]
    #[tsify(type = "Uint8Array")]
    pub places: Vec<u32>,
    /// One for each cell that is a number.
    #[serde(serialize_with = "as_bytes")]
    #[tsify(type = "Uint8Array")]
    pub numbers: Vec<f64>,
    #[tsify(type = "(string | boolean | undefined)[]")]
    pub others: Vec<Json>,
}

fn as_bytes<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}

impl From<DataTable> for TableText {
    fn from(DataTable { title, columns, rows }: DataTable) -> Self {
        Self { title, numeric: vec![false; columns.len()], total: rows.len(), columns, rows }
    }
}

impl Table {
    pub fn grid(&self) -> TableText {
        let written = |row: &Vec<Value>| {
            row.iter()
                .zip(&self.columns)
                .map(|(cell, column)| readable(cell, column))
                .collect::<Vec<_>>()
        };
        let rows: Vec<Vec<String>> = self.rows.iter().take(MAX_SHOWN).map(written).collect();
        let is_numeric = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.take(MAX_SHOWN).all(|cell| !matches!(cell, Value::Text(_) | Value::Bool(_)))
        };
        let numeric = (0..self.columns.len()).map(is_numeric).collect::<Vec<_>>();
        let (title, total) = (self.title.clone(), self.rows.len());
        TableText { title, columns: self.names(), numeric, rows, total }
    }

    pub fn records(&self) -> Records {
        let (mut places, mut numbers) = (Vec::new(), Vec::new());
        let mut others = vec![Json::Null, false.into(), true.into()];
        let mut known: HashMap<&str, u32> = HashMap::new();
        for cell in self.rows.iter().flatten() {
            let number = cell.number().filter(|number| number.is_finite());
            numbers.extend(number);
            places.push(match cell {
                _ if number.is_some() => 0,
                Value::Bool(value) => 2 + u32::from(*value),
                Value::Text(text) => *known.entry(text).or_insert_with(|| {
                    others.push(text.as_str().into());
                    others.len() as u32
                }),
                _ => 1,
            });
        }
        Records { name: self.name, columns: self.names(), places, numbers, others }
    }

    /// At full precision. What is undefined is left empty. An unfinished table has a last column
    /// that says so in every row, where it survives sorting and copying.
    pub fn csv(&self, unfinished: Option<Completion>) -> String {
        let field = |(cell, (name, _)): (&Value, &(String, Format))| match cell {
            Value::Float(1.0) => cell.written(name),
            Value::Float(value) if value.is_finite() => value.to_string(),
            Value::None | Value::Float(_) => String::new(),
            Value::Text(text) => defused(text),
            other => other.to_string(),
        };
        let count =
            unfinished.map(|own| format!("{} of {}", own.done, text::plural(own.total, own.noun)));
        let names = self.columns.iter().map(|column| defused(&column.0));
        let header: Vec<String> = names.chain(unfinished.map(|_| "unfinished".into())).collect();
        let rows = self
            .rows
            .iter()
            .map(|row| row.iter().zip(&self.columns).map(field).chain(count.clone()).collect());
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in std::iter::once(header).chain(rows) {
            writer.write_record(record).expect("every row has a cell for each column");
        }
        String::from_utf8(writer.into_inner().expect("memory takes every byte")).expect("all text")
    }

    fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.0.clone()).collect()
    }
}

fn readable(cell: &Value, (name, format): &(String, Format)) -> String {
    match cell {
        _ if cell.needs_point(name) => cell.written(name),
        Value::None => text::UNKNOWN.into(),
        Value::Int(value) => text::whole(*value as f64),
        Value::Float(value) => format.apply(*value),
        other => other.to_string(),
    }
}

/// Puts an apostrophe wherever a spreadsheet might see a formula begin: at the start of the text,
/// and after anything that it takes for a separator in some locale.
fn defused(text: &str) -> String {
    if text.parse::<f64>().is_ok_and(f64::is_finite) {
        return text.into();
    }
    let defuse = |piece: &str| {
        let start = piece.trim_start_matches(|first: char| first.is_whitespace() || first == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(defuse).collect::<Vec<_>>().concat()
}
