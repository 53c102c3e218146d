//! The contract between an experiment and the shell. Everything here also runs natively.

mod choice;
mod error;
mod experiment;
pub mod export;
pub mod page;
pub mod predict;
pub mod python;
mod session;
mod setting;
mod setting_type;
mod setting_values;
mod settings;
mod table;
pub mod tasks;
mod view;

pub use choice::Choice;
#[doc(hidden)]
pub use const_str;
pub use error::{Error, Result};
pub use experiment::{AnyHandlers, Experiment, Handlers, Patch, PredictSettings, Preset};
pub use ml::learn::Value;
pub use session::{Session, Status};
pub use setting::{Kind, Place, Range, Setting};
pub use setting_type::SettingType;
pub use setting_values::SettingValues;
pub use settings::TypedSettings;
pub use table::Table;
pub use view::{Action, Hint, Note, Question, Stat, View};
