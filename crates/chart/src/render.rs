//! The one place where a drawing reaches plotters.

use std::f64::consts::FRAC_1_SQRT_2;

use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle};
use plotters_backend::{BackendCoord, DrawingBackend, DrawingErrorKind};

use super::drawing::{Align, Drawing, Element, Font, Paint, Primitive};
use super::geometry::{Point, dashes, simplified};
use super::{Colour, Theme, contours};

/// plotters takes whole coordinates, which make curves wobble, so everything is drawn this many
/// times too large. Whoever supplies the backend scales it down again.
pub const OVERSAMPLE: u32 = 8;

const SCALE: f64 = OVERSAMPLE as f64;

type Drawn<B> = Result<(), DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

fn coordinate(point: Point) -> BackendCoord {
    ((point[0] * SCALE).round() as i32, (point[1] * SCALE).round() as i32)
}

fn coordinates(points: Vec<Point>) -> Vec<BackendCoord> {
    simplified(points).into_iter().map(coordinate).collect()
}

fn style((Colour([red, green, blue]), opacity): Paint, stroke: f64) -> ShapeStyle {
    // Backends print the opacity for every shape, and a short one prints and parses faster.
    let color = RGBAColor(red, green, blue, (opacity * 100.0).round() / 100.0);
    ShapeStyle { color, filled: stroke == 0.0, stroke_width: (stroke * SCALE).round() as u32 }
}

impl Drawing {
    /// Paints on a cleared backend, [`OVERSAMPLE`] times too large.
    pub fn paint<B: DrawingBackend>(&self, backend: &mut B) -> Drawn<B> {
        self.paint_with(backend, 1.0)
    }

    /// `text_scale` makes up for a backend that draws text at another size than it is asked to.
    pub(crate) fn paint_with<B: DrawingBackend>(
        &self,
        backend: &mut B,
        text_scale: f64,
    ) -> Drawn<B> {
        let mut renderer = Renderer { backend, theme: &self.theme, text_scale };
        let visible = |element: &&Element| element.paint.1 >= 0.005;
        self.elements.iter().filter(visible).try_for_each(|element| renderer.element(element))
    }
}

struct Renderer<'a, B> {
    backend: &'a mut B,
    theme: &'a Theme,
    text_scale: f64,
}

impl<B: DrawingBackend> Renderer<'_, B> {
    fn element(&mut self, Element { primitive, paint, .. }: &Element) -> Drawn<B> {
        let paint = *paint;
        match *primitive {
            Primitive::Path { ref points, stroke, dash: 0.0 } => {
                self.path(points.clone(), paint, stroke)
            }
            Primitive::Path { ref points, stroke, dash } => dashes(points, dash, dash + stroke)
                .into_iter()
                .try_for_each(|piece| self.path(piece, paint, stroke)),
            Primitive::Polygon(ref corners) => self.polygon(corners.clone(), paint),
            Primitive::Rect { rect, radius: 0.0, stroke } => {
                let [from, to] = [[rect.left, rect.top], [rect.right, rect.bottom]].map(coordinate);
                self.backend.draw_rect(from, to, &style(paint, stroke), stroke == 0.0)
            }
            Primitive::Rect { rect, radius, stroke: 0.0 } => {
                self.polygon(rect.corners(radius), paint)
            }
            Primitive::Rect { rect, radius, stroke } => {
                let mut around = rect.corners(radius);
                around.push(around[0]);
                self.path(around, paint, stroke)
            }
            Primitive::Circle { centre, radius, stroke } => {
                let (centre, radius) = (coordinate(centre), (radius * SCALE).round() as u32);
                self.backend.draw_circle(centre, radius, &style(paint, stroke), stroke == 0.0)
            }
            Primitive::Text { ref text, at, ref font } => self.text(text, at, font, paint),
            Primitive::Contour { rect, radius, columns, ref values, stroke: 0.0 } => {
                self.polygon(contours::region(rect, radius, columns, values, contours::FINE), paint)
            }
            Primitive::Contour { rect, columns, ref values, stroke, .. } => {
                contours::boundary(rect, columns, values)
                    .into_iter()
                    .try_for_each(|piece| self.path(piece, paint, stroke))
            }
        }
    }

    fn path(&mut self, points: Vec<Point>, paint: Paint, stroke: f64) -> Drawn<B> {
        if points.len() < 2 {
            return Ok(());
        }
        self.backend.draw_path(coordinates(points), &style(paint, stroke))
    }

    fn polygon(&mut self, corners: Vec<Point>, paint: Paint) -> Drawn<B> {
        if corners.len() < 3 {
            return Ok(());
        }
        self.backend.fill_polygon(corners.into_iter().map(coordinate), &style(paint, 0.0))
    }

    /// plotters cannot stroke text, so a halo is the same text printed all around its place.
    fn text(&mut self, text: &str, [x, y]: Point, font: &Font, paint: Paint) -> Drawn<B> {
        let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let size = font.size * SCALE * self.text_scale;
        let face = FontDesc::new(FontFamily::Name(&self.theme.font), size, weight);
        let align = match font.align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let mut print = |at: Point, paint: Paint| {
            let coloured = face.color(&style(paint, 0.0).color);
            self.backend.draw_text(
                text,
                &coloured.pos(Pos::new(align, VPos::Center)),
                coordinate(at),
            )
        };
        if font.halo {
            let (far, near) = (font.size / 7.0, font.size / 7.0 * FRAC_1_SQRT_2);
            let paper = (Colour(self.theme.paper), paint.1);
            for [across, down] in [[far, 0.0], [0.0, far], [near, near], [near, -near]] {
                print([x + across, y + down], paper)?;
                print([x - across, y - down], paper)?;
            }
        }
        print([x, y], paint)
    }
}
