//! Why a table cannot be used with the options given, and the changes that would help.

use serde::{Deserialize, Serialize};

use crate::options::{ColumnOverride, DateOrder, Decimal, Ragged};

/// Lines count from 1. A `column` is a column's name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Diagnostic {
    NotUtf8 {
        line: usize,
    },
    EmptyFile,
    HeaderPastEnd,
    OneColumn,
    NoDataRows,
    UnclosedQuote {
        line: usize,
        column: String,
    },
    /// `column` is the first that has no cell.
    ShortRow {
        line: usize,
        cells: usize,
        expected: usize,
        column: String,
    },
    /// `column` is the last.
    LongRow {
        line: usize,
        cells: usize,
        expected: usize,
        column: String,
    },
    Cell {
        line: usize,
        column: String,
        cell: String,
        problem: CellProblem,
    },
    /// An override names a column that the table does not have.
    UnknownColumn {
        given_as: ColumnOverride,
        name: String,
        columns: Vec<String>,
    },
    GroupsAreTarget,
    NoTarget,
    /// `value` is `None` if the column is empty.
    ConstantTarget {
        column: String,
        value: Option<String>,
    },
    RegressionOnText {
        column: String,
    },
    TooManyClasses {
        column: String,
        classes: usize,
        limit: usize,
    },
    /// `excluded` is a column that could be included, if there is one.
    NoFeatures {
        excluded: Option<String>,
    },
    /// `subsample` is a number of rows that would fit, if fewer rows would help.
    TooLarge {
        excess: Excess,
        subsample: Option<usize>,
    },
}

/// What is unclear about a cell. It is reported only if the column is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CellProblem {
    AmbiguousDecimal,
    AmbiguousDateOrder,
    NotANumber,
    NotADate,
    NotATime,
}

/// The limit on size that a table is past.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Excess {
    Bytes { bytes: f64, limit: usize },
    Rows { columns: usize, limit: usize },
    Columns { columns: usize, limit: usize },
    OneHot { rows: usize, columns: usize, max_columns: usize, max_cells: usize },
}

/// A change to the options that removes a diagnostic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Fix {
    Decimal(Decimal),
    DateOrder(DateOrder),
    Ragged(Ragged),
    /// Gives this column the override.
    Override(ColumnOverride, String),
    /// Takes the override from every column.
    ClearOverride(ColumnOverride),
    InferTaskType,
    Subsample(usize),
}

impl Diagnostic {
    /// The alternatives. Empty if only another file would help.
    pub fn fixes(&self) -> Vec<Fix> {
        match self {
            Self::ShortRow { .. } => [Ragged::Skip, Ragged::Pad].map(Fix::Ragged).into(),
            Self::LongRow { .. } => vec![Fix::Ragged(Ragged::Skip)],
            Self::Cell { column, problem, .. } => problem.fixes(column),
            Self::UnknownColumn { given_as, .. } => vec![Fix::ClearOverride(*given_as)],
            Self::RegressionOnText { .. } => vec![Fix::InferTaskType],
            Self::NoFeatures { excluded: Some(column) } => {
                vec![Fix::Override(ColumnOverride::Include, column.clone())]
            }
            Self::TooLarge { subsample: Some(rows), .. } => vec![Fix::Subsample(*rows)],
            _ => Vec::new(),
        }
    }
}

impl CellProblem {
    fn fixes(self, column: &str) -> Vec<Fix> {
        match self {
            Self::AmbiguousDecimal => [Decimal::Point, Decimal::Comma].map(Fix::Decimal).into(),
            Self::AmbiguousDateOrder => {
                [DateOrder::DayFirst, DateOrder::MonthFirst].map(Fix::DateOrder).into()
            }
            Self::NotANumber | Self::NotADate | Self::NotATime => {
                [ColumnOverride::Numeric, ColumnOverride::Categorical, ColumnOverride::Ignore]
                    .map(|kind| Fix::Override(kind, column.into()))
                    .into()
            }
        }
    }
}
