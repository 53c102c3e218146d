//! A list of keyed things to draw, in CSS pixels.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use super::geometry::{Point, Rect};
use super::text_fit::{self, LEADING};
use super::{Colour, Theme};

/// A colour and its opacity.
pub type Paint = (Colour, f64);

/// Where text lies in relation to its point. It is always centred vertically.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
    pub align: Align,
    /// Edged in the paper's colour, to stay readable on top of marks.
    pub halo: bool,
}

impl Font {
    pub fn new(size: f64, colour: Colour, align: Align) -> Self {
        Self { size, colour, bold: false, align, halo: false }
    }

    pub fn width(&self, text: &str) -> f64 {
        text_fit::width(text, self.size * if self.bold { text_fit::BOLD } else { 1.0 })
    }

    /// The box of one line's letters.
    pub fn bounds(&self, text: &str, [x, y]: Point) -> Rect {
        let width = self.width(text);
        let shift = match self.align {
            Align::Left => 0.5,
            Align::Centre => 0.0,
            Align::Right => -0.5,
        };
        Rect::around([x + shift * width, y], width, self.size)
    }
}

/// A `stroke` of zero fills the shape.
#[derive(Debug, Clone, PartialEq)]
pub enum Primitive {
    /// A `dash` of zero is a solid line.
    Path {
        points: Vec<Point>,
        stroke: f64,
        dash: f64,
    },
    Polygon(Vec<Point>),
    Rect {
        rect: Rect,
        radius: f64,
        stroke: f64,
    },
    Circle {
        centre: Point,
        radius: f64,
        stroke: f64,
    },
    Text {
        text: String,
        at: Point,
        font: Font,
    },
    /// Where the values on a mesh over `rect` are positive. It is traced only when it is painted,
    /// so that one boundary turns into the next through boundaries.
    Contour {
        rect: Rect,
        radius: f64,
        columns: usize,
        values: Rc<[f64]>,
        stroke: f64,
    },
}

/// How an element arrives, if the drawing before did not have it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Entrance {
    /// From 0 for the first of a staggered mark to 1 for its last. Later ones enter faster.
    pub delay: Option<f64>,
    /// From its place to where it starts.
    pub offset: Point,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Element {
    pub key: u64,
    pub primitive: Primitive,
    pub paint: Paint,
    pub entrance: Entrance,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Drawing {
    pub(crate) theme: Theme,
    pub(crate) elements: Vec<Element>,
    /// What the next elements belong to, how they arrive, and how many it has so far.
    owner: (u64, Entrance, u32),
}

pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// With spaces for the characters that XML has no way to write.
pub fn printable(text: &str) -> String {
    text.replace(|letter| matches!(letter, ..' ' | '\u{fffe}' | '\u{ffff}'), " ")
}

impl Drawing {
    pub(crate) fn new(theme: &Theme) -> Self {
        Self { theme: theme.clone(), elements: Vec::new(), owner: Default::default() }
    }

    /// The elements that follow are the parts of this thing, in an order that it always keeps.
    pub(crate) fn begin(&mut self, key: impl Hash) {
        self.begin_with(key, Entrance::default());
    }

    pub(crate) fn begin_with(&mut self, key: impl Hash, entrance: Entrance) {
        self.owner = (hash(key), entrance, 0);
    }

    pub(crate) fn enter_last(&mut self) {
        self.owner.1.delay = Some(2.2);
    }

    pub(crate) fn push(&mut self, primitive: Primitive, paint: Paint) {
        let (owner, entrance, parts) = &mut self.owner;
        *parts += 1;
        let key = owner.wrapping_add(u64::from(*parts));
        self.elements.push(Element { key, primitive, paint, entrance: *entrance });
    }

    pub(crate) fn path(&mut self, points: Vec<Point>, paint: Paint, stroke: f64) {
        self.push(Primitive::Path { points, stroke, dash: 0.0 }, paint);
    }

    pub(crate) fn polygon(&mut self, corners: Vec<Point>, paint: Paint) {
        if corners.len() > 2 {
            self.push(Primitive::Polygon(corners), paint);
        }
    }

    pub(crate) fn rect(&mut self, rect: Rect, paint: Paint) {
        self.push(Primitive::Rect { rect, radius: 0.0, stroke: 0.0 }, paint);
    }

    pub(crate) fn circle(&mut self, centre: Point, radius: f64, paint: Paint, stroke: f64) {
        self.push(Primitive::Circle { centre, radius, stroke }, paint);
    }

    pub(crate) fn text(&mut self, text: &str, at: Point, font: Font) {
        if !text.is_empty() {
            self.push(Primitive::Text { text: printable(text), at, font }, (font.colour, 1.0));
        }
    }

    /// Lines of text, centred vertically on the point.
    pub(crate) fn lines(&mut self, lines: &[String], [x, y]: Point, font: Font) {
        for (row, line) in lines.iter().enumerate() {
            let offset = row as f64 - (lines.len() - 1) as f64 / 2.0;
            self.text(line, [x, y + offset * LEADING * font.size], font);
        }
    }

    /// Every line of text, with the box of its letters.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.elements.iter().filter_map(|element| match &element.primitive {
            Primitive::Text { text, at, font } => Some((text.as_str(), font.bounds(text, *at))),
            _ => None,
        })
    }
}
