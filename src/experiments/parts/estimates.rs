//! A mean and its standard error, as text.

use chart::Role;
use lab::Stat;
use ml::stats::Estimate;

/// "± 0.012", or nothing if there is no standard error.
pub fn plus_minus(se: f64, decimals: usize) -> String {
    if se.is_finite() { format!("± {}", text::fixed(se, decimals)) } else { String::new() }
}

/// A simulated mean with its Monte Carlo standard error.
pub fn mean_stat(role: Role, label: &str, estimate: Estimate) -> Stat {
    Stat::new(role, label, text::fixed(estimate.mean, 3), plus_minus(estimate.se, 3))
}
