//! The support vector classifier.

use ml::data::Target;
use ml::learn::{Config, FitShape, Prepared};
use ml::random::Generator;
use ndarray::array;
use proptest::prelude::*;
use testing::learners::*;
use testing::*;

fn with_kernel(kernel: &str, c: f64) -> Config {
    Config::default().with("kernel", kernel).with("C", c)
}

/// Alternating labels on normal values of the given size.
fn noise(rows: usize, size: f64) -> Prepared {
    let x = Generator::new(0).normal_matrix(rows, 5) * size;
    sides(x.clone(), Target::numbered((0..rows as u32).map(|row| row % 2).collect(), 2), x)
}

#[test]
fn predictions_are_scikit_learns() {
    assert_matches_fixture("svc", 1e-8);
}

#[test]
fn the_widest_margin_is_found_and_a_value_of_zero_goes_to_the_higher_class() {
    let target = Target::numbered(vec![0, 0, 1, 1], 2);
    let sides = sides(one_column(&[-3.0, -1.0, 1.0, 4.0]), target, one_column(&[-2.0, 0.0, 0.5]));
    let prediction = fit_predict("svc", &sides, &[with_kernel("linear", 10.0)]).remove(0);
    assert_eq!(answers(prediction), (Some(vec![0, 1, 1]), vec![-2.0, 0.0, 0.5]));
}

#[test]
fn a_class_that_training_lacks_is_never_predicted() {
    let x = one_column(&[0.0, 1.0, 10.0, 11.0]);
    let sides = sides(x.clone(), Target::numbered(vec![1, 1, 3, 3], 4), x);
    let prediction = fit_predict("svc", &sides, &[Config::default()]).remove(0);
    assert_eq!(answers(prediction), (Some(vec![1, 1, 3, 3]), vec![]));
}

#[test]
fn unscaled_values_reach_the_iteration_cap_and_spare_the_other_candidates() {
    let configs = [with_kernel("linear", 100.0), with_kernel("linear", 1e-5)];
    let mut results = fit_predict("svc", &noise(200, 300.0), &configs);
    assert!(results[1].is_ok());
    assert_refused(results[0].clone(), "iteration limit");
    assert_refused(results.remove(0), "Standardise the columns, or lower C");
}

#[test]
fn kernels_that_overflow_are_reported() {
    let steep = with_kernel("poly", 1.0).with("gamma", 100.0).with("degree", 20_i64);
    let mut results = fit_predict("svc", &noise(20, 10.0), &[steep, Config::default()]);
    assert!(results[1].is_ok());
    assert_refused(results.remove(0), "too large to be finite");

    let kernels = ["rbf", "poly", "linear"].map(|kernel| with_kernel(kernel, 1.0));
    let far_test_row = Prepared { test: array![[1e200, 0.0, 0.0, 0.0, 0.0]], ..noise(20, 1.0) };
    for sides in [noise(20, 1e200), far_test_row] {
        for result in fit_predict("svc", &sides, &kernels) {
            assert_refused(result, "too large to be finite");
        }
    }
}

#[test]
fn candidates_share_work_when_their_kernels_are_equal() {
    let shares = |one: Config, other: Config| learner("svc").shares_work(&one, &other);
    assert!(shares(Config::default(), with_kernel("rbf", 5.0).with("gamma", "scale")));
    assert!(shares(with_kernel("linear", 1.0).with("gamma", 2.0), with_kernel("linear", 5.0)));
    assert!(!shares(Config::default(), Config::default().with("gamma", "auto")));
}

#[test]
fn a_batch_is_charged_once_for_its_distances_and_once_for_each_kernel() {
    let shape = FitShape { train: 1000, test: 250, columns: 500, zeros: 0, classes: 2 };
    let seconds = |cells: &[(f64, f64)]| {
        let config = |&(c, gamma): &(f64, f64)| with_kernel("rbf", c).with("gamma", gamma);
        learner("svc").batch_seconds(&Vec::from_iter(cells.iter().map(config)), shape)
    };
    let (one, two_kernels) = (seconds(&[(1.0, 0.1)]), seconds(&[(1.0, 0.1), (1.0, 1.0)]));
    assert!((two_kernels - (2.0 * one - seconds(&[]))).abs() < 1e-12);
    assert!(seconds(&[]) > one / 2.0 && seconds(&[(1.0, 0.1); 2]) < two_kernels);
}

#[test]
fn memory_is_bounded_at_the_row_limit() {
    let svc = learner("svc");
    let shape = FitShape {
        train: svc.row_limit().unwrap(),
        test: 5000,
        columns: 20,
        zeros: 0,
        classes: 10,
    };
    assert!(svc.bytes(shape) <= 250e6);
}

fn candidate() -> impl Strategy<Value = Config> {
    let kernel = prop::sample::select(vec!["rbf", "rbf", "poly", "linear"]);
    (kernel, -2..2, -2..1).prop_map(|(kernel, c, gamma)| {
        with_kernel(kernel, 10_f64.powi(c)).with("gamma", 10_f64.powi(gamma)).with("degree", 2_i64)
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn batching_changes_nothing(
        sides in prop_oneof![coarse_sides(40, 30), coarse_sides(900, 5)],
        configs in prop::collection::vec(candidate(), 2..7),
    ) {
        assert_batching_changes_nothing("svc", &sides, &configs);
    }
}
