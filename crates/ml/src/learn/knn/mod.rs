//! k nearest neighbours, for classes and for quantities.
//!
//! Among rows at the same distance the earlier training row is the nearer. scikit-learn leaves
//! that to the order of its search, so the two can differ where the kth distance is tied.

mod kd_tree;
mod nearest;
mod quantised;
mod search;
mod vote;

use self::nearest::{KD_TREE_MAX_COLUMNS, Neighbour, Norm};
use self::vote::VoteCounter;
use super::linalg::Rows;
use super::{Config, Domain, FitShape, Fold, Learner, Parameter, Prediction, Simpler};
use crate::data::TaskType;
use crate::{Error, Result};

pub struct Knn;

const PARAMETERS: &[Parameter] = &[
    Parameter {
        name: "n_neighbors",
        domain: Domain::Whole { min: 1.0, max: 100_000.0 },
        words: &[],
        log: true,
        simpler: Simpler::Higher,
        only_with: None,
    },
    Parameter {
        name: "weights",
        domain: Domain::Words,
        words: &["uniform", "distance"],
        log: false,
        simpler: Simpler::Neither,
        only_with: None,
    },
    Parameter {
        name: "p",
        domain: Domain::Whole { min: 1.0, max: 2.0 },
        words: &[],
        log: false,
        simpler: Simpler::Neither,
        only_with: None,
    },
];

impl Learner for Knn {
    fn name(&self) -> &'static str {
        "knn"
    }

    fn supports(&self, _: TaskType) -> bool {
        true
    }

    fn has_probabilities(&self) -> bool {
        true
    }

    fn parameters(&self) -> &'static [Parameter] {
        PARAMETERS
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let (train, test) = (fold.train.as_standard_layout(), fold.test.as_standard_layout());
        let (train, test) = (Rows::of(train.view()), Rows::of(test.view()));
        let mut results: Vec<Result<Prediction>> =
            configs.iter().map(|config| start(config, fold)).collect();
        let mut counter = VoteCounter::new(fold);
        for shared_norm in [Norm::Euclidean, Norm::Manhattan] {
            let mut candidates: Vec<_> = (configs.iter().zip(&mut results))
                .filter(|(config, result)| norm(config) == shared_norm && result.is_ok())
                .map(|(config, result)| {
                    (neighbours(config), config.text("weights") == Some("distance"), result)
                })
                .collect();
            let Some(largest) = candidates.iter().map(|(count, ..)| *count).max() else { continue };
            search::each_test_row(train, test, shared_norm, largest, &mut |nearest| {
                for (count, by_distance, result) in &mut candidates {
                    if nearest[*count - 1].distance().is_infinite() {
                        **result = Err(too_far());
                    }
                    if let Ok(prediction) = result {
                        counter.predict_row(
                            &nearest[..*count],
                            by_distance.then_some(shared_norm),
                            prediction,
                        );
                    }
                }
            });
        }
        results
    }

    fn shares_work(&self, one: &Config, other: &Config) -> bool {
        norm(one) == norm(other)
    }

    fn seconds(&self, config: &Config, shape: FitShape) -> f64 {
        self.batch_seconds(std::slice::from_ref(config), shape)
    }

    fn batch_seconds(&self, configs: &[Config], shape: FitShape) -> f64 {
        let search = |shared: Norm| {
            let counts = configs.iter().filter(|config| norm(config) == shared).map(neighbours);
            counts.max().map_or(0.0, |count| search_seconds(shared, count, shape))
        };
        let votes: f64 = configs.iter().map(|config| 4e-8 + 4e-9 * neighbours(config) as f64).sum();
        search(Norm::Euclidean) + search(Norm::Manhattan) + votes * shape.test as f64
    }

    fn bytes(&self, shape: FitShape) -> f64 {
        let (train, columns) = (shape.train as f64, shape.columns as f64);
        let kd_tree = if shape.columns <= KD_TREE_MAX_COLUMNS {
            train * (32.0 + 12.0 * columns)
        } else {
            0.0
        };
        let quantised = (train + 80.0) * (2.0 * columns + 12.0 + (4 * quantised::GROUP) as f64);
        let held = (quantised::GROUP as f64 * train).min(search::HELD_NEIGHBOURS as f64);
        let lists = (held + 4.0 * train) * size_of::<Neighbour>() as f64;
        kd_tree + quantised + lists + 16.0 * train + 24.0 * shape.test as f64
    }
}

fn search_seconds(norm: Norm, count: usize, shape: FitShape) -> f64 {
    let (train, test, columns) = (shape.train as f64, shape.test as f64, shape.columns as f64);
    let per_row = match norm {
        Norm::Euclidean => 2e-10 + 2e-11 * columns,
        Norm::Manhattan => 2e-9 + 2.5e-10 * columns,
    };
    let (mut preparing, mut searching) = (2.5e-9 * columns, per_row * train);
    if shape.columns <= KD_TREE_MAX_COLUMNS {
        preparing = 6e-8 + 2e-8 * columns;
        searching = searching.min(1.5e-7 * libm::pow(1.55, columns));
    }
    let ranking = count.min(shape.train) as f64 * (6e-8 + 2e-10 * columns);
    2e-6 + train * preparing + test * (searching + ranking)
}

fn neighbours(config: &Config) -> usize {
    config.number("n_neighbors").unwrap_or(5.0) as usize
}

fn norm(config: &Config) -> Norm {
    if config.number("p") == Some(1.0) { Norm::Manhattan } else { Norm::Euclidean }
}

/// A prediction with no rows yet, if the training rows are enough.
fn start(config: &Config, fold: &Fold) -> Result<Prediction> {
    let (count, rows) = (neighbours(config), fold.train.nrows());
    if count > rows {
        return Err(Error::Fit(format!(
            "n_neighbors = {} is more than the {} of this fold. Lower it, or use more rows.",
            text::count(count),
            text::plural(rows, "training row")
        )));
    }
    Ok(match fold.target.task_type() {
        TaskType::Classification => Prediction::Classes {
            labels: Vec::new(),
            scores: Vec::new(),
            probabilities: Vec::new(),
        },
        TaskType::Regression => Prediction::Values(Vec::new()),
    })
}

fn too_far() -> Error {
    Error::Fit(
        "The distances between rows are too large to be finite. Standardise the columns.".into(),
    )
}
