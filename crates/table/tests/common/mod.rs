//! Reads text for the tests.

use ml::data::Dataset;
use table::{Diagnostic, ReadOptions};

pub fn try_read(file: &str, options: &ReadOptions) -> Result<Dataset, Diagnostic> {
    table::read(file.as_bytes(), options)?.dataset()
}

/// Comparable although it holds NaN.
#[track_caller]
pub fn read_with(file: &str, options: &ReadOptions) -> String {
    let data = try_read(file, options).unwrap_or_else(|error| panic!("{error}\n{file}"));
    format!("{:?} {:?} {:?}", data.x.as_slice().unwrap(), data.y, data.categorical)
}

#[track_caller]
pub fn read(file: &str) -> String {
    read_with(file, &ReadOptions::default())
}

pub fn one_column(cells: &[&str]) -> String {
    let rows = cells.iter().enumerate().map(|(row, cell)| format!("\"{cell}\",{}\n", row % 2));
    format!("x,label\n{}", rows.collect::<String>())
}
