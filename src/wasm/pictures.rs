//! Drawing and pointing at the pictures that a session has on show. Positions are in CSS pixels,
//! and times in the milliseconds of `performance.now()`.

use chart::{Figure, Hit, OVERSAMPLE, Plot};
use lab::export::TableText;
use lab::gesture::Surface;
use lab::{Patch, Picture};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::canvas::Canvas;
use super::{Fallible, Lab, found, from_js, to_js};

#[wasm_bindgen]
impl Lab {
    /// With a time, the picture moves to its new layout from then on; without one, it jumps.
    #[wasm_bindgen(js_name = layOut)]
    pub fn lay_out(
        &mut self,
        id: &str,
        width: f64,
        height: f64,
        #[wasm_bindgen(unchecked_param_type = "Theme")] theme: JsValue,
        now: Option<f64>,
    ) -> Fallible<()> {
        found(self.display.picture_mut(id))?.lay_out([width, height], &from_js(theme)?, now);
        Ok(())
    }

    /// Fills the canvas, however dense it is, and returns whether the picture is still moving.
    pub fn paint(&self, id: &str, canvas: HtmlCanvasElement, now: f64) -> Fallible<bool> {
        let picture = self.picture(id)?;
        paint(picture, canvas, now)
            .ok_or_else(|| JsError::new("The browser would not draw on a canvas."))?;
        Ok(picture.animation.is_moving(now))
    }

    /// Each label that is clipped or lies on something, as the picture was last laid out.
    pub fn faults(&self, id: &str) -> Vec<String> {
        self.plot(id).map(Plot::faults).unwrap_or_default()
    }

    pub fn svg(
        &self,
        id: &str,
        width: f64,
        height: f64,
        #[wasm_bindgen(unchecked_param_type = "Theme")] theme: JsValue,
    ) -> Fallible<String> {
        Ok(self.picture(id)?.svg([width, height], &from_js(theme)?))
    }

    /// The numbers of each figure that has any.
    #[wasm_bindgen(js_name = pictureTables, unchecked_return_type = "TableText[]")]
    pub fn picture_tables(&self, id: &str) -> Fallible {
        let tables = self.picture(id)?.figures.iter().map(Figure::data_table);
        to_js(
            &tables.filter(|table| !table.rows.is_empty()).map(TableText::from).collect::<Vec<_>>(),
        )
    }

    #[wasm_bindgen(unchecked_return_type = "Hit | undefined")]
    pub fn hit(&self, id: &str, x: f64, y: f64) -> Fallible {
        to_js(&self.plot(id).and_then(|plot| plot.hit([x, y])))
    }

    /// What the keyboard can step through.
    #[wasm_bindgen(unchecked_return_type = "Hit[]")]
    pub fn stops(&self, id: &str) -> Fallible {
        to_js(&self.plot(id).map_or(Vec::<Hit>::new(), Plot::stops))
    }

    /// Returns whether a drag starts here.
    pub fn press(&mut self, id: &str, x: f64, y: f64) -> bool {
        let is_guessing = self.display.prompt.is_some();
        self.gesture = self.surface(id).and_then(|surface| surface.press([x, y], is_guessing));
        self.gesture.is_some()
    }

    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn drag(&mut self, id: &str, x: f64, y: f64) -> Fallible {
        let (mut gesture, mut prompt) = (self.gesture.take(), self.display.prompt.take());
        let patch = (self.surface(id).zip(gesture.as_mut()))
            .and_then(|(surface, gesture)| surface.drag(gesture, [x, y], prompt.as_mut()));
        (self.gesture, self.display.prompt) = (gesture, prompt);
        changes(patch)
    }

    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn click(&self, id: &str, x: f64, y: f64) -> Fallible {
        changes(self.surface(id).and_then(|surface| surface.click([x, y])))
    }

    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn nudge(&self, id: &str, direction: f64) -> Fallible {
        changes(self.surface(id).and_then(|surface| surface.nudge(direction)))
    }

    /// Guesses this height for one of the points that are asked about.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn guess(&mut self, point: usize, height: f64) -> Fallible {
        changes(self.display.prompt.as_mut().map(|prompt| prompt.set(point, height)))
    }

    fn picture(&self, id: &str) -> Fallible<&Picture> {
        found(self.display.picture(id))
    }

    fn plot(&self, id: &str) -> Option<&Plot> {
        self.display.picture(id)?.plot.as_ref()
    }

    fn surface(&self, id: &str) -> Option<Surface<'_>> {
        let scene = self.session.scenes().iter().find(|scene| scene.info.name == id);
        let settings = scene.map_or(self.session.settings(), |scene| &scene.settings);
        let hints = scene.map_or(&[][..], |scene| &scene.view.hints);
        Some(Surface { plot: self.plot(id)?, settings, hints })
    }
}

fn changes(patch: Option<Patch>) -> Fallible {
    to_js(&patch.unwrap_or_default())
}

fn paint(picture: &Picture, canvas: HtmlCanvasElement, now: f64) -> Option<()> {
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let [width, height] = picture.plot.as_ref()?.size().map(|side| side * f64::from(OVERSAMPLE));
    let (across, down) = (f64::from(canvas.width()) / width, f64::from(canvas.height()) / height);
    context.set_transform(across, 0.0, 0.0, down, 0.0, 0.0).ok()?;
    context.clear_rect(0.0, 0.0, width, height);
    context.set_line_join("round");
    context.set_line_cap("round");
    picture.animation.frame(now)?.paint(&mut Canvas::new(context)?).ok()
}
