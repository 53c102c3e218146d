//! The pictures of a table and its run, for the scenes and the report. Each function gives the
//! figures of one picture, with whatever has arrived so far.

mod chance;
mod errors;
mod estimate;
mod learners;
mod surface;
mod target;

pub use chance::chance;
pub use errors::errors;
pub use estimate::{GUESS_AT, estimate};
pub use learners::learners;
pub use surface::surface;
pub use target::target;

use chart::Axis;
use ml::learn::Metric;

use super::answer;

fn score_axis(metric: Metric) -> Axis {
    let better = if metric.is_error() { "lower" } else { "higher" };
    Axis::linear(format!("Test {} ({better} is better)", metric.label()))
        .format(answer::format(metric))
}

/// For a figure whose marks differ along its other axis alone.
fn bare_axis() -> Axis {
    Axis::linear("").range(0.0, 1.0).bare()
}
