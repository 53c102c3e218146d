//! Checks that any learner can be put through.

use ml::Result;
use ml::data::{Bundled, Classification, Target};
use ml::learn::{Config, Fold, Learner, LearnerKind, Pipeline, Prediction, Prepared};
use ndarray::Array2;
use proptest::prelude::*;

use super::*;

/// The learner that a fixture names.
pub fn kind(name: &str) -> LearnerKind {
    LearnerKind::from_name(name).unwrap_or_else(|| panic!("no learner is called {name}"))
}

pub fn learner(name: &str) -> &'static dyn Learner {
    kind(name).learner()
}

pub fn fit_predict(name: &str, sides: &Prepared, configs: &[Config]) -> Vec<Result<Prediction>> {
    let fold = Fold {
        train: sides.train.view(),
        target: &sides.target,
        test: sides.test.view(),
        seed: 0,
        probabilities: false,
    };
    learner(name).fit_predict(&fold, configs)
}

/// A split whose test rows have no known targets.
pub fn sides(train: Array2<f64>, target: Target, test: Array2<f64>) -> Prepared {
    Prepared { train, test, truth: target.clone(), target }
}

pub fn one_column(values: &[f64]) -> Array2<f64> {
    Array2::from_shape_vec((values.len(), 1), values.to_vec()).unwrap()
}

/// The labels, if there are any, and the scores or predicted values.
pub fn answers(prediction: Result<Prediction>) -> (Option<Vec<u32>>, Vec<f64>) {
    match prediction.unwrap() {
        Prediction::Classes { labels, scores, .. } => (Some(labels), scores),
        Prediction::Values(values) => (None, values),
    }
}

/// Every label, and the first scores, of each case in the fixture that has the learner's name.
pub fn assert_matches_fixture(name: &str, tolerance: f64) {
    for case in items(&fixture(name)) {
        let data = match case["source"].as_str() {
            Some(table) => Bundled::named(table).unwrap().dataset(),
            None => parsed::<Classification>(&case["source"]).draw(),
        };
        let mut data = data.unwrap();
        if case["rounded"] == true {
            data.x.mapv_inplace(f64::round_ties_even);
        }
        if case["regression"] == true && !data.y.labels().is_empty() {
            data.y = Target::Values(data.y.labels().iter().map(|&label| label.into()).collect());
        }
        let pipeline = Pipeline { scale: case["scale"] == true, keep: None };
        let sides = pipeline.prepare(&data, &every_third_row(data.rows())).unwrap();
        let results = items(&case["results"]);
        let configs: Vec<Config> = results.iter().map(|result| config(&result["config"])).collect();
        for (prediction, expected) in fit_predict(name, &sides, &configs).into_iter().zip(results) {
            let context = format!("{} on {}", expected["config"], case["source"]);
            let (labels, mut scores) = answers(prediction);
            scores.truncate(8);
            assert_close(&scores, &numbers(&expected["scores"]), tolerance, &context);
            assert_eq!(labels.map(checksum), expected["labels"].as_u64(), "{context}");
        }
    }
}

/// Splits of coarse values, full of ties and duplicate rows, with two to four classes.
pub fn coarse_sides(max_rows: usize, max_columns: usize) -> impl Strategy<Value = Prepared> {
    let shape = (4..max_rows, 1..40_usize, 1..max_columns, 2..5_u32, 2..30_u64, any::<u64>());
    shape.prop_map(|(rows, tests, columns, classes, levels, seed)| {
        let mut generator = ml::random::Generator::new(seed);
        let labels = (0..rows as u32).map(|row| row % classes).collect();
        let [train, test] = [rows, tests].map(|rows| {
            Array2::from_shape_simple_fn((rows, columns), || generator.integer(levels) as f64 / 8.0)
        });
        sides(train, Target::numbered(labels, classes as usize), test)
    })
}

/// A prediction depends neither on the other candidates nor on the other test rows.
pub fn assert_batching_changes_nothing(name: &str, sides: &Prepared, configs: &[Config]) {
    let last = sides.test.nrows() - 1;
    let last_row =
        Prepared { test: sides.test.slice(ndarray::s![last.., ..]).to_owned(), ..sides.clone() };
    for (config, together) in configs.chunks(1).zip(fit_predict(name, sides, configs)) {
        assert_eq!(together, fit_predict(name, sides, config).remove(0), "{}", config[0]);
        if together.is_ok() {
            let [all, one] = [together, fit_predict(name, &last_row, config).remove(0)]
                .map(answers)
                .map(|(labels, mut scores)| {
                    (labels.and_then(|mut labels| labels.pop()), scores.pop())
                });
            assert_eq!(all, one, "{}", config[0]);
        }
    }
}
