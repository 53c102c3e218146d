//! The Gaussian process against scikit-learn, and what is promised of its proposals.

use ml::random::Generator;
use proptest::prelude::*;
use testing::*;
use tuning::gaussian_process::Acquisition::*;
use tuning::gaussian_process::{
    Dimension, GaussianProcess, Hyperparameters, Observation, ObservationNoise, Optimiser,
    UnitSpace,
};

fn on_a_line(pairs: &[(f64, f64)]) -> Vec<Observation> {
    pairs.iter().map(|&(x, score)| Observation { point: vec![x], score }).collect()
}

fn all_differ(observations: &[Observation]) -> bool {
    let is_first =
        |at: usize| observations[..at].iter().all(|own| own.point != observations[at].point);
    (0..observations.len()).all(is_first)
}

#[test]
fn the_posterior_and_the_acquisitions_match_scikit_learn() {
    for case in items(&fixture("surrogate")) {
        let hyperparameters: Hyperparameters = parsed(&case["hyperparameters"]);
        let mut dimensions = vec![Dimension::Continuous; hyperparameters.length_scales.len()];
        if whole(&case["levels"]) > 0 {
            *dimensions.last_mut().unwrap() = Dimension::Categorical(whole(&case["levels"]) as u32);
        }
        let unit_space = UnitSpace::new(dimensions);
        let points =
            |name: &str| items(&case[name]).iter().map(|point| unit_space.snap(numbers(point)));
        let observed = points("points").zip(numbers(&case["scores"]));
        let observed: Vec<_> =
            observed.map(|(point, score)| Observation { point, score }).collect();
        let process = GaussianProcess::new(&unit_space, &observed, hyperparameters);
        assert_eq!(process.singular(), None);
        let check = |name: &str, ours: &dyn Fn(&[f64]) -> f64| {
            let ours: Vec<f64> = points("probes").map(|point| ours(&point)).collect();
            assert_close(&ours, &numbers(&case[name]), 1e-8, name);
        };
        check("mean", &|point| process.predict(point).mean);
        check("sd", &|point| process.predict(point).sd);
        check("expected-improvement", &|point| ExpectedImprovement.at(&process, point));
        check("probability-of-improvement", &|point| ProbabilityOfImprovement.at(&process, point));
        check("upper-confidence-bound", &|point| UpperConfidenceBound.at(&process, point));
    }
}

#[test]
fn the_fit_finds_the_noise_and_the_dimension_that_does_not_matter() {
    for (seed, count) in [(0, 80), (1, 80), (2, 300)] {
        let mut random = Generator::new(seed);
        let observe = |_| {
            let point = vec![random.random(), random.random()];
            Observation { score: (7.0 * point[0]).sin() + 0.2 * random.normal(), point }
        };
        let observed: Vec<_> = (0..count).map(observe).collect();
        let process =
            GaussianProcess::fit(&UnitSpace::continuous(2), &observed, ObservationNoise::Fitted);
        let Hyperparameters { noise, length_scales, .. } = process.hyperparameters();
        assert_close(&[noise.sqrt() * process.scale()], &[0.2], 0.05, "noise");
        assert!(length_scales[1] > 4.0 * length_scales[0], "{length_scales:?}");
    }
}

#[test]
fn a_repeated_point_is_singular_only_without_noise_and_says_why() {
    let observed = on_a_line(&[(0.1, 0.0), (0.5, 1.0), (0.9, 0.2), (0.5, 2.0)]);
    let process =
        GaussianProcess::fit(&UnitSpace::continuous(1), &observed, ObservationNoise::Absent);
    assert!(process.singular().unwrap().starts_with("Trials 2 and 4 are at the same point"));
    assert_close(&[process.predict(&[0.5]).mean], &[1.5], 1e-4, "the mean of the two");
    assert_eq!(
        GaussianProcess::fit(&UnitSpace::continuous(1), &observed, ObservationNoise::Fitted)
            .singular(),
        None
    );
}

