//! Ridge regression, and the classifier that regresses on ±1.

mod equations;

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
        let mut shared = [[None, None], [None, None]];
        let fit_predict = |config: &Config| {
            let centred = linear::fits_intercept(config);
            let balanced = class_weight::is_balanced(config, fold.target.task_type())?;
            let equations = shared[usize::from(centred)][usize::from(balanced)]
                .get_or_insert_with(|| Equations::new(fold, &outputs, centred, balanced));
            let (weights, intercepts) = equations.solve(config.number("alpha").unwrap_or(1.0))?;
            outputs.predict(fold.test, flat::view(&weights, fold.train.ncols()), &intercepts, false)
        };
        configs.iter().map(fit_predict).collect()
    }

    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        let name = class_weight::PARAMETER.name;
        linear::fits_intercept(one) == linear::fits_intercept(other)
            && one.text(name) == other.text(name)
    }

    fn seconds(&self, _config: &Config, shape: FitShape) -> f64 {
        // Forming the equations is most of the work, and a search shares it among several alphas.
        const SHARED_BY: f64 = 4.0;
        let (rows, columns) = (shape.train as f64, shape.columns as f64);
        let (size, outputs) = (rows.min(columns), Outputs::count_for(shape.classes) as f64);
        let forming = rows * columns * (size / 2.0 + outputs + 10.0);
        let predicting = shape.test as f64 * (columns + 20.0) * outputs;
        5e-6 + 3e-10 * (forming / SHARED_BY + size * size * size / 6.0 + predicting)
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let size = shape.train.min(shape.columns) as f64;
        let per_output = (shape.train + shape.test + 2 * shape.columns) as f64;
        let outputs = Outputs::count_for(shape.classes) as f64;
        8.0 * (size * (2.25 * size + 2.0 * equations::BLOCK as f64) + per_output * outputs)
    }
}
