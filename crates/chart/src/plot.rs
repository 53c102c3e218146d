//! Figures laid out together at one size.

use std::collections::HashMap;
use std::mem::discriminant;

use super::drawing::{Drawing, hash};
use super::geometry::{Point, Rect, distance};
use super::hit::{Hit, HitAreas};
use super::labels::Labeller;
use super::painter::Painter;
use super::panel::Panel;
use super::{Edit, Figure, Mark, Orientation, Shape, Theme};

/// No screen is larger, and the work of a layout grows with its size.
const LARGEST_SIDE: f64 = 16_384.0;
/// A picture is wide from this many times the host's font size.
const WIDE_FROM: f64 = 34.0;

/// Positions are in CSS pixels from the top left corner.
pub struct Plot {
    placed: Vec<Placed>,
    size: [f64; 2],
    orientation: Orientation,
    drawing: Drawing,
    label_faults: Vec<String>,
}

struct Placed {
    figure: Figure,
    ranges: [(f64, f64); 2],
    area: Rect,
    bounds: Rect,
}

impl Plot {
    pub fn new(figures: &[Figure], width: f64, height: f64, theme: &Theme) -> Self {
        let size =
            [width, height].map(|side| if side > 0.0 { side.min(LARGEST_SIDE) } else { 0.0 });
        let is_wide = size[0] >= WIDE_FROM * 16.0 * theme.unit() && size[0] > 1.2 * size[1];
        let orientation = if is_wide { Orientation::Wide } else { Orientation::Narrow };
        let mut plot = Self {
            placed: Vec::new(),
            size,
            orientation,
            drawing: Drawing::new(theme),
            label_faults: Vec::new(),
        };
        for (figure, bounds) in figures.iter().zip(arrange(figures, size, orientation)) {
            let mut figure = figure.clone();
            figure.marks.retain(|mark| mark.only.is_none_or(|only| only == orientation));
            let before = plot.placed.last().map(|placed| placed.area);
            let Panel { x, y, area, .. } =
                Panel::lay_out(&figure, bounds, before, orientation, &mut plot.drawing);
            let ranges = [x.range, y.range];
            plot.placed.push(Placed { figure, ranges, area, bounds });
        }
        plot.paint_marks();
        plot
    }

    /// All axes lie beneath all marks, so that a mark stays in sight as it travels between figures.
    fn paint_marks(&mut self) {
        let panels: Vec<Panel> =
            self.placed.iter().map(|placed| placed.panel(self.orientation)).collect();
        let marks: Vec<(&Panel, &Mark, u64)> = panels.iter().flat_map(keyed_marks).collect();
        for &(panel, mark, key) in &marks {
            Painter::paint(mark, key, panel, &mut self.drawing);
        }
        let mut labeller = Labeller::new(&self.drawing);
        for (panel, mark, key) in marks {
            labeller.draw(mark, key, panel, &mut self.drawing);
        }
        self.label_faults = labeller.faults;
    }

    /// Its final state.
    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.placed.iter().map(|placed| &placed.figure)
    }

    /// Each text that is cut short, leaves the picture, or lies on another or on a mark, in words.
    pub fn faults(&self) -> Vec<String> {
        let texts: Vec<(&str, Rect)> = self.drawing.texts().collect();
        let picture = Rect::spanning([0.0; 2], self.size).grown(1.0);
        let mut faults = self.label_faults.clone();
        for (index, &(text, rect)) in texts.iter().enumerate() {
            if text.ends_with('…') || rect.intersection(picture) != Some(rect) {
                faults.push(format!("{text:?} is clipped"));
            }
            let beneath = texts[..index]
                .iter()
                .filter(|other| other.1.intersection(rect.grown(-1.0)).is_some());
            faults.extend(beneath.map(|other| format!("{text:?} overlaps {:?}", other.0)));
        }
        faults
    }

    /// The figure whose plotting area is nearest to this position.
    pub fn figure_at(&self, at: Point) -> Option<&Figure> {
        let away = |placed: &&Placed| distance(placed.area.nearest(at), at);
        let nearest =
            self.placed.iter().rev().min_by(|one, other| away(one).total_cmp(&away(other)));
        nearest.map(|placed| &placed.figure)
    }

    /// What lies at or near this position.
    pub fn hit(&self, at: Point) -> Option<Hit> {
        self.targets(self.figure_at(at)?.id)?.near(at)
    }

    /// The figure and the edit of the item that a drag from this position would move.
    pub fn handle_at(&self, at: Point) -> Option<(&'static str, Edit)> {
        let id = self.figure_at(at)?.id;
        Some((id, self.targets(id)?.handle_near(at)?.clone()))
    }

    /// What the keyboard can step through.
    pub fn stops(&self) -> Vec<Hit> {
        self.figures()
            .filter_map(|figure| self.targets(figure.id))
            .flat_map(|targets| targets.stops())
            .collect()
    }

    /// This position in a figure's data units, held within its axes.
    pub fn value_at(&self, figure: &str, [x, y]: Point) -> Option<Point> {
        self.panel(figure).map(|panel| [panel.x.value(x), panel.y.value(y)])
    }

    /// Where a point in a figure's data units is drawn.
    pub fn position_of(&self, figure: &str, at: Point) -> Option<Point> {
        self.panel(figure).map(|panel| panel.point(at))
    }

    fn panel(&self, id: &str) -> Option<Panel<'_>> {
        let placed = self.placed.iter().find(|placed| placed.figure.id == id)?;
        Some(placed.panel(self.orientation))
    }

    fn targets(&self, id: &str) -> Option<HitAreas<'_>> {
        Some(HitAreas::new(self.panel(id)?, self.drawing.theme.unit()))
    }
}

impl Placed {
    fn panel(&self, orientation: Orientation) -> Panel<'_> {
        Panel::new(&self.figure, self.ranges, self.area, self.bounds, orientation)
    }
}

/// Each figure's bounds. Together they fill the picture, even if one has been left out.
fn arrange(figures: &[Figure], [width, height]: [f64; 2], orientation: Orientation) -> Vec<Rect> {
    let places: Vec<[f64; 4]> =
        figures.iter().map(|figure| figure.place[orientation as usize]).collect();
    let edge = |side: usize, pick: fn(f64, f64) -> f64| {
        places.iter().map(|place| place[side]).fold(f64::NAN, pick)
    };
    let (left, top) = (edge(0, f64::min), edge(1, f64::min));
    let (across, down) = (width / (edge(2, f64::max) - left), height / (edge(3, f64::max) - top));
    let corner = |x: f64, y: f64| [(x - left) * across, (y - top) * down];
    places.iter().map(|&[x0, y0, x1, y1]| Rect::spanning(corner(x0, y0), corner(x1, y1))).collect()
}

/// Marks that have no key and are alike are told apart by their order.
fn keyed_marks<'a>(panel: &'a Panel<'a>) -> Vec<(&'a Panel<'a>, &'a Mark, u64)> {
    let mut seen: HashMap<u64, u32> = HashMap::new();
    let mut key = |mark: &Mark| {
        let Some(key) = &mark.key else {
            let alike =
                hash((panel.figure.id, discriminant::<Shape>(&mark.shape), mark.role, &mark.name));
            return hash((alike, *seen.entry(alike).and_modify(|count| *count += 1).or_default()));
        };
        hash(key)
    };
    panel.figure.marks.iter().map(|mark| (panel, mark, key(mark))).collect()
}
