//! A figure's plotting area, and the axes around it.

use super::drawing::{Align, Drawing, Font, Primitive};
use super::geometry::{Point, Rect, crisp};
use super::item::Item;
use super::scale::PlacedAxis;
use super::text_fit::{self, LEADING};
use super::ticks::{Flow, Tick, ticks};
use super::{Alignment, Figure, Orientation, Role, Scale, Shape};

/// The size of text in a plot, at a 16-pixel host font. None is smaller.
pub const TEXT: f64 = 14.0;
/// The radius of a border's corners.
pub const CORNER: f64 = 9.0;

#[derive(Clone, Copy)]
pub struct Panel<'a> {
    pub figure: &'a Figure,
    pub area: Rect,
    /// All the room that the figure has, with its axes and labels.
    pub bounds: Rect,
    pub x: PlacedAxis<'a>,
    pub y: PlacedAxis<'a>,
    orientation: Orientation,
}

impl<'a> Panel<'a> {
    pub fn new(
        figure: &'a Figure,
        ranges: [(f64, f64); 2],
        area: Rect,
        bounds: Rect,
        orientation: Orientation,
    ) -> Self {
        let runs_down = matches!(figure.y.scale, Scale::Bands(_));
        let ends = if runs_down { (area.top, area.bottom) } else { (area.bottom, area.top) };
        let x = PlacedAxis::new(&figure.x, ranges[0], (area.left, area.right));
        Self {
            figure,
            area,
            bounds,
            x,
            y: PlacedAxis::new(&figure.y, ranges[1], ends),
            orientation,
        }
    }

    /// Takes from the bounds what the axes need, and draws them there. `before` is the plotting
    /// area of the figure before.
    pub fn lay_out(
        figure: &'a Figure,
        bounds: Rect,
        before: Option<Rect>,
        orientation: Orientation,
        drawing: &mut Drawing,
    ) -> Self {
        let size = TEXT * drawing.theme.unit();
        let ranges = figure.ranges();
        let [pad_left, pad_top, pad_right, pad_bottom] = figure.padding.map(|ems| ems * size);
        let has_title = figure.heading.is_some() || !figure.y.label.is_empty();
        let rim = |is_bare: bool| if is_bare { 1.0 } else { 0.55 * size };
        let is_flush = figure.y.bare || matches!(figure.y.scale, Scale::Bands(_));
        let top = bounds.top + pad_top + rim(is_flush) + if has_title { 1.6 * size } else { 0.0 };
        let is_below = figure.x.baseline.is_none();
        let title = if figure.x.label.is_empty() || !is_below { 0.0 } else { 1.55 * size };
        let column = Flow::Stacked(0.4 * bounds.width());
        let panel = |[left, right, below]: [f64; 3]| {
            let (left, bottom) = (bounds.left + left, bounds.bottom - pad_bottom - title - below);
            let corner = [(bounds.right - right).max(left + 1.0), bottom.max(top + 1.0)];
            let area = aligned(
                Rect::spanning([left, top], corner).rounded(),
                figure.alignment.zip(before),
            );
            Self::new(figure, ranges, area, bounds, orientation)
        };
        // Each axis's labels take room from the other, so the margins grow until both fit.
        let mut margins =
            [pad_left + 1.0, pad_right + rim(figure.x.bare || !is_below), rim(is_flush)];
        let mut passes = 0;
        loop {
            let panel = panel(margins);
            let (across, up) =
                (ticks(&panel.x, Flow::SideBySide, size), ticks(&panel.y, column, size));
            let mut needed = margins;
            for lines in up.iter().map(|tick| &tick.lines) {
                needed[0] = needed[0].max(pad_left + text_fit::widest(lines, size) + 0.6 * size);
            }
            for tick in across.iter().filter(|_| is_below) {
                let half = text_fit::widest(&tick.lines, size) / 2.0;
                needed[0] = needed[0].max(half - (tick.pixel - panel.area.left));
                needed[1] = needed[1].max(half - (panel.area.right - tick.pixel));
                needed[2] = needed[2].max(size * (0.5 + LEADING * tick.lines.len() as f64));
            }
            passes += 1;
            if needed == margins || passes > 8 {
                panel.draw_border(drawing);
                panel.draw_axes(&across, &up, drawing);
                panel.draw_titles(&across, drawing);
                return panel;
            }
            margins = needed.map(f64::ceil);
        }
    }

    /// Dots are smaller in a narrow picture, where there is less room between them.
    pub fn dot_scale(&self) -> f64 {
        if self.orientation == Orientation::Wide { 1.0 } else { 0.8 }
    }

