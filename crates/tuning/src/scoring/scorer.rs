//! What a search needs from whatever fits its models.

use ml::Result;
use ml::learn::Config;
use ml::split::Splitter;

use super::{Model, SplitPath, SplitSizes, SplitStep};
use crate::gaussian_process::{Observation, Optimiser, UnitPoint};

/// A dataset and a model. In every method, `None` is an answer that is still being worked out.
pub trait Scorer {
    fn model(&self) -> &Model;

    /// Bayesian search's next points. They take long enough that a scorer may find them elsewhere.
    fn propose(
        &self,
        optimiser: &Optimiser,
        seen: &[Observation],
        count: usize,
    ) -> Option<Vec<UnitPoint>> {
        Some(optimiser.propose(seen, count))
    }

    /// How `splitter` would split the training rows that `within` leaves, or why it cannot.
    fn sizes(&self, within: &[SplitStep], splitter: Splitter) -> Option<Result<SplitSizes>>;

    /// For each path, each configuration's score. `sizes` is only a guide to how long that takes.
    fn scores(
        &self,
        paths: &[SplitPath],
        configs: &[Config],
        sizes: &SplitSizes,
    ) -> Vec<Vec<Option<Result<f64>>>>;
}
