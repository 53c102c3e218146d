//! A learner that records what it is shown proves what no search may do: let a test row reach a
//! fit, a transform or a choice.

use std::collections::BTreeSet;
use std::sync::Mutex;

use ml::Result;
use ml::data::{Dataset, Target, TaskType};
use ml::learn::{Config, FitShape, Fold, Learner, LearnerKind, Parameter, Pipeline, Prediction};
use ml::random::Generator;
use ml::split::Splitter;
use ndarray::Array2;
use testing::learners::learner;
use tuning::gaussian_process::Acquisition;
use tuning::{
    Comparison, DirectScorer, FirstRung, Model, NestedCv, Sample, Space, Strategy, Tuner, Workflow,
    permuted,
};

const SPACE: &str = r#"{"max_depth": [1, 3, 6], "min_samples_leaf": [1, 4, 9]}"#;

#[derive(Debug, Clone, PartialEq)]
struct Call {
    train: Array2<f64>,
    target: Target,
    test: Array2<f64>,
    configs: Vec<Config>,
}

/// A decision tree that records every call.
#[derive(Default)]
struct Spy(Mutex<Vec<Call>>);

fn tree() -> &'static dyn Learner {
    learner("tree")
}

impl Learner for Spy {
    fn name(&self) -> &'static str {
        "spy"
    }

    fn supports(&self, _: TaskType) -> bool {
        true
    }

    fn parameters(&self) -> &'static [Parameter] {
        tree().parameters()
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let call = Call {
            train: fold.train.to_owned(),
            target: fold.target.clone(),
            test: fold.test.to_owned(),
            configs: configs.to_vec(),
        };
        self.0.lock().unwrap().push(call);
        tree().fit_predict(fold, configs)
    }

    fn seconds(&self, _: &Config, _: FitShape) -> f64 {
        0.0
    }

    fn bytes(&self, _: FitShape) -> f64 {
        0.0
    }
}

/// Column 0 is the row's number, and each run of four rows is a group.
fn numbered(rows: usize) -> Dataset {
    let mut x = Generator::new(0).normal_matrix(rows, 6);
    x.column_mut(0).iter_mut().zip(0..).for_each(|(cell, row)| *cell = f64::from(row));
    let groups = Some((0..rows as u32).map(|row| row / 4).collect());
    Dataset {
        groups,
        ..Dataset::new(x, Target::numbered((0..rows as u32).map(|row| row % 2).collect(), 2))
    }
}

fn row_numbers(x: &Array2<f64>) -> BTreeSet<usize> {
    x.column(0).iter().map(|&row| row as usize).collect()
}

fn watch<T>(
    data: &Dataset,
    pipeline: Pipeline,
    act: impl FnOnce(&DirectScorer) -> T,
) -> (T, Vec<Call>) {
    let spy: &'static Spy = Box::leak(Box::default());
    let model = Model { learner: spy, pipeline, ..Model::classifier(LearnerKind::Tree, 0) };
    let outcome = act(&DirectScorer { sample: &data.clone().into(), model });
    (outcome, spy.0.lock().unwrap().clone())
}

fn tuner(strategy: Strategy, folds: Splitter) -> Tuner {
    Tuner { strategy, ..Tuner::grid(Space::parse(SPACE, &Spy::default()).unwrap(), folds) }
}

fn strategies() -> [Strategy; 7] {
    [
        Strategy::Grid,
        Strategy::Refine { refinements: 1 },
        Strategy::Random { trials: 4 },
        Strategy::Sobol { trials: 4 },
        Strategy::Halving { trials: 9, factor: 3.0, first: FirstRung::Rows(60) },
        Strategy::Hyperband { factor: 2.0, ratio: 2.0 },
        Strategy::Bayesian { trials: 8, batch: 2, acquisition: Acquisition::ExpectedImprovement },
    ]
}

fn calls_in_first_fold(nested: &NestedCv) -> usize {
    nested.folds[0].search.rounds.iter().map(|round| round.trials[0].folds.len()).sum::<usize>() + 1
}

