//! Spaces, strategies and nesting against scikit-learn, and the cases in which users get hurt.

use ml::Result;
use ml::data::{Classification, Dataset, Target};
use ml::learn::{Config, LearnerKind, Metric, Value};
use ml::random::design;
use ml::split::Splitter;
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};
use serde_json::{Value as Json, json};
use testing::learners::one_column;
use testing::learners::{kind, learner};
use testing::{
    assert_close, assert_refused, config, fixture, items, number, numbers, whole, wholes,
};
use tuning::*;

fn space(name: &str, json: &Json) -> Space {
    Space::parse(&json.to_string(), learner(name)).unwrap()
}

fn with_scorer<T>(data: Dataset, model: Model, use_it: impl FnOnce(&DirectScorer) -> T) -> T {
    use_it(&DirectScorer { sample: &data.into(), model })
}

fn search(name: &str, data: Dataset, tuner: &Tuner) -> Result<SearchResult> {
    with_scorer(data, Model::classifier(kind(name), tuner.seed), |scorer| tuner.search(scorer, &[]))
}

fn findings(name: &str, data: Dataset, tuner: &Tuner) -> Vec<SearchFinding> {
    tuner.findings(&search(name, data, tuner).unwrap(), learner(name))
}

fn drawn(rows: usize, classes: usize, seed: u32) -> Dataset {
    Classification { rows, features: 10, informative: 5, redundant: 2, classes, seed }
        .draw()
        .unwrap()
}

fn unshuffled(folds: usize) -> Splitter {
    Splitter::Stratified { folds, shuffle: None }
}

fn two_clumps() -> Dataset {
    let x = one_column(&[0.0, 1.0, 2.0, 3.0, 10.0, 11.0, 12.0, 13.0]);
    Dataset::new(x, Target::numbered(vec![0, 0, 0, 0, 1, 1, 1, 1], 2))
}

#[track_caller]
fn assert_same(actual: &Config, expected: &Json) {
    let expected = config(expected);
    assert_eq!(actual.iter().count(), expected.iter().count(), "{actual} is not {expected}");
    for ((name, own), (other_name, other)) in actual.iter().zip(expected.iter()) {
        let close =
            own.number().zip(other.number()).is_some_and(|(a, b)| (a - b).abs() <= 1e-14 * b.abs());
        assert!(name == other_name && (close || own == other), "{actual} is not {expected}");
    }
}

#[track_caller]
fn assert_all_same(actual: &[Config], expected: &Json) {
    assert_eq!(actual.len(), items(expected).len());
    actual.iter().zip(items(expected)).for_each(|(own, other)| assert_same(own, other));
}

#[test]
fn grids_and_samples_come_in_scikit_learns_order() {
    let cases = fixture("search");
    for case in items(&cases["grids"]) {
        assert_all_same(&space("svc", &case["space"]).grid().unwrap(), &case["cells"]);
    }
    for case in items(&cases["samples"]) {
        let draws =
            space("svc", &case["space"]).sample(whole(&case["count"]), whole(&case["seed"]) as u32);
        assert_all_same(&draws, &case["draws"]);
    }
}

#[test]
fn halving_matches_scikit_learn_with_a_stable_sort() {
    let cases = fixture("search");
    for case in items(&cases["halving"]) {
        let [rows, classes, trials, folds, seed] =
            ["rows", "classes", "trials", "folds", "seed"].map(|key| whole(&case[key]));
        let first = match case["first"].as_str() {
            Some("smallest") => FirstRung::Smallest,
            Some(_) => FirstRung::Exhaust,
            None => FirstRung::Rows(whole(&case["first"])),
        };
        let strategy = Strategy::Halving { trials, factor: number(&case["factor"]), first };
        let tuner = Tuner {
            strategy,
            seed: seed as u32,
            ..Tuner::grid(space("tree", &cases["tree-space"]), unshuffled(folds))
        };
        let search = search("tree", drawn(rows, classes, seed as u32), &tuner).unwrap();
        assert_eq!(
            search.rounds.iter().map(|round| round.rows).collect::<Vec<_>>(),
            wholes(&case["rungs"])
        );
        assert_eq!(
            search.rounds.iter().map(|round| round.trials.len()).collect::<Vec<_>>(),
            wholes(&case["candidates"])
        );
        assert_close(
            &search.trials().map(Trial::mean).collect::<Vec<_>>(),
            &numbers(&case["means"]),
            0.0,
            "means",
        );
        assert_same(&search.winner().unwrap().config, &case["winner"]);
        assert_eq!(tuner.fits(rows, classes), Ok(search.fits()));
    }
}

#[test]
fn nested_searches_match_scikit_learn() {
    let cases = fixture("search");
    for case in items(&cases["nested"]) {
        let seed = whole(&case["seed"]) as u32;
        let inner = Splitter::Stratified { folds: whole(&case["folds"]), shuffle: Some(seed) };
        let tuner = Tuner {
            strategy: Strategy::Random { trials: 12 },
            seed,
            ..Tuner::grid(space("tree", &cases["tree-space"]), inner)
        };
        let outer = Splitter::Stratified { folds: 3, shuffle: Some(seed + 1) };
        let nested = with_scorer(
            drawn(150, 3, seed),
            Model::classifier(LearnerKind::Tree, seed),
            |scorer| tuner.nested_cv(scorer, outer),
        )
        .unwrap();
        assert_close(&nested.scores(), &numbers(&case["scores"]), 0.0, "outer scores");
        let winners: Vec<Config> =
            nested.folds.iter().map(|fold| fold.search.winner().unwrap().config.clone()).collect();
        assert_all_same(&winners, &case["winners"]);
    }
}

