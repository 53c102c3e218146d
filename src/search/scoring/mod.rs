//! Fitting configurations on some rows and scoring them on others.

mod cut;
mod direct;
mod pooled;
mod source;

pub use cut::{Cut, Sample, Sizes, Step};
pub use direct::{Direct, Model};
pub use pooled::{Fits, Pooled, Survey};
pub use source::Source;

use crate::Result;
use crate::learn::Config;
use crate::split::Splitter;
use crate::work::Jobs;

/// A dataset and a model. In both methods, `None` is an answer that is still being worked out.
pub trait Scorer {
    fn model(&self) -> &Model;

    /// For a strategy that has slow work of its own.
    fn jobs(&self) -> Jobs<'_>;

    /// How `splitter` would cut the training rows that `within` leaves, or why it cannot.
    fn sizes(&self, within: &[Step], splitter: Splitter) -> Option<Result<Sizes>>;

    /// For each cut, each configuration's score. `sizes` is only a guide to how long that takes.
    fn scores(
        &self,
        cuts: &[Cut],
        configs: &[Config],
        sizes: &Sizes,
    ) -> Vec<Vec<Option<Result<f64>>>>;
}