#[test]
fn nothing_before_the_outer_score_depends_on_the_outer_test_rows() {
    let mut clean = numbered(360);
    clean.x.column_mut(3).iter_mut().step_by(7).for_each(|cell| *cell = f64::NAN);
    let (outer, pipeline) =
        (Splitter::Plain { folds: 3, shuffle: Some(1) }, Pipeline { scale: true, keep: Some(3) });
    let mut poisoned = clean.clone();
    let mut labels = clean.y.labels().to_vec();
    for &row in &outer.split(&clean.y, None).unwrap()[0].test {
        labels[row] = 1 - labels[row];
        poisoned.x.row_mut(row).fill(1e6 * f64::from(labels[row]));
    }
    poisoned.y = Target::numbered(labels, 2);

    for strategy in strategies() {
        let tuner = tuner(strategy, Splitter::Stratified { folds: 3, shuffle: Some(0) });
        let [(one, seen), (other, seen_poisoned)] = [&clean, &poisoned]
            .map(|data| watch(data, pipeline, |scorer| tuner.nested_cv(scorer, outer).unwrap()));
        let refit = calls_in_first_fold(&one) - 1;
        assert_eq!(
            seen[..refit],
            seen_poisoned[..refit],
            "{strategy:?}: the inner fits and transforms"
        );
        assert_eq!(one.folds[0].search, other.folds[0].search, "{strategy:?}: the choice");
        assert_eq!(seen[refit].train, seen_poisoned[refit].train, "{strategy:?}: the refit");
        assert_ne!(
            seen[refit].test, seen_poisoned[refit].test,
            "{strategy:?}: the poison was real"
        );
    }
}

/// The spy, tuned over shallow trees and over deep ones, as two learners on one outer fold.
fn compare(data: &Dataset, folds: Splitter) -> (Comparison, Vec<Call>) {
    watch(data, Pipeline::default(), |scorer| {
        let workflows =
            [r#"{"max_depth": [1, 2]}"#, r#"{"max_depth": [5, 9]}"#].map(|space| Workflow {
                model: scorer.model,
                tuner: Tuner::grid(Space::parse(space, tree()).unwrap(), folds),
            });
        let sample: &Sample = scorer.sample;
        let sizes = sample.sizes(&[], folds).unwrap();
        Comparison::of_fold(&workflows, |model| DirectScorer { sample, model }, (folds, 0), &sizes)
            .unwrap()
    })
}

#[test]
fn the_choice_of_learner_does_not_depend_on_the_outer_test_rows() {
    let (clean, folds) = (numbered(120), Splitter::Plain { folds: 3, shuffle: Some(1) });
    let test = &folds.split(&clean.y, None).unwrap()[0].test;
    let (fair, seen) = compare(&clean, folds);
    let (chosen, other) = (fair.chosen().unwrap(), 1 - fair.chosen().unwrap());

    // The test rows get the labels that the learner which was not chosen predicts for them.
    let refit = &seen[4 * other + 3];
    let fold = Fold {
        train: refit.train.view(),
        target: &refit.target,
        test: refit.test.view(),
        seed: 0,
        probabilities: false,
    };
    let Ok(Prediction::Classes { labels: predicted, .. }) =
        tree().fit_predict(&fold, &refit.configs).remove(0)
    else {
        panic!("a tree predicts classes")
    };
    let mut labels = clean.y.labels().to_vec();
    test.iter().zip(predicted).for_each(|(&row, label)| labels[row] = label);
    let (tempted, seen_tempted) =
        compare(&Dataset { y: Target::numbered(labels, 2), ..clean }, folds);

    assert_eq!(seen, seen_tempted);
    assert_eq!((tempted.chosen(), tempted.workflows[other].score()), (Some(chosen), 1.0));
    assert!(tempted.score() < 1.0);
}

#[test]
fn a_permuted_search_sees_only_shuffled_targets_and_keeps_groups_apart() {
    let mut real = numbered(120);
    real.y = Target::numbered((0..120).map(|row| u32::from(row < 60)).collect(), 2);
    let shuffled = Dataset { y: permuted(&real, 3), ..real.clone() };
    let (comparison, calls) =
        compare(&shuffled, Splitter::StratifiedGroup { folds: 3, shuffle: Some(0) });
    assert_eq!(calls.len(), 8);
    for call in calls {
        let rows: Vec<usize> = row_numbers(&call.train).into_iter().collect();
        assert_eq!(call.target, shuffled.y.select(&rows));
        assert_ne!(call.target, real.y.select(&rows));
        assert!(
            row_numbers(&call.test).iter().all(|row| rows.iter().all(|own| own / 4 != row / 4))
        );
    }
    // The row's number decides the real target.
    assert!(comparison.score() < 0.8);
}

