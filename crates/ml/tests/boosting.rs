//! Boosting gives scikit-learn's predictions, ties included.

use ml::Result;
use ml::data::Target;
use ml::learn::{Config, FitShape, Fold, Prediction, Prepared};
use ml::random::Generator;
use ndarray::{Array2, s};
use proptest::prelude::*;
use proptest::sample::subsequence;
use serde_json::{Value as Json, json};
use testing::learners::{
    answers, assert_batching_changes_nothing, coarse_sides, fit_predict, learner, one_column, sides,
};
use testing::{assert_close, assert_refused, config, fixture, items, number, numbers, whole};

/// A table of `tests/oracle/cases/boosting.py`.
fn drawn(case: &Json) -> Prepared {
    let (train, classes) = (whole(&case["rows"]), whole(&case["classes"]));
    let (rows, kinds) = (train + whole(&case["test_rows"]), items(&case["kinds"]));
    let mut generator = Generator::new(whole(&case["seed"]) as u64);
    let draws = Array2::from_shape_simple_fn((rows, kinds.len() + 1), || generator.random());
    let mut cells = Vec::new();
    for (kind, &u) in draws.outer_iter().flat_map(|row| kinds.iter().zip(row)) {
        let one_hot = |count: u32| {
            (0..count).map(|code| f64::from((u * f64::from(count)) as u32 == code)).collect()
        };
        cells.extend(match kind.as_str().unwrap() {
            "smooth" => vec![u - 0.5],
            "rounded" => vec![(u * 300.0).floor()],
            "tied" => vec![(u * 6.0).floor()],
            "flag" => vec![f64::from(u < 0.7)],
            "rare" => vec![f64::from(u < 0.05)],
            "sparse" => vec![u.max(0.6)],
            "constant" => vec![0.0],
            "yes-no" => one_hot(2),
            "three" => one_hot(3),
            "twelve" => one_hot(12),
            other => panic!("unknown kind {other}"),
        });
    }
    let x = Array2::from_shape_vec((rows, cells.len() / rows), cells).unwrap();
    let noise = number(&case["noise"]);
    let values = (draws.outer_iter().take(train))
        .map(|u| (u[0] + u[1] * u[1] + noise * u[kinds.len()]) / (2.0 + noise));
    let label = |value: f64| match (value * classes as f64) as u32 {
        1 if classes > 3 => 0,
        label => label,
    };
    let target = match classes {
        0 => Target::Values(values.collect()),
        _ => Target::numbered(values.map(label).collect(), classes),
    };
    sides(x.slice(s![..train, ..]).to_owned(), target, x.slice(s![train.., ..]).to_owned())
}

fn with_probabilities(rows: &Prepared, seed: u32, configs: &[Config]) -> Vec<Result<Prediction>> {
    let (train, test) = (rows.train.view(), rows.test.view());
    let fold = Fold { train, target: &rows.target, test, seed, probabilities: true };
    learner("boosting").fit_predict(&fold, configs)
}

