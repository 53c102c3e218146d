//! From data units to pixels: the range that an axis covers, and where each value falls on it.

use super::{Axis, Figure, Scale, Shape};

/// Values are held below this, so that the distance between two of them is finite.
const LARGEST: f64 = 1e305;
/// The room left around marks that would look cut off at the edge, as a share of the range.
const MARGIN: f64 = 0.05;

impl Axis {
    /// The value on a scale where equal steps look equal. NaN if it has no place there.
    pub fn transform(&self, value: f64) -> f64 {
        let transformed = if self.scale == Scale::Log { libm::log10(value) } else { value };
        if transformed.is_finite() { transformed.clamp(-LARGEST, LARGEST) } else { f64::NAN }
    }

    fn invert(&self, transformed: f64) -> f64 {
        if self.scale == Scale::Log {
            libm::pow(10.0, transformed.clamp(-307.0, 308.0))
        } else {
            transformed
        }
    }

    /// The value that looks this share of the way between two others. A log axis has no zero, so
    /// what starts there is placed at its other end.
    pub(super) fn part_way(&self, from: f64, to: f64, share: f64) -> f64 {
        if from == to || (self.scale == Scale::Log && from <= 0.0) {
            return to;
        }
        self.invert(self.transform(from) * (1.0 - share) + self.transform(to) * share)
    }

    /// The range in data units, given the least and greatest transformed values that may touch the
    /// edges and those that need a margin.
    fn fit(&self, flush: Extent, padded: Extent) -> (f64, f64) {
        let stated = self.range.map(|(low, high)| (self.transform(low), self.transform(high)));
        let (low, high) = match (stated, &self.scale) {
            (Some((low, high)), _) if (high - low).is_finite() => (low, high),
            (_, Scale::Bands(names)) => (-0.5, names.len().max(1) as f64 - 0.5),
            _ => {
                let flush =
                    self.include.iter().fold(flush, |all, &at| all.with(self.transform(at)));
                let all = flush.with(padded.0).with(padded.1);
                let margin = MARGIN * (all.1 - all.0);
                let stops_at_zero = self.scale == Scale::Linear && all.0 >= 0.0;
                let floor = if stops_at_zero { 0.0 } else { -LARGEST };
                let wide = all.with(padded.0 - margin).with(padded.1 + margin);
                if all.0 <= all.1 { (wide.0.max(floor), wide.1) } else { (0.0, 1.0) }
            }
        };
        if (high - low).abs() > 1e-12 * low.abs().max(1e-280) {
            return (self.invert(low), self.invert(high));
        }
        let is_relative = self.scale == Scale::Linear && low.abs() > 1e-280;
        let half = if is_relative { low.abs() / 10.0 } else { 1.0 };
        (self.invert(low - half), self.invert(low + half))
    }
}

/// The least and the greatest of some values.
#[derive(Clone, Copy)]
struct Extent(f64, f64);

impl Extent {
    const NONE: Self = Self(f64::INFINITY, f64::NEG_INFINITY);

    fn with(self, value: f64) -> Self {
        if value.is_finite() { Self(self.0.min(value), self.1.max(value)) } else { self }
    }
}

impl Figure {
    /// What the x axis and the y axis cover.
    pub fn ranges(&self) -> [(f64, f64); 2] {
        let axes = [&self.x, &self.y];
        let mut extents = [[Extent::NONE; 2]; 2];
        let mut cover = |side: usize, value: f64, is_padded: bool| {
            let reach = &mut extents[side][usize::from(is_padded)];
            *reach = reach.with(axes[side].transform(value));
        };
        for mark in &self.marks {
            let runs_across = matches!(mark.shape, Shape::Line(_) | Shape::Band(_));
            let is_bar = matches!(mark.shape, Shape::Boxes(_) | Shape::Outlines(_));
            let is_tiled =
                matches!(mark.shape, Shape::Tiles(_) | Shape::Regions(_) | Shape::Backdrop(_));
            for item in mark.items(self) {
                for (side, span) in [item.x, item.y].into_iter().enumerate() {
                    for value in [span.low, span.high] {
                        let is_flush =
                            (runs_across && side == 0) || (is_bar && value == 0.0) || is_tiled;
                        cover(side, value, !is_flush);
                    }
                }
            }
        }
        [0, 1].map(|side| axes[side].fit(extents[side][0], extents[side][1]))
    }
}

/// An axis laid between two pixels.
#[derive(Clone, Copy)]
pub struct PlacedAxis<'a> {
    pub axis: &'a Axis,
    pub range: (f64, f64),
    transformed: (f64, f64),
    pixels: (f64, f64),
}

impl<'a> PlacedAxis<'a> {
    pub fn new(axis: &'a Axis, range: (f64, f64), pixels: (f64, f64)) -> Self {
        Self {
            axis,
            range,
            transformed: (axis.transform(range.0), axis.transform(range.1)),
            pixels,
        }
    }

    pub fn length(&self) -> f64 {
        (self.pixels.1 - self.pixels.0).abs()
    }

    /// NaN for a value that has no place on the axis.
    pub fn pixel(&self, value: f64) -> f64 {
        let share = (self.axis.transform(value) - self.transformed.0)
            / (self.transformed.1 - self.transformed.0);
        self.pixels.0 + share.clamp(-1e7, 1e7) * (self.pixels.1 - self.pixels.0)
    }

    /// Like [`Self::pixel`], but a bar or a band that reaches zero runs off a log axis.
    pub fn edge(&self, value: f64) -> f64 {
        let is_off = self.axis.scale == Scale::Log && value <= 0.0;
        self.pixel(if is_off { f64::MIN_POSITIVE } else { value })
    }

    /// The value at this pixel, or at the nearer end of the axis.
    pub fn value(&self, pixel: f64) -> f64 {
        let share = (pixel - self.pixels.0) / (self.pixels.1 - self.pixels.0);
        match share {
            1.0.. => self.range.1,
            _ if share > 0.0 => self.axis.part_way(self.range.0, self.range.1, share),
            _ => self.range.0,
        }
    }
}
