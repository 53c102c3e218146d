//! A small machine-learning library that reproduces NumPy and scikit-learn. It knows nothing of
//! experiments or browsers.
//!
//! It is a crate of its own so that it can be compiled for speed while the rest, which is most of
//! the code and little of the time, is compiled for size. Hot loops belong here.

pub mod collect;
pub mod data;
pub mod error;
pub mod learn;
pub mod random;
pub mod simulation;
pub mod split;
pub mod stats;
pub mod surrogate;
pub mod text;

pub use error::{Error, Result};
