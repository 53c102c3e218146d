//! What an experiment is made of: settings, tasks, scenes and views, and the session that runs
//! them for a widget. Everything here also runs natively.

pub mod caption;
mod choice;
mod display;
mod error;
mod experiment;
pub mod export;
pub mod gesture;
mod guess;
pub mod page;
mod panel;
pub mod predict;
pub mod python;
mod rows;
mod scene;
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
pub use display::{Display, Picture};
pub use error::{Error, Result};
pub use experiment::{AnyHandlers, Experiment, Handlers, PredictSettings, Preset};
pub use ml::learn::Value;
pub use panel::{ColumnPreview, Menu, Panel, PanelNote};
pub use rows::TableRows;
pub use scene::{FileSlot, SCENE, STEP, Scene, SceneInfo, SceneView, Step};
pub use session::{Session, Showing, ShownScene, Status};
pub use setting::{Kind, Place, Range, Setting};
pub use setting_type::SettingType;
pub use setting_values::SettingValues;
pub use settings::TypedSettings;
pub use table::Table;
pub use view::{Action, Completion, Hint, Note, Patch, Question, Stat, Tunable, View, Work};
