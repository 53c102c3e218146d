//! Every experiment against the Python that it hands out.

mod common;
#[path = "scripts/runner.rs"]
mod runner;
#[path = "scripts/workbench.rs"]
mod workbench;

use common::run;
use overtune::experiments::EXPERIMENTS;
use runner::{Case, agreement, check_scripts};
use serde_json::{Value as Json, json};
use testing::{fixture, items};

#[test]
fn other_seeds_and_sizes_agree_with_numpy_and_scikit_learn() {
    for case in items(&fixture("experiments")) {
        let name = case["experiment"].as_str().unwrap();
        let view = run(name, case["settings"].clone());
        assert_eq!(agreement(&view, &case["tables"]), Ok(()), "{name} {}", case["settings"]);
    }
}

/// Settings to check each script with: the defaults where Python takes seconds, and each branch.
fn live_cases(experiment: &str) -> Vec<Json> {
    let each = |setting: &str, values: &[&str]| {
        values.iter().map(|value| json!({setting: value})).collect::<Vec<_>>()
    };
    let learners = each("learner", &["svc", "logistic", "ridge", "knn", "tree"]);
    match experiment {
        "cross-validation" => [
            learners,
            vec![
                json!({"learner": "forest", "rows": 30, "folds": 2}),
                json!({"learner": "boosting", "rows": 40, "folds": 2}),
                json!({"rows": 41, "folds": 3, "seed": 2, "edits": "3_0,4_1,7_1_0.5_-0.25,42_1_0_9"}),
            ],
        ]
        .concat(),
        "by-hand" => vec![
            json!({"rivals": 2, "attempts": "3abl"}),
            json!({
                "rivals": 3, "changes": 40, "seed": 4, "attempts": "5abdl,15g,1acegik,5abdl", "locked": true,
                "second-attempts": "9bgl", "second-locked": true,
            }),
        ],
        "optimism" => each("noise-model", &["normal", "binomial"]),
        "no-signal" => vec![json!({"repetitions": 2})],
        "grid-search" => [
            learners,
            vec![json!({"learner": "forest", "space": {"n_estimators": [10], "max_depth": [2, 4]}})],
            vec![json!({"learner": "boosting", "space": {"learning_rate": [0.1, 1.0], "max_iter": [3, 20]}})],
            each("dataset", &["iris", "wine"]),
            vec![json!({"refinements": 2, "seed": 3})],
        ]
        .concat(),
        "nested-cv" => vec![json!({"repetitions": 3}), json!({"repetitions": 3, "tune": "both", "noise": 1})],
        "log-scale" => vec![json!({"rows": 400, "trials": 10})],
        "halving" => vec![json!({"rows": 1200, "trees": 5, "trials": 9})],
        "overtuning" => vec![json!({"repetitions": 4}), json!({"repetitions": 3, "trials": 130, "validation-rows": 33, "label-noise": 0.5, "seed": 9})],
        "nested-vs-holdout" => vec![json!({"rows": 300, "trees": 10})],
        "leakage" => ["selection", "groups", "time", "rare-class", "scaling"].map(|name| json!({"pitfall": name, "repetitions": 10})).to_vec(),
        "bayesian" => ["hills", "jagged"].map(|name| json!({"objective": name, "repetitions": 4})).to_vec(),
        // It has tests of its own.
        "workbench" => Vec::new(),
        _ => vec![json!({})],
    }
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn each_script_prints_our_numbers() {
    let cases = EXPERIMENTS.iter().flat_map(|experiment| {
        live_cases(experiment.name).into_iter().map(|given| Case::new(experiment.name, given))
    });
    check_scripts("experiments", &cases.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn a_lesson_on_a_table_prints_our_numbers() {
    let grouped = json!({"target": "readmit_30d", "groups": "patient_id", "learner": "ridge"});
    let only_two = "visit,sex,site,smoking,diabetes,nyha,bmi,ef,nt_probnp,sodium";
    let trees = json!({"max_depth": [2, 4], "min_samples_leaf": [5]});
    let cases = [
        (
            "cross-validation",
            json!({"target": "price", "learner": "tree", "space": trees}),
            "houses.csv",
        ),
        // Two columns and two classes are fitted as they are drawn.
        (
            "cross-validation",
            json!({"target": "readmit_30d", "learner": "tree", "ignore": only_two}),
            "clinic.csv",
        ),
        ("grid-search", grouped, "clinic.csv"),
        ("nested-cv", json!({"repetitions": 1, "outer-folds": 3, "folds": 2}), "german-clean.csv"),
    ];
    let case = |(name, settings, file)| Case {
        file: Some(runner::file(file)),
        is_pinned_only: false,
        ..Case::new(name, settings)
    };
    check_scripts("lessons", &cases.map(case));
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn the_one_se_rule_picks_the_same_winner_in_python() {
    let conditional = json!([
        {"C": [1, 10], "gamma": ["scale", 0.3, 3]},
        {"C": [1, 10]},
        {"C": [1, 10], "kernel": ["poly"], "degree": [1, 3]},
    ]);
    let cases = [
        json!({"selection": "one-se"}),
        json!({"selection": "one-se", "learner": "tree"}),
        json!({"selection": "one-se", "learner": "knn"}),
        json!({"selection": "one-se", "space": conditional}),
    ];
    check_scripts("one-se", &cases.map(|settings| Case::new("grid-search", settings)));
}
