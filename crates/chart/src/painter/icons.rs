//! Ticks, crosses and locks.

use super::Painter;
use super::dots::Placed;
use crate::Icon;
use crate::drawing::Paint;
use crate::geometry::{Point, Rect};

const SHACKLE: [Point; 7] = [
    [-0.5, -0.1],
    [-0.5, -0.6],
    [-0.35, -0.95],
    [0.0, -1.1],
    [0.35, -0.95],
    [0.5, -0.6],
    [0.5, -0.1],
];

impl Painter<'_> {
    pub(super) fn icons(&mut self, icon: Icon, points: &Placed) {
        let (size, paint) = (self.radius(6.5), (self.colour, self.weighted([0.45, 1.0, 1.0])));
        for &(index, at) in points {
            self.begin(index, points.len(), Some(at));
            self.icon(icon, at, size, paint);
        }
    }

    pub(super) fn badges(&mut self, icon: Icon, points: &Placed) {
        let (shoulder, radius) = (self.radius(9.0), self.radius(6.5));
        for &(index, [x, y]) in points {
            let at = [x + shoulder, y - shoulder];
            self.begin(index, points.len(), Some(at));
            // It waits for its stone, which may still be on its way.
            self.drawing.enter_last();
            // A cross on a dark disc would look like one more stone.
            let own = (self.colour, 1.0);
            let (disc, size, line) =
                if icon == Icon::Wrong { (self.paper, 1.0, own) } else { (own, 0.6, self.paper) };
            self.drawing.circle(at, radius, disc, 0.0);
            self.icon(icon, at, size * radius, line);
        }
    }

    fn icon(&mut self, icon: Icon, [x, y]: Point, size: f64, paint: Paint) {
        let strokes: Vec<Vec<Point>> = match icon {
            Icon::Right => vec![vec![[-0.8, 0.05], [-0.25, 0.65], [0.8, -0.65]]],
            Icon::Wrong => vec![vec![[-0.7, -0.7], [0.7, 0.7]], vec![[-0.7, 0.7], [0.7, -0.7]]],
            Icon::Locked => vec![SHACKLE.into()],
            Icon::Unlocked => vec![SHACKLE.map(|[x, y]| [x + 0.95, y]).into()],
        };
        let place = |at: &Point| [x + size * at[0], y + size * at[1]];
        for stroke in strokes {
            let width = (0.32 * size).max(1.6 * self.unit);
            self.drawing.path(stroke.iter().map(place).collect(), paint, width);
        }
        if matches!(icon, Icon::Locked | Icon::Unlocked) {
            let body = Rect::spanning(place(&[-0.85, -0.15]), place(&[0.85, 1.05]));
            self.drawing.polygon(body.corners(0.25 * size), paint);
        }
    }
}