/// For each fit of a case: how many labels differ, and the largest gap in any number.
fn differences(case: &Json) -> Vec<(usize, f64)> {
    let fits = items(&case["fits"]);
    let configs: Vec<_> = fits.iter().map(|fit| config(&fit["config"])).collect();
    let gap = |ours: &[f64], theirs: &Json| {
        assert_eq!(ours.len(), items(theirs).len());
        assert!(ours.iter().all(|value| value.is_finite()));
        ours.iter().zip(numbers(theirs)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    };
    let compare = |(prediction, fit): (Result<Prediction>, &Json)| match prediction.unwrap() {
        Prediction::Values(values) => (0, gap(&values, &fit["predicted"])),
        Prediction::Classes { labels, scores, probabilities } => (
            labels.iter().zip(testing::labels(&fit["predicted"])).filter(|(a, b)| *a != b).count(),
            gap(&scores, &fit["scores"]).max(gap(&probabilities, &fit["probabilities"])),
        ),
    };
    let predictions = with_probabilities(&drawn(case), whole(&case["seed"]) as u32, &configs);
    predictions.into_iter().zip(fits).map(compare).collect()
}

#[test]
fn it_matches_scikit_learn() {
    for case in items(&fixture("boosting")) {
        for (fit, (labels, gap)) in differences(case).into_iter().enumerate() {
            let context = format!("{} on table {}", case["fits"][fit]["config"], case["seed"]);
            assert!(labels == 0 && gap <= 1e-12, "{context}: {labels} labels, a gap of {gap}");
        }
    }
}

#[test]
#[ignore = "a study of cases that are not stored: see docs/boosting.md"]
fn agreement_on_further_cases() {
    let cases: Json = serde_json::from_reader(std::io::stdin().lock()).unwrap();
    let mut close = 0;
    for case in items(&cases) {
        let (labels, gap) = differences(case)[0];
        if labels == 0 && gap <= 1e-12 {
            close += 1;
        } else {
            let table = format!("{} rows, {} classes", case["rows"], case["classes"]);
            let config = &case["fits"][0]["config"];
            println!("seed {}, {table}, {config}: {labels} labels, gap {gap:.1e}", case["seed"]);
        }
    }
    println!("{close} of {} fits agree to 1e-12", items(&cases).len());
    assert!(close * 100 >= items(&cases).len() * 95);
}

#[test]
fn each_iteration_removes_a_share_of_the_error() {
    let target = Target::Values(vec![0.0, 0.0, 8.0, 8.0]);
    let rows = sides(one_column(&[1.0, 2.0, 3.0, 4.0]), target, one_column(&[-9.0, 2.5, 2.6]));
    for (iterations, left) in [(1, 2.0), (2, 1.0), (5, 0.125)] {
        let config = config(&json!({"learning_rate": 0.5, "min_samples_leaf": 2}));
        let found = fit_predict("boosting", &rows, &[config.with("max_iter", iterations as i64)]);
        let values = answers(found[0].clone()).1;
        assert_close(&values, &[left, left, 8.0 - left], 1e-12, "a threshold goes left");
    }
}

/// The histograms of so many columns are too large to keep, so they are built again.
#[test]
fn copies_of_the_columns_change_nothing() {
    let kinds = ["smooth", "smooth", "smooth"];
    let narrow = drawn(
        &json!({"rows": 260, "test_rows": 20, "kinds": kinds, "classes": 0, "noise": 1, "seed": 1}),
    );
    let widen = |x: &Array2<f64>| {
        Array2::from_shape_fn((x.nrows(), 11_400), |(row, column)| x[[row, column % 3]])
    };
    let wide = sides(widen(&narrow.train), narrow.target.clone(), widen(&narrow.test));
    let configs = [config(&json!({"max_iter": 1, "max_leaf_nodes": 5}))];
    assert_eq!(
        fit_predict("boosting", &wide, &configs),
        fit_predict("boosting", &narrow, &configs)
    );
}

#[test]
fn what_it_cannot_fit_is_refused() {
    let column = || one_column(&[1.0, 2.0]);
    let rows = |high| sides(column(), Target::Values(vec![0.0, high]), column());
    let configs = [json!({"class_weight": "balanced"}), json!({"class_weight": null}), json!({})];
    let found = fit_predict("boosting", &rows(1.0), &configs.map(|json| config(&json)));
    assert_refused(found[0].clone(), "class_weight is for classes");
    assert_refused(found[1].clone(), "class_weight is for classes");
    assert_eq!(found[2], Ok(Prediction::Values(vec![0.5, 0.5])));
    assert_refused(fit_predict("boosting", &rows(1e39), &[Config::default()]).remove(0), "3.4e38");
    let diverging = config(&json!({"learning_rate": 10, "min_samples_leaf": 1}));
    assert_refused(fit_predict("boosting", &rows(1.0), &[diverging]).remove(0), "learning_rate");
}

#[test]
fn a_shared_fit_is_counted_once() {
    let (boosting, shape) = (
        learner("boosting"),
        FitShape { train: 900, test: 100, columns: 10, zeros: 0, classes: 2 },
    );
    let [short, long, other] =
        [json!({"max_iter": 50}), json!({"max_iter": 200}), json!({"learning_rate": 0.3})]
            .map(|json| config(&json));
    assert!(boosting.shares_work(&short, &long) && !boosting.shares_work(&short, &other));
    let both = boosting.batch_seconds(&[other.clone(), long.clone()], shape);
    assert!(both > boosting.seconds(&long, shape));
    assert_eq!(boosting.batch_seconds(&[other, short, long], shape), both);
}

#[test]
fn one_hot_zeros_are_expected_to_cost_little() {
    let shape = FitShape { train: 9000, test: 1000, columns: 100, zeros: 88, classes: 2 };
    let seconds = |shape| learner("boosting").seconds(&Config::default(), shape);
    assert!(5.0 * seconds(shape) < seconds(FitShape { zeros: 0, ..shape }));
}

fn batches() -> impl Strategy<Value = Vec<Config>> {
    let all = [
        json!({"max_iter": 4}),
        json!({"max_iter": 1, "min_samples_leaf": 2}),
        json!({"max_iter": 9, "min_samples_leaf": 2}),
        json!({"max_iter": 9, "min_samples_leaf": 2, "max_leaf_nodes": null}),
        json!({"max_iter": 4, "min_samples_leaf": 2, "max_depth": 2}),
        json!({"max_iter": 6, "min_samples_leaf": 2, "max_leaf_nodes": 4}),
        json!({"max_iter": 4, "min_samples_leaf": 2, "class_weight": "balanced"}),
        json!({"max_iter": 7, "min_samples_leaf": 1, "learning_rate": 1, "l2_regularization": 1}),
    ];
    subsequence(all.iter().map(config).collect::<Vec<_>>(), 1..8).prop_shuffle()
}

proptest! {
    #![proptest_config(testing::seeded(40))]

    #[test]
    fn a_result_never_depends_on_its_batch(rows in coarse_sides(90, 6), configs in batches()) {
        assert_batching_changes_nothing("boosting", &rows, &configs);
    }

    #[test]
    fn probabilities_sum_to_one_and_favour_the_label(rows in coarse_sides(90, 6), configs in batches()) {
        for prediction in with_probabilities(&rows, 0, &configs) {
            let Ok(Prediction::Classes { labels, probabilities, .. }) = prediction else {
                panic!("not classes")
            };
            for (row, &label) in probabilities.chunks(probabilities.len() / labels.len()).zip(&labels) {
                prop_assert!((row.iter().sum::<f64>() - 1.0).abs() < 1e-12);
                prop_assert!(row.iter().all(|&other| other <= row[label as usize]));
            }
        }
    }
}
