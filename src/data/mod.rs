//! Datasets: the type, and the places that they come from.

mod dataset;

pub use dataset::{Dataset, Goal, Target};
