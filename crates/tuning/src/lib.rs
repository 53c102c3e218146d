//! Hyperparameter search: spaces, strategies, the Gaussian process, selection and nested
//! cross-validation.
//!
//! A [`Strategy`] chooses configurations, a [`Scorer`] fits and scores them, and a [`Tuner`] joins
//! the two. `examples/nested_cv.rs` is a whole program.

mod comparison;
mod findings;
pub mod gaussian_process;
mod interval;
mod nested;
mod objective;
mod permutation;
mod roc;
mod scoring;
mod selection;
mod space;
mod strategy;
mod trial;
mod tuner;

pub use comparison::{Comparison, Workflow, best_search};
pub use findings::SearchFinding;
pub use interval::{Interval, TestScores, Verdict, guessing_f1, jackknife};
pub use nested::{NestedCv, OuterFold};
pub use objective::Objective;
pub use permutation::{p_value, permuted};
pub use roc::true_positive_rates;
pub use scoring::{
    BaselineScorer, DirectScorer, MAX_HELD_PREDICTIONS, Model, Sample, Scorer, SplitPath,
    SplitSizes, SplitStep,
};
pub use selection::Selection;
pub use space::{Space, SpaceError, SubSpace, Values};
pub use strategy::{Budget, FirstRung, Rung, Strategy, halving_schedule};
pub use trial::{Round, Trial};
pub use tuner::{SearchResult, Tuner};
