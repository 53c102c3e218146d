//! The plotting area, and the axes around it.

use plotters::style::text_anchor::HPos;

use super::geometry::{Point, Rect, crisp};
use super::item::Item;
use super::lettering::{self, LEADING};
use super::ruler::Ruler;
use super::scene::{Font, Scene};
use super::ticks::{Flow, Tick, ticks};
use super::{Figure, Scale, Shape, cells};

/// The size of all text in a plot, at a 16-pixel host font.
pub const TEXT: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub figure: &'a Figure,
    pub area: Rect,
    pub x: Ruler<'a>,
    pub y: Ruler<'a>,
}

impl<'a> Frame<'a> {
    pub fn new(figure: &'a Figure, ranges: [(f64, f64); 2], area: Rect) -> Self {
        let runs_down = matches!(figure.y.scale, Scale::Bands(_));
        let ends = if runs_down { (area.top, area.bottom) } else { (area.bottom, area.top) };
        let x = Ruler::new(&figure.x, ranges[0], (area.left, area.right));
        Self { figure, area, x, y: Ruler::new(&figure.y, ranges[1], ends) }
    }

    /// Takes from the bounds what the axes need, and draws them there.
    pub fn lay_out(figure: &'a Figure, bounds: Rect, scene: &mut Scene) -> Self {
        let size = TEXT * scene.theme.unit();
        let ranges = figure.ranges();
        let has_heading = !figure.y.label.is_empty() || cells::keyed(figure).is_some();
        let top = bounds.top + size * if has_heading { 2.5 } else { 0.75 };
        let title = if figure.x.label.is_empty() { 0.0 } else { 1.5 * size };
        let column = Flow::Stacked(0.36 * bounds.width());
        let frame = |[left, right, below]: [f64; 3]| {
            let (left, bottom) = (bounds.left + left, bounds.bottom - title - below);
            let corner = [(bounds.right - right).max(left + 1.0), bottom.max(top + 1.0)];
            Self::new(figure, ranges, Rect::spanning([left, top], corner).rounded())
        };
        // Each axis's labels take room from the other, so the margins grow until both fit.
        let mut margins = [size / 2.0, 0.75 * size, size / 2.0];
        loop {
            let frame = frame(margins);
            let (across, up) =
                (ticks(&frame.x, Flow::SideBySide, size), ticks(&frame.y, column, size));
            let mut needed = margins;
            let room = (!figure.y.room.is_empty()).then(|| vec![figure.y.room.to_string()]);
            for lines in up.iter().map(|tick| &tick.lines).chain(&room) {
                needed[0] = needed[0].max(lettering::widest(lines, size) + 0.75 * size);
            }
            for tick in &across {
                let half = lettering::widest(&tick.lines, size) / 2.0;
                needed[0] = needed[0].max(half - (tick.pixel - frame.area.left));
                needed[1] = needed[1].max(half - (frame.area.right - tick.pixel));
                needed[2] = needed[2].max(size * (0.6 + LEADING * tick.lines.len() as f64));
            }
            if needed == margins {
                frame.draw_grid(&across, &up, scene);
                frame.draw_labels(&across, &up, bounds, scene);
                return frame;
            }
            margins = needed.map(f64::ceil);
        }
    }

    pub fn point(&self, [x, y]: Point) -> Point {
        [self.x.pixel(x), self.y.pixel(y)]
    }

    /// The point of a line that is nearest to this share of the way across the plot.
    pub fn along(&self, points: &[Point], share: f64) -> Option<Point> {
        let x = self.area.left + share * self.area.width();
        let away = |point: &Point| (self.x.pixel(point[0]) - x).abs();
        points
            .iter()
            .copied()
            .filter(|point| !away(point).is_nan())
            .min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    /// All that an item covers, unclipped. A rule spans the plot.
    pub fn rect(&self, Item { x, y, .. }: &Item) -> Rect {
        let Rect { left, right, top, bottom } = self.area;
        let or = |pixel: f64, edge: f64| if pixel.is_nan() { edge } else { pixel };
        Rect::spanning(
            [or(self.x.edge(x.low), left), or(self.y.edge(y.low), bottom)],
            [or(self.x.edge(x.high), right), or(self.y.edge(y.high), top)],
        )
    }

    /// Lines across the plot help to read heights. Upright ones are kept for bars that lie flat.
    fn draw_grid(&self, across: &[Tick], up: &[Tick], scene: &mut Scene) {
        let Rect { left, right, top, bottom } = self.area;
        let is_banded = |ruler: Ruler| matches!(ruler.axis.scale, Scale::Bands(_));
        let is_map = self.figure.marks.iter().any(|mark| matches!(mark.shape, Shape::Cells(_)));
        let (grid, edge) = ((scene.theme.shade(0.1), 1.0), (scene.theme.shade(0.4), 1.0));
        if !is_banded(self.y) && !is_map {
            for y in up.iter().map(|tick| crisp(tick.pixel)) {
                scene.path(vec![[left, y], [right, y]], grid, 1.0);
            }
        }
        if is_banded(self.x) && is_banded(self.y) || self.figure.x.bare && self.figure.y.bare {
            return;
        }
        if !is_banded(self.x) {
            for x in across.iter().map(|tick| crisp(tick.pixel.min(right - 0.5))) {
                if is_banded(self.y) && !is_map {
                    scene.path(vec![[x, top], [x, bottom]], grid, 1.0);
                }
                scene.path(vec![[x, bottom], [x, bottom + 4.0 * scene.theme.unit()]], edge, 1.0);
            }
        }
        if !self.figure.x.bare || !is_banded(self.y) {
            scene.path(vec![[left, crisp(bottom)], [right, crisp(bottom)]], edge, 1.0);
        }
    }

    fn draw_labels(&self, across: &[Tick], up: &[Tick], bounds: Rect, scene: &mut Scene) {
        let size = TEXT * scene.theme.unit();
        let muted = scene.theme.muted();
        let font = |align| Font::new(size, muted, align);
        for tick in up {
            scene.lines(&tick.lines, [self.area.left - size / 2.0, tick.pixel], font(HPos::Right));
        }
        for tick in across {
            let y = self.area.bottom + size * (0.55 + LEADING * tick.lines.len() as f64 / 2.0);
            scene.lines(&tick.lines, [tick.pixel, y], font(HPos::Center));
        }
        let title = lettering::shortened(&self.figure.x.label, size, bounds.width());
        let half = lettering::width(&title, size) / 2.0;
        let x = self.area.centre()[0].min(bounds.right - half);
        scene.text(&title, [x, bounds.bottom - 0.7 * size], font(HPos::Center));

        let heading = bounds.top + 0.95 * size;
        let key = cells::draw_key(self.figure, [self.area.right, heading], scene);
        let title = lettering::shortened(&self.figure.y.label, size, bounds.width() - key);
        scene.text(&title, [bounds.left, heading], font(HPos::Left));
    }
}
