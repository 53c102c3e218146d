//! Every shape as a list of items, which is how ranges, tooltips and data tables see it.

use super::{Axis, Figure, Mark, Scale, Shape};

/// Where an item lies along one axis, in data units. It is NaN along a rule.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub low: f64,
    /// The value that stands for the item.
    pub at: f64,
    pub high: f64,
}

impl Span {
    fn point(at: f64) -> Self {
        Self { low: at, at, high: at }
    }

    fn between(axis: &Axis, low: f64, high: f64) -> Self {
        Self { low, at: axis.part_way(low, high, 0.5), high }
    }

    /// In words. A bar that rises from zero is read at its top.
    pub fn describe(self, axis: &Axis, shape: &Shape) -> String {
        let [low, at, high] = [self.low, self.at, self.high].map(|value| axis.describe(value));
        match shape {
            _ if low == high || matches!(axis.scale, Scale::Bands(_)) => at,
            Shape::Tiles(_) | Shape::Swarm(_) => at,
            Shape::Means(_) => {
                let half = axis.describe(self.high - self.at);
                format!("{at} ± {}", half.trim_start_matches('+'))
            }
            Shape::Boxes(_) if self.low == 0.0 => high,
            _ => format!("{low} to {high}"),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Item {
    /// Its position in the mark, and so among the mark's tips and picks.
    pub index: usize,
    pub x: Span,
    pub y: Span,
}

impl Axis {
    /// A value as it reads on this axis.
    pub fn describe(&self, value: f64) -> String {
        match &self.scale {
            Scale::Bands(names) => names.get(value.round() as usize).cloned().unwrap_or_default(),
            _ => self.format.apply(value),
        }
    }
}

impl Mark {
    /// Whether the reader can ask about it. Backdrops and unnamed marks are only decoration.
    pub(super) fn is_data(&self) -> bool {
        let is_asked_for = !self.tips.is_empty() || self.picks.is_some() || !self.drags.is_empty();
        match &self.shape {
            Shape::Label { .. } | Shape::Regions(_) | Shape::Backdrop(_) => false,
            _ => is_asked_for || !self.name.is_empty(),
        }
    }

    /// The items that have a place on the figure's axes.
    pub(super) fn items(&self, figure: &Figure) -> Vec<Item> {
        let (x, y, point) = (&figure.x, &figure.y, Span::point);
        let mut items = Vec::new();
        let mut index = 0;
        let mut add = |across: Option<Span>, up: Option<Span>| {
            let is_placed = |axis: &Axis, span: Option<Span>| {
                span.is_none_or(|span| axis.transform(span.at).is_finite())
            };
            if is_placed(x, across) && is_placed(y, up) {
                let [x, y] = [across, up].map(|span| span.unwrap_or(point(f64::NAN)));
                items.push(Item { index, x, y });
            }
            index += 1;
        };
        let mut area = |[left, right, bottom, top]: [f64; 4]| {
            add(Some(Span::between(x, left, right)), Some(Span::between(y, bottom, top)));
        };
        match &self.shape {
            Shape::Boxes(boxes) | Shape::Outlines(boxes) => {
                boxes.iter().for_each(|&edges| area(edges));
            }
            Shape::Band(rows) => {
                rows.iter().for_each(|&[at, low, high]| area([at, at, low, high]));
            }
            Shape::Tiles(tiles) => tiles.iter().for_each(|tile| area(tile.edges)),
            Shape::Regions(field) | Shape::Backdrop(field) => area(field.extent),
            Shape::Segments(ends) | Shape::Arrows(ends) => {
                ends.iter().for_each(|&[x0, y0, x1, y1]| area([x0, x1, y0, y1]));
            }
            Shape::Line(points)
            | Shape::Dots(points)
            | Shape::Rings(points)
            | Shape::Icons(_, points)
            | Shape::Badges(_, points) => {
                points.iter().for_each(|at| add(Some(point(at[0])), Some(point(at[1]))));
            }
            Shape::Stones(rows) => {
                rows.iter().for_each(|at| add(Some(point(at[0])), Some(point(at[1]))));
            }
            Shape::Swarm(swarm) => {
                let [low, high] = swarm.limits;
                let aside = Some(Span { low, at: swarm.centre, high });
                for value in swarm.values.iter().map(|&value| Some(point(value))) {
                    let (x, y) = if swarm.horizontal { (value, aside) } else { (aside, value) };
                    add(x, y);
                }
            }
            Shape::Means(means) => {
                for &[across, at, half] in means {
                    let half = if half.is_finite() { half.abs() } else { 0.0 };
                    let up = Span { low: at - half, at, high: at + half };
                    add(Some(point(across)), Some(up));
                }
            }
            Shape::Vertical(at) => add(Some(point(*at)), None),
            Shape::Horizontal(at) => add(None, Some(point(*at))),
            Shape::Label { at, .. } => add(Some(point(at[0])), Some(point(at[1]))),
        }
        items
    }
}

/// At most this many of the items, evenly spread, with the first and the last.
pub fn spread<T: Copy>(items: &[T], max: usize) -> Vec<T> {
    if items.len() <= max {
        return items.to_vec();
    }
    let stride = (items.len() - 1) as f64 / (max.max(2) - 1) as f64;
    (0..max).map(|step| items[(step as f64 * stride).round() as usize]).collect()
}
