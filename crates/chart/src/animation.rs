//! Transitions. Elements with one key move; new ones enter; the rest leave.

use std::collections::HashMap;
use std::mem::discriminant;

use super::drawing::{Drawing, Element, Font, Primitive};
use super::geometry::{Point, Rect, between, distance, mix};

/// In milliseconds.
const DURATION: f64 = 590.0;
/// The share of the time over which the items of a staggered mark start.
const STAGGER: f64 = 0.32;
/// Elements have left by this share of the time, and then others enter, so that words never overlap.
const HANDOVER: f64 = 0.35;

/// What is on a canvas, as it moves from one drawing to the next.
#[derive(Default)]
pub struct Animation {
    target: Option<Drawing>,
    transition: Option<Transition>,
}

struct Transition {
    /// What each element of the target was, if it was there.
    before: Vec<Option<Element>>,
    leaving: Vec<Element>,
    began: f64,
    /// It took over from another, so its elements are already on the move.
    interrupts: bool,
}

impl Animation {
    /// Starts towards this drawing from whatever is on show at this time.
    pub fn move_to(&mut self, target: Drawing, now: f64) {
        if self.target.as_ref() == Some(&target) {
            return;
        }
        let interrupts = self.is_moving(now);
        let shown = self.frame(now).map_or_else(Vec::new, |drawing| drawing.elements);
        let mut shown: Vec<Option<Element>> = shown.into_iter().map(Some).collect();
        let before = pair(&target.elements, &mut shown);
        let leaving = shown.into_iter().flatten().collect();
        self.transition = Some(Transition { before, leaving, began: now, interrupts });
        self.target = Some(target);
    }

    /// Shows this drawing at once.
    pub fn jump_to(&mut self, target: Drawing) {
        *self = Self { target: Some(target), transition: None };
    }

    pub fn is_moving(&self, now: f64) -> bool {
        self.transition.as_ref().is_some_and(|transition| now < transition.began + DURATION)
    }

    pub fn frame(&self, now: f64) -> Option<Drawing> {
        let target = self.target.as_ref()?;
        let Some(transition) = self.transition.as_ref().filter(|_| self.is_moving(now)) else {
            return Some(target.clone());
        };
        let time = ((now - transition.began) / DURATION).max(0.0);
        let leave = |element: &Element| {
            let share = 1.0 - part(time, 0.0, HANDOVER);
            (share * element.paint.1 > 0.01).then(|| element.clone().faded(share))
        };
        let stay = |(element, before): (&Element, &Option<Element>)| match before {
            // A filled tile keeps an outline that cannot be seen, and there may be thousands.
            _ if element.paint.1 == 0.0 && before.as_ref().is_none_or(|old| old.paint.1 == 0.0) => {
                None
            }
            Some(before) if transition.interrupts => Some(before.towards(element, ease_out(time))),
            Some(before) => Some(before.towards(element, ease_in_out(element.local(time)))),
            None => {
                element.entering(time, !transition.leaving.is_empty() && !transition.interrupts)
            }
        };
        let mut drawing = Drawing::new(&target.theme);
        drawing.elements.extend(transition.leaving.iter().filter_map(leave));
        drawing.elements.extend(target.elements.iter().zip(&transition.before).filter_map(stay));
        Some(drawing)
    }
}

/// Takes from what is shown what each new element was. Labels without keys are numbered in their
/// order, which a change of role upsets, so a text that is already in its place is paired first.
fn pair(elements: &[Element], shown: &mut [Option<Element>]) -> Vec<Option<Element>> {
    let places: HashMap<u64, usize> =
        shown.iter().flatten().enumerate().map(|(place, old)| (old.key, place)).collect();
    let by_key = |element: &Element, shown: &mut [Option<Element>], is_exact: bool| {
        let fits = |old: &mut Element| {
            old.becomes(element)
                && (!is_exact || old.text().map(|own| own.0) == element.text().map(|own| own.0))
        };
        shown[*places.get(&element.key)?].take_if(fits)
    };
    let mut before: Vec<_> = elements.iter().map(|element| by_key(element, shown, true)).collect();
    for (element, old) in elements.iter().zip(&mut before).filter(|pair| pair.1.is_none()) {
        let Some((text, at, size)) = element.text() else { continue };
        let stays = |old: &mut Element| {
            old.text().is_some_and(|old| old.0 == text && distance(old.1, at) < size)
        };
        *old = shown.iter_mut().find_map(|old| old.take_if(stays));
    }
    for (element, old) in elements.iter().zip(&mut before).filter(|pair| pair.1.is_none()) {
        *old = by_key(element, shown, false);
    }
    before
}

/// How far this time is through the stretch between two others.
fn part(time: f64, from: f64, to: f64) -> f64 {
    ((time - from) / (to - from)).clamp(0.0, 1.0)
}

fn ease_out(time: f64) -> f64 {
    1.0 - (1.0 - time).powi(3)
}

fn ease_in_out(time: f64) -> f64 {
    time * time * (3.0 - 2.0 * time)
}

impl Element {
    /// Its words, their place and their size.
    fn text(&self) -> Option<(&str, Point, f64)> {
        let Primitive::Text { text, at, font } = &self.primitive else { return None };
        Some((text, *at, font.size))
    }

