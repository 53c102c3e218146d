//! The legend: each name once, beside a small sample of the marks that bear it.

use serde::Serialize;
use tsify::Tsify;

use super::drawing::Drawing;
use super::geometry::{Point, Rect};
use super::painter::Painter;
use super::panel::Panel;
use super::{Axis, Cells, Figure, Mark, Orientation, Ramp, Shape, Theme, Weight, svg};

/// A swatch's width and height at a 16-pixel font.
pub const SWATCH: [f64; 2] = [24.0, 18.0];

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct LegendEntry {
    pub name: String,
    /// SVG markup. It holds no text.
    pub swatch: String,
}

impl Figure {
    /// For the page to set in HTML. The key to a heat map is part of the plot instead.
    pub fn legend(&self, theme: &Theme) -> Vec<LegendEntry> {
        let [width, height] = SWATCH.map(|length| length * theme.unit());
        let entry = |name: &str| {
            let mut drawing = Drawing::new(theme);
            self.draw_swatch(name, Rect::spanning([0.0; 2], [width, height]), &mut drawing);
            LegendEntry { name: name.into(), swatch: svg::markup(&drawing, [width, height]) }
        };
        self.listed_names().into_iter().map(entry).collect()
    }

    pub(super) fn listed_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for mark in self.marks.iter().filter(|mark| self.has_legend && mark.is_listed()) {
            if !names.contains(&mark.name.as_str()) {
                names.push(mark.name.as_str());
            }
        }
        names
    }

    /// Whether this line would otherwise differ from another in colour alone, and so carries its
    /// role's symbol, in the plot and in the legend.
    fn needs_symbol(&self, mark: &Mark) -> bool {
        let is_line = |mark: &Mark| {
            matches!(mark.shape, Shape::Line(_)) && mark.is_listed() && mark.weight != Weight::Faint
        };
        let is_twin =
            |other: &Mark| is_line(other) && other.role != mark.role && other.dashed == mark.dashed;
        self.has_legend && is_line(mark) && self.marks.iter().any(is_twin)
    }

    pub(super) fn draw_swatch(&self, name: &str, area: Rect, drawing: &mut Drawing) {
        let blank = Self::new("", "", Axis::default(), Axis::default()).with_legend();
        let panel = Panel::new(&blank, [(-1.0, 1.0); 2], area, area, Orientation::Narrow);
        let mut samples: Vec<Mark> = Vec::new();
        for mark in self.marks.iter().filter(|mark| mark.is_listed() && mark.name == name) {
            let (weight, dashed) = (mark.weight, mark.dashed);
            let sample = mark.shape.sample().map(|shape| {
                let mut sample = Mark::new(mark.role, shape);
                (sample.weight, sample.dashed) = (weight, dashed);
                sample
            });
            let symbol =
                self.needs_symbol(mark).then(|| Mark::new(mark.role, Shape::Dots(vec![[0.0; 2]])));
            for sample in [sample, symbol].into_iter().flatten() {
                if !samples.contains(&sample) {
                    Painter::paint(&sample, 0, &panel, drawing);
                    samples.push(sample);
                }
            }
        }
    }
}

impl Panel<'_> {
    /// Three of the role's symbols along a line that needs them. Each role has its own places, so
    /// that lines which coincide do not hide each other's.
    pub fn symbols_along(&self, mark: &Mark) -> Option<Mark> {
        let Shape::Line(points) = &mark.shape else { return None };
        let phase = (f64::from(mark.role.symbol() as u8) * 0.382).fract();
        let nearest = |third: f64| {
            let x = self.area.left + self.area.width() * (third + phase) / 3.0;
            let away = |point: &Point| (self.x.pixel(point[0]) - x).abs();
            points.iter().copied().min_by(|one, other| away(one).total_cmp(&away(other)))
        };
        let dots = || Shape::Dots([0.0, 1.0, 2.0].into_iter().filter_map(nearest).collect());
        self.figure.needs_symbol(mark).then(|| Mark::new(mark.role, dots()))
    }
}

impl Mark {
    fn is_listed(&self) -> bool {
        !self.unlisted && !self.name.is_empty() && self.shape.sample().is_some()
    }
}

impl Shape {
    /// Its like, on axes that run from −1 to 1.
    fn sample(&self) -> Option<Self> {
        let square = [-0.55, 0.6, -0.67, 0.67];
        Some(match self {
            Self::Line(_) => Self::Line(vec![[-1.0, 0.0], [1.0, 0.0]]),
            Self::Band(_) => Self::Band(vec![[-1.0, -0.6, 0.6], [1.0, -0.6, 0.6]]),
            Self::Dots(_) | Self::Swarm(_) => Self::Dots(vec![[0.0; 2]]),
            Self::Rings(_) => Self::Rings(vec![[0.0; 2]]),
            Self::Means(_) => Self::Means(vec![[0.0, 0.0, f64::NAN]]),
            Self::Boxes(_) | Self::Tiles(_) => Self::Boxes(vec![square]),
            Self::Outlines(_) => Self::Outlines(vec![square]),
            Self::Segments(_) | Self::Arrows(_) | Self::Horizontal(_) => Self::Horizontal(0.0),
            Self::Vertical(_) => Self::Vertical(0.0),
            Self::Rug(_) => Self::Segments([-0.5, 0.0, 0.3].map(|x| [x, -0.5, x, 0.5]).into()),
            Self::Cells(Cells { ramp: Ramp::Backdrop { .. }, .. }) => Self::Cells(Cells {
                columns: 3,
                values: vec![0.2, 0.6, 1.0],
                extent: [-1.0, 1.0, -0.67, 0.67],
                ramp: Ramp::Backdrop { low: 0.0, high: 1.0 },
            }),
            Self::Cells(_)
            | Self::Label { .. }
            | Self::Stones(_)
            | Self::Icons(..)
            | Self::Badges(..)
            | Self::Regions(_) => return None,
        })
    }
}
