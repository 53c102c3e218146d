//! Runs a search's fits as tasks, on data that each worker builds for itself.

mod pooled;
mod propose;
mod source;

pub use pooled::{Fits, FoldSizes, PooledScorer};
pub use propose::Propose;
pub use source::Source;
