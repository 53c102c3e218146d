//! Turns one mark into strokes and fills.

use super::frame::Frame;
use super::geometry::{Point, Rect, crisp, dashes, is_finite, outline};
use super::item::Item;
use super::scene::{Paint, Scene};
use super::{Colour, Mark, Shape, Weight, cells};

pub struct Painter<'a> {
    mark: &'a Mark,
    frame: &'a Frame<'a>,
    scene: &'a mut Scene,
    colour: Colour,
    paper: Paint,
    unit: f64,
}

impl<'a> Painter<'a> {
    pub fn paint(mark: &'a Mark, frame: &'a Frame<'a>, scene: &'a mut Scene) {
        let theme = &scene.theme;
        let (colour, paper) = (mark.role.colour(theme), (Colour(theme.paper), 1.0));
        Self { mark, frame, colour, paper, unit: theme.unit(), scene }.shape();
    }

    fn shape(&mut self) {
        let (mark, frame) = (self.mark, self.frame);
        let (area, items) = (frame.area, || mark.items(frame.figure));
        let thin = self.weighted([1.0, 1.25, 2.25]);
        match &mark.shape {
            Shape::Line(points) => self.line(points),
            Shape::Band(rows) => self.band(rows),
            Shape::Dots(points) => self.dots(&self.visible(points)),
            Shape::Rings(points) => self.rings(&self.visible(points)),
            Shape::Means(_) => items().iter().for_each(|item| self.mean(item)),
            Shape::Boxes(_) => self.boxes(&items()),
            Shape::Outlines(_) => self.outlines(&items()),
            Shape::Segments(ends) => {
                let place =
                    |&[x0, y0, x1, y1]: &[f64; 4]| [frame.point([x0, y0]), frame.point([x1, y1])];
                self.stroke(&ends.iter().map(place).collect::<Vec<_>>(), thin);
            }
            Shape::Vertical(x) => {
                let x = crisp(frame.x.pixel(*x));
                self.stroke(&[[[x, area.bottom], [x, area.top]]], thin);
            }
            Shape::Horizontal(y) => {
                let y = crisp(frame.y.pixel(*y));
                self.stroke(&[[[area.left, y], [area.right, y]]], thin);
            }
            Shape::Rug(_) => self.rug(&items()),
            Shape::Cells(map) => cells::draw(map, mark, frame, self.scene),
            // Labels are placed together, once everything that they must avoid is known.
            Shape::Label { .. } => {}
        }
    }

    /// The one of these that goes with a faint, a normal or a strong mark.
    fn weighted(&self, choices: [f64; 3]) -> f64 {
        choices[self.mark.weight as usize]
    }

    /// A dot is kept whole if its centre is inside.
    fn visible(&self, points: &[Point]) -> Vec<Point> {
        let area = self.frame.area.grown(0.5);
        points.iter().map(|&at| self.frame.point(at)).filter(|&at| area.contains(at)).collect()
    }

    fn stroke(&mut self, segments: &[[Point; 2]], width: f64) {
        let paint = (self.colour, self.weighted([0.6, 1.0, 1.0]));
        let dash = (3.5 + width) * self.unit;
        for path in self.frame.area.grown(0.75).clip_paths(segments) {
            let pieces =
                if self.mark.dashed { dashes(&path, dash, 0.7 * dash) } else { vec![path] };
            pieces.into_iter().for_each(|piece| self.scene.path(piece, paint, width * self.unit));
        }
    }

    fn line(&mut self, points: &[Point]) {
        let placed: Vec<Point> = points.iter().map(|&at| self.frame.point(at)).collect();
        let segments: Vec<[Point; 2]> = placed.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let width = self.weighted([1.0, 1.875, 2.75]);
        self.stroke(&segments, width);
        for run in placed.split(|at| !is_finite(at)) {
            if let [alone] = *run
                && self.frame.area.grown(0.5).contains(alone)
            {
                self.scene.dot(&[], alone, width * self.unit, (self.colour, 1.0));
            }
        }
    }

    fn band(&mut self, rows: &[[f64; 3]]) {
        let Frame { x, y, area, .. } = self.frame;
        let place = |&[at, low, high]: &[f64; 3]| [low, high].map(|end| [x.pixel(at), y.edge(end)]);
        let placed: Vec<[Point; 2]> = rows.iter().map(place).collect();
        let paint = (self.colour, self.weighted([0.1, 0.2, 0.35]));
        for run in placed.split(|ends| !ends.iter().all(is_finite)) {
            let around = run.iter().map(|ends| ends[0]).chain(run.iter().rev().map(|ends| ends[1]));
            self.scene.polygon(area.clip_polygon(around.collect::<Vec<_>>()), paint);
        }
    }

    /// The more there are, the smaller and paler, so that a crowd shows its density.
    fn dots(&mut self, points: &[Point]) {
        let crowding = libm::pow(points.len().max(24) as f64 / 24.0, -0.2);
        let radius = self.unit * self.weighted([3.0, 3.5, 4.75]) * crowding.max(0.34);
        let opacity = self.weighted([0.5, 0.9, 1.0]) * (0.3 + 0.7 * crowding);
        let corners = self.mark.role.symbol().corners();
        for (at, count) in piles(points, self.frame.area, radius) {
            if self.mark.weight == Weight::Strong && points.len() <= 100 {
                self.scene.dot(&corners, at, radius + 1.25 * self.unit, self.paper);
            }
            let piled = 1.0 - (1.0 - opacity).powi(count);
            self.scene.dot(&corners, at, radius, (self.colour, piled));
        }
    }

