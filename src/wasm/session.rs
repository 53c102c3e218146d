//! One session on the page's thread, with the figures that it has on show.

use std::collections::HashMap;

use chart::{Figure, OVERSAMPLE, Plot, Theme};
use js_sys::{Float64Array, Uint8Array};
use lab::page::{About, Display, Findings};
use lab::tasks::PendingTask;
use lab::{Session, Table, View};
use plotters_canvas::CanvasBackend;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::{Fallible, from_js, to_js};
use crate::experiments::experiment;

#[derive(Serialize, Tsify)]
pub struct Standing {
    /// The id, seconds and bytes of each order that is still wanted, most urgent first.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    orders: Float64Array,
    held: bool,
    progress: f64,
    instant: bool,
}

#[wasm_bindgen]
pub struct Lab {
    session: Session,
    view: View,
    orders: HashMap<u32, PendingTask>,
    display: Display,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Fallible<Self> {
        let (view, orders, display) = Default::default();
        Ok(Self { session: Session::new(experiment(name)?), view, orders, display })
    }

    #[wasm_bindgen(unchecked_return_type = "About")]
    pub fn about(&self) -> Fallible {
        to_js(&About::from(self.session.experiment()))
    }

    pub fn configure(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "[string, string][]")] given: JsValue,
    ) -> Fallible<()> {
        let given: Vec<(String, String)> = from_js(given)?;
        let given: Vec<_> = given.into_iter().map(|(name, text)| (name, text.into())).collect();
        Ok(self.session.configure(&given)?)
    }

    /// Every setting, in its standard spelling.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn settings(&self) -> Fallible {
        to_js(&self.session.settings().texts())
    }

    pub fn start(&mut self) {
        self.session.start();
    }

    #[wasm_bindgen(unchecked_return_type = "Standing")]
    pub fn advance(&mut self) -> Fallible {
        let (view, status) = self.session.advance()?;
        let sizes = |order: &PendingTask| [f64::from(order.id), order.seconds, order.bytes];
        let orders = status.pending.iter().flat_map(sizes).collect::<Vec<_>>().as_slice().into();
        let instant = view.instant;
        self.view = view;
        self.orders = status.pending.into_iter().map(|order| (order.id, order)).collect();
        to_js(&Standing { orders, held: status.held, progress: status.progress, instant })
    }

    /// The encoded task of an order that the last `advance` listed.
    pub fn task(&self, id: u32) -> Fallible<Uint8Array> {
        Ok(found(self.orders.get(&id))?.task.as_ref().into())
    }

    pub fn deliver(&mut self, id: u32, outcome: Vec<u8>) {
        self.session.deliver(id, outcome);
    }

    pub fn python(&self) -> Fallible<String> {
        Ok(self.session.python()?)
    }

    #[wasm_bindgen(unchecked_return_type = "Findings")]
    pub fn findings(&self) -> Fallible {
        to_js(&Findings::from(&self.view))
    }

    /// Puts the latest view on show. The methods below are about what is on show.
    #[wasm_bindgen(unchecked_return_type = "Page")]
    pub fn show(&mut self) -> Fallible {
        to_js(&self.display.show(self.view.clone(), self.session.settings()))
    }

    #[wasm_bindgen(unchecked_return_type = "Grid")]
    pub fn table(&self, name: &str) -> Fallible {
        to_js(&found(self.display.table(name))?.grid())
    }

    #[wasm_bindgen(js_name = tableCsv)]
    pub fn table_csv(&self, name: &str) -> Fallible<String> {
        found(self.display.table(name)).map(Table::csv)
    }

    #[wasm_bindgen(js_name = figureTable, unchecked_return_type = "Grid")]
    pub fn figure_table(&self, id: &str) -> Fallible {
        to_js(&lab::export::Grid::from(self.figure(id)?.data_table()))
    }

    #[wasm_bindgen(unchecked_return_type = "LegendEntry[]")]
    pub fn legend(
        &self,
        id: &str,
        #[wasm_bindgen(unchecked_param_type = "Theme")] theme: JsValue,
    ) -> Fallible {
        to_js(&self.figure(id)?.legend(&from_js(theme)?))
    }

    pub fn svg(
        &self,
        id: &str,
        width: f64,
        height: f64,
        #[wasm_bindgen(unchecked_param_type = "Theme")] theme: JsValue,
    ) -> Fallible<String> {
        Ok(Plot::new(self.figure(id)?, width, height, &from_js(theme)?).svg())
    }

    /// Lays a figure out in CSS pixels, and fills the canvas with it, however dense that is.
    pub fn draw(
        &mut self,
        id: &str,
        canvas: HtmlCanvasElement,
        width: f64,
        height: f64,
        #[wasm_bindgen(unchecked_param_type = "Theme")] theme: JsValue,
    ) -> Fallible<()> {
        let theme: Theme = from_js(theme)?;
        let plot = found(self.display.lay_out(id, width, height, &theme))?;
        paint(plot, canvas, [width, height])
            .ok_or_else(|| JsError::new("The browser would not draw on a canvas."))
    }

    /// This and the methods below take positions in the figure as it was last drawn.
    #[wasm_bindgen(unchecked_return_type = "Probe | undefined")]
    pub fn probe(&self, id: &str, x: f64, y: f64) -> Fallible {
        to_js(&self.display.plot(id).and_then(|plot| plot.probe(x, y)))
    }

    pub fn items(&self, id: &str) -> usize {
        self.display.plot(id).map_or(0, Plot::items)
    }

    #[wasm_bindgen(js_name = probeItem, unchecked_return_type = "Probe | undefined")]
    pub fn probe_item(&self, id: &str, item: usize) -> Fallible {
        to_js(&self.display.plot(id).and_then(|plot| plot.probe_item(item)))
    }

    /// In data units, held within the x axis.
    #[wasm_bindgen(js_name = valueAt)]
    pub fn value_at(&self, id: &str, x: f64) -> Option<f64> {
        Some(self.display.plot(id)?.value_at(x, 0.0)[0])
    }

    #[wasm_bindgen(js_name = positionOf)]
    pub fn position_of(&self, id: &str, value: f64) -> Option<f64> {
        Some(self.display.plot(id)?.position_of(value, 1.0)[0])
    }

    pub fn sketch(&mut self, x: f64, y: f64) -> Option<String> {
        self.display.sketch(x, y)
    }

    fn figure(&self, id: &str) -> Fallible<&Figure> {
        found(self.display.figure(id))
    }
}

fn found<T>(thing: Option<T>) -> Fallible<T> {
    thing.ok_or_else(|| JsError::new("That is no longer part of the result."))
}

fn paint(plot: &Plot, canvas: HtmlCanvasElement, [width, height]: [f64; 2]) -> Option<()> {
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let (width, height) = (width * f64::from(OVERSAMPLE), height * f64::from(OVERSAMPLE));
    let (across, down) = (f64::from(canvas.width()) / width, f64::from(canvas.height()) / height);
    context.set_transform(across, 0.0, 0.0, down, 0.0, 0.0).ok()?;
    context.clear_rect(0.0, 0.0, width, height);
    context.set_line_join("round");
    plot.draw(&mut CanvasBackend::with_canvas_object(canvas)?).ok()
}
