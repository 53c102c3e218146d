//! Overtune's core: a small machine-learning library that reproduces NumPy and scikit-learn, and
//! the experiments and charts built on it. See `docs/architecture.md` for the map.

pub mod chart;
pub mod data;
pub mod error;
pub mod experiments;
pub mod lab;
pub mod learn;
pub mod random;
pub mod search;
pub mod split;
pub mod stats;
pub mod surrogate;
pub mod text;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
pub mod work;

pub use error::{Error, Result};
