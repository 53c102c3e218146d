//! Fitting configurations on some rows and scoring them on others.

mod baseline;
mod direct;
mod model;
mod scorer;
mod split_path;

pub use baseline::BaselineScorer;
pub use direct::DirectScorer;
pub use model::{MAX_HELD_PREDICTIONS, Model};
pub use scorer::Scorer;
pub use split_path::{Sample, SplitPath, SplitSizes, SplitStep};
