//! Summaries and distributions.

mod logarithm;
mod maximum;
pub mod normal;
mod order;
mod summary;

pub use logarithm::ln;
pub use maximum::Maximum;
pub use order::order;
pub use summary::{Estimate, first_max, mean, quantile, sd, sum};
