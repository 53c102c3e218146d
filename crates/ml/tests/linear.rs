//! Logistic and ridge regression.

use std::ops::Range;

use ml::Result;
use ml::data::{Bundled, Classification, Dataset, Target};
use ml::learn::{Config, Fold, Metric, Pipeline, Prediction, Prepared};
use ml::split::Splitter;
use ml::stats::mean;
use ndarray::{Array2, array};
use proptest::prelude::*;
use testing::learners::learner;
use testing::*;

fn predict(name: &str, sides: &Prepared, configs: &[Config]) -> Vec<Result<Prediction>> {
    let (train, test) = (sides.train.view(), sides.test.view());
    learner(name).fit_predict(
        &Fold { train, target: &sides.target, test, seed: 0, probabilities: false },
        configs,
    )
}

/// Tests on the training rows.
fn refit(name: &str, x: &Array2<f64>, y: &Target, config: Config) -> Result<Prediction> {
    let sides = Prepared { train: x.clone(), test: x.clone(), target: y.clone(), truth: y.clone() };
    predict(name, &sides, &[config]).remove(0)
}

fn parts(prediction: Prediction) -> (Option<Vec<u32>>, Vec<f64>) {
    match prediction {
        Prediction::Classes { labels, scores, .. } => (Some(labels), scores),
        Prediction::Values(values) => (None, values),
    }
}

#[test]
fn predictions_are_scikit_learns() {
    for case in items(&fixture("linear")["cases"]) {
        let data = match case["source"].as_str() {
            Some(name) => Bundled::named(name).unwrap().dataset(),
            None => parsed::<Classification>(&case["source"]).draw(),
        };
        let mut data: Dataset = data.unwrap();
        if case["regression"] == true && !data.y.labels().is_empty() {
            data.y = Target::Values(data.y.labels().iter().map(|&label| label.into()).collect());
        }
        let pipeline = Pipeline { scale: case["scale"] == true, keep: None };
        let sides = pipeline.prepare(&data, &every_third_row(data.rows())).unwrap();
        let (name, results) = (case["learner"].as_str().unwrap(), items(&case["results"]));
        let configs: Vec<Config> = results.iter().map(|result| config(&result["config"])).collect();
        for (index, prediction) in predict(name, &sides, &configs).into_iter().enumerate() {
            let (expected, config) = (&results[index], &configs[index..=index]);
            let context = format!("{name} with {} on {}", config[0], case["source"]);
            assert_eq!(prediction, predict(name, &sides, config).remove(0), "alone: {context}");
            let (labels, mut scores) = parts(prediction.unwrap());
            assert_eq!(labels.map(checksum), expected["labels"].as_u64(), "{context}");
            scores.truncate(12);
            let tolerance = if name == "ridge" { 1e-10 } else { 1e-8 };
            assert_close(&scores, &numbers(&expected["scores"]), tolerance, &context);
        }
    }
}

#[test]
fn the_curve_over_c_is_scikit_learns() {
    let curve: Vec<(f64, f64)> = parsed(&fixture("linear")["log-scale"]);
    let params = Classification {
        rows: 1500,
        features: 60,
        informative: 8,
        redundant: 20,
        classes: 2,
        seed: 0,
    };
    let data = params.draw().unwrap();
    let splits = Splitter::Stratified { folds: 5, shuffle: None }.split(&data.y, None).unwrap();
    let folds: Vec<Prepared> =
        splits.iter().map(|split| Pipeline::default().prepare(&data, split).unwrap()).collect();
    for (c, expected) in curve {
        let score = |sides: &Prepared| {
            let prediction =
                predict("logistic", sides, &[Config::default().with("C", c)]).remove(0);
            Metric::Accuracy.score(&sides.truth, &prediction.unwrap(), 1).unwrap()
        };
        assert_eq!(mean(&folds.iter().map(score).collect::<Vec<_>>()), expected, "C = {c}");
    }
}

#[test]
fn a_class_that_training_lacks_is_never_predicted() {
    let x = array![[0.0], [1.0], [10.0], [11.0]];
    for name in ["logistic", "ridge"] {
        let prediction = refit(name, &x, &Target::numbered(vec![1, 1, 3, 3], 4), Config::default());
        assert_eq!(parts(prediction.unwrap()), (Some(vec![1, 1, 3, 3]), vec![]));
    }
}

