//! Overtune's core: the searches, experiments and charts that are built on the library in
//! `library.rs`. See `docs/architecture.md` for the map.

pub mod chart;
pub mod experiments;
mod json;
pub mod lab;
pub mod search;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
pub mod work;

pub use overtune_library::*;
pub use overtune_table as table;
