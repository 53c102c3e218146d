//! A figure laid out at one size.

use plotters_backend::{DrawingBackend, DrawingErrorKind};

use super::frame::Frame;
use super::geometry::Rect;
use super::painter::Painter;
use super::probe::{Probe, Targets};
use super::scene::Scene;
use super::{Figure, Mark, Shape, Theme, labels, svg};

/// No screen is larger, and the work of a layout grows with its size.
const LARGEST_SIDE: f64 = 16_384.0;

/// Positions are in CSS pixels from the top left corner.
pub struct Plot {
    figure: Figure,
    size: [f64; 2],
    ranges: [(f64, f64); 2],
    area: Rect,
    scene: Scene,
}

impl Plot {
    pub fn new(figure: &Figure, width: f64, height: f64, theme: &Theme) -> Self {
        let size =
            [width, height].map(|side| if side > 0.0 { side.min(LARGEST_SIDE) } else { 0.0 });
        let mut scene = Scene::new(theme);
        let Frame { x, y, area, .. } = compose(figure, Rect::spanning([0.0; 2], size), &mut scene);
        Self { figure: figure.clone(), size, ranges: [x.range, y.range], area, scene }
    }

    /// Paints on a cleared backend, [`super::OVERSAMPLE`] times too large.
    pub fn draw<B: DrawingBackend>(
        &self,
        backend: &mut B,
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        self.scene.draw(backend, 1.0)
    }

    /// A standalone file, with the title and the legend.
    pub fn svg(&self) -> String {
        svg::document(&self.figure, self.size, &self.scene.theme)
    }

    /// What lies at or near this position.
    pub fn probe(&self, x: f64, y: f64) -> Option<Probe> {
        self.targets().near([x, y])
    }

    /// How many items the keyboard can step through.
    pub fn items(&self) -> usize {
        self.targets().stops().len()
    }

    pub fn probe_item(&self, item: usize) -> Option<Probe> {
        let targets = self.targets();
        targets.stops().get(item).map(|stop| targets.read(stop))
    }

    /// This position in data units, held within the axes.
    pub fn value_at(&self, x: f64, y: f64) -> [f64; 2] {
        let frame = self.frame();
        [frame.x.value(x), frame.y.value(y)]
    }

    /// Where a point in data units is drawn.
    pub fn position_of(&self, x: f64, y: f64) -> [f64; 2] {
        self.frame().point([x, y])
    }

    fn frame(&self) -> Frame<'_> {
        Frame::new(&self.figure, self.ranges, self.area)
    }

    fn targets(&self) -> Targets<'_> {
        Targets::new(self.frame(), self.scene.theme.unit())
    }
}

/// Draws the axes, the marks and the labels within these bounds.
pub fn compose<'a>(figure: &'a Figure, bounds: Rect, scene: &mut Scene) -> Frame<'a> {
    let frame = Frame::lay_out(figure, bounds, scene);
    let mut symbols = 0.0;
    for mark in &figure.marks {
        Painter::paint(mark, &frame, scene);
        if let Shape::Line(points) = &mark.shape
            && figure.needs_symbol(mark)
        {
            // Staggered, so that lines which coincide do not hide each other's symbols.
            symbols += 1.0;
            let at = [0.0, 1.0, 2.0].map(|third| (third + (symbols * 0.382) % 1.0) / 3.0);
            let on_line = at.iter().filter_map(|&share| frame.along(points, share));
            Painter::paint(
                &Mark::new(mark.role, Shape::Dots(on_line.collect::<Vec<_>>())),
                &frame,
                scene,
            );
        }
    }
    labels::draw(&frame, bounds.left, scene);
    frame
}
