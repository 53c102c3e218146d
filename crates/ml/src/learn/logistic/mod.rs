//! Logistic regression with an L2 penalty. The solver takes scikit-learn's path and stops where it
//! stops, which gives its digits and not merely the same optimum.

mod loss;
mod rows;

use self::loss::LogLoss;
use self::rows::{BLOCK_ROWS, Block, PANEL_ROWS};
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

    fn has_probabilities(&self) -> bool {
        true
    }

    fn parameters(&self) -> &'static [Parameter] {
        PARAMETERS
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let rows = rows::blocks(fold);
        configs.iter().map(|config| fit_predict(fold, &rows, config)).collect()
    }

    fn seconds(&self, config: &Config, shape: FitShape) -> f64 {
        self.batch_seconds(std::slice::from_ref(config), shape)
    }

    fn batch_seconds(&self, configs: &[Config], shape: FitShape) -> f64 {
        // A weak penalty needs more steps, above all on correlated columns.
        let evaluations = |config: &Config| {
            (20.0 + 4.0 * libm::log(config.number("C").unwrap_or(1.0))).clamp(9.0, 38.0)
        };
        let (rows, columns) = (shape.train as f64, shape.columns as f64);
        let outputs = Outputs::count_for(shape.classes) as f64;
        let unencoded = shape.columns.saturating_sub(shape.zeros);
        let products = 2e-10 * unencoded as f64 + 6e-10 * unencoded.min(shape.zeros) as f64;
        let per_output = rows * (products + 2.5e-9) + columns * (1.4e-8 + 2e-11 * rows);
        let evaluation = 3e-7 + 2.5e-9 * rows + outputs * per_output;
        let predicting = shape.test as f64 * outputs * (2.5e-10 * columns + 4e-9);
        let fits = configs.iter().map(|config| evaluations(config) * evaluation + predicting);
        1.2e-9 * rows * columns + fits.sum::<f64>()
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let block = (shape.train + PANEL_ROWS).min(BLOCK_ROWS);
        let per_output = (shape.columns + 1) * lbfgs::VECTORS + block + shape.test;
        let shared = 2 * shape.train + 3 * shape.columns + 8 * block + 4 * shape.classes;
        8.0 * (per_output as f64 * Outputs::count_for(shape.classes) as f64 + shared as f64)
            + rows::bytes(shape)
    }
}

fn fit_predict(fold: &Fold, rows: &[Block], config: &Config) -> Result<Prediction> {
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
