//! Summaries and distributions.

pub mod normal;
mod order;
mod summary;

pub use order::order;
pub use summary::{Estimate, first_max, mean, quantile, sd, sum};
