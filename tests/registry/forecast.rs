//! A run's expected work is known early, and is about what its tasks go on to declare.

use lab::tasks::WorkerCache;
use overtune::experiments::perform;
use serde_json::{Value as Json, json};

use crate::common;

/// The estimate before the first fit, and the sum over all tasks.
fn expected_and_declared(name: &str, settings: &Json) -> (f64, f64) {
    let (mut session, cache) = (common::session(name, settings).unwrap(), WorkerCache::default());
    let (mut expected, mut declared) = (None, 0.0);
    loop {
        let (_, status) = session.advance().unwrap();
        if status.pending.iter().any(|pending| pending.task[1..].starts_with(b"fits")) {
            // Permutations fit their own models, and start before the rows have been counted.
            let has_fitted = expected.is_some() || settings.get("permutations").is_some();
            assert!(has_fitted || status.progress < 0.2, "{settings}: {}", status.progress);
            expected = expected.or(status.seconds.map(|left| declared + left));
        }
        if status.pending.is_empty() {
            return (expected.unwrap(), declared);
        }
        for task in status.pending {
            declared += task.seconds;
            session.deliver(task.id, perform(&task.task, &cache));
        }
    }
}

#[test]
fn later_waves_are_foreseen() {
    let search = |strategy| {
        json!({"learner": "forest", "strategy": strategy, "trials": 12, "repeats": 1, "folds": 2,
            "outer-folds": 2, "space": {"n_estimators": [100], "max_depth": [1, 2, 3, 4, 5, 6],
            "min_samples_leaf": [1, 5, 9]}})
    };
    let mut cases: Vec<(&str, Json)> = vec![
        ("halving", json!({"rows": 600, "trees": 8, "trials": 9, "repetitions": 7})),
        ("grid-search", json!({"rows": 400, "refinements": 2})),
        ("workbench", crate::with(search("grid"), "permutations", json!(40))),
    ];
    let strategies = ["refine", "halving", "hyperband", "bayesian"];
    cases.extend(strategies.map(|strategy| ("workbench", search(strategy))));
    for (name, settings) in cases {
        let (expected, declared) = expected_and_declared(name, &settings);
        let ratio = expected / declared;
        assert!((0.6..1.6).contains(&ratio), "{name} {settings}: {expected} s for {declared} s");
    }
}
