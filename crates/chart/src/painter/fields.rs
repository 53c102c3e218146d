//! Values on a mesh: a model's regions, and a backdrop of contours.

use std::rc::Rc;

use super::Painter;
use crate::drawing::Primitive;
use crate::geometry::Rect;
use crate::panel::CORNER;
use crate::{Colour, Field, contours};

/// A backdrop has at most this many contours, and fewer if they would cross more cells than this.
const MAX_LEVELS: f64 = 12.0;
const MAX_CROSSINGS: f64 = 1500.0;
/// Pixels by which its faint contours may stray.
const COARSE: f64 = 0.8;

impl Painter<'_> {
    fn extent(&self, field: &Field) -> Option<Rect> {
        let [left, right, bottom, top] = field.extent;
        let rect = Rect::spanning(self.panel.point([left, top]), self.panel.point([right, bottom]));
        (rect.width() + rect.height()).is_finite().then_some(rect)
    }

    /// Class 1's region is the darker one, on dark paper too. A faint boundary has no tint.
    pub(super) fn regions(&mut self, field: &Field) {
        let Some(rect) = self.extent(field) else { return };
        let theme = &self.drawing.theme;
        let (sign, ink) = (if theme.dark { -1.0 } else { 1.0 }, Colour(theme.ink));
        let signed = |value: &f64| if value.is_finite() { sign * value } else { 0.0 };
        let values: Rc<[f64]> = field.values.iter().map(signed).collect();
        let radius = if self.panel.figure.border.is_some() { CORNER * self.unit } else { 0.0 };
        let contour = |stroke| Primitive::Contour {
            rect,
            radius,
            columns: field.columns,
            values: values.clone(),
            stroke,
        };
        self.drawing.push(contour(0.0), (ink, self.weighted([0.0, 0.13, 0.13])));
        let stroke = self.weighted([1.0, 1.5, 2.5]) * self.unit;
        self.drawing.push(contour(stroke), (self.colour, self.weighted([0.45, 1.0, 1.0])));
    }

    /// Its contours are traced once, so one backdrop fades into the next.
    pub(super) fn backdrop(&mut self, field: &Field) {
        let Some(rect) = self.extent(field) else { return };
        let Field { columns, values, .. } = field;
        let (low, high) = (values.iter())
            .fold((f64::NAN, f64::NAN), |(low, high), value| (value.min(low), value.max(high)));
        // Each contour crosses about `rises / (high - low)` cells.
        let rises: f64 = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
        let levels = (MAX_CROSSINGS * (high - low) / rises).floor().clamp(1.0, MAX_LEVELS);
        let (paper, colour) = (self.paper.0, self.colour);
        let shade = |share: f64| (paper.mix(colour, 0.04 + 0.36 * share), 1.0);
        let Some(visible) = rect.intersection(self.panel.area) else { return };
        self.drawing.rect(visible, shade(0.0));
        self.drawing.begin((self.key, rises.to_bits()));
        for level in (1..=levels as u32).map(f64::from) {
            let share = level / (levels + 1.0);
            let height = low + (high - low) * share;
            let above: Vec<f64> = values.iter().map(|value| value - height).collect();
            let region = contours::region(rect, 0.0, *columns, &above, COARSE);
            self.drawing.polygon(region, shade(share));
        }
    }
}
