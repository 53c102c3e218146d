//! plotters' canvas backend, spared the colours that it would repeat. It writes each shape's colour
//! as text for the browser to parse, which costs more than drawing a small shape does.

use std::f64::consts::TAU;

use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use plotters_canvas::CanvasBackend;
use web_sys::CanvasRenderingContext2d;

type Error = <CanvasBackend as DrawingBackend>::ErrorType;
type Drawn = Result<(), DrawingErrorKind<Error>>;
type Pen = ((u8, u8, u8), f64, u32);

pub struct Canvas {
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    /// What the context strokes with and fills with, where that is known.
    pens: [Option<Pen>; 2],
}

impl Canvas {
    pub fn new(context: CanvasRenderingContext2d) -> Option<Self> {
        let backend = CanvasBackend::with_canvas_object(context.canvas()?)?;
        Some(Self { backend, context, pens: [None; 2] })
    }

    /// Whether the context has this style already. If not, the backend is about to set it.
    fn repeats(&mut self, style: &impl BackendStyle, fill: bool) -> bool {
        let BackendColor { rgb, alpha } = style.color();
        // The backend sets nothing for a shape that cannot be seen.
        let pen = (alpha > 0.0).then_some((rgb, alpha, style.stroke_width()));
        std::mem::replace(&mut self.pens[usize::from(fill)], pen) == pen && pen.is_some()
    }
}

impl DrawingBackend for Canvas {
    type ErrorType = Error;

    fn get_size(&self) -> (u32, u32) {
        self.backend.get_size()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.pens[1] = None;
        self.backend.draw_pixel(point, colour)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        if !(self.repeats(style, fill) && fill) {
            return self.backend.draw_rect(from, to, style, fill);
        }
        let [x, y, width, height] = [from.0, from.1, to.0 - from.0, to.1 - from.1].map(f64::from);
        self.context.fill_rect(x, y, width, height);
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        if !self.repeats(style, fill) {
            return self.backend.draw_circle(centre, radius, style, fill);
        }
        self.context.begin_path();
        let (x, y) = (f64::from(centre.0), f64::from(centre.1));
        self.context.arc(x, y, radius.into(), 0.0, TAU).expect("the radius is not negative");
        if fill {
            self.context.fill()
        } else {
            self.context.stroke()
        }
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.pens[0] = None;
        self.backend.draw_path(path, style)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.pens[1] = None;
        self.backend.fill_polygon(corners, style)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        self.pens[1] = None;
        self.backend.draw_text(text, style, at)
    }
}
