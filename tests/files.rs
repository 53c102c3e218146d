//! Users' files, from their bytes to a score. The expected scores are scikit-learn's on the table
//! as it should be read; a misreading moves them by far more than the margin.

#[path = "files/buttons.rs"]
mod buttons;
mod common;
#[path = "files/pandas.rs"]
mod pandas;

use std::fs;
use std::path::Path;

use common::{column, notes, table, try_run};
use lab::{Result, View};
use serde_json::{Value as Json, json};
use testing::assert_refused;

fn file(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables").join(name)).unwrap()
}

fn run(name: &str, mut settings: Json) -> Result<View> {
    settings["repeats"] = 1.into();
    if settings["learner"].is_null() {
        settings["learner"] = "ridge".into();
    }
    try_run("workbench", settings, Some(&file(name)))
}

fn score(name: &str, settings: Json) -> f64 {
    column(
        &run(name, settings).unwrap_or_else(|error| panic!("{name}: {error}")),
        "summary",
        "nested",
    )[0]
}

#[test]
fn each_file_is_read_as_it_was_meant() {
    let logistic = || json!({"learner": "logistic", "metric": "accuracy"});
    for (name, settings, expected) in [
        ("case-feature.csv", json!({}), 0.90),
        ("case-vowels.csv", logistic(), 0.60),
        ("year-trend.csv", json!({}), 0.94),
        ("area-first-no-header.csv", json!({}), 0.86),
        ("tick-1-or-blank.csv", logistic(), 0.85),
        ("na-class.csv", json!({"learner": "logistic", "exact-columns": "region"}), 0.93),
        ("grade-0-19.csv", json!({}), 0.92),
        ("aligned-spaces.data", json!({}), 0.97),
        ("survey-3-headers.csv", logistic(), 0.78),
        ("missing-code-999.csv", json!({"missing": "age=999"}), 0.80),
    ] {
        let actual = score(name, settings);
        assert!((actual - expected).abs() < 0.05, "{name}: {actual}, not {expected}");
    }
}

#[test]
fn a_german_spreadsheet_equals_the_clean_file() {
    let clean = score("german-clean.csv", json!({}));
    assert_eq!(score("german-booleans.csv", json!({})), clean);
    assert_eq!(score("german-1252.csv", json!({"encoding": "windows-1252"})), clean);
    let errors = run("german-errors.csv", json!({})).unwrap();
    let marked = String::from_utf8(file("german-errors.csv")).unwrap().matches("#NV").count();
    assert_eq!(column(&errors, "columns", "missing")[1], marked as f64);
}

#[test]
fn what_cannot_be_settled_is_refused_by_name() {
    for (name, settings, words) in [
        ("na-class.csv", json!({}), "\"NA\" could be a label"),
        ("class-in-first-column.csv", json!({}), "\"column 4\" or \"column 1\""),
        ("plants.arff", json!({}), "ARFF"),
        ("latin1.csv", json!({}), "Set \"encoding\""),
        ("latin1.csv", json!({"encoding": "morse"}), "must be the name of an encoding"),
        ("utf16.txt", json!({"encoding": "windows-1252"}), "not text in the encoding that is set"),
        ("survey.csv", json!({"missing": "pian=3"}), "\"pian=3\", which is not a column"),
    ] {
        assert_refused(run(name, settings), words);
    }
}

#[test]
fn an_encoding_opens_a_file() {
    for (name, encoding, first) in
        [("latin1.csv", "latin1", "T (°C)"), ("utf16.txt", "utf-16le", "temp")]
    {
        let view = run(name, json!({"encoding": encoding})).unwrap();
        assert_eq!(table(&view, "columns").rows[0][0], first.into());
    }
}

#[test]
fn time_ordered_folds_train_on_the_past_whatever_the_files_order() {
    let text = String::from_utf8(file("newest-first.csv")).unwrap();
    let mut lines: Vec<&str> = text.lines().collect();
    lines[1..].reverse();
    let settings = json!({"splitter": "time", "learner": "ridge", "repeats": 1});
    let oldest_first = try_run("workbench", settings.clone(), Some(lines.join("\n").as_bytes()));
    let newest_first = run("newest-first.csv", settings).unwrap();
    assert_eq!(
        column(&newest_first, "outer", "score"),
        column(&oldest_first.unwrap(), "outer", "score")
    );
}

#[test]
fn rows_that_differ_in_name_and_number_are_not_repeats() {
    let view = run("not-duplicates.csv", json!({})).unwrap();
    assert!(!notes(&view).contains("repeated"), "{}", notes(&view));
    let uses = table(&view, "columns").column("use").unwrap();
    assert_eq!(
        [uses[0].to_string(), uses[1].to_string()],
        ["left out: row numbers", "left out: an identifier"]
    );
}
