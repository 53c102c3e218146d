//! One run's place in a worker, where its tasks are performed.

use std::sync::{Arc, OnceLock};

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
pub struct TaskWorker {
    files: Arc<UserFiles>,
    /// One for each thread: on a shared one, threads at work on different datasets would keep
    /// clearing each other's entries.
    caches: Arc<[OnceLock<WorkerCache>]>,
}

#[wasm_bindgen]
impl TaskWorker {
    #[wasm_bindgen(constructor)]
    pub fn new(threads: usize) -> Self {
        Self { files: Arc::default(), caches: (0..threads).map(|_| OnceLock::new()).collect() }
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
        let (files, caches) = (self.files.clone(), self.caches.clone());
        let work = move |thread: usize| {
            let cache = caches[thread].get_or_init(|| WorkerCache::of(files));
            post_message(to_js(&run(batch, &tasks, cache)).unwrap_or_else(JsValue::from));
        };
        #[cfg(feature = "threads")]
        rayon::spawn_fifo(move || work(rayon::current_thread_index().unwrap_or(0)));
        #[cfg(not(feature = "threads"))]
        work(0);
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
