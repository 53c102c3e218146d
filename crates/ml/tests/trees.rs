//! Trees and forests equal scikit-learn's to the last bit.

use ml::data::{Bundled, Dataset, Target};
use ml::learn::{Config, Fold, Prediction, Value};
use ml::random::Generator;
use ml::{Error, Result};
use ndarray::{Array2, array};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value as Json, json};
use testing::learners::learner;
use testing::{config, fixture, items, labels, numbers, whole};

fn predict(
    name: &str,
    (train, test): &(Dataset, Dataset),
    seed: u32,
    configs: &[Config],
) -> Vec<Result<Prediction>> {
    let fold = Fold {
        train: train.x.view(),
        target: &train.y,
        test: test.x.view(),
        seed,
        probabilities: false,
    };
    learner(name).fit_predict(&fold, configs)
}

fn divide(data: &Dataset, is_test: impl Fn(usize) -> bool) -> (Dataset, Dataset) {
    let (test, train): (Vec<_>, Vec<_>) = (0..data.rows()).partition(|&row| is_test(row));
    (data.select(&train), data.select(&test))
}

/// The tables of `tests/oracle/cases/trees.py`.
fn drawn(rows: usize, features: usize, kinds: &[&str], classes: usize, seed: u32) -> Dataset {
    let mut generator = Generator::new(seed.into());
    let draws = Array2::from_shape_simple_fn((rows, features + 1), || generator.random());
    let x = Array2::from_shape_fn((rows, features), |(row, column)| {
        let (u, index) = (draws[[row, column]], row as f64 / rows as f64);
        match kinds[column % kinds.len()] {
            "smooth" => u - 0.5,
            "rounded" => (u * 300.0).floor(),
            "tied" => (u * 6.0).floor(),
            "flag" => f64::from(u < 0.7),
            "rare" => f64::from(u < 0.05),
            "sparse" => u.max(0.8),
            "constant" => 0.0,
            "blurred" => u * 1e-5,
            "faint" => u * 1.2e-7,
            "peaked" => index.min(1.0 - index),
            other => panic!("unknown kind {other}"),
        }
    });
    let values = draws.outer_iter().map(|u| (u[0] + u[1] + u[features]) / 3.0);
    let label = |value: f64| match (value * classes as f64) as u32 {
        1 if classes > 2 => 0,
        label => label,
    };
    let y = match classes {
        0 => Target::Values(values.collect()),
        _ => Target::numbered(values.map(label).collect(), classes),
    };
    Dataset::new(x, y)
}

fn assert_fits(case: &Json, rows: &(Dataset, Dataset)) {
    let seed = whole(&case["seed"]) as u32;
    for fit in items(&case["fits"]) {
        let (name, config) = (fit["learner"].as_str().unwrap(), config(&fit["config"]));
        let expected = match rows.0.y {
            Target::Values(_) => Prediction::Values(numbers(&fit["predicted"])),
            Target::Classes { .. } => Prediction::Classes {
                probabilities: vec![],
                labels: labels(&fit["predicted"]),
                scores: numbers(&fit["scores"]),
            },
        };
        let context = format!("{name} with {config} on {:?}, seed {seed}", rows.0.x.dim());
        assert_eq!(predict(name, rows, seed, &[config]), [Ok(expected)], "{context}");
    }
}

#[test]
fn awkward_tables_give_scikit_learns_predictions() {
    let fixture = fixture("trees");
    for case in items(&fixture["drawn"]) {
        let [rows, features, classes, seed] =
            ["rows", "features", "classes", "seed"].map(|name| whole(&case[name]));
        let kinds: Vec<_> = items(&case["kinds"]).iter().filter_map(Json::as_str).collect();
        let total = rows + whole(&fixture["test_rows"]);
        let data = drawn(total, features, &kinds, classes, seed as u32);
        assert_fits(case, &divide(&data, |row| row >= rows));
    }
}

#[test]
fn real_tables_give_scikit_learns_predictions() {
    for case in items(&fixture("trees")["real"]) {
        let data = Bundled::named(case["name"].as_str().unwrap()).unwrap().dataset().unwrap();
        assert_fits(case, &divide(&data, |row| row % 5 == 0));
    }
}