#[test]
fn a_failed_candidate_is_reported_and_a_tie_is_shown() {
    let tuner = Tuner::grid(space("knn", &json!({"n_neighbors": [7, 1, 3]})), unshuffled(2));
    let neighbours = |count: i64| Config::default().with("n_neighbors", count);
    assert_eq!(
        search("knn", two_clumps(), &tuner).unwrap().winner().unwrap().config,
        neighbours(1)
    );
    let found = findings("knn", two_clumps(), &tuner);
    assert!(
        matches!(&found[0], SearchFinding::Failed { count: 1, example, reason } if *example == neighbours(7) && reason.contains('4'))
    );
    assert!(found.contains(&SearchFinding::Ties { count: 1, example: neighbours(3) }), "{found:?}");
}

#[test]
fn when_every_candidate_fails_there_is_no_winner() {
    let tuner = Tuner::grid(space("knn", &json!({"n_neighbors": [7, 8]})), unshuffled(2));
    assert_refused(search("knn", two_clumps(), &tuner), "Every candidate failed");

    let x = one_column(&(0..9).map(f64::from).collect::<Vec<_>>());
    let rare = Dataset::new(x, Target::numbered(vec![0, 0, 0, 0, 0, 0, 0, 1, 1], 2));
    let model = Model { metric: Metric::RocAuc, ..Model::classifier(LearnerKind::Logistic, 0) };
    let tuner = Tuner::grid(space("logistic", &json!({})), unshuffled(3));
    assert_refused(with_scorer(rare, model, |scorer| tuner.search(scorer, &[])), "undefined");
}

#[test]
fn repeated_draws_are_counted() {
    let space = space("knn", &json!({"n_neighbors": {"randint": [1, 4]}}));
    let draws: Vec<f64> =
        space.sample(6, 0).iter().filter_map(|own| own.number("n_neighbors")).collect();
    assert_eq!(draws, [1.0, 2.0, 1.0, 2.0, 2.0, 3.0]);
    let tuner =
        Tuner { strategy: Strategy::Random { trials: 6 }, ..Tuner::grid(space, unshuffled(2)) };
    assert!(
        findings("knn", two_clumps(), &tuner)
            .contains(&SearchFinding::Repeats { trials: 6, distinct: 3 })
    );
}

#[test]
fn halving_says_when_it_never_reaches_the_full_data() {
    let strategy = Strategy::Halving { trials: 27, factor: 3.0, first: FirstRung::Exhaust };
    let tuner = Tuner {
        strategy,
        ..Tuner::grid(space("tree", &fixture("search")["tree-space"]), unshuffled(2))
    };
    let rows: Vec<usize> = search("tree", drawn(70, 2, 1), &tuner)
        .unwrap()
        .rounds
        .iter()
        .map(|round| round.rows)
        .collect();
    assert_eq!(rows, [8, 24]);
    assert!(
        findings("tree", drawn(70, 2, 1), &tuner)
            .contains(&SearchFinding::Unreached { last: 24, rows: 70 })
    );
}

#[test]
fn edges_and_flat_axes_are_noticed() {
    let tuner = Tuner::grid(
        space("svc", &json!({"C": [0.001, 0.003, 1], "kernel": ["linear"], "degree": [2, 3]})),
        unshuffled(3),
    );
    let found = findings("svc", drawn(60, 2, 0), &tuner);
    assert!(
        found.contains(&SearchFinding::Edge {
            name: "C".into(),
            value: Value::Float(1.0),
            largest: true
        }),
        "{found:?}"
    );
    assert!(found.contains(&SearchFinding::Flat { name: "degree".into() }), "{found:?}");
}

#[test]
fn refinement_narrows_inside_and_extends_at_an_edge() {
    let refined = |name: &str, parameter: &str, tried: Json, won: Value| {
        let next = space(name, &json!({parameter: tried}))
            .around(&Config::default().with(parameter, won), learner(name));
        next.listed(parameter).filter_map(Value::number).collect::<Vec<f64>>()
    };
    let decades = json!([1e-3, 1e-1, 1e1, 1e3]);
    assert_eq!(
        refined("svc", "C", decades.clone(), 10.0.into()),
        [1.0, 3.16228, 10.0, 31.6228, 100.0]
    );
    assert_eq!(refined("svc", "C", decades, 1000.0.into()), [1e2, 1e3, 1e5, 1e7, 1e9]);
    assert_eq!(refined("svc", "C", json!([4, 8, 12]), 8.0.into()), [6.0, 7.0, 8.0, 9.0, 10.0]);
    // No depth is below 1, so there it looks inwards.
    assert_eq!(refined("tree", "max_depth", json!([1, 5, 9]), 1_i64.into()), [1.0, 2.0, 3.0]);
}

