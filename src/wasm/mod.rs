//! All that JavaScript can call. The page holds a [`Lab`] for each widget or run, and a worker holds
//! a [`TaskWorker`] for each. tsify writes the TypeScript types of what crosses.

#[cfg(not(target_feature = "simd128"))]
compile_error!("RUSTFLAGS has replaced the flags in .cargo/config.toml. Unset it.");

mod canvas;
#[cfg(feature = "threads")]
mod heap;
mod pictures;
mod session;
mod worker;

use chart::{Role, Theme};
use lab::page::About;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::experiments::EXPERIMENTS;

pub use session::Lab;
#[cfg(feature = "threads")]
pub use wasm_bindgen_rayon::init_thread_pool;
pub use worker::TaskWorker;

type Fallible<T = JsValue> = Result<T, JsError>;

// The path is relative to the glue, which is written to a folder of build/.
#[wasm_bindgen(raw_module = "../../www/errors.ts")]
extern "C" {
    #[wasm_bindgen(js_name = recordPanic)]
    fn record_panic(message: &str);
}

/// The hook must return: if it threw, the next panic would abort without calling it.
#[wasm_bindgen(start)]
fn explain_panics() {
    std::panic::set_hook(Box::new(|panic| record_panic(&panic.to_string().replace('\n', " "))));
}

#[wasm_bindgen(unchecked_return_type = "About[]")]
pub fn catalogue() -> Fallible {
    to_js(&EXPERIMENTS.iter().map(|&experiment| About::from(experiment)).collect::<Vec<_>>())
}

/// A CSS colour for text in this role.
#[wasm_bindgen(js_name = roleColour)]
pub fn role_colour(
    #[wasm_bindgen(unchecked_param_type = "Role")] role: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Theme")] theme: JsValue,
) -> Fallible<String> {
    Ok(from_js::<Role>(role)?.text_colour(&from_js::<Theme>(theme)?).to_string())
}

/// Six digits at most, so that it can be read out to a class.
#[wasm_bindgen(js_name = newSeed)]
pub fn new_seed() -> Fallible<u32> {
    let bits = getrandom::u32().map_err(|_| JsError::new("The browser gave no random numbers."))?;
    Ok(bits % 1_000_000)
}

/// The settings that show what a link in format 1 showed.
#[wasm_bindgen(js_name = migrateLink, unchecked_return_type = "[string, string][]")]
pub fn migrate_link(
    experiment: &str,
    #[wasm_bindgen(unchecked_param_type = "[string, string][]")] given: JsValue,
) -> Fallible {
    to_js(&crate::links::from_format_1(experiment, from_js(given)?))
}

fn found<T>(thing: Option<T>) -> Fallible<T> {
    thing.ok_or_else(|| JsError::new("That is no longer part of the result."))
}

fn to_js(value: &impl Serialize) -> Fallible {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Fallible<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}
