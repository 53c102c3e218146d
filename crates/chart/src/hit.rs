//! What the pointer or the keyboard finds in a plot.

use serde::Serialize;
use tsify::Tsify;

use super::geometry::{Point, Rect, distance};
use super::item::{Item, Span, spread};
use super::panel::Panel;
use super::{Axis, Edit, Mark, Shape};

/// How far from an item the pointer may be, in pixels at a 16-pixel font.
const REACH: f64 = 14.0;
/// The keyboard stops at this many items of a mark, unless they can be chosen.
const MAX_STOPS: usize = 40;
const MAX_SERIES: usize = 8;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Hit {
    /// Plain text, on several lines.
    pub text: String,
    pub x: f64,
    pub y: f64,
    /// The settings that choosing the item changes; empty if it cannot be chosen.
    pub patch: Vec<(String, String)>,
    /// Moving over it is enough to choose it.
    pub eager: bool,
    pub draggable: bool,
}

#[derive(Clone, Copy)]
pub struct HitArea<'a> {
    mark: &'a Mark,
    item: Item,
    /// The visible part of it.
    rect: Rect,
}

impl HitArea<'_> {
    /// A point of a line or a band, which is read together with the others at its x.
    fn is_series(&self) -> bool {
        matches!(self.mark.shape, Shape::Line(_) | Shape::Band(_)) && self.tip().is_none()
    }

    fn tip(&self) -> Option<&String> {
        self.mark.tips.get(self.item.index)
    }

    fn pick(&self) -> Option<(String, String)> {
        let (setting, values) = self.mark.picks.as_ref()?;
        Some((setting.to_string(), values.get(self.item.index)?.clone()))
    }
}

pub struct HitAreas<'a> {
    panel: Panel<'a>,
    reach: f64,
    /// In the order of drawing.
    all: Vec<HitArea<'a>>,
}

impl<'a> HitAreas<'a> {
    pub fn new(panel: Panel<'a>, unit: f64) -> Self {
        let mut all = Vec::new();
        for mark in panel.figure.marks.iter().filter(|mark| mark.is_data()) {
            for item in mark.items(panel.figure) {
                let visible = panel.rect(&item).intersection(panel.area.grown(0.5));
                all.extend(visible.map(|rect| HitArea { mark, item, rect }));
            }
        }
        Self { panel, reach: REACH * unit, all }
    }

    /// A dot within reach comes first, then the box under the pointer, then lines, then rules.
    pub fn near(&self, at: Point) -> Option<Hit> {
        if !self.panel.area.grown(self.reach).contains(at) {
            return None;
        }
        let cost = |target: &HitArea| {
            let nearest = target.rect.nearest(at);
            let away = distance(at, nearest);
            let within = |reach: f64, cost: f64| if away <= reach { cost } else { f64::NAN };
            match target.mark.shape {
                _ if target.is_series() => 1e3 + (nearest[0] - at[0]).abs() + away / 1e3,
                Shape::Boxes(_) | Shape::Tiles(_) => within(2.0, 100.0 + away),
                Shape::Outlines(_) => within(0.0, 200.0),
                Shape::Vertical(_) | Shape::Horizontal(_) => within(4.0, 300.0 + away),
                _ => within(self.reach, away),
            }
        };
        // Searching backwards gives a tie to what is drawn on top.
        let best = |wanted: &dyn Fn(&HitArea) -> bool| {
            let targets =
                self.all.iter().rev().filter(|target| wanted(target) && !cost(target).is_nan());
            targets.min_by(|a, b| cost(a).total_cmp(&cost(b)))
        };
        let mut hit = self.read(best(&|_| true)?);
        // A ring on a cell must not keep the cell from being chosen.
        if let Some(choice) =
            best(&|target| target.mark.picks.is_some()).filter(|_| hit.patch.is_empty())
        {
            hit.patch.extend(choice.pick());
            hit.eager = choice.mark.picks_on_hover;
        }
        hit.draggable = self.handle_near(at).is_some();
        Some(hit)
    }

    /// What can be chosen, then a sample of the rest. Lines that share an x share a stop.
    pub fn stops(&self) -> Vec<Hit> {
        let (mut choices, mut others) = (Vec::<HitArea>::new(), Vec::<HitArea>::new());
        for targets in self.by_mark() {
            if targets[0].mark.picks.is_some() || !targets[0].mark.drags.is_empty() {
                choices.extend(targets);
                continue;
            }
            for target in spread(targets, MAX_STOPS) {
                let repeats =
                    |stop: &HitArea| stop.is_series() && stop.item.x.at == target.item.x.at;
                if !target.is_series() || !others.iter().any(repeats) {
                    others.push(target);
                }
            }
        }
        choices.iter().chain(&others).map(|target| self.read(target)).collect()
    }

