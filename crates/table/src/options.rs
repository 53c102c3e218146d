//! How a table is to be read. Whatever is left at its default is inferred.

use ml::data::TaskType;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decimal {
    #[default]
    Point,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// What to do with a row that has more or fewer cells than the header.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ragged {
    Skip,
    /// A short row lacks its last cells. A long one is still an error.
    Pad,
}

/// An instruction about one column, which replaces what would be inferred.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnOverride {
    Target,
    Groups,
    Ignore,
    Include,
    Numeric,
    Categorical,
    Order,
    ExactLabels,
    JoinLabels,
    Missing,
}

impl ColumnOverride {
    pub const ALL: [Self; 10] = [
        Self::Target,
        Self::Groups,
        Self::Ignore,
        Self::Include,
        Self::Numeric,
        Self::Categorical,
        Self::Order,
        Self::ExactLabels,
        Self::JoinLabels,
        Self::Missing,
    ];
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadOptions {
    pub target: Option<String>,
    pub groups: Option<String>,
    pub ignore: Vec<String>,
    /// Columns to use although they would be left out.
    pub include: Vec<String>,
    /// Columns of numbers or dates in which anything else counts as missing.
    pub numeric: Vec<String>,
    pub categorical: Vec<String>,
    /// Columns whose labels are kept as written.
    pub exact_columns: Vec<String>,
    /// Columns in which labels that differ only in letter case are one.
    pub join_labels: Vec<String>,
    /// Cells to read as missing: `column=text`, or a bare text for every column.
    pub missing: Vec<String>,
    /// The parts to take from the end of a group's name, as [`stem`](crate::stem) does; of a
    /// number, digits.
    pub group_stem: usize,
    /// Keeps only the first of rows that are equal in every column that is used.
    pub drop_repeats: bool,
    pub in_time_order: bool,
    /// The column that gives the time order.
    pub order: Option<String>,
    pub task_type: Option<TaskType>,
    /// The task type to take if the target suits both.
    pub preferred_task: Option<TaskType>,
    pub separator: Option<u8>,
    /// The header's line, from 1; 0 if there is none.
    pub header_row: Option<usize>,
    pub decimal: Option<Decimal>,
    pub dates: Option<DateOrder>,
    /// The first of the hundred years that two digits stand for.
    pub first_year: Option<usize>,
    pub ragged: Option<Ragged>,
    /// Keeps labels apart that differ only in letter case or spacing.
    pub exact_labels: bool,
    /// Keeps rows that look like units, totals or notes.
    pub every_row: bool,
    /// Reads only this many rows, drawn at random and kept in order.
    pub subsample: Option<usize>,
    /// The table is only to be described, so it may be wider than the limit.
    pub preview: bool,
}

impl ReadOptions {
    /// The names of the columns that are given this override; for `Missing`, its items.
    pub fn columns_with(&self, kind: ColumnOverride) -> &[String] {
        match kind {
            ColumnOverride::Target => self.target.as_slice(),
            ColumnOverride::Groups => self.groups.as_slice(),
            ColumnOverride::Ignore => &self.ignore,
            ColumnOverride::Include => &self.include,
            ColumnOverride::Numeric => &self.numeric,
            ColumnOverride::Categorical => &self.categorical,
            ColumnOverride::Order => self.order.as_slice(),
            ColumnOverride::ExactLabels => &self.exact_columns,
            ColumnOverride::JoinLabels => &self.join_labels,
            ColumnOverride::Missing => &self.missing,
        }
    }
}
