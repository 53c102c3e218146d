//! Hyperparameter search. A strategy only schedules, a scorer fits and scores, and a [`Tuner`]
//! joins them; nested cross-validation wraps any tuner.

mod findings;
pub mod gaussian_process;
mod nested;
mod objective;
mod scoring;
mod selection;
mod space;
mod strategy;
mod trial;
mod tuner;

pub use findings::Finding;
pub use nested::{NestedCv, OuterFold};
pub use objective::Objective;
pub use scoring::{DirectScorer, Model, Sample, Scorer, SplitPath, SplitSizes, SplitStep};
pub use selection::Selection;
pub use space::{Space, SubSpace, Values};
pub use strategy::{Budget, FirstRung, Rung, Strategy, halving_schedule};
pub use trial::{Round, Trial};
pub use tuner::{SearchResult, Tuner};
