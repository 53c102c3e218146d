use ml::data::Target;
use ml::learn::{Metric, Prediction};
use ml::split::Splitter;
use proptest::prelude::*;
use testing::*;

#[test]
fn scores_equal_scikit_learns_to_the_last_bit() {
    for case in items(&fixture("metrics")) {
        let (truth, prediction) = match case.get("classes") {
            Some(classes) => (
                Target::numbered(labels(&case["truth"]), whole(classes)),
                Prediction::Classes {
                    probabilities: vec![],
                    labels: labels(&case["labels"]),
                    scores: numbers(&case["scores"]),
                },
            ),
            None => (
                Target::Values(numbers(&case["truth"])),
                Prediction::Values(numbers(&case["values"])),
            ),
        };
        let positive = u32::from(case["positive"] == 1);
        for (name, expected) in case["expected"].as_object().unwrap() {
            let score = Metric::from_name(name).unwrap().score(&truth, &prediction, positive);
            assert_eq!(score, Ok(number(expected)), "{name} on {} rows", truth.rows());
        }
    }
}

#[test]
fn auc_is_undefined_on_the_fold_that_lacks_a_class() {
    let y = Target::numbered(vec![0, 0, 0, 0, 0, 0, 0, 1, 1], 2);
    let splits = Splitter::Stratified { folds: 3, shuffle: None }.split(&y, None).unwrap();
    let prediction = Prediction::Classes {
        labels: vec![0, 0, 1],
        scores: vec![-2.0, -1.0, 1.0],
        probabilities: vec![],
    };
    let score = |fold: usize| Metric::RocAuc.score(&y.select(&splits[fold].test), &prediction, 1);
    assert_refused(score(0), "ROC AUC is undefined: every test row is in class \"0\"");
    assert_eq!([score(1), score(2)], [Ok(1.0), Ok(1.0)]);
}

#[test]
fn undefined_scores_say_why() {
    let zeros = Prediction::Classes { labels: vec![0, 0], scores: vec![], probabilities: vec![] };
    let guesses = Prediction::Values(vec![1.0, 2.0]);
    for (metric, truth, prediction, words) in [
        (Metric::F1, Target::numbered(vec![0, 0], 2), &zeros, "positive class"),
        (Metric::RocAuc, Target::numbered(vec![0, 1], 3), &zeros, "two classes"),
        (Metric::Rmse, Target::numbered(vec![0, 1], 2), &zeros, "scores quantities"),
        (Metric::Accuracy, Target::Values(vec![0.0, 1.0]), &guesses, "scores classes"),
        (Metric::Accuracy, Target::numbered(vec![], 2), &zeros, "no test rows"),
        (Metric::R2, Target::Values(vec![0.1, 0.1]), &guesses, "does not vary"),
        (Metric::Rmse, Target::Values(vec![1e200, 0.0]), &guesses, "too large"),
    ] {
        assert_refused(metric.score(&truth, prediction, 1), words);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn auc_is_the_share_of_pairs_in_the_right_order(
        rows in prop::collection::vec((0..2u32, -3..4i32), 0..40),
    ) {
        let side = |class| rows.iter().filter(move |row| row.0 == class).map(|row| row.1);
        let credits: Vec<f64> = side(1)
            .flat_map(|high| side(0).map(move |low| f64::from((high - low).signum() + 1) / 2.0))
            .collect();
        let (labels, scores): (Vec<u32>, _) = rows.iter().map(|row| (row.0, f64::from(row.1))).unzip();
        let truth = Target::numbered(labels.clone(), 2);
        let score = Metric::RocAuc.score(&truth, &Prediction::Classes { labels, scores, probabilities: vec![] }, 1);
        assert_close(&[score.unwrap_or(f64::NAN)], &[ml::stats::mean(&credits)], 1e-14, "AUC");
    }
}
