//! A list of things to draw, in CSS pixels, and the one place where they reach plotters.

use std::f64::consts::FRAC_1_SQRT_2;

use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle};
use plotters_backend::{BackendCoord, DrawingBackend, DrawingErrorKind};

use super::geometry::{Point, Rect, simplified};
use super::lettering::LEADING;
use super::{Colour, Theme};

/// plotters takes whole coordinates, which make curves wobble, so everything is drawn this many
/// times too large. Whoever supplies the backend scales it down again.
pub const OVERSAMPLE: u32 = 8;

const SCALE: f64 = OVERSAMPLE as f64;

/// A colour and its opacity.
pub type Paint = (Colour, f64);

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
    /// Where the text lies in relation to its point. It is always centred vertically.
    pub align: HPos,
    /// Edged in the paper's colour, to stay readable on top of marks.
    pub halo: bool,
}

impl Font {
    pub fn new(size: f64, colour: Colour, align: HPos) -> Self {
        Self { size, colour, bold: false, align, halo: false }
    }
}

#[derive(Clone)]
enum Element {
    Path(Vec<BackendCoord>, ShapeStyle),
    Polygon(Vec<BackendCoord>, ShapeStyle),
    Rect([BackendCoord; 2], ShapeStyle),
    Circle(BackendCoord, u32, ShapeStyle),
    Text(String, Point, Font),
}

#[derive(Clone)]
pub struct Scene {
    pub theme: Theme,
    elements: Vec<Element>,
}

fn coordinate(point: Point) -> BackendCoord {
    ((point[0] * SCALE).round() as i32, (point[1] * SCALE).round() as i32)
}

/// With spaces for the characters that XML has no way to write.
pub fn printable(text: &str) -> String {
    text.replace(|letter| matches!(letter, ..' ' | '\u{fffe}' | '\u{ffff}'), " ")
}

/// A width of zero fills the shape.
fn style((Colour([red, green, blue]), opacity): Paint, width: f64) -> ShapeStyle {
    // Backends print the opacity for every shape, and a short one prints and parses faster.
    let color = RGBAColor(red, green, blue, (opacity * 100.0).round() / 100.0);
    ShapeStyle { color, filled: width == 0.0, stroke_width: (width * SCALE).round() as u32 }
}

impl Scene {
    pub fn new(theme: &Theme) -> Self {
        Self { theme: theme.clone(), elements: Vec::new() }
    }

    pub fn path(&mut self, points: Vec<Point>, paint: Paint, width: f64) {
        if points.len() > 1 {
            let points = simplified(points).into_iter().map(coordinate).collect::<Vec<_>>();
            self.elements.push(Element::Path(points, style(paint, width)));
        }
    }

    pub fn polygon(&mut self, corners: Vec<Point>, paint: Paint) {
        if corners.len() > 2 {
            let corners = simplified(corners).into_iter().map(coordinate).collect::<Vec<_>>();
            self.elements.push(Element::Polygon(corners, style(paint, 0.0)));
        }
    }

    pub fn rect(&mut self, rect: Rect, paint: Paint) {
        let corners = [[rect.left, rect.top], [rect.right, rect.bottom]].map(coordinate);
        self.elements.push(Element::Rect(corners, style(paint, 0.0)));
    }

    pub fn ring(&mut self, centre: Point, radius: f64, paint: Paint, width: f64) {
        let radius = (radius * SCALE).round() as u32;
        self.elements.push(Element::Circle(coordinate(centre), radius, style(paint, width)));
    }

    /// A symbol with these corners, or a disc if it has none.
    pub fn dot(&mut self, corners: &[Point], [x, y]: Point, radius: f64, paint: Paint) {
        // A square takes a canvas half the calls of a disc, and at this size looks the same.
        if corners.is_empty() && radius < 1.5 {
            return self.rect(Rect::around([x, y], 1.8 * radius, 1.8 * radius), paint);
        }
        if corners.is_empty() {
            return self.ring([x, y], radius, paint, 0.0);
        }
        let placed = corners.iter().map(|at| coordinate([x + at[0] * radius, y + at[1] * radius]));
        self.elements.push(Element::Polygon(placed.collect::<Vec<_>>(), style(paint, 0.0)));
    }

    pub fn text(&mut self, text: &str, at: Point, font: Font) {
        if !text.is_empty() {
            self.elements.push(Element::Text(printable(text), at, font));
        }
    }

    /// Lines of text, centred vertically on the point.
    pub fn lines(&mut self, lines: &[String], [x, y]: Point, font: Font) {
        for (row, line) in lines.iter().enumerate() {
            let offset = row as f64 - (lines.len() - 1) as f64 / 2.0;
            self.text(line, [x, y + offset * LEADING * font.size], font);
        }
    }

    /// `text_scale` makes up for a backend that draws text at another size than it is asked to.
    pub fn draw<B: DrawingBackend>(
        &self,
        backend: &mut B,
        text_scale: f64,
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        for element in &self.elements {
            match element {
                Element::Path(points, style) => backend.draw_path(points.iter().copied(), style)?,
                Element::Polygon(corners, style) => {
                    backend.fill_polygon(corners.iter().copied(), style)?;
                }
                Element::Rect([from, to], style) => backend.draw_rect(*from, *to, style, true)?,
                Element::Circle(centre, radius, style) => {
                    backend.draw_circle(*centre, *radius, style, style.filled)?;
                }
                Element::Text(text, at, font) => {
                    let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
                    let size = font.size * SCALE * text_scale;
                    let face = FontDesc::new(FontFamily::Name(&self.theme.font), size, weight);
                    for (at, colour) in self.impressions(*at, font) {
                        let coloured = face.color(&style((colour, 1.0), 0.0).color);
                        let style = coloured.pos(Pos::new(font.align, VPos::Center));
                        backend.draw_text(text, &style, coordinate(at))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// plotters cannot stroke text, so a halo is the same text printed all around its place.
    fn impressions(&self, [x, y]: Point, font: &Font) -> Vec<(Point, Colour)> {
        let mut impressions = Vec::new();
        if font.halo {
            let (far, near) = (font.size / 7.0, font.size / 7.0 * FRAC_1_SQRT_2);
            for [across, down] in [[far, 0.0], [0.0, far], [near, near], [near, -near]] {
                let places = [[x + across, y + down], [x - across, y - down]];
                impressions.extend(places.map(|at| (at, Colour(self.theme.paper))));
            }
        }
        impressions.push(([x, y], font.colour));
        impressions
    }
}
