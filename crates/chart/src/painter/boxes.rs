//! Bars, outlines and tiles.

use super::Painter;
use crate::drawing::{Align, Font, Primitive};
use crate::geometry::{Point, Rect, outline};
use crate::item::Item;
use crate::panel::TEXT;
use crate::{Colour, Tile, Weight};

impl Painter<'_> {
    fn rects(&self, items: &[Item]) -> Vec<(usize, Rect)> {
        let clip =
            |item: &Item| Some((item.index, self.panel.rect(item).intersection(self.panel.area)?));
        items.iter().filter_map(clip).collect()
    }

    /// Wide neighbours are parted by a hairline; narrow ones of one height are painted as one.
    /// Dashed boxes are hatched. A box with no size is kept, so that it can grow.
    pub(super) fn boxes(&mut self, items: &[Item]) {
        let paint = (self.colour, self.weighted([0.3, 0.85, 1.0]));
        let is_wide = |rect: &Rect| rect.width() >= 5.0;
        let merge = |(_, one): &(usize, Rect), (_, next): &(usize, Rect)| {
            let is_level = (one.top, one.bottom) == (next.top, next.bottom);
            is_level && !is_wide(one) && (next.left - one.right).abs() < 0.01
        };
        for run in self.rects(items).chunk_by(merge) {
            let (index, first) = run[0];
            let mut rect = Rect { right: run[run.len() - 1].1.right, ..first }.rounded();
            if first.width() * first.height() > 0.0 {
                rect.right =
                    (rect.right - f64::from(u8::from(is_wide(&first)))).max(rect.left + 1.0);
                rect.top = rect.top.min(rect.bottom - 1.0);
            }
            self.begin(index, items.len(), Some(rect.centre()));
            self.drawing.rect(rect, paint);
            if self.mark.dashed {
                self.hatch(rect);
            }
        }
    }

    fn hatch(&mut self, rect: Rect) {
        let spacing = 6.0 * self.unit;
        let [first, last] =
            [rect.left + rect.top, rect.right + rect.bottom].map(|sum| sum / spacing);
        for sum in (first as i32..=last as i32).map(|stripe| f64::from(stripe) * spacing) {
            let [from, to] = [rect.top, rect.bottom].map(|y| [sum - y, y]);
            if let Some(stripe) = rect.clip_segment(from, to) {
                self.drawing.path(stripe.into(), (self.paper.0, 0.75), 1.25 * self.unit);
            }
        }
    }

    /// Edged in the paper's colour, to show on any shade beneath.
    pub(super) fn outlines(&mut self, items: &[Item]) {
        let rects: Vec<Rect> =
            self.rects(items).into_iter().map(|(_, rect)| rect.rounded()).collect();
        let edges = outline(&rects);
        let width = self.weighted([1.0, 1.5, 2.5]);
        let thicken =
            |[from, to]: [Point; 2], width: f64| Rect::spanning(from, to).grown(width / 2.0);
        for &edge in &edges {
            self.drawing.rect(thicken(edge, (width + 1.5) * self.unit), self.paper);
        }
        if self.mark.dashed {
            return self.stroke(&edges, width);
        }
        for &edge in &edges {
            self.drawing.rect(thicken(edge, width * self.unit), (self.colour, 1.0));
        }
    }

    /// An empty tile of a strong mark is outlined in the role's colour, to single out what is in it.
    pub(super) fn tiles(&mut self, tiles: &[Tile], items: &[Item]) {
        let (paper, size) = (self.paper.0, TEXT * self.unit);
        let is_strong = self.mark.weight == Weight::Strong;
        // The colour of words, on which a full tile's text is legible in the paper's colour.
        let is_printed = tiles.iter().any(|tile| !tile.text.is_empty());
        let full =
            if is_printed { self.mark.role.text_colour(&self.drawing.theme) } else { self.colour };
        let placed = self.rects(items);
        let font = Font { bold: is_strong, ..Font::new(size, paper, Align::Centre) };
        // Printing only the shorter texts would look like a pattern in the data.
        let has_room = placed.iter().all(|(index, cell)| {
            font.width(&tiles[*index].text) + 0.2 * size <= cell.width()
                && cell.height() >= 1.25 * size
        });
        for (index, cell) in placed {
            let Tile { fill, text, .. } = &tiles[index];
            let side = cell.width().min(cell.height());
            let rect = cell.grown(-(0.07 * side).min(2.0 * self.unit));
            let radius = if side > 8.0 { (0.18 * side).min(5.0 * self.unit) } else { 0.0 };
            let depth = if fill.is_nan() { 0.0 } else { 0.14 + 0.86 * fill.clamp(0.0, 1.0) };
            let tint = if *fill >= 1.0 { full } else { paper.mix(self.colour, depth) };
            self.begin(index, tiles.len(), Some(rect.centre()));
            let shape = |stroke| Primitive::Rect { rect, radius, stroke };
            self.drawing.push(shape(0.0), (tint, if fill.is_nan() { 0.0 } else { 1.0 }));
            let edge = if fill.is_nan() { self.weighted([0.25, 0.4, 1.0]) } else { 0.0 };
            let stroke = if is_strong { 2.5 } else { 1.25 } * self.unit;
            self.drawing.push(shape(stroke), (self.colour, edge));
            if has_room {
                let ink = Colour(self.drawing.theme.ink);
                let colour = [paper, ink].into_iter().find(|colour| colour.contrast(tint) >= 4.5);
                let colour = colour.unwrap_or(tint.opposite());
                self.drawing.text(text, rect.centre(), Font { colour, ..font });
            }
        }
    }
}
