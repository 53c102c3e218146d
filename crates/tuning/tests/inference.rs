//! Intervals, verdicts, permutations and ROC curves, against SciPy, NumPy and scikit-learn.

use ml::data::{Dataset, Target};
use ml::learn::{LearnerKind, Metric, Prediction};
use ndarray::Array2;
use proptest::prelude::*;
use testing::assert_close;
use tuning::{
    Interval, Model, TestScores, Verdict, jackknife, p_value, permuted, true_positive_rates,
};

fn scores(folds: &[f64]) -> TestScores {
    TestScores { folds: folds.into(), folds_per_repeat: 5, jackknife: Vec::new() }
}

fn assert_ends(interval: Interval, expected: [f64; 2]) {
    assert_close(&[interval.low, interval.high], &expected, 1e-9, "the ends");
}

#[test]
fn repeats_give_the_corrected_interval() {
    let two_repeats = scores(&[0.8, 0.9, 0.7, 0.85, 0.75, 0.8, 0.95, 0.7, 0.9, 0.8]);
    assert_ends(
        two_repeats.score_interval(Metric::Accuracy, 100),
        [0.7010469904452146, 0.9289530095547855],
    );
}

#[test]
fn folds_that_agree_exactly_get_wilsons_interval() {
    assert_ends(scores(&[1.0; 25]).score_interval(Metric::RocAuc, 150), [0.9750297556319234, 1.0]);
    assert_ends(
        scores(&[0.7; 25]).score_interval(Metric::Accuracy, 100),
        [0.6041514536665333, 0.7810511470506725],
    );
}

#[test]
fn the_jackknife_of_an_accuracy_is_the_t_interval_of_its_rows() {
    let truth = Target::numbered(vec![1; 10], 2);
    let labels = vec![1, 0, 1, 1, 1, 0, 1, 1, 0, 1];
    let prediction = Prediction::Classes { labels, scores: Vec::new(), probabilities: Vec::new() };
    let model = Model::classifier(LearnerKind::Tree, 0);
    let left_out = jackknife(&model, &truth, &prediction, None).unwrap();
    let holdout = TestScores { folds: vec![0.7], folds_per_repeat: 1, jackknife: left_out };
    assert_ends(holdout.interval(), [0.3544497855863562, 1.0455502144136437]);

    let groups = [7, 7, 7, 7, 7, 2, 2, 2, 2, 2];
    assert_eq!(jackknife(&model, &truth, &prediction, Some(&groups)).unwrap(), [0.8, 0.6]);
}

#[test]
fn the_verdict_follows_the_paired_interval() {
    let noisy = scores(&[0.5, 0.9, 0.6, 0.8, 0.7]);
    let just_below = scores(&[0.48, 0.88, 0.58, 0.79, 0.68]);
    assert_eq!(Verdict::of(&noisy, &just_below, Metric::Accuracy), Verdict::Better);
    assert_eq!(Verdict::of(&noisy, &just_below, Metric::Rmse), Verdict::NoBetter);
    assert_eq!(Verdict::of(&just_below, &noisy, Metric::Rmse), Verdict::Better);
    assert_eq!(Verdict::of(&noisy, &scores(&[0.6; 5]), Metric::Accuracy), Verdict::Unclear);
    assert_eq!(Verdict::of(&noisy, &noisy, Metric::Accuracy), Verdict::NoBetter);
    assert_eq!(Verdict::of(&scores(&[-0.2; 5]), &scores(&[-0.9; 5]), Metric::R2), Verdict::Unclear);
}

#[test]
fn guessing_has_the_f1_of_always_answering_the_positive_class() {
    let truth = Target::numbered(vec![0, 0, 0, 0, 0, 0, 0, 1, 1, 1], 2);
    let always = Prediction::Classes { labels: vec![1; 10], scores: vec![], probabilities: vec![] };
    assert_eq!(Ok(tuning::guessing_f1(&[7, 3], 1)), Metric::F1.score(&truth, &always, 1));
    assert_eq!(tuning::guessing_f1(&[90, 5, 3, 2], 1), 0.25);
}

#[test]
fn a_tie_or_a_missing_score_counts_against_the_model() {
    assert_eq!(p_value(0.1 + 0.2, [0.1, 0.3, 0.9, f64::NAN]), 4.0 / 5.0);
    assert_eq!(p_value(-1.0, [-2.0; 99]), 0.01);
}

#[test]
fn the_roc_curve_is_scikit_learns() {
    let (labels, scores) = ([0, 0, 1, 0, 1, 1, 0, 1], [0.1, 0.4, 0.4, 0.2, 0.8, 0.3, 0.9, 0.95]);
    let (rates, expected) = ([0.1, 0.375, 0.6], Some(vec![0.25, 0.625, 1.0]));
    assert_eq!(true_positive_rates(&labels, &scores, 1, &rates), expected);
    assert_eq!(
        true_positive_rates(&labels.map(|own| 1 - own), &scores.map(|own| -own), 0, &rates),
        expected
    );
    assert_eq!(true_positive_rates(&[1; 8], &scores, 1, &rates), None);
}

fn shuffled(values: Vec<f64>, groups: Option<Vec<u32>>, seed: u64) -> Vec<f64> {
    let data = Dataset::new(Array2::zeros((values.len(), 1)), Target::Values(values));
    let Target::Values(values) = permuted(&Dataset { groups, ..data }, seed) else {
        unreachable!()
    };
    values
}

#[test]
fn a_shuffle_is_numpys() {
    let order = [1., 4., 2., 3., 7., 5., 6., 0.];
    assert_eq!(shuffled((0..8).map(f64::from).collect(), None, 5), order);
    // Each group has one target, and the groups differ in size.
    let groups = vec![0, 0, 0, 1, 2, 2, 3, 4, 5, 6, 7];
    let expected: Vec<f64> = groups.iter().map(|&group| order[group as usize]).collect();
    assert_eq!(
        shuffled(groups.iter().map(|&own| f64::from(own)).collect(), Some(groups), 5),
        expected
    );
}

proptest! {
    #![proptest_config(testing::seeded(64))]

    #[test]
    fn the_targets_of_a_group_stay_together(groups in prop::collection::vec(0u32..9, 12..40), seed in 0u64..99) {
        let sources = shuffled((0..groups.len()).map(|row| row as f64).collect(), Some(groups.clone()), seed);
        let mut rows: Vec<usize> = sources.iter().map(|&row| row as usize).collect();
        for one in 0..groups.len() {
            for other in 0..groups.len() {
                prop_assert_eq!(groups[one] == groups[other], groups[rows[one]] == groups[rows[other]]);
            }
        }
        rows.sort_unstable();
        prop_assert!(rows.into_iter().eq(0..groups.len()));
    }
}
