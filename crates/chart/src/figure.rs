//! A pair of axes with its marks, and its place in a picture.

use std::ops::{Deref, DerefMut};

use super::{Axis, Input, Mark, Role};

/// The edges that a figure's plotting area shares with that of the figure before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alignment {
    /// Left and right, where it lies above or below that figure.
    X,
    /// Top and bottom, where it lies beside that figure.
    Y,
}

const WHOLE: [f64; 4] = [0.0, 0.0, 1.0, 1.0];

/// Boxed, like a [`Mark`].
#[derive(Debug, Clone, PartialEq)]
pub struct Figure(Box<FigureProperties>);

impl Deref for Figure {
    type Target = FigureProperties;

    fn deref(&self) -> &FigureProperties {
        &self.0
    }
}

impl DerefMut for Figure {
    fn deref_mut(&mut self) -> &mut FigureProperties {
        &mut self.0
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct FigureProperties {
    /// Unique in its picture; names downloads, and lets `hide` drop the figure.
    pub id: &'static str,
    /// Names its data table.
    pub title: String,
    /// What the figure shows at present, in words, for those who cannot see it.
    pub summary: String,
    pub x: Axis,
    pub y: Axis,
    /// Drawn in order.
    pub marks: Vec<Mark>,
    pub input: Option<Input>,
    /// Bold words above it.
    pub heading: Option<(Role, String)>,
    /// A rounded border around the plotting area, tinted unless the role is neutral.
    pub border: Option<Role>,
    /// `[left, top, right, bottom]` as shares of a wide picture, and of a narrow one.
    pub place: [[f64; 4]; 2],
    /// `[left, top, right, bottom]`: room kept for labels, in multiples of the text's size.
    pub padding: [f64; 4],
    pub alignment: Option<Alignment>,
}

impl Figure {
    pub fn new(id: &'static str, title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self(Box::new(FigureProperties {
            id,
            title: title.into(),
            summary: String::new(),
            x,
            y,
            marks: Vec::new(),
            input: None,
            heading: None,
            border: None,
            place: [WHOLE; 2],
            padding: [0.0; 4],
            alignment: None,
        }))
    }

    /// With no axes to be seen, over these ranges: for a diagram.
    pub fn blank(id: &'static str, title: impl Into<String>, x: [f64; 2], y: [f64; 2]) -> Self {
        let bare = |[from, to]: [f64; 2]| Axis::linear("").range(from, to).bare();
        Self::new(id, title, bare(x), bare(y))
    }

    pub fn summary(mut self, summary: impl Into<String>) -> Self {
        self.summary = summary.into();
        self
    }

    pub fn input(mut self, input: Input) -> Self {
        self.input = Some(input);
        self
    }

    pub fn heading(mut self, role: Role, text: impl Into<String>) -> Self {
        self.heading = Some((role, text.into()));
        self
    }

    pub fn border(mut self, role: Role) -> Self {
        self.border = Some(role);
        self
    }

    pub fn place(mut self, wide: [f64; 4], narrow: [f64; 4]) -> Self {
        self.place = [wide, narrow];
        self
    }

    pub fn padding(mut self, padding: [f64; 4]) -> Self {
        self.padding = padding;
        self
    }

    pub fn aligned(mut self, alignment: Alignment) -> Self {
        self.alignment = Some(alignment);
        self
    }

    pub fn marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }
}
