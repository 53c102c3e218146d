//! The data that a Gaussian process is fitted to.

use serde::{Deserialize, Serialize};

use super::UnitPoint;

/// A trial at a snapped point. A score that is not finite marks a failure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub point: UnitPoint,
    pub score: f64,
}