    fn rings(&mut self, points: &[Point]) {
        let (radius, width) = (7.5 * self.unit, self.weighted([1.0, 1.625, 2.25]) * self.unit);
        for &at in points {
            self.scene.ring(at, radius, (self.paper.0, 0.7), width + 2.0 * self.unit);
            self.scene.ring(at, radius, (self.colour, self.weighted([0.6, 1.0, 1.0])), width);
        }
    }

    fn mean(&mut self, item: &Item) {
        let corners = self.mark.role.symbol().corners();
        let radius = self.weighted([3.75, 5.25, 6.25]) * self.unit;
        let centre = self.visible(&[[item.x.at, item.y.at]]).pop();
        if let Some(at) = centre {
            self.scene.dot(&corners, at, radius + 1.75 * self.unit, self.paper);
        }
        // A bar that the symbol would hide is left out, and a short one is wider than the symbol.
        let bar = self.frame.rect(item);
        if bar.height() > 1.5 * radius {
            let x = bar.left;
            let cap = radius * if bar.height() < 4.0 * radius { 1.7 } else { 0.9 };
            let [top, bottom] = [bar.top, bar.bottom].map(|y| [[x - cap, y], [x + cap, y]]);
            self.stroke(&[[[x, bar.top], [x, bar.bottom]], top, bottom], 1.5);
        }
        if let Some(at) = centre {
            self.scene.dot(&corners, at, radius, (self.colour, self.weighted([0.6, 1.0, 1.0])));
        }
    }

    fn rects(&self, items: &[Item]) -> Vec<Rect> {
        let clip = |item| self.frame.rect(item).intersection(self.frame.area);
        items.iter().filter_map(clip).filter(|rect| rect.width() * rect.height() > 0.0).collect()
    }

    /// Wide neighbours are parted by a hairline; narrow ones of one height are painted as one.
    /// Dashed boxes are hatched.
    fn boxes(&mut self, items: &[Item]) {
        let paint = (self.colour, self.weighted([0.3, 0.8, 1.0]));
        let rects = self.rects(items);
        let is_wide = |rect: &Rect| rect.width() >= 5.0;
        let merge = |one: &Rect, next: &Rect| {
            let is_level = (one.top, one.bottom) == (next.top, next.bottom);
            is_level && !is_wide(one) && (next.left - one.right).abs() < 0.01
        };
        for run in rects.chunk_by(merge) {
            let mut rect = Rect { right: run[run.len() - 1].right, ..run[0] }.rounded();
            rect.right = (rect.right - f64::from(u8::from(is_wide(&run[0])))).max(rect.left + 1.0);
            rect.top = rect.top.min(rect.bottom - 1.0);
            self.scene.rect(rect, paint);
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
                self.scene.path(stripe.into(), (self.paper.0, 0.75), 1.25 * self.unit);
            }
        }
    }

    /// Edged in the paper's colour, to show on any shade of a heat map.
    fn outlines(&mut self, items: &[Item]) {
        let rects: Vec<Rect> = self.rects(items).into_iter().map(Rect::rounded).collect();
        let edges = outline(&rects);
        let width = self.weighted([1.0, 1.5, 2.5]);
        let thicken =
            |[from, to]: [Point; 2], width: f64| Rect::spanning(from, to).grown(width / 2.0);
        for &edge in &edges {
            self.scene.rect(thicken(edge, (width + 1.5) * self.unit), self.paper);
        }
        if self.mark.dashed {
            return self.stroke(&edges, width);
        }
        for &edge in &edges {
            self.scene.rect(thicken(edge, width * self.unit), (self.colour, 1.0));
        }
    }

    fn rug(&mut self, items: &[Item]) {
        let area = self.frame.area;
        let feet = items.iter().map(|item| [self.frame.x.pixel(item.x.at), area.bottom]);
        let feet: Vec<Point> = feet.filter(|&at| area.grown(0.5).contains(at)).collect();
        let (height, opacity) = (self.weighted([7.0, 9.0, 13.0]), self.weighted([0.4, 0.75, 1.0]));
        for ([x, y], count) in piles(&feet, area, 0.0) {
            let paint = (self.colour, 1.0 - (1.0 - opacity).powi(count));
            self.scene.path(vec![[x, y], [x, y - height * self.unit]], paint, 1.25 * self.unit);
        }
    }
}

/// The points, with those that would hide each other counted instead of repeated.
fn piles(points: &[Point], area: Rect, radius: f64) -> Vec<(Point, i32)> {
    const FEW: usize = 300;
    const MOST_SQUARES: f64 = 100_000.0;
    if points.len() <= FEW {
        return points.iter().map(|&at| (at, 1)).collect::<Vec<_>>();
    }
    let side = (1.5 * radius).max(1.0).max((area.width() * area.height() / MOST_SQUARES).sqrt());
    let [columns, rows] = [area.width(), area.height()].map(|length| (length / side) as usize + 2);
    let mut squares = vec![u32::MAX; columns * rows];
    let mut piles: Vec<(Point, i32)> = Vec::new();
    for &[x, y] in points {
        let [column, row] = [x - area.left, y - area.top].map(|offset| (offset / side) as usize);
        let square = &mut squares[row * columns + column];
        if *square == u32::MAX {
            *square = piles.len() as u32;
            piles.push(([x, y], 0));
        }
        piles[*square as usize].1 += 1;
    }
    piles
}
