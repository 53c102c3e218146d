//! The support vector classifier: scikit-learn's `SVC`, with many classes one against one.

mod active;
mod basis;
mod cache;
mod cost;
mod kernel;
mod matrix;
mod predict;
mod scan;
mod smo;
mod train;

use std::cell::LazyCell;

use ndarray::ArrayView2;

use self::active::ActiveSet;
use self::basis::{Basis, Points};
use self::kernel::Kernel;
use self::matrix::KernelMatrix;
use self::train::{KernelGroup, OneVsOne, SvcCandidate};
use super::linalg::Rows;
use super::{
    Config, Domain, FitShape, Fold, Learner, Parameter, Prediction, Simpler, class_weight,
};
use crate::data::TaskType;
use crate::{Result, stats};

pub struct Svc;

/// The fitted models that wait for their predictions are at most this many, and of this size in
/// all. A larger batch is fitted in parts.
const MAX_MODELS: f64 = 512.0;
const MODEL_BYTES: f64 = 16e6;

const PARAMETERS: &[Parameter] = &[
    Parameter {
        name: "C",
        domain: Domain::Real { min: 1e-12, max: 1e12 },
        words: &[],
        log: true,
        simpler: Simpler::Lower,
        only_with: None,
    },
    Parameter {
        name: "gamma",
        domain: Domain::Real { min: 1e-15, max: 1e12 },
        words: &["scale", "auto"],
        log: true,
        simpler: Simpler::Lower,
        only_with: Some(("kernel", &["rbf", "poly"])),
    },
    Parameter {
        name: "degree",
        domain: Domain::Whole { min: 0.0, max: 100.0 },
        words: &[],
        log: false,
        simpler: Simpler::Lower,
        only_with: Some(("kernel", &["poly"])),
    },
    Parameter {
        name: "coef0",
        domain: Domain::Real { min: -1e6, max: 1e6 },
        words: &[],
        log: false,
        simpler: Simpler::Neither,
        only_with: Some(("kernel", &["poly"])),
    },
    Parameter {
        name: "kernel",
        domain: Domain::Words,
        words: &["rbf", "poly", "linear"],
        log: false,
        simpler: Simpler::Neither,
        only_with: None,
    },
    class_weight::PARAMETER,
];

impl Learner for Svc {
    fn name(&self) -> &'static str {
        "svc"
    }

    fn supports(&self, task_type: TaskType) -> bool {
        task_type == TaskType::Classification
    }

    fn parameters(&self) -> &'static [Parameter] {
        PARAMETERS
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let (train, test) = (fold.train.as_standard_layout(), fold.test.as_standard_layout());
        let (train, test) =
            (Points::new(Rows::of(train.view())), Points::new(Rows::of(test.view())));
        let (train_norm, test_norm) = (train.max_norm(), test.max_norm());
        let (classes, rows_by_class) = group_by_class(fold);
        let scale = LazyCell::new(|| scale_gamma(fold.train));
        let auto = 1.0 / fold.train.ncols() as f64;

        let mut results: Vec<Result<Prediction>> = vec![Err(predict::overflow()); configs.len()];
        let part_size = models_at_once(train.count(), classes.len());
        for basis in [Basis::Distances, Basis::Products] {
            let kernels: Vec<(usize, Kernel)> = (configs.iter())
                .map(|config| kernel(config, &|| *scale, auto))
                .enumerate()
                .filter(|(_, kernel)| kernel.basis() == basis && kernel.stays_finite(train_norm))
                .filter(|_| (4.0 * test_norm).is_finite())
                .collect();
            for part in kernels.chunks(part_size as usize) {
                let mut groups = group_by_kernel(part, configs);
                train::fit(&train, &rows_by_class, &mut groups);
                for (index, result) in predict::predict(basis, &train, &test, &classes, groups) {
                    results[index] = result;
                }
            }
        }
        // With one of three classes missing from these rows, a two-class score would mislead.
        if fold.target.class_names().len() > 2 {
            for result in &mut results {
                if let Ok(Prediction::Classes { scores, .. }) = result {
                    scores.clear();
                }
            }
        }
        results
    }

    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        nominal_kernel(one) == nominal_kernel(other)
    }

    fn seconds(&self, config: &Config, shape: FitShape) -> f64 {
        self.batch_seconds(std::slice::from_ref(config), shape)
    }

    fn batch_seconds(&self, configs: &[Config], shape: FitShape) -> f64 {
        let (mut seconds, mut kernels) = (cost::shared(shape), Vec::new());
        for config in configs {
            let kernel = nominal_kernel(config);
            if !kernels.contains(&kernel) {
                kernels.push(kernel);
                seconds += cost::kernel(shape);
            }
            seconds += cost::solver(kernel, penalty(config), shape);
        }
        seconds
    }

    fn shared_seconds(&self, shape: FitShape) -> f64 {
        cost::shared(shape)
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let FitShape { train, test, columns, classes, .. } = shape;
        let models = models_at_once(train, classes) * model_bytes(train, classes);
        KernelMatrix::bytes(train, columns)
            + ActiveSet::bytes(train)
            + models
            + 16.0 * (train + test) as f64
    }

    fn row_limit(&self) -> Option<usize> {
        Some(20_000)
    }
}

