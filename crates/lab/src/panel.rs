//! What a scene shows as text and controls, beside its picture or in place of one.

use chart::Role;
use serde::Serialize;
use tsify::Tsify;

use crate::view::{Action, Note, Stat};

#[derive(Debug, Clone, Default, Serialize, Tsify)]
pub struct Panel {
    pub stats: Vec<Stat>,
    pub findings: Vec<PanelNote>,
    pub menus: Vec<Menu>,
    /// The first rows of a table, column by column.
    pub columns: Vec<ColumnPreview>,
    /// One of the view's tables, by name.
    pub table: Option<&'static str>,
    /// A label, and what it saves: `python`, `report` or the name of one of the view's tables.
    pub downloads: Vec<(&'static str, &'static str)>,
}

/// A note, with a heading and the numbers that it rests on if it has any.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct PanelNote {
    pub title: String,
    pub stats: Vec<Stat>,
    pub note: Note,
}

impl From<Note> for PanelNote {
    fn from(note: Note) -> Self {
        Self { title: String::new(), stats: Vec::new(), note }
    }
}

/// A choice of one action among several. The one in force is `pressed`.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Menu {
    pub label: String,
    pub options: Vec<Action>,
}

impl Menu {
    pub fn new(label: impl Into<String>, options: Vec<Action>) -> Self {
        Self { label: label.into(), options }
    }
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ColumnPreview {
    pub name: String,
    /// The colour of its bars. A neutral column is dimmed.
    pub role: Role,
    pub menus: Vec<Menu>,
    /// Its distribution, as heights from 0 to 1.
    pub bars: Vec<f64>,
    /// The distribution in a few words.
    pub summary: String,
    pub cells: Vec<String>,
}
