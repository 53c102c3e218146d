//! Hyperparameter search. A strategy only schedules, a scorer fits and scores, and a [`Tuner`]
//! joins them; nested cross-validation wraps any tuner.

mod findings;
mod nested;
mod objective;
mod scoring;
mod selection;
mod space;
mod strategy;
pub mod surrogate;
mod trial;
mod tuner;

pub use findings::Finding;
pub use nested::{Nested, OuterFold};
pub use objective::Objective;
pub use scoring::{Direct, Model, Sample, Scorer, Sizes, SplitPath, Step};
pub use selection::Selection;
pub use space::{Part, Space, Values};
pub use strategy::{Budget, FirstRung, Rung, Strategy, halving_schedule};
pub use trial::{Round, Trial};
pub use tuner::{Search, Tuner};
