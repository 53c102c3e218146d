//! The few kinds of thing that a figure is made of. Coordinates are in data units, and an item
//! with a coordinate that is not finite is left out.

use super::Role;

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// `[x, y]`, joined in order.
    Line(Vec<[f64; 2]>),
    /// `[x, low, high]`, filled.
    Band(Vec<[f64; 3]>),
    /// `[x, y]`, in the role's symbol.
    Dots(Vec<[f64; 2]>),
    /// `[x, y]`, circled: a winner or a choice.
    Rings(Vec<[f64; 2]>),
    /// `[x, mean, half width]`: a large symbol with an error bar, which may be NaN.
    Means(Vec<[f64; 3]>),
    /// `[left, right, bottom, top]`, filled: bars, histogram bins and strips of rows.
    Boxes(Vec<[f64; 4]>),
    /// `[left, right, bottom, top]`, outlined; boxes that touch share one outline.
    Outlines(Vec<[f64; 4]>),
    /// `[x0, y0, x1, y1]`.
    Segments(Vec<[f64; 4]>),
    /// A rule across the plot at this x.
    Vertical(f64),
    /// A rule across the plot at this y.
    Horizontal(f64),
    /// Ticks along the bottom edge at these x.
    Rug(Vec<f64>),
    Cells(Cells),
    /// Text beside a point. It is moved to stay inside the plot and clear of other labels.
    Label {
        at: [f64; 2],
        text: String,
        anchor: Anchor,
    },
}

/// The side of its point on which a label sits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Above,
    Below,
    Left,
    Right,
    Centre,
}

/// A heat map of equal cells.
#[derive(Debug, Clone, PartialEq)]
pub struct Cells {
    pub columns: usize,
    /// Row by row from the lowest y, x changing fastest. NaN is an empty cell.
    pub values: Vec<f64>,
    /// `[left, right, bottom, top]` of the whole map.
    pub extent: [f64; 4],
    pub ramp: Ramp,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ramp {
    /// Scores, in the mark's role colour from pale at `worst` to strong at `best`, with a key.
    /// Values are printed in the cells where they fit.
    Scores { worst: f64, best: f64 },
    /// A faint backdrop from `low` to `high` for other marks to sit on.
    Backdrop { low: f64, high: f64 },
    /// Each value is a class, shown as a tint of its colour.
    Classes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Faint,
    Normal,
    Strong,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub shape: Shape,
    pub role: Role,
    /// Names it in the legend, the tooltip and the data table. A mark without one is decoration.
    pub name: String,
    pub weight: Weight,
    pub dashed: bool,
    /// Tooltip text for each item, in place of its coordinates.
    pub tips: Vec<String>,
    /// A setting, and the value that choosing each item gives it.
    pub picks: Option<(&'static str, Vec<String>)>,
    /// Part of the question rather than the answer, so it is shown while the reader guesses.
    pub given: bool,
    /// Left out of the legend, because a label or an axis already names it.
    pub unlisted: bool,
}

impl Mark {
    pub fn new(role: Role, shape: Shape) -> Self {
        Self {
            shape,
            role,
            name: String::new(),
            weight: Weight::Normal,
            dashed: false,
            tips: Vec::new(),
            picks: None,
            given: false,
            unlisted: false,
        }
    }

    pub fn label(role: Role, at: [f64; 2], anchor: Anchor, text: impl Into<String>) -> Self {
        Self::new(role, Shape::Label { at, text: text.into(), anchor })
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn faint(self) -> Self {
        Self { weight: Weight::Faint, ..self }
    }

    pub fn strong(self) -> Self {
        Self { weight: Weight::Strong, ..self }
    }

    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    pub fn tips(self, tips: Vec<String>) -> Self {
        Self { tips, ..self }
    }

    pub fn picks(self, setting: &'static str, values: Vec<String>) -> Self {
        Self { picks: Some((setting, values)), ..self }
    }

    pub fn given(self) -> Self {
        Self { given: true, ..self }
    }

    pub fn unlisted(self) -> Self {
        Self { unlisted: true, ..self }
    }
}
