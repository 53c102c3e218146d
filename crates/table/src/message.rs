//! Each diagnostic in words. A message states what is wrong, with no closing full stop; how to put
//! it right depends on the caller's interface, so the caller adds that.

use std::fmt::{self, Display, Formatter};

use crate::diagnostic::{CellProblem, Diagnostic, Excess};
use crate::words::{list_columns, quoted};

impl std::error::Error for Diagnostic {}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NotUtf8 { line } => {
                write!(f, "Row {line} is not UTF-8 text, so the file has another encoding")
            }
            Self::UnknownEncoding => write!(f, "There is no encoding of that name"),
            Self::WrongEncoding => write!(f, "The file is not text in the encoding that is set"),
            Self::WhichSheet { given, sheets, .. } => {
                if let Some(given) = given {
                    write!(f, "There is no sheet {} with data. ", quoted(given))?;
                }
                let count = text::plural(sheets.len(), "sheet");
                write!(f, "The workbook has {count} with data: {}", list_columns(sheets))
            }
            Self::NotDelimitedText { format } => {
                write!(f, "The file is {format}, which cannot be read here")
            }
            Self::EmptyFile => write!(f, "The file is empty"),
            Self::HeaderPastEnd => write!(f, "The header's row is after the end of the file"),
            Self::OneColumn => write!(
                f,
                "The file has only one column. A table needs a target and at least one more, with \
                 commas, semicolons, tabs or spaces between them"
            ),
            Self::NoDataRows => write!(f, "The file has a header but no rows of data"),
            Self::UnclosedQuote { line, column } => write!(
                f,
                "Row {line}, column {}: a quotation mark opens and is not closed",
                quoted(column)
            ),
            Self::ShortRow { line, cells, expected, column } => write!(
                f,
                "{}: it ends before column {}, and any of its cells may be the missing one",
                wrong_length(*line, *cells, *expected),
                quoted(column)
            ),
            Self::LongRow { line, cells, expected, column } => write!(
                f,
                "{}: it runs past column {}, perhaps because a cell holds a separator without \
                 quotes",
                wrong_length(*line, *cells, *expected),
                quoted(column)
            ),
            Self::Cell { line, column, cell, problem } => {
                write!(f, "Row {line}, column {}: {} {problem}", quoted(column), quoted(cell))
            }
            Self::UnknownColumn { name, columns, .. } => write!(
                f,
                "{} is not a column. The table has {}",
                quoted(name),
                list_columns(columns)
            ),
            Self::GroupsAreTarget => {
                write!(f, "One column cannot be both the groups and the target")
            }
            Self::NoTarget => write!(f, "No column looks like something to predict"),
            Self::AmbiguousTarget { columns: [one, other] } => {
                write!(f, "The column to predict could be {} or {}", quoted(one), quoted(other))
            }
            Self::AmbiguousNumbering { column } => write!(
                f,
                "Column {} could be a measurement, or could only number the rows",
                quoted(column)
            ),
            Self::AmbiguousOrder { columns: [one, other] } => write!(
                f,
                "The dates in {} and {} put the rows in different orders",
                quoted(one),
                quoted(other)
            ),
            Self::OrderIsText { column } => {
                write!(f, "Column {} holds words, so it gives no time order", quoted(column))
            }
            Self::MissingColumns { names } => write!(
                f,
                "The new rows lack {} that the model needs: {}",
                text::plural(names.len(), "column"),
                list_columns(names)
            ),
            Self::ConstantTarget { column, value } => {
                let content = match value {
                    Some(value) => format!("is {} in every row", quoted(value)),
                    None => "has no values".into(),
                };
                write!(f, "The target {} {content}, so there is nothing to predict", quoted(column))
            }
            Self::RegressionOnText { column } => write!(
                f,
                "The target {} holds words, so it does not suit regression",
                quoted(column)
            ),
            Self::TooManyClasses { column, classes, limit } => write!(
                f,
                "The target {} has {}, and the limit is {}",
                quoted(column),
                text::plural(*classes, "class"),
                text::count(*limit)
            ),
            Self::NoFeatures { excluded: None } => write!(f, "No column is left to learn from"),
            Self::NoFeatures { excluded: Some(column) } => write!(
                f,
                "No column is left to learn from: row numbers, identifiers, free text and \
                 constants, such as {}, are left out",
                quoted(column)
            ),
            Self::TooLarge { excess, .. } => excess.fmt(f),
        }
    }
}

fn wrong_length(line: usize, cells: usize, expected: usize) -> String {
    let (cells, expected) = (text::plural(cells, "cell"), text::count(expected));
    format!("Row {line} has {cells} where {expected} are expected")
}

/// Continues a sentence whose subject is the cell.
impl Display for CellProblem {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        const UNSETTLED: &str = "and the rest of the file does not show which";
        const OTHERS: &str = "like the others in its column";
        match self {
            Self::AmbiguousDecimal => {
                write!(f, "could have a decimal mark or a thousands mark, {UNSETTLED}")
            }
            Self::AmbiguousDateOrder => {
                write!(f, "could start with the day or the month, {UNSETTLED}")
            }
            Self::AmbiguousCentury { .. } => {
                write!(f, "could be in the 1900s or the 2000s, since its year has two digits")
            }
            Self::AmbiguousCase { other } => {
                write!(f, "could be the same label as {}, or a different one", quoted(other))
            }
            Self::AmbiguousMissing => write!(f, "could be a label, or could mean \"missing\""),
            Self::NotANumber => write!(f, "is not a finite number {OTHERS}"),
            Self::NotADate => write!(f, "is not a date {OTHERS}"),
            Self::NotATime => write!(f, "is not a time {OTHERS}"),
        }
    }
}

impl Display for Excess {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Bytes { bytes, limit } => write!(
                f,
                "The table takes {} MB, and the limit is {} MB",
                text::whole((bytes / 1e6).ceil()),
                limit / 1_000_000
            ),
            Self::Decoded { limit } => write!(
                f,
                "The file takes more than {} MB, which is the limit for encodings other than UTF-8",
                limit / 1_000_000
            ),
            Self::RowBytes { limit } => write!(
                f,
                "One row takes more than {} MB, which is the limit. Perhaps a quotation mark opens \
                 and is not closed",
                limit / 1_000_000
            ),
            Self::SkippedRows { limit } => write!(
                f,
                "The file has more than {} rows that are not data, which is the limit",
                text::count(limit)
            ),
            Self::Labels { limit } => write!(
                f,
                "The table's columns have more than {} different texts, which is the limit",
                text::count(limit)
            ),
            Self::Rows { columns, limit } => write!(
                f,
                "The table has more than {} rows, which is the limit for {}",
                text::count(limit),
                text::plural(columns, "column")
            ),
            Self::Columns { columns, limit } => write!(
                f,
                "The table has {} columns, and the limit is {}",
                text::count(columns),
                text::count(limit)
            ),
            Self::OneHot { rows, columns, max_columns, max_cells } => write!(
                f,
                "With a column for each category, the table has {} and {}. The limits are {} \
                 columns and {} cells",
                text::plural(rows, "row"),
                text::plural(columns, "column"),
                text::count(max_columns),
                text::count(max_cells)
            ),
        }
    }
}