fn penalty(config: &Config) -> f64 {
    config.number("C").unwrap_or(1.0)
}

fn kernel(config: &Config, scale: &dyn Fn() -> f64, auto: f64) -> Kernel {
    let gamma = || match config.text("gamma") {
        Some("auto") => auto,
        _ => config.number("gamma").unwrap_or_else(scale),
    };
    match config.text("kernel") {
        Some("linear") => Kernel::Linear,
        Some("poly") => Kernel::Polynomial {
            gamma: gamma(),
            coef0: config.number("coef0").unwrap_or(0.0),
            degree: config.number("degree").unwrap_or(3.0) as u32,
        },
        _ => Kernel::Rbf { gamma: gamma() },
    }
}

/// Equal for configurations whose kernels are equal on any data.
fn nominal_kernel(config: &Config) -> Kernel {
    // No gamma is negative, so these stand for "scale" and "auto".
    kernel(config, &|| -1.0, -2.0)
}

/// One over the number of columns times the variance of all cells; 1 if they are all equal.
fn scale_gamma(x: ArrayView2<f64>) -> f64 {
    let mut cells: Vec<f64> = x.iter().copied().collect();
    let centre = stats::mean(&cells);
    cells.iter_mut().for_each(|cell| *cell = (*cell - centre) * (*cell - centre));
    let variance = stats::mean(&cells);
    if variance == 0.0 { 1.0 } else { 1.0 / (x.ncols() as f64 * variance) }
}

/// The classes that the training rows hold, in ascending order, and the rows of each.
fn group_by_class(fold: &Fold) -> (Vec<u32>, Vec<Vec<usize>>) {
    let mut rows = vec![Vec::new(); fold.target.class_names().len()];
    for (row, &label) in fold.target.labels().iter().enumerate() {
        rows[label as usize].push(row);
    }
    (0..).zip(rows).filter(|(_, rows)| !rows.is_empty()).unzip()
}

fn group_by_kernel(kernels: &[(usize, Kernel)], configs: &[Config]) -> Vec<KernelGroup> {
    let mut groups: Vec<KernelGroup> = Vec::new();
    for &(index, kernel) in kernels {
        let config = &configs[index];
        let balanced = config.text(class_weight::PARAMETER.name).is_some();
        let candidate =
            SvcCandidate { index, c: penalty(config), balanced, model: Ok(OneVsOne::default()) };
        match groups.iter_mut().find(|group| group.kernel == kernel) {
            Some(KernelGroup { candidates, .. }) => {
                candidates
                    .insert(candidates.partition_point(|other| other.c <= candidate.c), candidate);
            }
            None => groups.push(KernelGroup { kernel, candidates: vec![candidate] }),
        }
    }
    groups
}

fn models_at_once(rows: usize, classes: usize) -> f64 {
    (MODEL_BYTES / model_bytes(rows, classes)).clamp(1.0, MAX_MODELS)
}

/// At most: every row supports every machine of its class, and lists that grow have room to spare.
fn model_bytes(rows: usize, classes: usize) -> f64 {
    let spare = if classes > 2 { 2.0 } else { 1.0 };
    let (rows, classes) = (rows as f64, classes.max(2) as f64);
    300.0 + spare * (12.0 * rows + 8.0 * classes) * (classes - 1.0)
}
