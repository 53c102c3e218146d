//! Datasets: the type, and the places that they come from.

mod bundled;
mod dataset;
pub mod synthetic;

pub use bundled::{BUNDLED, Bundled};
pub use dataset::{Dataset, Target, TaskType, pick};
pub use synthetic::{Classification, moons};