#[test]
fn the_one_se_rule_takes_the_simplest_of_the_close() {
    let trial = |depth: Option<i64>, leaf: i64, folds: [f64; 2]| Trial {
        config: Config::default().with("max_depth", depth).with("min_samples_leaf", leaf),
        folds: folds.into(),
        finished: true,
        failure: None,
        signed_score: (folds[0] + folds[1]) / 2.0,
    };
    // The best mean is 0.85 with a standard error of 0.05.
    let trials = [
        trial(None, 1, [0.8, 0.9]),
        trial(Some(4), 1, [0.82; 2]),
        trial(Some(4), 5, [0.81; 2]),
        trial(Some(2), 5, [0.79; 2]),
    ];
    let (trials, parameters) = (trials.each_ref(), learner("tree").parameters());
    assert_eq!(Selection::within_one_se(&trials), [0, 1, 2]);
    assert_eq!(Selection::OneSe.choose(&trials, parameters), Some(2));
    assert_eq!(Selection::Best.choose(&trials, parameters), Some(0));
}

#[test]
fn a_pipelines_grid_reads_as_the_bare_one() {
    let bare = space("svc", &json!({"C": [1, 10], "gamma": [0.1]}));
    for step in ["svc", "clf", "model__estimator"] {
        let grid = json!({format!("{step}__C"): [1, 10], format!("{step}__gamma"): [0.1]});
        assert_eq!(space("svc", &grid), bare);
    }
}

#[test]
fn a_bad_space_names_its_fault() {
    let cases = [
        ("svc", "{", "not valid JSON"),
        ("svc", "[]", "from 1 to 100 sub-grids"),
        ("svc", r#"{"c": [1]}"#, "names \"c\", but svc has only C"),
        ("svc", r#"{"pca__n_components": [2]}"#, "names \"pca__n_components\", but svc"),
        ("svc", r#"{"kpca__gamma": [1], "svc__C": [1]}"#, "different steps of a pipeline"),
        ("svc", r#"{"C": []}"#, "list of values"),
        ("svc", r#"{"C": [-1]}"#, "gives C the value -1"),
        ("svc", r#"{"C": {"loguniform": [0, 1]}}"#, "above 0"),
        ("svc", r#"{"C": {"uniform": [2, 1]}}"#, "low below high"),
        ("tree", r#"{"max_depth": {"uniform": [1, 5]}}"#, "use randint"),
        ("svc", r#"{"C": {"geomspace": [0, 1, 3]}}"#, "low above 0"),
        ("tree", r#"{"max_depth": [2.5]}"#, "a whole number"),
    ];
    for (name, json, words) in cases {
        assert_refused(Space::parse(json, learner(name)), words);
    }
    assert_refused(
        space("svc", &json!({"C": {"uniform": [1, 2]}})).grid(),
        "must list every value",
    );
}

#[test]
fn spaced_axes_are_lists() {
    let spaced = json!({"C": {"geomspace": [0.01, 1, 3]}, "coef0": {"linspace": [0, 1, 5]}, "degree": {"linspace": [1, 2, 9]}});
    let listed = json!({"C": [0.01, 0.1, 1], "coef0": [0, 0.25, 0.5, 0.75, 1], "degree": [1, 2]});
    assert_eq!(space("svc", &spaced), space("svc", &listed));
}

#[test]
fn a_whole_number_of_features_is_still_a_fraction() {
    let cells = space("forest", &json!({"max_features": [1]})).grid().unwrap();
    assert_eq!(cells[0].get("max_features"), Some(&Value::Float(1.0)));
}

proptest! {
    #![proptest_config(testing::seeded(32))]

    #[test]
    fn sobol_and_latin_points_fill_every_slice(seed in any::<u32>(), power in 1..7_u32) {
        let count = 1 << power;
        let sobol: Vec<Vec<f64>> = (0..count).map(|index| design::sobol(index, 3, seed)).collect();
        let latin = design::latin_axis(count, &mut ml::random::Generator::new(seed.into()));
        for axis in (0..3).map(|axis| sobol.iter().map(|point| point[axis]).collect()).chain([latin]) {
            let mut slices: Vec<usize> = axis.iter().map(|x: &f64| (x * count as f64) as usize).collect();
            slices.sort();
            prop_assert_eq!(slices, (0..count).collect::<Vec<_>>());
        }
    }

    #[test]
    fn every_point_of_the_cube_is_in_the_space(point in proptest::array::uniform4(0.0..=1.0)) {
        let json = json!([{"kernel": ["rbf"], "C": {"loguniform": [0.1, 10]}}, {"degree": {"randint": [2, 5]}}]);
        let (space, svc) = (space("svc", &json), learner("svc"));
        let config = space.at(&point);
        prop_assert!(space.parts.iter().any(|part| part.contains(&config)));
        prop_assert!(config.iter().all(|(name, value)| svc.parameter(name).unwrap().accepts(value)));
        prop_assert!(config.number("degree").is_none_or(|degree| degree < 5.0));
    }
}
