//! Class weights and class probabilities.

use ml::data::{Classification, Target};
use ml::learn::{Config, Fold, Pipeline, Prediction, Value};
use ndarray::array;
use proptest::prelude::*;
use testing::learners::{self, learner};
use testing::*;

#[test]
fn weighted_fits_and_probabilities_are_scikit_learns() {
    for case in items(&fixture("rare_classes")) {
        let mut data = parsed::<Classification>(&case["source"]).draw().unwrap();
        let (merged, kept) = (labels(&case["merged"]), whole(&case["rows_kept"]));
        let classes = *merged.last().unwrap() as usize + 1;
        let merged = data.y.labels().iter().map(|&label| merged[label as usize]).collect();
        data.y = Target::numbered(merged, classes);
        let sides = Pipeline::default().prepare(&data, &every_third_row(data.rows())).unwrap();
        let (train, test) = (sides.train.view(), sides.test.view());
        let fold = Fold { train, target: &sides.target, test, seed: 0, probabilities: true };
        for (name, results) in case["learners"].as_object().unwrap() {
            let tolerance = match name.as_str() {
                "tree" | "forest" => 0.0,
                "knn" | "ridge" => 1e-10,
                _ => 1e-8,
            };
            let configs: Vec<_> = items(results).iter().map(|own| config(&own["config"])).collect();
            let predictions = learner(name).fit_predict(&fold, &configs);
            for (prediction, expected) in predictions.into_iter().zip(items(results)) {
                let context = format!("{name} with {} on {}", expected["config"], case["source"]);
                let Ok(Prediction::Classes { labels, mut scores, mut probabilities }) = prediction
                else {
                    panic!("{context}: {prediction:?}");
                };
                let has_probabilities = !items(&expected["probabilities"]).is_empty();
                let cells = if has_probabilities { labels.len() * classes } else { 0 };
                assert_eq!(probabilities.len(), cells, "{context}");
                assert_eq!(checksum(labels), expected["labels"], "{context}");
                scores.truncate(kept);
                assert_close(&scores, &numbers(&expected["scores"]), tolerance, &context);
                probabilities.truncate(kept * classes);
                assert_close(
                    &probabilities,
                    &numbers(&expected["probabilities"]),
                    tolerance,
                    &context,
                );
            }
        }
    }
}

#[test]
fn regression_refuses_class_weight_by_name() {
    let x = array![[0.0], [1.0], [2.0]];
    let sides = learners::sides(x.clone(), Target::Values(vec![0.0, 1.0, 4.0]), x);
    for name in ["ridge", "tree", "forest"] {
        for value in [Value::from("balanced"), Value::None] {
            let configs = [Config::default().with("class_weight", value), Config::default()];
            let mut results = learners::fit_predict(name, &sides, &configs);
            assert!(results[1].is_ok());
            assert_refused(results.remove(0), "class_weight is for classes");
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn weighted_and_unweighted_candidates_share_a_batch(sides in learners::coarse_sides(60, 6)) {
        for (name, parameter, values) in [
            ("svc", "C", [Value::Float(1.0), Value::Float(1e3)]),
            ("ridge", "alpha", [Value::Float(1.0), Value::Float(1e3)]),
            ("forest", "n_estimators", [Value::Int(2), Value::Int(3)]),
        ] {
            let mut configs = Vec::new();
            for value in values {
                let plain = Config::default().with(parameter, value);
                configs.extend([plain.clone().with("class_weight", "balanced"), plain]);
            }
            learners::assert_batching_changes_nothing(name, &sides, &configs);
        }
    }
}
