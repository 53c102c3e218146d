//! Turns one mark into strokes and fills.

mod boxes;
mod dots;
mod fields;
mod icons;
mod lines;

use super::drawing::{Drawing, Entrance, Paint};
use super::geometry::Point;
use super::item::Item;
use super::panel::Panel;
use super::{Colour, Mark, MarkProperties, Shape};

pub struct Painter<'a> {
    mark: &'a Mark,
    /// What the mark is known by from one drawing to the next.
    key: u64,
    panel: &'a Panel<'a>,
    drawing: &'a mut Drawing,
    colour: Colour,
    paper: Paint,
    unit: f64,
}

impl<'a> Painter<'a> {
    pub fn paint(mark: &'a Mark, key: u64, panel: &'a Panel<'a>, drawing: &'a mut Drawing) {
        let theme = &drawing.theme;
        let (colour, paper) = (mark.role.colour(theme), (Colour(theme.paper), 1.0));
        let mut painter = Self { mark, key, panel, colour, paper, unit: theme.unit(), drawing };
        painter.begin(0, 1, None);
        painter.shape();
    }

    fn shape(&mut self) {
        let (mark, panel) = (self.mark, self.panel);
        let items = || mark.items(panel.figure);
        match &mark.shape {
            Shape::Line(points) => self.line(points),
            Shape::Band(rows) => self.band(rows),
            Shape::Segments(ends) => self.segments(ends, false),
            Shape::Arrows(ends) => self.segments(ends, true),
            Shape::Vertical(_) | Shape::Horizontal(_) => self.rule(),
            Shape::Regions(field) => self.regions(field),
            Shape::Dots(_) => self.dots(&self.centres(&items())),
            Shape::Swarm(swarm) => self.swarm(swarm, &self.centres(&items())),
            Shape::Stones(rows) => self.stones(rows, &self.centres(&items())),
            Shape::Rings(_) => self.rings(&self.centres(&items())),
            Shape::Icons(icon, _) => self.icons(*icon, &self.centres(&items())),
            Shape::Badges(icon, _) => self.badges(*icon, &self.centres(&items())),
            Shape::Means(_) => self.means(&items()),
            Shape::Boxes(_) => self.boxes(&items()),
            Shape::Outlines(_) => self.outlines(&items()),
            Shape::Tiles(tiles) => self.tiles(tiles, &items()),
            Shape::Backdrop(field) => self.backdrop(field),
            // Labels are placed together, once everything that they must avoid is known.
            Shape::Label { .. } => {}
        }
    }

    /// Starts on one of this many items, which is drawn about this point.
    fn begin(&mut self, index: usize, count: usize, centre: Option<Point>) {
        let MarkProperties { ids, origins, staggered, .. } = &**self.mark;
        let origin = origins.get(index).or(origins.first()).map(|&at| self.panel.point(at));
        let offset = origin.zip(centre).map(|(from, to)| [from[0] - to[0], from[1] - to[1]]);
        let entrance = Entrance {
            delay: staggered.then(|| (index as f64 / count.max(2) as f64).min(1.0)),
            offset: offset.filter(|offset| (offset[0] + offset[1]).is_finite()).unwrap_or_default(),
        };
        self.drawing.begin_with((self.key, ids.get(index).unwrap_or(&index)), entrance);
    }

    /// The one of these that goes with a faint, a normal or a strong mark.
    fn weighted(&self, choices: [f64; 3]) -> f64 {
        choices[self.mark.weight as usize]
    }

    /// Each item's index and place. A dot is kept whole if its centre is inside.
    fn centres(&self, items: &[Item]) -> Vec<(usize, Point)> {
        let area = self.panel.area.grown(0.5);
        let place = |item: &Item| (item.index, self.panel.point([item.x.at, item.y.at]));
        items.iter().map(place).filter(|&(_, at)| area.contains(at)).collect()
    }
}
