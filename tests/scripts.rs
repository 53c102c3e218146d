//! Every experiment against the Python that it hands out.

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{finish, run, session, table};
use lab::View;
use lab::tasks::WorkerCache;
use ml::learn::Value;
use overtune::experiments::EXPERIMENTS;
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use testing::{fixture, items};

/// Sums differ in their order, nothing more: one prediction in a million would show.
const TOLERANCE: f64 = 1e-9;

/// Compares every cell that Python gives. Its rows are matched to ours by their label, if they have one.
fn assert_agrees(view: &View, tables: &Json, context: &str) {
    let mut compared = 0;
    for (name, rows) in tables.as_object().unwrap() {
        let ours = table(view, name);
        for (place, row) in items(rows).iter().enumerate() {
            let label =
                row[&ours.columns[0].0].as_str().filter(|_| items(rows).len() != ours.rows.len());
            let place = label.map_or(place, |label| {
                ours.rows.iter().position(|own| own[0] == label.into()).unwrap()
            });
            for (column, expected) in row.as_object().unwrap() {
                let actual = ours
                    .column(column)
                    .unwrap_or_else(|| panic!("{context}: {name} lacks {column}"))[place];
                let agrees = match (actual.number(), expected.as_f64()) {
                    (Some(own), Some(other)) => {
                        (own - other).abs() <= TOLERANCE * other.abs().max(1.0)
                    }
                    (own, _) if expected.is_null() => {
                        *actual == Value::None || own.is_some_and(f64::is_nan)
                    }
                    _ => expected.as_str() == Some(&actual.to_string()),
                };
                assert!(
                    agrees,
                    "{context}: {name}[{place}].{column} is {actual:?}, but Python gives {expected}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 0, "{context}: the script gave no table");
}

#[test]
fn other_seeds_and_sizes_agree_with_numpy_and_scikit_learn() {
    for case in items(&fixture("experiments")) {
        let name = case["experiment"].as_str().unwrap();
        assert_agrees(
            &run(name, case["settings"].clone()),
            &case["tables"],
            &format!("{name} {}", case["settings"]),
        );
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
        "workbench" => [
            each("learner", &["svc", "logistic", "ridge", "tree"]),
            vec![
                json!({"sample": "diabetes", "learner": "knn", "metric": "rmse", "strategy": "random", "trials": 5}),
                json!({"sample": "wine", "learner": "forest", "estimate": "holdout", "selection": "one-se", "keep-features": 5}),
                json!({"learner": "boosting", "folds": 2, "outer-folds": 2, "selection": "one-se", "space": {"max_iter": [3, 10], "max_leaf_nodes": [3, null]}}),
                json!({"target": "sex", "groups": "year", "folds": 2, "outer-folds": 3, "metric": "f1", "positive": "female"}),
            ],
        ]
        .concat(),
        _ => vec![json!({})],
    }
}

/// Users' tables in `tests/tables`, each with the settings to run it with.
fn file_cases() -> Vec<(&'static str, Json)> {
    vec![
        ("clinic.csv", json!({"learner": "logistic"})),
        ("clinic.csv", json!({"learner": "tree", "groups": "patient_id", "metric": "roc-auc"})),
        ("german-clean.csv", json!({})),
        ("german-booleans.csv", json!({"learner": "ridge"})),
        ("houses.csv", json!({"learner": "ridge", "target": "price"})),
        ("panel.csv", json!({"learner": "ridge", "groups": "country"})),
        ("rare-5pc.csv", json!({"learner": "logistic", "metric": "roc-auc"})),
        ("survey.csv", json!({"learner": "tree"})),
    ]
}

/// Runs the script that these settings export, in a new folder that holds the user's file.
fn check_script(folder: &Path, experiment: &str, settings: &Json, file: Option<&str>) {
    let context = format!("{experiment} {settings} {}", file.unwrap_or_default());
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let contents = file.map(|name| fs::read(tests.join("tables").join(name)).unwrap());
    fs::create_dir_all(folder).unwrap();
    if let Some(contents) = &contents {
        fs::write(folder.join("table.csv"), contents).unwrap();
    }
    let mut session = session(experiment, settings).unwrap();
    let view = finish(&mut session, &WorkerCache::new(contents))
        .unwrap_or_else(|error| panic!("{context}: {error}"));
    fs::write(folder.join("script.py"), session.python().unwrap()).unwrap();

    let output = Command::new(std::env::var("PYTHON").unwrap_or("python3".into()))
        .arg(tests.join("oracle/run_script.py"))
        .arg("script.py")
        .args(view.tables.iter().map(|table| table.name))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{context}: {}", String::from_utf8_lossy(&output.stderr));
    assert_agrees(&view, &serde_json::from_slice(&output.stdout).unwrap(), &context);
    println!("{context}: agrees");
}

/// Each case is an experiment, its settings and perhaps a file.
fn check_scripts(group: &str, cases: &[(&str, Json, Option<&str>)]) {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(group);
    cases.par_iter().enumerate().for_each(|(index, (experiment, settings, file))| {
        check_script(&root.join(index.to_string()), experiment, settings, *file);
    });
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn each_script_prints_our_numbers() {
    let cases = EXPERIMENTS.iter().flat_map(|experiment| {
        live_cases(experiment.name).into_iter().map(|settings| (experiment.name, settings, None))
    });
    check_scripts("experiments", &cases.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn a_script_for_a_users_file_prints_our_numbers() {
    let cases = file_cases().into_iter().map(|(file, given)| ("workbench", given, Some(file)));
    check_scripts("files", &cases.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn a_lesson_on_a_table_prints_our_numbers() {
    let grouped = json!({"target": "readmit_30d", "groups": "patient_id", "learner": "ridge"});
    let trees = json!({"max_depth": [2, 4], "min_samples_leaf": [5]});
    let cases = [
        (
            "cross-validation",
            json!({"target": "price", "learner": "tree", "space": trees}),
            "houses.csv",
        ),
        ("grid-search", grouped, "clinic.csv"),
        ("nested-cv", json!({"repetitions": 1, "outer-folds": 3, "folds": 2}), "german-clean.csv"),
    ];
    check_scripts("lessons", &cases.map(|(name, settings, file)| (name, settings, Some(file))));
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
        ("grid-search", json!({"selection": "one-se"})),
        ("grid-search", json!({"selection": "one-se", "learner": "tree"})),
        ("grid-search", json!({"selection": "one-se", "learner": "knn"})),
        ("grid-search", json!({"selection": "one-se", "space": conditional})),
        ("workbench", json!({"selection": "one-se", "sample": "wine", "learner": "ridge"})),
    ];
    check_scripts("one-se", &cases.map(|(experiment, settings)| (experiment, settings, None)));
}
