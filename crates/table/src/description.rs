//! How a table was read: enough to show it, and for another program to read it the same way.

use ml::data::TaskType;
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::distribution::Distribution;
use crate::options::{DateOrder, Decimal};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub layout: FileLayout,
    pub columns: Vec<Column>,
    /// The first rows as they are written, with long cells shortened.
    pub head: Vec<Vec<String>>,
    /// The positions of the likeliest targets, the likeliest first.
    pub targets: Vec<usize>,
    /// The rows that are used; none while there is no target.
    pub rows: usize,
    /// Rows whose target is blank. They can be predicted.
    pub unlabelled: usize,
    /// The groups among them; zero if none are named.
    pub groups: usize,
    /// Rows that have a target but no group, or no time to be sorted by.
    pub dropped: usize,
    /// Rows left out, at the user's request, because they repeat an earlier one.
    pub dropped_repeats: usize,
    /// The column by which the rows were put in time order.
    pub order: Option<usize>,
    /// In sorted order; empty for regression.
    pub classes: Vec<ClassCount>,
    pub diagnostic: Option<Diagnostic>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClassCount {
    pub name: String,
    pub rows: usize,
}

/// Where the cells are. A record is a row of the file that is not blank.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FileLayout {
    pub bytes: usize,
    /// In bytes.
    pub longest_row: usize,
    pub separator: Separator,
    pub has_bom: bool,
    pub header_line: Option<usize>,
    /// Records before the first row of data, the header among them.
    pub records_above: usize,
    /// Rows of data in the whole file, before any subsample.
    pub rows: usize,
    /// Those that were read.
    pub rows_read: usize,
    pub skipped: Vec<SkippedRow>,
    /// The columns whose name in the file is missing, repeated or not normalised.
    pub renamed: Vec<usize>,
    /// Some cells start with spaces.
    pub leading_spaces: bool,
    /// Some cell is so long that only its start was kept.
    pub long_cells: bool,
    /// There are rows of bare separators, rows of other lengths, or other spaces around cells; or
    /// the header is a cell short, as R writes it; or rows are skipped and a cell spans lines.
    pub irregular: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Separator {
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
    /// A tab or at least two spaces, so that a cell may hold single spaces.
    WideSpaces,
}

impl Default for Separator {
    fn default() -> Self {
        Self::Byte(b',')
    }
}

/// A record below the header that is not data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SkippedRow {
    /// Its position among those records.
    pub record: usize,
    pub line: usize,
    pub reason: SkipReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkipReason {
    Units,
    Header,
    Total,
    Note,
    Ragged,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub kind: ColumnType,
    pub role: ColumnRole,
    pub missing: usize,
    pub distinct: usize,
    pub distribution: Distribution,
    /// Each cell text that is replaced: by a label, or by `None` if it counts as missing.
    pub replacements: Vec<(String, Option<String>)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ColumnType {
    /// `plain` if a standard float parser reads every one, given a point for its decimal mark.
    Number {
        decimal: Decimal,
        unit: String,
        plain: bool,
    },
    /// False and true, as 0 and 1.
    Boolean,
    /// One mark, such as 1 or x, and blanks that mean no: as 1 and 0.
    Tick,
    /// Days since 30 December 1899 in UTC, as spreadsheets count them. The order is given if any
    /// date needs one, and the first of the hundred years if any year has two digits.
    Date {
        order: Option<DateOrder>,
        first_year: Option<usize>,
    },
    /// A time of day, as a share of the day.
    Time,
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnRole {
    Target,
    Groups,
    Quantity,
    /// One-hot encoded inside each fold.
    Category,
    Excluded(ExclusionReason),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExclusionReason {
    Ignored,
    Empty,
    Constant,
    RowNumbers,
    Identifier,
    /// An identifier that several rows share, so perhaps their group.
    SharedIdentifier,
    FreeText,
}

impl Column {
    pub fn is_used(&self) -> bool {
        !matches!(self.role, ColumnRole::Excluded(_))
    }

    pub fn is_feature(&self) -> bool {
        matches!(self.role, ColumnRole::Quantity | ColumnRole::Category)
    }

    /// The columns that it gives a learner.
    pub fn width(&self) -> usize {
        match self.role {
            ColumnRole::Quantity => 1,
            ColumnRole::Category => self.distinct + usize::from(self.missing > 0),
            _ => 0,
        }
    }
}

impl Description {
    pub fn task_type(&self) -> TaskType {
        if self.classes.is_empty() { TaskType::Regression } else { TaskType::Classification }
    }

    pub fn position(&self, role: ColumnRole) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub fn column(&self, role: ColumnRole) -> Option<&Column> {
        self.position(role).map(|position| &self.columns[position])
    }

    /// Empty while there is no target.
    pub fn target_name(&self) -> &str {
        self.column(ColumnRole::Target).map_or("", |column| &column.name)
    }

    pub fn has_text_target(&self) -> bool {
        self.column(ColumnRole::Target).is_some_and(|column| column.kind == ColumnType::Text)
    }

    pub fn features(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.is_feature())
    }

    /// Columns after one-hot encoding.
    pub fn width(&self) -> usize {
        self.columns.iter().map(Column::width).sum()
    }

    /// How many of those are zero in each row because it has another category.
    pub fn one_hot_zeros(&self) -> usize {
        self.columns.iter().map(|column| column.width().saturating_sub(1)).sum()
    }

    /// Those that were read, in all columns.
    pub fn cells(&self) -> usize {
        self.layout.rows_read * self.columns.len()
    }

    pub fn is_subsample(&self) -> bool {
        self.layout.rows_read < self.layout.rows
    }
}
