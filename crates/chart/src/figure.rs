use serde::Serialize;
use tsify::Tsify;

use super::{Axis, Mark};

/// The share of a wide widget that a figure takes. In a narrow one, each has a row to itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Width {
    Full,
    Half,
}

/// What pointing at the plot does, besides showing values and choosing items.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// Dragging sets this number to x.
    Drag(&'static str),
    /// A click adds x to this list of numbers.
    Append(&'static str),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    /// Unique in its view; names downloads, and lets `hide` drop the figure.
    pub id: &'static str,
    pub title: String,
    /// What the figure shows at present, in words, for those who cannot see it.
    pub summary: String,
    pub x: Axis,
    pub y: Axis,
    /// Drawn in order.
    pub marks: Vec<Mark>,
    pub width: Width,
    /// In CSS pixels at a 16-pixel font.
    pub height: u32,
    pub input: Option<Input>,
}

impl Figure {
    pub fn new(id: &'static str, title: impl Into<String>, x: Axis, y: Axis) -> Self {
        let (summary, marks) = Default::default();
        Self {
            id,
            title: title.into(),
            summary,
            x,
            y,
            marks,
            width: Width::Full,
            height: 280,
            input: None,
        }
    }

    pub fn half(self) -> Self {
        Self { width: Width::Half, height: 230, ..self }
    }

    pub fn height(self, height: u32) -> Self {
        Self { height, ..self }
    }

    pub fn summary(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    pub fn input(self, input: Input) -> Self {
        Self { input: Some(input), ..self }
    }

    pub fn marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.append(&mut marks.into_iter().collect::<Vec<_>>());
        self
    }
}
