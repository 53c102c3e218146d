//! The workbench's script, on the pinned libraries and on older ones. Searches are small, since
//! Python spends its time on each fit and not on each row.

use std::fs;

use ml::learn::Config;
use ml::random::Generator;
use serde_json::{Value as Json, json};

use crate::runner::{Case, check_scripts, file, tests};

const TABLES: &[&str] = &[
    "summary",
    "learners",
    "outer",
    "candidates",
    "permutations",
    "predictions",
    "new-predictions",
];
/// Files that the workbench refuses, and one of new rows.
const NOT_RUN: &[&str] = &["plants.arff", "class-of-two.csv", "clinic-new.csv"];

/// The settings, with the smallest search for whatever they leave open.
fn case(label: &str, contents: Option<Vec<u8>>, given: Json) -> Case {
    let mut settings = json!({
        "learner": "ridge", "folds": 2, "outer-folds": 2, "repeats": 1,
        "space": {
            "ridge__alpha": [1, 100], "logistic__C": [0.01, 1], "svc__C": [0.3, 10], "knn__n_neighbors": [1, 4],
            "tree__max_depth": [2, null], "forest__n_estimators": [3], "boosting__max_iter": [2, 5],
        },
    });
    let all = settings.as_object_mut().unwrap();
    all.extend(given.as_object().unwrap().clone());
    all.retain(|_, value| !value.is_null());
    let plain = Case::new("workbench", settings);
    Case { label: label.into(), file: contents, tables: TABLES, is_pinned_only: false, ..plain }
}

fn of_file(name: &str, settings: Json) -> Case {
    case(name, Some(file(name)), settings)
}

