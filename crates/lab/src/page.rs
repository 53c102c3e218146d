//! What crosses to the shell: words and outlines at once, and the bulky parts on request.

use serde::Serialize;
use tsify::Tsify;

use crate::caption::CaptionSpan;
use crate::experiment::{Experiment, Preset};
use crate::export::Records;
use crate::panel::Panel;
use crate::predict::Prompt;
use crate::scene::{ButtonGroup, SceneInfo, Steps};
use crate::setting::Setting;
use crate::table::Table;
use crate::view::{Action, Hint, Note, Stat, View};

/// An experiment as it is declared.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub name: &'static str,
    pub title: &'static str,
    pub scenes: Vec<SceneInfo>,
    pub settings: Vec<Setting>,
    pub presets: &'static [Preset],
    pub reads_file: bool,
}

impl From<&Experiment> for About {
    fn from(experiment: &Experiment) -> Self {
        let Experiment { name, title, presets, reads_file, .. } = *experiment;
        Self {
            name,
            title,
            scenes: experiment.scenes(),
            settings: experiment.all_settings(),
            presets,
            reads_file,
        }
    }
}

#[derive(Debug, Serialize, Tsify)]
pub struct Page {
    pub pictures: Vec<PictureHead>,
    pub stats: Vec<Stat>,
    pub takeaway: String,
    pub notes: Vec<Note>,
    pub tables: Vec<TableHead>,
    pub hints: Vec<Hint>,
    pub stop: Option<Action>,
    /// Present while a guess is awaited.
    pub prompt: Option<Prompt>,
    /// The id of the question that `predict` asks, or has asked.
    pub question: Option<String>,
}

/// What pointing at a picture does, besides reading values and choosing items.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum PointerMode {
    Read,
    Drag,
    Add,
    Guess,
}

/// A scene as it is shown.
#[derive(Debug, Serialize, Tsify)]
pub struct PictureHead {
    pub id: &'static str,
    pub title: String,
    pub caption: Vec<CaptionSpan>,
    pub summary: String,
    /// The id and the title of each figure in it, hidden ones too.
    pub figures: Vec<(&'static str, String)>,
    /// It has no figure, or all are hidden.
    pub empty: bool,
    pub panel: Box<Panel>,
    /// It belongs to earlier settings.
    pub waiting: bool,
    pub pointer: PointerMode,
    pub steps: Steps,
    pub primary: Option<Action>,
    pub buttons: Vec<ButtonGroup>,
    /// Changes when its figures do.
    pub revision: u32,
}

#[derive(Debug, Serialize, Tsify)]
pub struct TableHead {
    pub name: &'static str,
    pub title: String,
}

/// A finished run, for a program.
#[derive(Debug, Serialize, Tsify)]
pub struct RunResult {
    pub tables: Vec<Records>,
    pub stats: Vec<Stat>,
    pub takeaway: String,
    pub notes: Vec<Note>,
}

impl From<&View> for RunResult {
    fn from(view: &View) -> Self {
        Self {
            tables: view.tables.iter().map(Table::records).collect(),
            stats: view.stats.clone(),
            takeaway: view.takeaway.clone(),
            notes: view.notes.clone(),
        }
    }
}
