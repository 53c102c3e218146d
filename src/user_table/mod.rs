//! The user's table: the settings that say how to read it, the task that reads it, and what is
//! said of it.

mod choices;
mod decode;
mod hints;
mod loaded;
pub mod overview;
pub mod python;
mod refusal;
mod settings;

pub use decode::{DecodeError, decode};
pub use hints::hints;
pub use loaded::{DescribeTask, LoadedTable};
pub use refusal::Refusal;
pub use settings::TableSettings;
