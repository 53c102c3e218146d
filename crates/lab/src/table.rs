//! A table of results, held at full precision.

use chart::Format;
use ml::learn::Value;

use crate::rows::TableRows;

#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// The key under which `Overtune.run` returns it.
    pub name: &'static str,
    pub title: String,
    /// Each column's public name, and how its fractional numbers are shown.
    pub columns: Vec<(String, Format)>,
    /// What is undefined or not yet known is `Value::None` or NaN.
    pub rows: TableRows,
}

impl Table {
    pub fn new(name: &'static str, title: impl Into<String>, columns: &[impl AsRef<str>]) -> Self {
        let columns = columns
            .iter()
            .map(|column| (column.as_ref().into(), Format::Fixed(4)))
            .collect::<Vec<_>>();
        Self { name, title: title.into(), columns, rows: TableRows::Made(Vec::new()) }
    }

    pub fn format(mut self, column: &str, format: Format) -> Self {
        self.columns.iter_mut().filter(|own| own.0 == column).for_each(|own| own.1 = format);
        self
    }

    pub fn push(&mut self, row: impl Into<Vec<Value>>) {
        self.rows.push(row.into());
    }

    /// One value for each row that is already there.
    pub fn add_column(&mut self, name: &str, values: &[f64]) {
        self.columns.push((name.into(), Format::Fixed(4)));
        self.rows.iter_mut().zip(values).for_each(|(row, &value)| row.push(value.into()));
    }

    pub fn column(&self, name: &str) -> Option<Vec<&Value>> {
        let position = self.columns.iter().position(|column| column.0 == name)?;
        Some(self.rows.iter().map(|row| &row[position]).collect::<Vec<_>>())
    }
}

/// A table row from values of mixed types.
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::Value::from($cell)),*] };
}