/// The answers to a file's questions, and the settings that it is there to try.
fn settings_for(name: &str) -> Json {
    match name {
        "class-in-first-column.csv" => json!({"target": "column 1"}),
        "na-class.csv" => json!({"exact-columns": "region"}),
        "utf16.txt" => json!({"encoding": "utf-16le"}),
        "german-1252.csv" | "latin1.csv" => json!({"encoding": "windows-1252"}),
        "groups-auc.csv" => json!({"groups": "patient", "metric": "roc-auc", "repeats": 2}),
        "houses.csv" => {
            json!({"target": "price", "learner": "forest", "space": {"max_features": [0.3, 1.0], "n_estimators": [3]}})
        }
        "missing-code-999.csv" => json!({"missing": "noise=999"}),
        "newest-first.csv" => json!({"splitter": "time"}),
        "panel.csv" => json!({"groups": "country"}),
        "pipeline-prefix.csv" => json!({"learner": null, "space": {"svc__C": [1, 10]}}),
        "rare-5pc.csv" => json!({"learner": "logistic,boosting"}),
        "subject-in-name.csv" => json!({"groups": "name", "group-stem": 1}),
        "survey.csv" => json!({"learner": "knn", "space": null}),
        "two-ids.csv" => json!({"groups": "patient_id", "splitter": "group"}),
        _ => json!({}),
    }
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn each_file_gives_our_tables() {
    let files = fs::read_dir(tests().join("tables")).unwrap();
    let mut names: Vec<_> =
        files.map(|own| own.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !NOT_RUN.contains(&name.as_str()));
    names.sort();
    let cases: Vec<Case> = names.iter().map(|name| of_file(name, settings_for(name))).collect();
    check_scripts("files", &cases);
}

#[test]
fn all_features_are_written_as_scikit_learn_reads_them() {
    let given = json!({"sample": "iris", "learner": "tree", "space": {"max_features": [1]}});
    let view = crate::common::run("workbench", case("", None, given).settings);
    let candidates = crate::common::table(&view, "candidates");
    assert_eq!(candidates.grid().rows[0][0], "1.0");
    assert!(candidates.csv(None).contains("\n1.0,"));
    assert_eq!(Config::default().with("max_features", 1.0).to_string(), "max_features = 1.0");
    assert_eq!(Config::default().with("C", 1.0).to_string(), "C = 1");
}

/// A table with this header, whose rows are written from a row's number and a random number.
fn made_up(header: &str, rows: usize, write: impl Fn(usize, f64) -> String) -> Option<Vec<u8>> {
    let mut random = Generator::new(1);
    let lines: Vec<String> = (0..rows).map(|row| write(row, random.random())).collect();
    Some(format!("{header}\n{}\n", lines.join("\n")).into_bytes())
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn each_kind_of_run_gives_our_tables() {
    let sample = |settings| case("sample", None, settings);
    let weighted = json!({"class_weight": [null, "balanced"]});
    let mut cases = vec![
        sample(
            json!({"learner": "logistic,svc,knn,tree,forest,boosting", "repeats": 2, "seed": 7}),
        ),
        sample(
            json!({"sample": "diabetes", "learner": "ridge,knn,boosting", "metric": "rmse", "permutations": 2}),
        ),
        sample(
            json!({"sample": "iris", "learner": "svc", "strategy": "random", "trials": 3, "space": {"C": {"loguniform": [0.1, 10]}}}),
        ),
        sample(json!({"sample": "iris", "strategy": "random", "trials": 5, "scale": false})),
        sample(
            json!({"sample": "diabetes", "strategy": "halving", "trials": 4, "space": {"alpha": {"loguniform": [0.1, 1000]}}}),
        ),
        sample(
            json!({"sample": "wine", "learner": "svc", "selection": "one-se", "folds": 5, "space": {"gamma": ["scale", 0.01]}}),
        ),
        sample(
            json!({"sample": "wine", "learner": "ridge,tree,boosting", "selection": "one-se", "keep-features": 5, "estimate": "holdout"}),
        ),
        sample(
            json!({"sample": "iris", "learner": "knn", "space": {"n_neighbors": [3, 50], "p": [1]}}),
        ),
        sample(
            json!({"target": "sex", "groups": "year", "outer-folds": 3, "metric": "f1", "positive": "female"}),
        ),
        of_file(
            "rare-5pc.csv",
            json!({"learner": "svc,ridge,tree", "metric": "f1", "space": weighted}),
        ),
        of_file(
            "survey.csv",
            json!({"learner": "knn", "metric": "roc-auc", "space": {"n_neighbors": [6], "weights": ["distance"], "p": [1, 2]}}),
        ),
        of_file("panel.csv", json!({"groups": "country", "repeats": 2, "permutations": 1})),
        of_file("panel.csv", json!({"groups": "country", "estimate": "holdout", "metric": "rmse"})),
        of_file(
            "patient-number.csv",
            json!({"groups": "patient_number", "permutations": 2, "metric": "balanced-accuracy"}),
        ),
        of_file("newest-first.csv", json!({"splitter": "time", "estimate": "holdout"})),
        of_file(
            "halving-70.csv",
            json!({"strategy": "halving", "trials": 1, "learner": "logistic"}),
        ),
    ];
    let clinic = of_file(
        "clinic.csv",
        json!({"learner": "logistic,tree", "groups": "patient_id", "permutations": 1}),
    );
    cases.push(Case { new_rows: Some(file("clinic-new.csv")), ..clinic });

    let blanks = made_up("x,kind,y", 60, |row, u| {
        let label = if row % 9 == 0 { "" } else { ["2.5", "10.5"][usize::from(u > 0.5)] };
        format!("{},{},{label}", u + (row % 5) as f64 / 9.0, ["a", "b", ""][row % 3])
    });
    let settings = json!({"learner": "logistic", "task": "classification", "metric": "f1", "positive": "10.5"});
    let new_rows = Some(b"kind,x\nunseen,0.2\na,\n".to_vec());
    cases.push(Case { new_rows, ..case("blank targets and new rows", blanks, settings) });
    let thin = made_up("x,thin,y", 40, |row, u| {
        let thin = ["1.5", "2.5"].get(row).unwrap_or(&"");
        format!("{u},{thin},{}", if row % 10 == 0 { "rare" } else { ["a", "b"][row % 2] })
    });
    let settings = json!({"learner": "logistic", "metric": "balanced-accuracy", "folds": 3});
    cases.push(case("a small class and a thin column", thin, settings));
    let odd_text = made_up("\"a \"\"\"\"\"\" $b\n#end\",y", 40, |row, u| {
        format!("{},{}", u + (row % 2) as f64, ["it's\\", "{$c}"][row % 2])
    });
    cases.push(case("odd text", odd_text, json!({"learner": "logistic"})));
    let short_years = made_up("day,y", 50, |row, u| {
        format!("\"Jan 5, {:02}\",{}", (69 + row) % 100, row as f64 + u)
    });
    let far_dates = made_up("end,x,y", 50, |row, u| {
        format!(
            "{}-12-31,{u},{}",
            if row % 7 == 0 { 9999 } else { 1970 + row },
            u + (row % 7) as f64
        )
    });
    cases.extend([
        case("short years", short_years, json!({})),
        case("far dates", far_dates, json!({})),
    ]);
    check_scripts("runs", &cases);
}
