//! The `bayesian` strategy on real learners and spaces.

use std::collections::HashSet;

use lab::tasks::{Jobs, Runner, TaskCache, WorkerCache, perform};
use ml::Result;
use ml::learn::LearnerKind;
use ml::split::Splitter;
use overtune::learners::LearnerChoice;
use overtune::scoring::{Fits, FoldSizes, PooledScorer, Propose, Source};
use testing::*;
use tuning::{DirectScorer, Model, SearchResult, Space, Strategy, Tuner};

const SOURCE: Source = Source::Moons { rows: 60, noise: 0.3, seed: 0, fresh: 10 };
const FOLDS: Splitter = Splitter::Stratified { folds: 3, shuffle: Some(0) };

fn tuner(model: Model, space: &str, trials: usize) -> Tuner {
    let space = Space::parse(space, model.learner).unwrap();
    Tuner { strategy: Strategy::bayesian(trials), ..Tuner::grid(space, FOLDS) }
}

fn directly<T>(model: Model, run: impl FnOnce(&DirectScorer) -> T) -> T {
    let cache = WorkerCache::default();
    let sample = SOURCE.load(&cache);
    run(&DirectScorer { sample: sample.as_ref().as_ref().unwrap(), model })
}

fn search(learner: LearnerKind, space: &str, trials: usize) -> Result<SearchResult> {
    let model = Model::classifier(learner, 0);
    directly(model, |scorer| tuner(model, space, trials).search(scorer, &[]))
}

#[track_caller]
fn assert_distinct(search: &SearchResult, count: usize) {
    assert_eq!(search.trials().count(), count);
    assert_eq!(
        search.trials().map(|trial| trial.config.key()).collect::<HashSet<_>>().len(),
        count
    );
}

#[test]
fn it_tunes_every_classifier() {
    for &kind in LearnerKind::ALL {
        let (name, grid) = (kind.name(), LearnerChoice(kind).default_grid());
        let space = Space::parse(grid, kind.learner()).unwrap();
        let found = search(kind, grid, 10).unwrap();
        assert_distinct(&found, space.sample_size(10));
        assert!(found.selected() > 0.7, "{name}");
    }
}

#[test]
fn it_lowers_an_error() {
    let data = ml::data::Bundled::named("diabetes").unwrap().dataset().unwrap();
    let sample = tuning::Sample::with_fresh(data.clone(), &data);
    let model =
        Model { metric: ml::learn::Metric::Rmse, ..Model::classifier(LearnerKind::Ridge, 0) };
    let tuner = Tuner {
        folds: Splitter::Plain { folds: 3, shuffle: None },
        ..tuner(model, r#"{"alpha": {"loguniform": [1e-3, 1e9]}}"#, 20)
    };
    let found = tuner.search(&DirectScorer { sample: &sample, model }, &[]).unwrap();
    let near = found.trials().filter(|trial| trial.mean() < 1.02 * found.selected()).count();
    assert!(near > 12, "{near} of 20 trials are near the lowest error");
}

#[test]
fn it_stays_inside_a_conditional_space_and_works_in_batches() {
    let json = r#"[{"kernel": ["rbf"], "C": {"loguniform": [0.01, 100]},
         "gamma": ["scale", 0.1, 1]},
        {"kernel": ["poly"], "C": {"loguniform": [0.01, 100]}, "degree": {"randint": [2, 5]},
         "coef0": {"uniform": [0, 1]}}]"#;
    let found = search(LearnerKind::Svc, json, 31).unwrap();
    assert_distinct(&found, 31);
    let sizes: Vec<usize> = found.rounds.iter().map(|round| round.trials.len()).collect();
    assert_eq!(sizes, [11, 4, 4, 4, 4, 4]);
    let space = Space::parse(json, LearnerKind::Svc.learner()).unwrap();
    for part in &space.parts {
        assert!(found.trials().any(|trial| part.contains(&trial.config)));
    }
    for trial in found.trials() {
        assert!(space.parts.iter().any(|part| part.contains(&trial.config)));
        assert!((0.01..=100.0).contains(&trial.config.number("C").unwrap()));
    }
}

#[test]
fn it_tries_nothing_twice_and_stops_when_nothing_is_left() {
    let overlapping = r#"[{"max_depth": [3, 1, null, 3]}, {"max_depth": {"randint": [1, 7]}}]"#;
    assert_distinct(&search(LearnerKind::Tree, overlapping, 50).unwrap(), 7);
    assert_distinct(&search(LearnerKind::Tree, overlapping, 6).unwrap(), 6);
    assert_distinct(&search(LearnerKind::Tree, "{}", 5).unwrap(), 1);
}

#[test]
fn failed_candidates_never_win() {
    let found = search(LearnerKind::Knn, r#"{"n_neighbors": {"randint": [1, 120]}}"#, 20).unwrap();
    let failures = found.trials().filter(|trial| trial.failure.is_some()).count();
    assert!((1..10).contains(&failures), "{failures} failed, where random search would lose 13");
    assert!(found.winner().unwrap().failure.is_none());
    assert_refused(
        search(LearnerKind::Knn, r#"{"n_neighbors": {"randint": [90, 120]}}"#, 9),
        "Every candidate",
    );
}

#[test]
fn too_many_trials_are_refused() {
    assert_refused(
        search(LearnerKind::Svc, r#"{"C": {"uniform": [1, 2]}}"#, 501),
        "limited to 500 trials",
    );
}

#[test]
fn nested_by_workers_in_any_order_it_gives_the_same_result() {
    let model = Model::classifier(LearnerKind::Svc, 0);
    let tuner = tuner(model, r#"{"gamma": {"loguniform": [0.01, 100]}}"#, 10);
    let runners = [Runner::of::<FoldSizes>(), Runner::of::<Fits>(), Runner::of::<Propose>()];
    let (mut tasks, worker) = (TaskCache::default(), WorkerCache::default());
    let pooled = loop {
        tasks.begin();
        let scorer = PooledScorer { source: SOURCE, model, jobs: Jobs::queued(&tasks) };
        let nested = tuner.nested_cv(&scorer, FOLDS).unwrap();
        for search in nested.folds.iter().map(|fold| &fold.search) {
            assert!(search.winner().is_none() || search.trials().count() == 10);
        }
        let Some(last) = tasks.pending().pop() else { break nested };
        tasks.deliver(last.id, perform(&last.task, &runners, &worker));
    };
    assert!(pooled.finished());
    assert_eq!(pooled.fits(), 3 * tuner.fits(40, 2).unwrap());
    assert_eq!(pooled, directly(model, |scorer| tuner.nested_cv(scorer, FOLDS).unwrap()));
}
