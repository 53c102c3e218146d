//! Summaries and distributions.

mod argsort;
mod logarithm;
mod maximum;
pub mod normal;
mod summary;

pub use argsort::argsort;
pub use logarithm::ln;
pub use maximum::Maximum;
pub use summary::{Estimate, argmax, mean, quantile, sd, sum};
