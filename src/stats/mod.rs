//! Summaries and distributions.

mod summary;

pub use summary::{Estimate, first_max, mean, quantile, sd, sum};
