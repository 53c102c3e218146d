//! The product: the experiments and the workbench, with their wording and their Python, and the
//! bindings through which a page calls them. `docs/architecture.md` maps the crates beneath.

pub mod experiments;
pub mod learners;
pub mod links;
mod python;
mod python_script;
pub mod scoring;
mod strategies;
mod user_table;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
pub mod workbench;
