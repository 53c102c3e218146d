//! Why a table cannot be used with the options given, and the changes that would help.

use serde::{Deserialize, Serialize};

use crate::date::FIRST_YEAR;
use crate::options::{ColumnOverride, DateOrder, Decimal, Ragged};

/// Lines count from 1. A `column` is a column's name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Diagnostic {
    NotUtf8 {
        line: usize,
    },
    UnknownEncoding,
    /// The bytes are not text in the encoding that was named.
    WrongEncoding,
    /// A workbook has several sheets with data, or lacks the one that was `given`.
    WhichSheet {
        given: Option<String>,
        sheets: Vec<String>,
        for_new_rows: bool,
    },
    /// `format` reads as "a PDF document".
    NotDelimitedText {
        format: String,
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
    AmbiguousTarget {
        columns: [String; 2],
    },
    /// Whole numbers that could number the rows, or measure something.
    AmbiguousNumbering {
        column: String,
    },
    /// Two columns of dates put the rows in different orders.
    AmbiguousOrder {
        columns: [String; 2],
    },
    OrderIsText {
        column: String,
    },
    /// Features that a file of new rows lacks.
    MissingColumns {
        names: Vec<String>,
    },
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum CellProblem {
    AmbiguousDecimal,
    AmbiguousDateOrder,
    /// The column's years would follow each other if the hundred years began with this one.
    AmbiguousCentury {
        first_year: usize,
    },
    /// It differs from the other label only in letter case.
    AmbiguousCase {
        other: String,
    },
    /// It could be a label, or say that there is none.
    AmbiguousMissing,
    NotANumber,
    NotADate,
    NotATime,
}

/// What a diagnostic is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// How the text becomes rows and columns.
    File,
    Column,
    Target,
}

/// The limit on size that a table is past.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Excess {
    Bytes { bytes: f64, limit: usize },
    Decoded { limit: usize },
    RowBytes { limit: usize },
    Rows { columns: usize, limit: usize },
    SkippedRows { limit: usize },
    Labels { limit: usize },
    Columns { columns: usize, limit: usize },
    OneHot { rows: usize, columns: usize, max_columns: usize, max_cells: usize },
}

/// A change to the options that removes a diagnostic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Fix {
    /// The file is to be decoded before it is read.
    ChooseEncoding,
    Sheet {
        name: String,
        for_new_rows: bool,
    },
    Decimal(Decimal),
    FirstYear(usize),
    /// A column, and a cell that is missing in it.
    Missing(String, String),
    DateOrder(DateOrder),
    Ragged(Ragged),
    /// Gives this column the override.
    Override(ColumnOverride, String),
    /// Takes the override from this name.
    ClearOverride(ColumnOverride, String),
    InferTaskType,
    Subsample(usize),
}

impl Diagnostic {
    pub fn topic(&self) -> Topic {
        match self {
            Self::UnknownColumn {
                given_as: ColumnOverride::Target | ColumnOverride::Groups,
                ..
            }
            | Self::GroupsAreTarget
            | Self::NoTarget
            | Self::AmbiguousTarget { .. }
            | Self::ConstantTarget { .. }
            | Self::RegressionOnText { .. }
            | Self::TooManyClasses { .. } => Topic::Target,
            Self::Cell { .. }
            | Self::UnknownColumn { .. }
            | Self::AmbiguousNumbering { .. }
            | Self::AmbiguousOrder { .. }
            | Self::OrderIsText { .. }
            | Self::NoFeatures { .. } => Topic::Column,
            _ => Topic::File,
        }
    }

    /// The alternatives. Empty if only another file would help.
    pub fn fixes(&self) -> Vec<Fix> {
        use ColumnOverride::{Categorical, ExactLabels, Ignore, Include, JoinLabels, Numeric};
        let kinds = |kinds: &[ColumnOverride], column: &String| {
            kinds.iter().map(|&kind| Fix::Override(kind, column.clone())).collect()
        };
        let either = |kind, columns: &[String]| {
            columns.iter().map(|column| Fix::Override(kind, column.clone())).collect()
        };
        match self {
            Self::NotUtf8 { .. } | Self::UnknownEncoding | Self::WrongEncoding => {
                vec![Fix::ChooseEncoding]
            }
            &Self::WhichSheet { ref sheets, for_new_rows, .. } => {
                sheets.iter().map(|name| Fix::Sheet { name: name.clone(), for_new_rows }).collect()
            }
            Self::ShortRow { .. } => vec![Fix::Ragged(Ragged::Skip), Fix::Ragged(Ragged::Pad)],
            Self::LongRow { .. } => vec![Fix::Ragged(Ragged::Skip)],
            Self::Cell { column, cell, problem, .. } => match *problem {
                CellProblem::AmbiguousDecimal => {
                    vec![Fix::Decimal(Decimal::Point), Fix::Decimal(Decimal::Comma)]
                }
                CellProblem::AmbiguousDateOrder => {
                    vec![Fix::DateOrder(DateOrder::DayFirst), Fix::DateOrder(DateOrder::MonthFirst)]
                }
                CellProblem::AmbiguousCentury { first_year } => {
                    vec![Fix::FirstYear(first_year), Fix::FirstYear(FIRST_YEAR)]
                }
                CellProblem::AmbiguousCase { .. } => kinds(&[ExactLabels, JoinLabels], column),
                CellProblem::AmbiguousMissing => vec![
                    Fix::Override(ExactLabels, column.clone()),
                    Fix::Missing(column.clone(), cell.clone()),
                ],
                CellProblem::NotANumber | CellProblem::NotADate | CellProblem::NotATime => {
                    kinds(&[Numeric, Categorical, Ignore], column)
                }
            },
            Self::UnknownColumn { given_as, name, .. } => {
                vec![Fix::ClearOverride(*given_as, name.clone())]
            }
            Self::AmbiguousTarget { columns } => either(ColumnOverride::Target, columns),
            Self::AmbiguousNumbering { column } => kinds(&[Include, Ignore], column),
            Self::AmbiguousOrder { columns } => either(ColumnOverride::Order, columns),
            Self::OrderIsText { column } => {
                vec![Fix::ClearOverride(ColumnOverride::Order, column.clone())]
            }
            Self::RegressionOnText { .. } => vec![Fix::InferTaskType],
            Self::NoFeatures { excluded: Some(column) } => kinds(&[Include], column),
            Self::TooLarge { subsample: Some(rows), .. } => vec![Fix::Subsample(*rows)],
            _ => Vec::new(),
        }
    }
}
