//! Searches whose scores come from a formula, with no model to fit: the inner loops of `optimism`
//! and `grid-vs-random`.

mod landscape;
mod noise;
mod winners;

pub use landscape::{BestSoFar, Design, PeakFunction};
pub use noise::{Noise, ScoreDistribution, Theory};
pub use winners::{RunningBest, Searches, Summary};
