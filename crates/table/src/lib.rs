//! Reads delimited text, as people and spreadsheets save it, into a typed table.
//!
//! [`read`] splits the text into cells (`head`, `raw`), gives each column a type (`convention`,
//! `column`) and a role (`overrides`, `roles`, `target`), and checks the [`limits`]. A cell that
//! can be read in two ways gives a [`Diagnostic`], whose [`Fix`]es are the alternatives.

mod column;
mod convention;
mod date;
mod description;
mod diagnostic;
mod head;
mod labels;
pub mod limits;
mod message;
mod number;
mod options;
mod overrides;
mod parsed;
mod raw;
mod read;
mod records;
mod roles;
mod target;
mod text_column;
mod words;

pub use description::{
    ClassCount, Column, ColumnRole, ColumnType, Description, ExclusionReason, FileLayout,
    SkipReason, SkippedRow,
};
pub use diagnostic::{CellProblem, Diagnostic, Excess, Fix};
pub use options::{ColumnOverride, DateOrder, Decimal, Ragged, ReadOptions};
pub use read::{TypedTable, read};
pub use words::{fold, fold_name, is_missing, is_placeholder, list_columns, quoted};