    /// A finger covers more than a pointer, so a handle reaches further than a tooltip.
    pub fn handle_near(&self, at: Point) -> Option<&'a Edit> {
        let handles = self.all.iter().rev().filter_map(|target| {
            Some((distance(at, target.rect.nearest(at)), target.mark.drags.get(target.item.index)?))
        });
        let within_reach = handles.filter(|handle| handle.0 <= 1.5 * self.reach);
        within_reach.min_by(|one, other| one.0.total_cmp(&other.0)).map(|handle| handle.1)
    }

    fn read(&self, target: &HitArea) -> Hit {
        let HitArea { mark, item, rect } = target;
        let figure = self.panel.figure;
        let line = |label: &str, value: String| match label {
            "" => value,
            _ => format!("{label}: {value}"),
        };
        let coordinate = |axis: &Axis, span: Span| {
            let is_told = !axis.bare && !span.at.is_nan();
            if is_told {
                line(&axis.label, span.describe(axis, &mark.shape))
            } else {
                String::new()
            }
        };
        let (across, up) = (coordinate(&figure.x, item.x), coordinate(&figure.y, item.y));
        let mut lines = match (target.tip(), &mark.shape) {
            (Some(tip), _) => vec![tip.clone()],
            (_, Shape::Tiles(tiles)) => {
                vec![line(&mark.name, tiles[item.index].text.clone()), across, up]
            }
            _ if target.is_series() => [vec![across], self.series_at(target)].concat(),
            _ => vec![mark.name.clone(), across, up],
        };
        lines.retain(|line| !line.is_empty());
        let [x, y] = rect.centre();
        Hit {
            text: lines.join("\n"),
            x,
            y,
            patch: target.pick().into_iter().collect(),
            eager: mark.picks_on_hover,
            draggable: item.index < mark.drags.len(),
        }
    }

    fn by_mark(&self) -> impl Iterator<Item = &[HitArea<'a>]> {
        self.all.chunk_by(|one, other| std::ptr::eq(one.mark, other.mark))
    }

    /// Each name with its line's height and its band's at the target's x. Where many lines share
    /// a name, the target's own speaks for them.
    fn series_at(&self, target: &HitArea) -> Vec<String> {
        let mut series: Vec<(&str, [Option<String>; 2])> = Vec::new();
        for points in self.by_mark().filter(|points| points[0].is_series()) {
            let mark = points[0].mark;
            let Some(span) = self.height_at(points, target.rect.left) else { continue };
            let known = series.iter().position(|entry| entry.0 == mark.name);
            let position = known.unwrap_or_else(|| {
                series.push((&mark.name, [None, None]));
                series.len() - 1
            });
            let slot = &mut series[position].1[usize::from(matches!(mark.shape, Shape::Band(_)))];
            if slot.is_none() || std::ptr::eq(mark, target.mark) {
                *slot = Some(span.describe(&self.panel.figure.y, &mark.shape));
            }
        }
        let tell = |(name, heights): (&str, [Option<String>; 2])| match heights {
            [Some(line), Some(band)] if line != band => format!("{name}: {line} ({band})"),
            [line, band] => format!("{name}: {}", line.or(band).unwrap_or_default()),
        };
        series.into_iter().take(MAX_SERIES).map(tell).collect()
    }

    /// Read off the drawn line, so it is unknown beyond the ends and in gaps.
    fn height_at(&self, points: &[HitArea], x: f64) -> Option<Span> {
        if let Some(point) = points.iter().rfind(|point| (point.rect.left - x).abs() < 1e-6) {
            return Some(point.item.y);
        }
        points.windows(2).find_map(|pair| {
            let share = (x - pair[0].rect.left) / (pair[1].rect.left - pair[0].rect.left);
            let (from, to) = (pair[0].item, pair[1].item);
            let blend = |from, to| self.panel.figure.y.part_way(from, to, share);
            ((0.0..=1.0).contains(&share) && to.index == from.index + 1).then(|| Span {
                low: blend(from.y.low, to.y.low),
                at: blend(from.y.at, to.y.at),
                high: blend(from.y.high, to.y.high),
            })
        })
    }
}
