//! Lines, bands and rules.

use super::Painter;
use crate::drawing::Primitive;
use crate::geometry::{Point, Rect, between, clip_polygon, distance, is_finite};
use crate::panel::Panel;

impl Painter<'_> {
    pub(super) fn stroke(&mut self, segments: &[[Point; 2]], width: f64) {
        let paint = (self.colour, self.weighted([0.45, 1.0, 1.0]));
        let stroke = width * self.mark.size * self.unit;
        let dash = if self.mark.dashed { 1.5 * self.unit + stroke } else { 0.0 };
        for points in self.panel.area.grown(0.75).clip_paths(segments) {
            self.drawing.push(Primitive::Path { points, stroke, dash }, paint);
        }
    }

    fn thin(&self) -> f64 {
        self.weighted([1.0, 1.5, 2.5])
    }

    pub(super) fn line(&mut self, points: &[Point]) {
        let placed: Vec<Point> = points.iter().map(|&at| self.panel.point(at)).collect();
        let segments: Vec<[Point; 2]> = placed.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let width = self.weighted([1.25, 2.0, 3.25]);
        self.stroke(&segments, width);
        for run in placed.split(|at| !is_finite(at)) {
            if let [alone] = *run
                && self.panel.area.grown(0.5).contains(alone)
            {
                self.drawing.circle(alone, width * self.unit, (self.colour, 1.0), 0.0);
            }
        }
    }

    pub(super) fn band(&mut self, rows: &[[f64; 3]]) {
        let Panel { x, y, area, .. } = self.panel;
        let place = |&[at, low, high]: &[f64; 3]| [low, high].map(|end| [x.pixel(at), y.edge(end)]);
        let placed: Vec<[Point; 2]> = rows.iter().map(place).collect();
        let paint = (self.colour, self.weighted([0.12, 0.2, 0.35]));
        for run in placed.split(|ends| !ends.iter().all(is_finite)) {
            let around = run.iter().map(|ends| ends[0]).chain(run.iter().rev().map(|ends| ends[1]));
            let window = area.grown(0.01).corners(0.0);
            self.drawing.polygon(clip_polygon(around.collect(), &window), paint);
        }
    }

    pub(super) fn segments(&mut self, ends: &[[f64; 4]], has_heads: bool) {
        for (index, &[x0, y0, x1, y1]) in ends.iter().enumerate() {
            let (from, to) = (self.panel.point([x0, y0]), self.panel.point([x1, y1]));
            self.begin(index, ends.len(), Some(from));
            if has_heads {
                self.arrow(from, to);
            } else {
                self.stroke(&[[from, to]], self.thin());
            }
        }
    }

    /// It stops short of both points, which usually hold dots.
    fn arrow(&mut self, from: Point, to: Point) {
        let (length, head) = (distance(from, to), 5.0 * self.unit);
        let gap = 10.0 * self.unit;
        if length > 2.0 * gap + head {
            let (tail, tip) = (between(from, to, gap / length), between(to, from, gap / length));
            let [dx, dy] = [0, 1].map(|at| head * (from[at] - to[at]) / length);
            let [left, right] =
                [0.8, -0.8].map(|side| [tip[0] + dx + side * dy, tip[1] + dy - side * dx]);
            self.stroke(&[[tail, tip], [left, tip], [tip, right]], self.thin());
        }
    }

    pub(super) fn rule(&mut self) {
        for item in self.mark.items(self.panel.figure) {
            let Rect { left, right, top, bottom } = self.panel.rect(&item);
            self.stroke(&[[[left, bottom], [right, top]]], self.thin());
        }
    }
}