    /// A number may change in place, but other words are another label.
    fn becomes(&self, other: &Self) -> bool {
        let words = |text: &str| text.replace(|letter: char| !letter.is_alphabetic(), "");
        match (&self.primitive, &other.primitive) {
            (Primitive::Text { text: one, .. }, Primitive::Text { text: other, .. }) => {
                one == other || words(one) == words(other)
            }
            (Primitive::Contour { values: one, .. }, Primitive::Contour { values: other, .. }) => {
                one.len() == other.len()
            }
            (one, other) => discriminant(one) == discriminant(other),
        }
    }

    /// An item of a staggered mark has its own stretch of the time.
    fn local(&self, time: f64) -> f64 {
        let start = |delay: f64| delay * STAGGER;
        self.entrance
            .delay
            .map_or(time, |delay| part(time, start(delay), (start(delay) + 1.0 - STAGGER).min(1.0)))
    }

    fn faded(mut self, share: f64) -> Self {
        self.paint.1 *= share;
        self
    }

    fn entering(&self, time: f64, waits: bool) -> Option<Self> {
        let is_staggered = self.entrance.delay.is_some();
        if let Primitive::Path { ref points, stroke, dash } = self.primitive
            && is_staggered
            && points.len() > 2
        {
            let end = ease_in_out(time) * (points.len() - 1) as f64;
            let drawn = points[..=end as usize].iter().copied().chain([along(points, end)]);
            let primitive = Primitive::Path { points: drawn.collect(), stroke, dash };
            return Some(Self { primitive, ..self.clone() });
        }
        let is_text = matches!(self.primitive, Primitive::Text { .. });
        let share = match (waits || is_text) && !is_staggered {
            true => part(time, HANDOVER, 1.0),
            false => self.local(time),
        };
        let start = || self.primitive.at_entrance(self.entrance.offset);
        let primitive = (share > 0.0).then(|| start().towards(&self.primitive, ease_out(share)))?;
        Some(Self { primitive, ..*self }.faded((2.0 * share).min(1.0)))
    }

    fn towards(&self, other: &Self, share: f64) -> Self {
        let paint =
            (self.paint.0.mix(other.paint.0, share), mix(self.paint.1, other.paint.1, share));
        Self { primitive: self.primitive.towards(&other.primitive, share), paint, ..*other }
    }
}

/// The point at this fractional index.
fn along(points: &[Point], index: f64) -> Point {
    let last = points.len() - 1;
    between(
        points[(index as usize).min(last)],
        points[(index as usize + 1).min(last)],
        index.fract(),
    )
}

/// The one with fewer points is given as many as the other.
fn blend(from: &[Point], to: &[Point], share: f64) -> Vec<Point> {
    if from.is_empty() || to.is_empty() {
        return to.to_vec();
    }
    let count = from.len().max(to.len());
    let at = |points: &[Point], index: usize| {
        along(points, (index * (points.len() - 1)) as f64 / (count - 1).max(1) as f64)
    };
    (0..count).map(|index| between(at(from, index), at(to, index), share)).collect()
}

impl Rect {
    fn towards(self, other: Self, share: f64) -> Self {
        let corner = between([self.left, self.top], [other.left, other.top], share);
        Self::spanning(
            corner,
            between([self.right, self.bottom], [other.right, other.bottom], share),
        )
    }
}

impl Primitive {
    /// A dot that does not travel grows where it is.
    fn at_entrance(&self, offset: Point) -> Self {
        let shift = |[x, y]: Point| [x + offset[0], y + offset[1]];
        let mut start = self.clone();
        match &mut start {
            Self::Circle { radius, .. } if offset == [0.0; 2] => *radius *= 0.3,
            Self::Circle { centre: at, .. } | Self::Text { at, .. } => *at = shift(*at),
            Self::Path { points, .. } | Self::Polygon(points) => {
                points.iter_mut().for_each(|at| *at = shift(*at));
            }
            Self::Rect { rect, .. } | Self::Contour { rect, .. } => {
                *rect = Rect::around(shift(rect.centre()), rect.width(), rect.height());
            }
        }
        start
    }

    fn towards(&self, other: &Self, share: f64) -> Self {
        let mut mixed = other.clone();
        let step = |from: f64, to: &mut f64| *to = mix(from, *to, share);
        match (self, &mut mixed) {
            (Self::Path { points: from, stroke: width, .. }, Self::Path { points, stroke, .. }) => {
                *points = blend(from, points, share);
                step(*width, stroke);
            }
            (Self::Polygon(from), Self::Polygon(points)) => *points = blend(from, points, share),
            (Self::Rect { rect: from, radius: size, .. }, Self::Rect { rect, radius, .. }) => {
                *rect = from.towards(*rect, share);
                step(*size, radius);
            }
            (
                Self::Circle { centre: from, radius: size, .. },
                Self::Circle { centre, radius, .. },
            ) => {
                *centre = between(*from, *centre, share);
                step(*size, radius);
            }
            (Self::Text { text: words, at: from, font: old }, Self::Text { text, at, font }) => {
                // From where the old letters were, although they may have hung on another side.
                let shift = old.bounds(words, *from).left
                    - Font { size: old.size, ..*font }.bounds(text, *from).left;
                let start =
                    if old.align == font.align { *from } else { [from[0] + shift, from[1]] };
                *at = between(start, *at, share);
                step(old.size, &mut font.size);
            }
            (Self::Contour { rect: from, values: old, .. }, Self::Contour { rect, values, .. }) => {
                *rect = from.towards(*rect, share);
                *values = old.iter().zip(values.iter()).map(|(&a, &b)| mix(a, b, share)).collect();
            }
            _ => {}
        }
        mixed
    }
}
