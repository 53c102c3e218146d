//! Marks that sit on a point.

use super::Painter;
use crate::geometry::{Point, Rect};
use crate::item::Item;
use crate::{Colour, Swarm, Weight, swarm};

/// A stone's radius at a 16-pixel font.
const STONE: f64 = 5.5;

pub type Placed = [(usize, Point)];

impl Painter<'_> {
    /// A radius of the design, for this mark in this picture.
    pub(super) fn radius(&self, radius: f64) -> f64 {
        radius * self.unit * self.mark.size * self.panel.dot_scale()
    }

    /// A strong dot is lifted off what lies beneath it by a rim of paper.
    fn dot(&mut self, at: Point, radius: f64, opacity: f64) {
        self.drawing.circle(at, radius, (self.colour, opacity), 0.0);
        if self.mark.weight == Weight::Strong {
            self.drawing.circle(at, radius + 0.75 * self.unit, self.paper, 1.5 * self.unit);
        }
    }

    /// The more there are, the smaller and paler, so that a crowd shows its density.
    pub(super) fn dots(&mut self, points: &Placed) {
        let crowding = libm::pow(points.len().max(60) as f64 / 60.0, -0.28);
        let radius = self.radius(self.weighted([3.75, 4.5, 6.5])) * crowding.max(0.3);
        let opacity = self.weighted([0.45, 1.0, 1.0]) * (0.4 + 0.6 * crowding);
        for (index, at, count) in merged(points, self.panel.area, radius) {
            self.begin(index, points.len(), Some(at));
            self.dot(at, radius, 1.0 - (1.0 - opacity).powi(count));
        }
    }

    pub(super) fn swarm(&mut self, shape: &Swarm, points: &Placed) {
        let (along, across) = if shape.horizontal { (0, 1) } else { (1, 0) };
        let axis = if shape.horizontal { &self.panel.y } else { &self.panel.x };
        let centre = axis.pixel(shape.centre);
        let [one, other] = shape.limits.map(|limit| axis.pixel(limit) - centre);
        let (low, high) = (one.min(other), one.max(other));
        if !(high - low).is_finite() {
            return;
        }
        let levels: Vec<f64> = points.iter().map(|(_, at)| at[along]).collect();
        let radius = swarm::radius(&levels, high - low, self.radius(5.5));
        // A pile rests on its floor.
        let lift = if one == 0.0 { (radius + self.unit).copysign(other) } else { 0.0 };
        let offsets = swarm::offsets(&levels, radius, [low, high]);
        for (&(index, mut at), offset) in points.iter().zip(offsets) {
            at[across] = centre + lift + offset;
            self.begin(index, shape.values.len(), Some(at));
            self.dot(at, radius, self.weighted([0.4, 0.8, 1.0]));
        }
    }

    fn stone_radius(&self, count: usize) -> f64 {
        self.radius(STONE) * libm::pow(count.max(100) as f64 / 100.0, -0.3)
    }

    pub(super) fn stones(&mut self, rows: &[[f64; 3]], points: &Placed) {
        let theme = &self.drawing.theme;
        let (ink, paper) = (Colour(theme.ink), Colour(theme.paper));
        let fills = if theme.dark { [ink, paper] } else { [paper, ink] };
        let (radius, opacity) = (self.stone_radius(points.len()), self.weighted([0.25, 1.0, 1.0]));
        for &(index, at) in points {
            let fill = fills.get(rows[index][2] as usize).copied().unwrap_or(paper.mix(ink, 0.45));
            self.begin(index, rows.len(), Some(at));
            self.drawing.circle(at, radius, (fill, opacity), 0.0);
            self.drawing.circle(at, radius, (ink, opacity), (radius / 4.5).min(1.25 * self.unit));
        }
    }

    pub(super) fn rings(&mut self, points: &Placed) {
        let radius = self.radius(STONE + 4.5);
        let stroke = self.weighted([1.0, 2.0, 2.75]) * self.unit * self.mark.size.min(1.0);
        for &(index, at) in points {
            self.begin(index, points.len(), Some(at));
            self.drawing.circle(at, radius, (self.colour, 0.16), 0.0);
            self.drawing.circle(at, radius, (self.colour, self.weighted([0.0, 1.0, 1.0])), stroke);
        }
    }

    pub(super) fn means(&mut self, items: &[Item]) {
        let radius = self.radius(self.weighted([4.5, 6.0, 7.5]));
        for item in items {
            let Some(&(index, at)) = self.centres(&[*item]).first() else { continue };
            self.begin(index, items.len(), Some(at));
            self.drawing.circle(at, radius + 2.0 * self.unit, self.paper, 0.0);
            self.drawing.circle(at, radius, (self.colour, self.weighted([0.6, 1.0, 1.0])), 0.0);
            let Rect { top, bottom, .. } = self.panel.rect(item);
            // A bar that the dot would hide is left out.
            if bottom - top > 2.0 * radius {
                self.stroke(&[[[at[0], top], [at[0], bottom]]], 2.0);
            }
        }
    }
}

/// The points, with those that would hide each other counted instead of repeated.
fn merged(points: &Placed, area: Rect, radius: f64) -> Vec<(usize, Point, i32)> {
    const FEW: usize = 300;
    const MAX_SQUARES: f64 = 100_000.0;
    if points.len() <= FEW {
        return points.iter().map(|&(index, at)| (index, at, 1)).collect();
    }
    let side = (1.5 * radius).max(1.0).max((area.width() * area.height() / MAX_SQUARES).sqrt());
    let [columns, rows] = [area.width(), area.height()].map(|length| (length / side) as usize + 2);
    let mut squares = vec![u32::MAX; columns * rows];
    let mut merged: Vec<(usize, Point, i32)> = Vec::new();
    for &(index, [x, y]) in points {
        let [column, row] = [x - area.left, y - area.top].map(|offset| (offset / side) as usize);
        let square = &mut squares[row * columns + column];
        if *square == u32::MAX {
            *square = merged.len() as u32;
            merged.push((index, [x, y], 0));
        }
        merged[*square as usize].2 += 1;
    }
    merged
}
