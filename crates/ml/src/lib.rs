//! A small machine-learning library that gives NumPy's and scikit-learn's digits: random
//! generators, datasets, splitters, statistics, learners, pipelines and metrics.

pub mod data;
mod error;
pub mod learn;
pub mod random;
pub mod split;
pub mod stats;

pub use error::{Error, Result};
