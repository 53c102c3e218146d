//! Hyperparameter search. A strategy only schedules, a scorer fits and scores, and a [`Tuner`]
//! joins them; nested cross-validation wraps any tuner.

mod findings;
mod nested;
mod objective;
mod scoring;
mod selection;
mod space;
mod strategy;
mod trial;
mod tuner;

pub use crate::random::design;
pub use findings::Finding;
pub use nested::{Nested, OuterFold};
pub use objective::Objective;
pub use scoring::{Cut, Direct, Fits, Model, Pooled, Sample, Scorer, Sizes, Source, Step, Survey};
pub use selection::Selection;
pub use space::{Part, Space, Values};
pub use strategy::{Budget, FirstRung, Propose, Rung, Strategy, halving_schedule};
pub use trial::{Round, Trial};
pub use tuner::{Search, Tuner};
