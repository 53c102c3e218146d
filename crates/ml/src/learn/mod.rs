//! Learners, the transforms fitted before them and the metrics that score them.

mod bits;
mod boosting;
mod cholesky;
pub mod class_weight;
mod config;
mod exponential;
mod flat;
mod kind;
mod knn;
mod lanes;
pub mod lbfgs;
mod learner;
pub mod linalg;
mod line_search;
mod linear;
mod logistic;
pub mod metric;
mod parameter;
pub mod prepare;
mod ridge;
mod sparse;
mod svc;
mod tree;
mod usual;

pub use cholesky::Cholesky;
pub use config::{Config, Value};
pub use kind::LearnerKind;
pub use learner::{FitShape, Fold, Learner, Prediction};
pub use logistic::MAX_ITERATIONS as LOGISTIC_MAX_ITERATIONS;
pub use metric::Metric;
pub use parameter::{Domain, Parameter, Simpler};
pub use prepare::{Pipeline, Prepared};
