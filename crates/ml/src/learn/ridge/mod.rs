//! Ridge regression, and the classifier that regresses on ±1.

mod equations;
mod gram;

use self::equations::Equations;
use super::linear::{self, FIT_INTERCEPT, Outputs};
use super::{
    Config, Domain, FitShape, Fold, Learner, Parameter, Prediction, Simpler, class_weight, flat,
};
use crate::Result;
use crate::data::TaskType;

const PARAMETERS: &[Parameter] = &[
    Parameter {
        name: "alpha",
        domain: Domain::Real { min: 0.0, max: 1e12 },
        words: &[],
        log: true,
        simpler: Simpler::Higher,
        only_with: None,
    },
    class_weight::PARAMETER,
    FIT_INTERCEPT,
];

pub struct Ridge;

impl Learner for Ridge {
    fn name(&self) -> &'static str {
        "ridge"
    }

    fn supports(&self, _: TaskType) -> bool {
        true
    }

    fn parameters(&self) -> &'static [Parameter] {
        PARAMETERS
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let outputs = Outputs::of(fold.target);
        let fit_predict = |config: &Config, shared: &mut Option<_>| {
            let centred = linear::fits_intercept(config);
            let balanced = class_weight::is_balanced(config, fold.target.task_type())?;
            let equations: &mut Equations =
                shared.get_or_insert_with(|| Equations::new(fold, &outputs, centred, balanced));
            let (weights, intercepts) = equations.solve(config.number("alpha").unwrap_or(1.0))?;
            outputs.predict(fold.test, flat::view(&weights, fold.train.ncols()), &intercepts, false)
        };
        // One form at a time, so that only one Gram matrix is held.
        let mut results: Vec<_> = configs.iter().map(|_| None).collect();
        for own in 0..FORMS {
            let mut shared = None;
            for at in (0..configs.len()).filter(|&at| form(&configs[at]) == own) {
                results[at] = Some(fit_predict(&configs[at], &mut shared));
            }
        }
        results.into_iter().flatten().collect()
    }

    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        form(one) == form(other)
    }

    fn seconds(&self, config: &Config, shape: FitShape) -> f64 {
        self.batch_seconds(std::slice::from_ref(config), shape)
    }

    fn batch_seconds(&self, configs: &[Config], shape: FitShape) -> f64 {
        let (rows, columns) = (shape.train as f64, shape.columns as f64);
        let (size, outputs) = (rows.min(columns), Outputs::count_for(shape.classes) as f64);
        let unencoded = shape.columns.saturating_sub(shape.zeros) as f64;
        let products = if columns > rows { size / 2.0 } else { (size / 2.0).min(1.5 * unencoded) };
        let forming = rows * columns * (1e-10 * (products + outputs) + 2.5e-9);
        let primal = if columns > rows { rows * columns * (1e-9 + 1.5e-10 * outputs) } else { 0.0 };
        let solving = size * size * (2e-11 * size + 4e-9 + 3e-10 * outputs) + primal;
        let predicting = shape.test as f64 * outputs * (2.5e-10 * columns + 4e-9);
        let forms = (0..FORMS).filter(|&own| configs.iter().any(|config| form(config) == own));
        forms.count().max(1) as f64 * forming + configs.len() as f64 * (1e-6 + solving + predicting)
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let (rows, columns) = (shape.train as f64, shape.columns as f64);
        let (size, outputs) = (rows.min(columns), Outputs::count_for(shape.classes) as f64);
        let block = rows.max(columns).min(equations::BLOCK as f64);
        // The Gram matrix, and either a block and its packed copy or the factor and its panels.
        let matrices = (size + 3.0) * (size + (2.0 * block + 16.0).max(size + 100.0));
        let per_output = 3.0 * (rows + columns) + shape.test as f64 + 8.0;
        8.0 * (matrices + per_output * outputs + 4.0 * rows + 16.0 * columns)
    }
}

/// The equations are centred or not, and weighted or not.
const FORMS: usize = 4;

fn form(config: &Config) -> usize {
    let is_weighted = config.text(class_weight::PARAMETER.name).is_some();
    2 * usize::from(linear::fits_intercept(config)) + usize::from(is_weighted)
}
