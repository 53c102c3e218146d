//! One session on the page's thread: its settings, its tasks and its results.

use std::collections::HashMap;

use js_sys::{Float64Array, Uint8Array};
use lab::gesture::Gesture;
use lab::page::{About, RunResult};
use lab::tasks::{FileSizes, PendingTask};
use lab::{Completion, Display, Session, Status, View};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{Fallible, found, from_js, to_js};
use crate::experiments::experiment;
use crate::workbench;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunStatus {
    /// The id, seconds, bytes and shared bytes of each task that is wanted, most urgent first.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    tasks: Float64Array,
    held: bool,
    started: bool,
    progress: f64,
    seconds: Option<f64>,
    /// The view is worth showing before any outcome has arrived.
    instant: bool,
    scenes_done: bool,
    scene_tasks: usize,
    scene_seconds: f64,
}

#[wasm_bindgen]
pub struct Lab {
    pub(super) session: Session,
    pub(super) display: Display,
    pub(super) gesture: Option<Gesture>,
    view: View,
    /// Present while the view is unfinished.
    completion: Option<Completion>,
    tasks: HashMap<u32, PendingTask>,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Fallible<Self> {
        let (display, gesture, view, completion, tasks) = Default::default();
        Ok(Self {
            session: Session::new(experiment(name)?),
            display,
            gesture,
            view,
            completion,
            tasks,
        })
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

    pub fn present(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Showing")] showing: JsValue,
    ) -> Fallible<()> {
        self.session.show(from_js(showing)?);
        Ok(())
    }

    pub fn reword(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "[string, string][]")] wording: JsValue,
    ) -> Fallible<()> {
        self.session.reword(from_js(wording)?);
        Ok(())
    }

    /// Every setting, in its standard spelling.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn settings(&self) -> Fallible {
        to_js(&self.session.settings().texts())
    }

    pub fn start(&mut self) {
        self.session.start();
    }

    /// The bytes of each file that the workers hold.
    #[wasm_bindgen(js_name = setFiles)]
    pub fn set_files(&mut self, table: Option<usize>, new_rows: Option<usize>) {
        self.session.set_files(FileSizes { table, new_rows });
    }

    #[wasm_bindgen(js_name = changeNewRows)]
    pub fn change_new_rows(&mut self) {
        self.session.change_new_rows();
    }

    pub fn hold(&mut self) {
        self.session.hold();
    }

    #[wasm_bindgen(unchecked_return_type = "RunStatus")]
    pub fn advance(&mut self) -> Fallible {
        let (view, status) = self.session.advance()?;
        let scenes = self.session.scenes();
        let instant = status.scenes_done || scenes.iter().all(|scene| scene.view.instant);
        let by_share =
            Completion { done: (100.0 * status.progress) as usize, total: 100, noun: "part" };
        self.completion = (status.progress < 1.0).then(|| view.completion.unwrap_or(by_share));
        self.view = view;
        let Status {
            held,
            started,
            progress,
            seconds,
            scenes_done,
            scene_tasks,
            scene_seconds,
            ..
        } = status;
        to_js(&RunStatus {
            tasks: self.list(status.pending),
            held,
            started,
            progress,
            seconds,
            instant,
            scenes_done,
            scene_tasks,
            scene_seconds,
        })
    }

    /// The tasks that these scenes still need, listed as by `advance`.
    pub fn prefetch(&mut self, scenes: Vec<String>) -> Float64Array {
        let pending = self.session.prefetch(scenes);
        self.list(pending)
    }

    fn list(&mut self, pending: Vec<PendingTask>) -> Float64Array {
        let sizes =
            |task: &PendingTask| [f64::from(task.id), task.seconds, task.bytes, task.shared_bytes];
        let listed: Vec<f64> = pending.iter().flat_map(sizes).collect();
        self.tasks = pending.into_iter().map(|task| (task.id, task)).collect();
        listed.as_slice().into()
    }

    /// A task that was last listed, encoded.
    pub fn task(&self, id: u32) -> Fallible<Uint8Array> {
        Ok(found(self.tasks.get(&id))?.task.as_ref().into())
    }

    pub fn deliver(&mut self, id: u32, outcome: Vec<u8>) {
        self.session.deliver(id, outcome);
    }

    pub fn python(&self) -> Fallible<String> {
        Ok(self.session.python()?)
    }

    /// Only for the workbench.
    #[wasm_bindgen(unchecked_return_type = "Examination | undefined")]
    pub fn examine(&self) -> Fallible {
        to_js(&workbench::examine(self.session.settings(), self.session.jobs()))
    }

    /// An HTML file. Only the workbench has one, once its run has finished.
    pub fn report(&self) -> Option<String> {
        let has_one = self.session.experiment().name == workbench::EXPERIMENT.name;
        has_one.then(|| workbench::report(self.session.settings(), self.session.jobs()))?
    }

    #[wasm_bindgen(unchecked_return_type = "RunResult")]
    pub fn result(&self) -> Fallible {
        to_js(&RunResult::from(&self.view))
    }

    /// Puts the latest view on show, without the figures that have these ids.
    #[wasm_bindgen(unchecked_return_type = "Page")]
    pub fn show(&mut self, hidden: Vec<String>) -> Fallible {
        to_js(&self.display.show(self.view.clone(), &self.session, &hidden))
    }

    #[wasm_bindgen(unchecked_return_type = "TableText")]
    pub fn table(&self, name: &str) -> Fallible {
        to_js(&found(self.display.table(name))?.grid())
    }

    #[wasm_bindgen(js_name = tableCsv)]
    pub fn table_csv(&self, name: &str) -> Fallible<String> {
        Ok(found(self.display.table(name))?.csv(self.completion))
    }
}
