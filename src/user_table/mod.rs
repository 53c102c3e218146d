//! The user's table: the settings that say how to read it, the task that reads it, and what is
//! said of it.

mod choices;
mod decode;
pub mod edits;
mod file;
mod hints;
mod loaded;
mod notes;
pub mod overview;
pub mod python;
mod refusal;
mod settings;
mod size;

pub use file::UserTable;
pub use hints::{MAX_NAMES, hints};
pub use loaded::{DescribeNewRows, DescribeTask, LoadedTable};
pub use refusal::Refusal;
pub use settings::TableSettings;
