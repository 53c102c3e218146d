//! The contract between an experiment and the shell. Everything here also runs natively.

mod experiment;
pub mod export;
pub mod page;
pub mod predict;
pub mod python;
mod session;
mod setting;
mod settings;
mod table;
pub mod tasks;
mod view;

pub use experiment::{Experiment, Patch, Preset};
pub use ml::learn::Value;
pub use session::{Session, Status};
pub use setting::{Kind, Place, Range, Setting};
pub use settings::Settings;
pub use table::Table;
pub use view::{Action, Hint, Note, Question, Stat, View};
