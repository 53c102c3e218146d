//! Learners, the transforms fitted before them and the metrics that score them.

mod bits;
mod cholesky;
mod config;
mod exponential;
mod flat;
mod knn;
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
mod svc;
mod tree;

pub use cholesky::Cholesky;
pub use config::{Config, Value};
pub use learner::{FitShape, Fold, Learner, Prediction};
pub use metric::Metric;
pub use parameter::{Domain, Parameter, Simpler};
pub use prepare::{Pipeline, Prepared};

use crate::{Error, Result};

pub static LEARNERS: &[&dyn Learner] = &[
    &svc::Svc,
    &logistic::Logistic,
    &ridge::Ridge,
    &knn::Knn,
    &tree::TreeKind::Single,
    &tree::TreeKind::Forest,
];

pub fn learner(name: &str) -> Result<&'static dyn Learner> {
    LEARNERS.iter().copied().find(|learner| learner.name() == name).ok_or_else(|| {
        let names: Vec<&str> = LEARNERS.iter().map(|learner| learner.name()).collect();
        Error::setting("learner", format!("must be {}, not \"{name}\"", text::list(&names, "or")))
    })
}