#[test]
fn failed_fits_say_why() {
    let wine = Bundled::named("wine").unwrap().dataset().unwrap();
    let with = |name, value: f64| Config::default().with(name, value);
    assert!(refit("logistic", &wine.x, &wine.y, Config::default()).is_ok());
    assert_refused(
        refit("logistic", &wine.x, &wine.y, with("max_iter", 100.0)),
        "not converge in 100 iterations",
    );
    for name in ["logistic", "ridge"] {
        assert_refused(refit(name, &(&wine.x * 1e200), &wine.y, Config::default()), "too large");
    }
    let (twins, y) =
        (array![[1.0, 2.0], [2.0, 4.0], [4.0, 8.0]], Target::Values(vec![1.0, 2.0, 2.0]));
    assert_refused(refit("ridge", &twins, &y, with("alpha", 0.0)), "Raise alpha");
}

fn any_matrix() -> impl Strategy<Value = Array2<f64>> {
    matrices(2..45, 1..45)
}

fn matrices(rows: Range<usize>, columns: Range<usize>) -> impl Strategy<Value = Array2<f64>> {
    (rows, columns, any::<u64>()).prop_map(|(rows, columns, seed)| {
        ml::random::Generator::new(seed).normal_matrix(rows, columns)
    })
}

/// Some have several blocks of rows or of columns.
fn matrix_of_any_size() -> impl Strategy<Value = Array2<f64>> {
    prop_oneof![
        20 => any_matrix(),
        1 => matrices(510..520, 62..72),
        1 => matrices(62..72, 510..520),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    /// At the optimum w = Xᵀr / alpha for residuals r that sum to zero, so the fitted values are
    /// XXᵀr / alpha and a constant.
    #[test]
    fn ridge_meets_its_optimality_conditions(x in matrix_of_any_size(), alpha in 0.1..100.0) {
        let y = x.column(0).mapv(f64::exp);
        let config = Config::default().with("alpha", alpha);
        let fitted = parts(refit("ridge", &x, &Target::Values(y.to_vec()), config).unwrap()).1;
        let residuals = &y - &ndarray::aview1(&fitted);
        let constant = &ndarray::aview1(&fitted) - &(x.dot(&x.t().dot(&residuals)) / alpha);
        prop_assert!(residuals.sum().abs() < 1e-10 && constant.std(0.0) < 1e-9);
    }

    /// Sparse columns take another path, which noise far below the tolerance closes.
    #[test]
    fn sparse_columns_give_what_dense_ones_do(
        rows in prop_oneof![40..90usize, 500..530usize],
        numbers in 0..3usize,
        classes in 2..4u64,
        scale: bool,
        weight in prop::sample::select(vec!["None", "balanced"]),
        seed: u64,
    ) {
        let mut generator = ml::random::Generator::new(seed);
        let x = Array2::from_shape_fn((rows, numbers + 2), |(_, column)| match column {
            0 | 1 => (12.0 * generator.random().powi(1 + column as i32)).floor(),
            _ => generator.normal(),
        });
        let label = |row| ((x[[row, 0]] as u64 + generator.integer(2)) % classes) as u32;
        let y = Target::numbered((0..rows).map(label).collect(), classes as usize);
        let data = Dataset { categorical: vec![0, 1], ..Dataset::new(x, y) };
        let split = ml::split::Split { train: (10..rows).collect(), test: (0..10).collect() };
        let sparse = Pipeline { scale, keep: None }.prepare(&data, &split).unwrap();
        let train = sparse.train.mapv(|value| value + 1e-14 * generator.normal());
        let dense = Prepared { train, ..sparse.clone() };
        for (name, tolerance) in [("ridge", 1e-10), ("logistic", 1e-8)] {
            let configs = [Config::default().with("class_weight", weight)];
            let answers = |sides| parts(predict(name, sides, &configs).remove(0).unwrap());
            let (own, expected) = (answers(&sparse), answers(&dense));
            assert_close(&own.1, &expected.1, tolerance, name);
            prop_assert_eq!(own.0, expected.0);
        }
    }

    #[test]
    fn any_scale_is_fitted_or_refused(x in any_matrix(), power in -300..300, classes in 2..5u32, strength in -10..=10) {
        let y = Target::numbered((0..x.nrows() as u32).map(|row| row % classes).collect(), classes as usize);
        for (name, parameter) in [("logistic", "C"), ("ridge", "alpha")] {
            let config = Config::default().with(parameter, 10f64.powi(strength));
            if let Ok(prediction) = refit(name, &(&x * 10f64.powi(power / strength.abs().max(1).pow(2))), &y, config) {
                let (labels, scores) = parts(prediction);
                prop_assert_eq!(labels.unwrap().len(), x.nrows());
                prop_assert!(scores.iter().all(|score| score.is_finite()));
            }
        }
    }
}
