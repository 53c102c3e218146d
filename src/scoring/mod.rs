//! Runs a search's fits as tasks, on data that each worker builds for itself.

mod batches;
mod cost;
mod forecast;
pub mod memory;
mod pooled;
mod propose;
mod source;

pub use cost::FitCost;
pub use forecast::search_seconds;
pub use pooled::{Fits, FoldSizes, PooledScorer};
pub use propose::Propose;
pub use source::Source;