#[test]
fn a_value_on_the_threshold_goes_left() {
    let above = f64::from(0f32.next_up());
    let x = array![[-1.0], [1.0], [0.0], [-0.0], [above]];
    let data = Dataset::new(x, Target::Values(vec![10.0, 20.0, 0.0, 0.0, 0.0]));
    let predicted = predict("tree", &divide(&data, |row| row >= 2), 0, &[Config::default()]);
    assert_eq!(predicted, [Ok(Prediction::Values(vec![10.0, 10.0, 20.0]))]);
}

/// Alternating labels are peeled off one row at a time.
#[test]
fn a_tree_as_deep_as_its_rows_needs_little_stack() {
    let labels: Vec<u32> = (0..3000).map(|row| row % 2).collect();
    let x = Array2::from_shape_fn((labels.len(), 1), |(row, _)| row as f64);
    let data = Dataset::new(x, Target::numbered(labels.clone(), 2));
    let fit = move || predict("tree", &(data.clone(), data), 0, &[Config::default()]);
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(fit).unwrap();
    let scores = labels.iter().copied().map(f64::from).collect();
    assert_eq!(
        thread.join().unwrap(),
        [Ok(Prediction::Classes { labels, scores, probabilities: vec![] })]
    );
}

#[test]
fn values_beyond_single_precision_fail_with_their_reason() {
    for row in [0, 1] {
        let mut data = drawn(20, 2, &["smooth"], 0, 0);
        data.x[[row, 1]] = -1e39;
        let results = predict("forest", &divide(&data, |row| row == 0), 0, &[Config::default()]);
        assert!(matches!(&results[..], [Err(Error::Fit(reason))] if reason.contains("3.4e38")));
    }
}

#[test]
fn a_parameter_that_does_not_suit_fails_only_its_own_candidate() {
    for (classes, name, value) in [
        (0, "criterion", Value::from("gini")),
        (2, "criterion", Value::from("squared_error")),
        (2, "max_features", Value::Float(2.5)),
    ] {
        let rows = divide(&drawn(30, 3, &["smooth"], classes, 0), |row| row < 5);
        let configs = [Config::default().with(name, value), Config::default()];
        let results = predict("tree", &rows, 0, &configs);
        assert!(matches!(&results[..], [Err(Error::Fit(reason)), Ok(_)] if reason.contains(name)));
    }
}

#[test]
fn only_forests_that_differ_in_size_or_depth_share_work() {
    let forest = learner("forest");
    let own = config(&json!({"max_depth": 3, "n_estimators": 10}));
    assert!(forest.shares_work(&own, &config(&json!({"max_depth": 3}))));
    assert!(forest.shares_work(&own, &config(&json!({"max_depth": 4, "n_estimators": 10}))));
    assert!(!forest.shares_work(&own, &own.clone().with("min_samples_leaf", 2_i64)));
}

fn configs() -> impl Strategy<Value = Vec<Config>> {
    let settings = vec![
        ("max_features", Value::Int(1)),
        ("min_samples_leaf", Value::Int(3)),
        ("criterion", Value::from("entropy")),
        ("bootstrap", Value::Bool(false)),
    ];
    let one = (1..5i64, prop::option::of(1..6i64), subsequence(settings, 0..3));
    let one = one.prop_map(|(trees, depth, settings)| {
        let start = Config::default().with("n_estimators", trees).with("max_depth", depth);
        settings.into_iter().fold(start, |config, (name, value)| config.with(name, value))
    });
    prop::collection::vec(one, 1..9)
}

proptest! {
    #![proptest_config(testing::seeded(150))]

    /// Small forests alone take the sorting search and in a batch the counting one, so this also
    /// holds the two against each other.
    #[test]
    fn batching_changes_nothing(
        rows in 4..300usize,
        features in 1..30usize,
        kinds in subsequence(vec!["smooth", "tied", "rare", "constant", "blurred"], 1..4),
        classes in select(vec![0, 2, 5]),
        seed: u32,
        configs in configs(),
    ) {
        let rows = divide(&drawn(rows, features, &kinds, classes, seed), |row| row % 4 == 0);
        let alone = |config| predict("forest", &rows, seed, std::slice::from_ref(config));
        let separately: Vec<_> = configs.iter().flat_map(alone).collect();
        prop_assert_eq!(predict("forest", &rows, seed, &configs), separately);
    }
}