#[test]
fn inner_transforms_are_fitted_on_inner_training_rows() {
    let tuner = tuner(Strategy::Grid, Splitter::Plain { folds: 4, shuffle: None });
    let (_, calls) = watch(&numbered(80), Pipeline { scale: true, keep: None }, |scorer| {
        tuner.search(scorer, &[])
    });
    assert_eq!(calls.len(), 4);
    for call in calls {
        let column = call.train.column(0);
        testing::assert_close(
            &[column.mean().unwrap(), column.std(0.0)],
            &[0.0, 1.0],
            1e-12,
            "the training rows' moments",
        );
    }
}

#[test]
fn groups_and_time_order_reach_the_inner_loop() {
    let groups =
        |x: &Array2<f64>| row_numbers(x).into_iter().map(|row| row / 4).collect::<BTreeSet<_>>();
    for strategy in strategies() {
        let calls = |folds| {
            watch(&numbered(720), Pipeline::default(), |scorer| {
                tuner(strategy, folds).nested_cv(scorer, folds).unwrap()
            })
            .1
        };
        let grouped = calls(Splitter::Group { folds: 3, shuffle: None });
        assert!(
            grouped.len() > 3
                && grouped.iter().all(|call| groups(&call.train).is_disjoint(&groups(&call.test)))
        );
        let ordered = calls(Splitter::Time { folds: 2 });
        assert!(
            ordered.len() > 2
                && ordered
                    .iter()
                    .all(|call| row_numbers(&call.train).last() < row_numbers(&call.test).first())
        );
    }
}

/// The candidates and training rows of each rung, from the first of its two folds.
fn rungs(strategy: Strategy, rows: usize) -> Vec<(usize, usize)> {
    let space = Space::parse(r#"{"max_depth": {"randint": [1, 9]}}"#, tree()).unwrap();
    let tuner =
        Tuner { space, ..tuner(strategy, Splitter::Stratified { folds: 2, shuffle: None }) };
    let (search, calls) =
        watch(&numbered(rows), Pipeline::default(), |scorer| tuner.search(scorer, &[]).unwrap());
    let counted: usize = calls.iter().map(|call| call.configs.len() * call.train.nrows()).sum();
    assert_eq!(search.training_rows(), (counted + rows) as f64);
    assert_eq!(
        tuner.fits(rows, 2),
        Ok(calls.iter().map(|call| call.configs.len()).sum::<usize>() + 1)
    );
    calls.iter().step_by(2).map(|call| (call.configs.len(), call.train.nrows())).collect()
}

#[test]
fn halving_spends_what_its_schedule_says() {
    let halving = |trials, factor, first| Strategy::Halving { trials, factor, first };
    assert_eq!(
        rungs(halving(27, 3.0, FirstRung::Exhaust), 1080),
        [(27, 20), (9, 60), (3, 180), (1, 540)]
    );
    assert_eq!(rungs(halving(10, 2.0, FirstRung::Rows(128)), 512), [(10, 64), (5, 128), (3, 256)]);
}

#[test]
fn hyperband_runs_the_published_brackets() {
    let brackets: [&[(usize, usize)]; 5] = [
        &[(81, 16), (27, 48), (9, 144), (3, 432), (1, 1296)],
        &[(34, 48), (11, 144), (3, 432), (1, 1296)],
        &[(15, 144), (5, 432), (1, 1296)],
        &[(8, 432), (2, 1296)],
        &[(5, 1296)],
    ];
    assert_eq!(rungs(Strategy::Hyperband { factor: 3.0, ratio: 81.0 }, 2592), brackets.concat());
}

#[test]
fn a_rung_with_one_class_is_caught_before_any_fit() {
    let strategy = Strategy::Halving { trials: 9, factor: 3.0, first: FirstRung::Rows(2) };
    let tuner = tuner(strategy, Splitter::Stratified { folds: 2, shuffle: None });
    let (outcome, calls) =
        watch(&numbered(64), Pipeline::default(), |scorer| tuner.search(scorer, &[]));
    testing::assert_refused(
        outcome,
        "only one class in its 1 row to train on. Raise the first rung",
    );
    assert!(calls.is_empty());
}
