//! One run's place in a worker, where its tasks are performed.

use std::cell::OnceCell;
use std::sync::{Arc, Mutex};

use js_sys::{Array, Uint8Array};
use lab::tasks::{Sheet, UserFiles, WorkerCache};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::experiments::perform;

/// A batch that has taken this many milliseconds was misjudged, and returns the tasks that are left.
const OVERRUN: f64 = 100.0;
const PAGE_BYTES: f64 = 65_536.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: JsValue);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Report {
    Done {
        batch: u32,
        /// Of the batch's first tasks.
        #[serde(with = "serde_wasm_bindgen::preserve")]
        #[tsify(type = "Uint8Array[]")]
        outcomes: Array,
        seconds: f64,
        /// The size of the worker's memory.
        bytes: f64,
    },
}

#[wasm_bindgen]
#[derive(Default)]
pub struct TaskWorker {
    files: Arc<UserFiles>,
    /// The cache from which the others are forked, so that all hold one parsed table.
    first: OnceCell<Arc<WorkerCache>>,
    /// Each batch borrows one, so there are only as many as batches have run at once.
    idle: Arc<Mutex<Vec<WorkerCache>>>,
}

#[wasm_bindgen]
impl TaskWorker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// To be called before the first batch.
    #[wasm_bindgen(js_name = addSheet)]
    pub fn add_sheet(&mut self, is_new_rows: bool, name: Option<String>, text: Vec<u8>) {
        let Some(files) = Arc::get_mut(&mut self.files) else { unreachable!("no batch has run") };
        let sheets = if is_new_rows { &mut files.new_rows } else { &mut files.table };
        sheets.push(Sheet { name, text });
    }

    /// Posts a [`Report`] when the batch is done. With threads it returns at once, and whichever
    /// thread is free first takes the batch.
    pub fn submit(&self, batch: u32, tasks: Vec<Uint8Array>) {
        let tasks: Vec<Vec<u8>> = tasks.iter().map(Uint8Array::to_vec).collect();
        let first = self.first.get_or_init(|| WorkerCache::of(self.files.clone()).into()).clone();
        let idle = self.idle.clone();
        let work = move || {
            let idle = || idle.lock().expect("nothing panics while holding the caches");
            let cache = idle().pop().unwrap_or_else(|| first.fork());
            let report = run(batch, &tasks, &cache);
            idle().push(cache);
            post_message(to_js(&report).unwrap_or_else(JsValue::from));
        };
        #[cfg(feature = "threads")]
        rayon::spawn_fifo(work);
        #[cfg(not(feature = "threads"))]
        work();
    }
}

fn run(batch: u32, tasks: &[Vec<u8>], cache: &WorkerCache) -> Report {
    let began = now();
    let outcomes = Array::new();
    for task in tasks {
        outcomes.push(&Uint8Array::from(perform(task, cache).as_slice()));
        if now() - began > OVERRUN {
            break;
        }
    }
    let bytes = core::arch::wasm32::memory_size::<0>() as f64 * PAGE_BYTES;
    Report::Done { batch, outcomes, seconds: (now() - began) / 1e3, bytes }
}
