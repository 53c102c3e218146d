//! Acquisition functions, which trade a high posterior mean against a high posterior SD.

use ml::stats::normal;
use serde::{Deserialize, Serialize};

use super::{GaussianProcess, Posterior};

/// In SDs of the scores. With no margin, the likeliest improvement is always the smallest step.
const MARGIN: f64 = 0.05;
/// How many SDs above the mean the upper bound lies.
const KAPPA: f64 = 2.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Acquisition {
    ExpectedImprovement,
    ProbabilityOfImprovement,
    UpperConfidenceBound,
}

impl Acquisition {
    /// The acquisition value at a point; higher is better.
    pub fn at(self, process: &GaussianProcess, point: &[f64]) -> f64 {
        let Posterior { mean, sd } = process.predict(point);
        let gain = mean - process.best();
        let sd = sd.max(1e-12 * process.scale());
        match self {
            Self::ExpectedImprovement => {
                gain * normal::cdf(gain / sd) + sd * normal::pdf(gain / sd)
            }
            Self::ProbabilityOfImprovement => normal::cdf((gain - MARGIN * process.scale()) / sd),
            Self::UpperConfidenceBound => mean + KAPPA * sd,
        }
    }
}