    pub fn point(&self, [x, y]: Point) -> Point {
        [self.x.pixel(x), self.y.pixel(y)]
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

    /// The height at which the x axis is drawn.
    fn baseline(&self) -> f64 {
        let own = self.figure.x.baseline.map(|y| self.y.pixel(y)).filter(|y| y.is_finite());
        own.unwrap_or(self.area.bottom)
    }

    fn draw_border(&self, drawing: &mut Drawing) {
        let Some(role) = self.figure.border else { return };
        let (unit, colour) = (drawing.theme.unit(), role.colour(&drawing.theme));
        let shape = |stroke| Primitive::Rect { rect: self.area, radius: CORNER * unit, stroke };
        let (tint, edge, stroke) =
            if role == Role::Neutral { (0.0, 0.35, 1.0) } else { (0.07, 1.0, 1.5) };
        drawing.begin((self.figure.id, "border"));
        drawing.push(shape(0.0), (colour, tint));
        drawing.push(shape(stroke * unit), (colour, edge));
    }

    /// Lines across the plot help to read heights. Upright ones are kept for bars that lie flat.
    /// A tick is known by its label, so that it slides when the axis is rescaled.
    fn draw_axes(&self, across: &[Tick], up: &[Tick], drawing: &mut Drawing) {
        let (Rect { left, right, top, .. }, bottom) = (self.area, self.baseline());
        let (id, size) = (self.figure.id, TEXT * drawing.theme.unit());
        let is_banded = |placed: PlacedAxis| matches!(placed.axis.scale, Scale::Bands(_));
        let is_map = self
            .figure
            .marks
            .iter()
            .any(|mark| matches!(mark.shape, Shape::Backdrop(_) | Shape::Regions(_)));
        let (grid, edge) = ((drawing.theme.shade(0.09), 1.0), (drawing.theme.shade(0.35), 1.0));
        let muted = drawing.theme.muted();
        for tick in up {
            drawing.begin((id, "y", &tick.lines));
            drawing.lines(
                &tick.lines,
                [left - size / 2.0, tick.pixel],
                Font::new(size, muted, Align::Right),
            );
            if !is_banded(self.y) && !is_map {
                drawing.path(
                    vec![[left, crisp(tick.pixel)], [right, crisp(tick.pixel)]],
                    grid,
                    1.0,
                );
            }
        }
        for tick in across {
            let y = bottom + size * (0.45 + LEADING * tick.lines.len() as f64 / 2.0);
            drawing.begin((id, "x", &tick.lines));
            let font = Font::new(size, muted, Align::Centre);
            match tick.lines.as_slice() {
                // Under a line that spans the picture, the last label ends with the line.
                [last] if self.figure.x.baseline.is_some() && tick.pixel > right - 1.0 => {
                    let unit =
                        if self.orientation == Orientation::Wide { self.figure.x.unit } else { "" };
                    let text = format!("{last} {unit}");
                    drawing.text(text.trim_end(), [right, y], Font { align: Align::Right, ..font });
                }
                lines => drawing.lines(lines, [tick.pixel, y], font),
            }
            let x = crisp(tick.pixel.min(right - 0.5));
            if !is_banded(self.x) {
                drawing.path(vec![[x, bottom], [x, bottom + 0.3 * size]], edge, 1.0);
                if is_banded(self.y) && !is_map {
                    drawing.path(vec![[x, top], [x, bottom]], grid, 1.0);
                }
            }
        }
        let is_grid = is_banded(self.x) && is_banded(self.y);
        if !is_grid && !self.figure.x.bare && self.figure.border.is_none() {
            drawing.begin((id, "axis"));
            drawing.path(vec![[left, crisp(bottom)], [right, crisp(bottom)]], edge, 1.0);
        }
    }

    fn draw_titles(&self, across: &[Tick], drawing: &mut Drawing) {
        let Self { figure, area, bounds, .. } = *self;
        let size = TEXT * drawing.theme.unit();
        let plain = Font::new(size, drawing.theme.muted(), Align::Centre);
        let title = text_fit::shortened(&figure.x.label, size, bounds.width());
        let half = plain.width(&title) / 2.0;
        let lines = across.iter().map(|tick| tick.lines.len()).max().unwrap_or(0) as f64;
        let y = self.baseline() + size * (1.3 + LEADING * lines);
        drawing.begin((figure.id, "x title"));
        drawing.text(&title, [area.centre()[0].min(bounds.right - half), y], plain);

        let y = bounds.top + 0.7 * size;
        let (title, font) = match &figure.heading {
            Some((role, text)) => {
                (text, Font { bold: true, colour: role.text_colour(&drawing.theme), ..plain })
            }
            None => (&figure.y.label, plain),
        };
        let breadth = size * if font.bold { text_fit::BOLD } else { 1.0 };
        drawing.begin((figure.id, "y title"));
        drawing.text(
            &text_fit::shortened(title, breadth, bounds.width()),
            [bounds.left + 1.0, y],
            Font { align: Align::Left, ..font },
        );
    }
}

/// An area takes the edges of the one before only where the two are stacked, or side by side, as
/// the alignment says. The other orientation may arrange them differently.
fn aligned(area: Rect, alignment: Option<(Alignment, Rect)>) -> Rect {
    match alignment {
        Some((Alignment::X, Rect { left, right, .. }))
            if area.left < right && left < area.right =>
        {
            Rect { left, right, ..area }
        }
        Some((Alignment::Y, Rect { top, bottom, .. }))
            if area.top < bottom && top < area.bottom =>
        {
            Rect { top, bottom, ..area }
        }
        _ => area,
    }
}
