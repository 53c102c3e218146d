//! Reads delimited text, as people and spreadsheets save it, into a typed table.
//!
//! [`read`] splits the text into cells (`format`, `head`, `raw`), gives each column a type
//! (`convention`, `column`, `labels`) and a role (`overrides`, `roles`, `target`), chooses the `rows`
//! and checks the [`limits`]. What can be read in two ways gives a [`Diagnostic`], whose [`Fix`]es
//! are the alternatives.

mod boolean;
mod column;
mod convention;
mod date;
mod description;
mod diagnostic;
mod distribution;
mod format;
mod head;
mod labels;
mod levels;
pub mod limits;
mod message;
mod names;
mod new_rows;
mod number;
mod options;
mod overrides;
mod raw;
mod read;
mod records;
mod roles;
mod row_guard;
mod rows;
mod spelling;
mod target;
mod task;
mod text_column;
mod totals;
mod typed;
mod words;

pub use description::{
    ClassCount, Column, ColumnRole, ColumnType, Description, ExclusionReason, FileLayout,
    Separator, SkipReason, SkippedRow,
};
pub use diagnostic::{CellProblem, Diagnostic, Excess, Fix, Topic};
pub use distribution::Distribution;
pub use labels::stem_codes;
pub use options::{ColumnOverride, DateOrder, Decimal, Ragged, ReadOptions};
pub use read::read;
pub use typed::{NewRows, TypedTable};
pub use words::{fold, fold_name, is_missing, is_placeholder, list_columns, quoted, stem};
