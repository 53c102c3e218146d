//! Summaries and distributions.

mod argsort;
mod interval;
mod logarithm;
mod maximum;
pub mod normal;
mod summary;

pub use argsort::{argsort, sort_by_value};
pub use interval::{corrected_half_width, jackknife_half_width, wilson_interval};
pub use logarithm::ln;
pub use maximum::Maximum;
pub use summary::{Estimate, argmax, mean, quantile, range, sd, sum};
