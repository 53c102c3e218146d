//! Logistic regression with an L2 penalty. The solver takes scikit-learn's path and stops where it
//! stops, which gives its digits and not merely the same optimum.

mod loss;
mod rows;

use self::loss::LogLoss;
use self::rows::BlockedRows;
use super::lbfgs::{self, Failure};
use super::linear::{self, FIT_INTERCEPT, Outputs};
use super::{
    Config, Domain, FitShape, Fold, Learner, Parameter, Prediction, Simpler, class_weight, flat,
};
use crate::data::TaskType;
use crate::{Error, Result};

/// scikit-learn gives up after 100, which unscaled columns often need more than.
pub const MAX_ITERATIONS: usize = 10_000;
const TOLERANCE: f64 = 1e-4;

const C: Parameter = Parameter {
    name: "C",
    domain: Domain::Real { min: 1e-10, max: 1e10 },
    words: &[],
    log: true,
    simpler: Simpler::Lower,
    only_with: None,
};

const PARAMETERS: &[Parameter] = &[
    C,
    class_weight::PARAMETER,
    FIT_INTERCEPT,
    Parameter {
        name: "max_iter",
        domain: Domain::Whole { min: 1.0, max: MAX_ITERATIONS as f64 },
        simpler: Simpler::Neither,
        ..C
    },
    Parameter {
        name: "tol",
        domain: Domain::Real { min: 1e-12, max: 1.0 },
        simpler: Simpler::Neither,
        ..C
    },
];

pub struct Logistic;

impl Learner for Logistic {
    fn name(&self) -> &'static str {
        "logistic"
    }

    fn supports(&self, task_type: TaskType) -> bool {
        task_type == TaskType::Classification
    }

    fn parameters(&self) -> &'static [Parameter] {
        PARAMETERS
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let rows = BlockedRows::of(fold);
        configs.iter().map(|config| fit_predict(fold, &rows, config)).collect()
    }

    fn seconds(&self, _config: &Config, shape: FitShape) -> f64 {
        const PASSES: f64 = 30.0;
        let scores = shape.train as f64 * Outputs::count_for(shape.classes) as f64;
        1e-5 + PASSES * scores * (5e-9 + 3.5e-10 * shape.columns as f64)
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let per_output = (shape.columns + 1) * lbfgs::VECTORS + shape.train + shape.test;
        8.0 * (per_output as f64 * Outputs::count_for(shape.classes) as f64
            + 2.0 * shape.train as f64
            + BlockedRows::copied(shape.train, shape.columns))
    }
}

fn fit_predict(fold: &Fold, rows: &BlockedRows, config: &Config) -> Result<Prediction> {
    if fold.target.task_type() != TaskType::Classification {
        return Err(Error::Fit("Logistic regression predicts classes, not quantities.".into()));
    }
    let (outputs, loss) = (Outputs::of(fold.target), LogLoss::new(rows, fold.target, config));
    let limit = config.number("max_iter").map_or(MAX_ITERATIONS, |limit| limit as usize);
    let tolerance = config.number("tol").unwrap_or(TOLERANCE);
    let unfinished = |what: String| {
        Error::Fit(format!("Logistic regression {what}. Scale the columns, or lower C."))
    };
    let point = lbfgs::minimise(&loss, tolerance, limit).map_err(|failure| match failure {
        Failure::Limit => {
            unfinished(format!("did not converge in {}", text::plural(limit, "iteration")))
        }
        Failure::Stalled => unfinished("stopped improving before it converged".into()),
        Failure::Overflow => linear::overflow(),
    })?;
    let (weights, intercepts) = point.split_at(point.len() - outputs.count());
    outputs.predict(
        fold.test,
        flat::view(weights, fold.train.ncols()),
        intercepts,
        fold.probabilities,
    )
}