#[test]
fn conditioning_on_the_mean_removes_the_variance_and_moves_no_mean() {
    let observed = on_a_line(&[(0.1, 0.0), (0.3, 1.0), (0.9, 0.2)]);
    let before =
        GaussianProcess::fit(&UnitSpace::continuous(1), &observed, ObservationNoise::Fitted);
    let mut after = before.clone();
    after.condition_on_mean(&[0.6]);
    assert!(after.predict(&[0.6]).sd < 0.01 * before.predict(&[0.6]).sd);
    assert_eq!(after.predict(&[0.7]).mean, before.predict(&[0.7]).mean);
}

#[test]
fn a_proposal_is_the_top_of_its_acquisition() {
    let observed = on_a_line(&[(0.1, 0.0), (0.3, 1.0), (0.45, 0.7), (0.9, 0.2)]);
    let process =
        GaussianProcess::fit(&UnitSpace::continuous(1), &observed, ObservationNoise::Fitted);
    for acquisition in [ExpectedImprovement, ProbabilityOfImprovement, UpperConfidenceBound] {
        let optimiser =
            Optimiser { acquisition, ..Optimiser::new(UnitSpace::continuous(1), 100, 0) };
        let chosen = acquisition.at(&process, &optimiser.propose(&observed, 1)[0]);
        let scan = (0..=1000).map(|step| acquisition.at(&process, &[f64::from(step) / 1000.0]));
        assert!(chosen > 0.999 * scan.fold(0.0, f64::max));
    }
}

#[test]
fn a_finite_space_is_tried_once_and_no_more() {
    let dimensions =
        vec![Dimension::Categorical(2), Dimension::Integer(5), Dimension::Categorical(3)];
    let cubes = [
        (UnitSpace::new(dimensions.clone()), 30),
        (UnitSpace::branching(dimensions, vec![vec![1], vec![1, 2]]), 20),
    ];
    for (unit_space, cells) in cubes {
        let observed =
            Optimiser::new(unit_space, 100, 0).run(4, &mut |point, _| point.iter().sum());
        assert_eq!(observed.len(), cells);
        assert!(all_differ(&observed));
    }
}

#[test]
fn trials_on_a_line_keep_their_distance_and_spend_the_budget() {
    let observed = Optimiser::new(UnitSpace::continuous(1), 50, 0).run(1, &mut |x, _| -x[0]);
    let mut indices: Vec<f64> = observed.iter().map(|own| own.point[0]).collect();
    indices.sort_by(f64::total_cmp);
    assert_eq!((indices.len(), indices[0]), (50, 0.0));
    assert!(indices.windows(2).all(|pair| pair[1] - pair[0] >= 0.005));
}

#[test]
fn the_search_leaves_a_region_where_trials_fail() {
    let score =
        &mut |x: &[f64], _| if x[0] > 0.5 { f64::NAN } else { -(x[0] - 0.2).hypot(x[1] - 0.6) };
    let observed = Optimiser::new(UnitSpace::continuous(2), 40, 0).run(1, score);
    assert!(observed.iter().filter(|own| own.score.is_nan()).count() < 10);
    assert!(observed.iter().any(|own| own.score > -0.03));
}

fn dimension() -> impl Strategy<Value = Dimension> {
    let levels = (1..40u32).prop_map(Dimension::Integer);
    prop_oneof![Just(Dimension::Continuous), levels, (1..5u32).prop_map(Dimension::Categorical)]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn proposals_are_new_and_reproducible_whatever_the_scores(
        dimensions in prop::collection::vec(dimension(), 0..4),
        scores in prop::collection::vec(prop_oneof![any::<f64>(), Just(f64::NAN), Just(0.5)], 1..6),
        noise in prop_oneof![Just(ObservationNoise::Fitted), Just(ObservationNoise::Absent)],
        batch in 1..5usize,
        seed: u32,
    ) {
        let optimiser = Optimiser { noise, ..Optimiser::new(UnitSpace::new(dimensions), 14, seed) };
        let run = || {
            let mut scores = scores.iter().cycle();
            optimiser.run( batch, &mut |_, _| *scores.next().unwrap())
        };
        let observed = run();
        prop_assert!(!observed.is_empty() && all_differ(&observed));
        for (own, again) in observed.iter().zip(run()) {
            prop_assert_eq!(&own.point, &optimiser.space.snap(again.point));
        }
    }
}
