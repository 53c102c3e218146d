//! A shape with its meaning, its look, its identity and its response to the reader.

use std::ops::{Deref, DerefMut};

use super::{Anchor, Edit, Role, Shape};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Faint,
    Normal,
    Strong,
}

/// The two shapes that a picture is designed for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    /// A laptop or a slide: about twice as wide as it is tall.
    Wide,
    /// A phone: about square.
    Narrow,
}

/// Boxed, because marks pass by value through long chains of builders and iterators.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark(Box<MarkProperties>);

impl Deref for Mark {
    type Target = MarkProperties;

    fn deref(&self) -> &MarkProperties {
        &self.0
    }
}

impl DerefMut for Mark {
    fn deref_mut(&mut self) -> &mut MarkProperties {
        &mut self.0
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct MarkProperties {
    pub shape: Shape,
    pub role: Role,
    /// Names it in the tooltip and the data table. A mark without one is decoration.
    pub name: String,
    pub weight: Weight,
    pub dashed: bool,
    /// Multiplies the size of its dots or icons, or of a label's first line.
    pub size: f64,
    /// Shown in this orientation alone.
    pub only: Option<Orientation>,
    /// Items with the same key and id are one thing, which travels from each drawing to the next,
    /// even between marks, figures and scenes. Without a key, a mark is known by its figure, its
    /// shape, its role and its name.
    pub key: Option<String>,
    /// Each item's id, in place of its position in the mark.
    pub ids: Vec<usize>,
    /// New items arrive one after another, and a new line is drawn from its start.
    pub staggered: bool,
    /// Where each new item comes from; one point serves for all. Otherwise they fade in.
    pub origins: Vec<[f64; 2]>,
    /// Tooltip text for each item, in place of its coordinates.
    pub tips: Vec<String>,
    /// A setting, and the value that choosing each item gives it.
    pub picks: Option<(&'static str, Vec<String>)>,
    /// Moving over an item is enough to choose it.
    pub picks_on_hover: bool,
    /// What dragging each item does.
    pub drags: Vec<Edit>,
    /// Part of the question rather than the answer, so it is shown while the reader guesses.
    pub given: bool,
}

impl Mark {
    pub fn new(role: Role, shape: Shape) -> Self {
        Self(Box::new(MarkProperties {
            shape,
            role,
            name: String::new(),
            weight: Weight::Normal,
            dashed: false,
            size: 1.0,
            only: None,
            key: None,
            ids: Vec::new(),
            staggered: false,
            origins: Vec::new(),
            tips: Vec::new(),
            picks: None,
            picks_on_hover: false,
            drags: Vec::new(),
            given: false,
        }))
    }

    /// A line break in the text starts a new line.
    pub fn label(role: Role, at: [f64; 2], anchor: Anchor, text: impl Into<String>) -> Self {
        Self::new(role, Shape::Label { at, text: text.into(), anchor })
    }

    /// A large number, with a few words under it.
    pub fn headline(role: Role, at: [f64; 2], anchor: Anchor, number: &str, words: &str) -> Self {
        Self::label(role, at, anchor, format!("{number}\n{words}").trim_end()).strong().size(2.0)
    }

    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    pub fn faint(mut self) -> Self {
        self.weight = Weight::Faint;
        self
    }

    pub fn strong(mut self) -> Self {
        self.weight = Weight::Strong;
        self
    }

    pub fn dashed(mut self) -> Self {
        self.dashed = true;
        self
    }

    pub fn size(mut self, size: f64) -> Self {
        self.size = size;
        self
    }

    pub fn only(mut self, orientation: Orientation) -> Self {
        self.only = Some(orientation);
        self
    }

    /// This label for a wide picture, and one with shorter text for a narrow picture.
    pub fn or_when_narrow(self, short: impl Into<String>) -> [Self; 2] {
        let mut narrow = self.clone().only(Orientation::Narrow);
        if let Shape::Label { text, .. } = &mut narrow.shape {
            *text = short.into();
        }
        [self.only(Orientation::Wide), narrow]
    }

    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.key = Some(key.into());
        self
    }

    pub fn ids(mut self, ids: impl IntoIterator<Item = usize>) -> Self {
        self.ids = ids.into_iter().collect();
        self
    }

    pub fn staggered(mut self) -> Self {
        self.staggered = true;
        self
    }

    pub fn origins(mut self, origins: impl IntoIterator<Item = [f64; 2]>) -> Self {
        self.origins = origins.into_iter().collect();
        self
    }

    pub fn tips(mut self, tips: Vec<String>) -> Self {
        self.tips = tips;
        self
    }

    pub fn picks(mut self, setting: &'static str, values: Vec<String>) -> Self {
        self.picks = Some((setting, values));
        self
    }

    pub fn picks_on_hover(mut self) -> Self {
        self.picks_on_hover = true;
        self
    }

    pub fn drags(mut self, drags: impl IntoIterator<Item = Edit>) -> Self {
        self.drags = drags.into_iter().collect();
        self
    }

    pub fn given(mut self) -> Self {
        self.given = true;
        self
    }

    pub fn given_if(mut self, given: bool) -> Self {
        self.given = given;
        self
    }
}
