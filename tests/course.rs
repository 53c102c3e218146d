//! The course's reference tables, measured with NumPy and scikit-learn, to four decimals.

mod common;

use common::{column, notes, refusal, run};
use lab::View;
use ml::stats::Maximum;
use serde_json::json;
use testing::assert_close;

const AS_PRINTED: f64 = 0.0000501;

#[track_caller]
fn assert_summary(view: &View, expected: &[(&str, &[f64])]) {
    for (name, values) in expected {
        assert_close(&column(view, "summary", name), values, AS_PRINTED, name);
    }
}

fn at_sizes(view: &View, name: &str, sizes: &[f64]) -> Vec<f64> {
    let rows = column(view, "curve", "candidates").into_iter().zip(column(view, "curve", name));
    rows.filter(|(size, _)| sizes.contains(size)).map(|(_, value)| value).collect()
}

#[test]
fn expected_maximum_of_normals() {
    let sizes = [2, 10, 25, 100, 1000, 16807, 1_000_000];
    let expected = [0.564190, 1.538753, 1.965315, 2.507594, 3.241436, 3.977443, 4.862897];
    assert_close(&sizes.map(|m| Maximum::normal().expected(m)), &expected, 5e-7, "e");
    let closed_forms = [1.0, 1.5].map(|lead| lead / std::f64::consts::PI.sqrt());
    assert_close(&[2, 3].map(|m| Maximum::normal().expected(m)), &closed_forms, 1e-13, "e");
}

#[test]
fn optimism_with_normal_noise() {
    let view = run("optimism", json!({"candidates": 1000}));
    let simulated = at_sizes(&view, "optimism", &[10.0, 100.0, 1000.0]);
    assert_close(&simulated, &[0.01529369, 0.02501149, 0.03238571], 5e-9, "optimism");
    assert_close(
        &at_sizes(&view, "bound", &[100.0]),
        &[0.01 * (2.0 * 100f64.ln()).sqrt()],
        1e-15,
        "bound",
    );
    let sizes = column(&run("optimism", json!({"candidates": 25})), "curve", "candidates");
    assert_eq!(sizes, [1.0, 2.0, 5.0, 10.0, 20.0, 25.0]);
}

#[test]
fn optimism_with_binomial_noise() {
    let view = run("optimism", json!({"candidates": 1000, "noise-model": "binomial"}));
    let sizes = [1.0, 2.0, 5.0, 10.0, 50.0, 200.0, 1000.0];
    let reported = [0.7002, 0.7115, 0.7237, 0.7317, 0.7461, 0.7556, 0.7651];
    assert_close(&at_sizes(&view, "reported", &sizes), &reported, AS_PRINTED, "reported");
    let exact = [0.0, 0.011558, 0.023717, 0.031290, 0.045477, 0.055303, 0.065013];
    assert_close(&at_sizes(&view, "exact", &sizes), &exact, 5e-7, "exact");
}

#[test]
fn optimism_splits_into_luck_and_real_gain() {
    let view = run(
        "optimism",
        json!({"noise": 0.02, "correlation": 0.75, "spread": 0.02, "repetitions": 4000}),
    );
    // s² = 0.0001 and τ² = 0.0004.
    for (table, name, share) in [("curve", "optimism", 0.0001), ("gain", "gain", 0.0004)] {
        let [exact, simulated, se] =
            ["exact", name, "se"].map(|name| *column(&view, table, name).last().unwrap());
        assert_close(&[exact], &[2.507594 * share / 0.0005f64.sqrt()], 1e-8, name);
        assert_close(&[simulated], &[exact], 3.0 * se, name);
    }
}

#[test]
fn grid_against_random() {
    let view = run("grid-vs-random", json!({}));
    assert_summary(
        &view,
        &[
            ("budget", &[243.0]),
            ("grid", &[0.2340]),
            ("random", &[1.0683]),
            ("random-wins", &[1.0]),
        ],
    );
    let view = run("grid-vs-random", json!({"values-per-axis": 4}));
    assert_summary(&view, &[("budget", &[1024.0]), ("grid", &[0.9642]), ("random", &[1.1230])]);
    assert_summary(&run("grid-vs-random", json!({"values-per-axis": 5})), &[("grid", &[0.2561])]);
    assert_summary(&run("grid-vs-random", json!({"values-per-axis": 9})), &[("grid", &[1.1950])]);
    assert_summary(&run("grid-vs-random", json!({"peak": 0.5})), &[("random-wins", &[0.0])]);
    let view = run("grid-vs-random", json!({"dimensions": 2, "values-per-axis": 9, "minor": 0}));
    assert_summary(&view, &[("grid-distinct", &[9.0]), ("random-distinct", &[81.0])]);
}

#[test]
fn no_signal() {
    assert_summary(
        &run("no-signal", json!({})),
        &[
            ("selected", &[0.5733, 0.5572, 0.5474]),
            ("nested", &[0.4800, 0.5039, 0.5064]),
            ("nested-se", &[0.0123, 0.0091, 0.0074]),
            ("test", &[0.4973, 0.5002, 0.4994]),
            ("majority", &[0.5389, 0.5289, 0.5267]),
            ("fits", &[9120.0; 3]),
        ],
    );
}

#[test]
fn cost() {
    let fits = column(&run("cost", json!({})), "summary", "fits");
    // Halving runs 100, 34, 12, 4 and 2 candidates.
    assert_eq!(fits, [501.0, 501.0, 2505.0, 3006.0, 761.0]);
    let view = run("cost", json!({"values-per-axis": 7, "axes": 5}));
    assert_eq!(column(&view, "summary", "cells")[0], 16807.0);
    assert_close(&column(&view, "random", "chance"), &[0.9539], AS_PRINTED, "1 − 0.95⁶⁰");
}

#[test]
fn log_scale() {
    let view = run("log-scale", json!({}));
    assert_summary(
        &view,
        &[("best-c", &[54.8814, 0.0200]), ("cv", &[0.9080, 0.9113]), ("below-one", &[0.0, 18.0])],
    );
    assert!(view.takeaway.contains("29 of them tie"), "{}", view.takeaway);
}

#[test]
fn halving() {
    let view = run("halving", json!({"searches": "random,smallest,exhaust"}));
    assert_summary(
        &view,
        &[
            ("cv", &[0.8375, 0.6821, 0.8346]),
            ("test", &[0.8600, 0.7375, 0.8600]),
            ("fits", &[82.0, 121.0, 121.0]),
            ("training-rows", &[132_000.0, 4992.0, 21_354.0]),
        ],
    );
    assert_eq!(
        column(&view, "rungs", "rows"),
        [2400, 12, 36, 108, 324, 88, 264, 792, 2376].map(f64::from)
    );
    assert_eq!(column(&view, "rungs", "candidates"), [27, 27, 9, 3, 1, 27, 9, 3, 1].map(f64::from));
    assert!(notes(&view).contains("lottery"));
}

#[test]
fn a_first_rung_that_is_too_small_says_what_to_raise() {
    let view =
        run("halving", json!({"searches": "exhaust", "first-rung": 1, "rows": 400, "trees": 2}));
    assert!(
        notes(&view).contains("0 rows to train on")
            && notes(&view).contains("Raise the first rung")
    );
    assert!(column(&view, "summary", "cv")[0] > 0.5, "the other search still has its result");
    assert!(
        refusal("halving", json!({"rows": 40, "folds": 10, "searches": "smallest"}))
            .contains("first rung needs 40 rows")
    );
}

#[test]
fn nested_against_holdout() {
    assert_summary(
        &run("nested-vs-holdout", json!({"repetitions": 2})),
        &[
            ("nested", &[0.8833, 0.9300, 0.9474]),
            ("holdout", &[0.8533, 0.9133, 0.9392]),
            ("nested-fits", &[148.0; 3]),
            ("holdout-fits", &[37.0; 3]),
        ],
    );
}

#[test]
fn leakage() {
    let check = |pitfall: &str, tolerance: f64, expected: &[(&str, f64)]| {
        let view = run("leakage", json!({"pitfall": pitfall}));
        for (name, value) in expected {
            assert_close(
                &column(&view, "summary", name),
                &[*value],
                tolerance,
                &format!("{pitfall} {name}"),
            );
        }
    };
    check("selection", AS_PRINTED, &[("wrong", 0.9836), ("right", 0.4960)]);
    check("groups", AS_PRINTED, &[("wrong", 0.9981), ("right", 0.4989)]);
    check("time", 0.005, &[("wrong", 1.30), ("right", 4.51), ("truth", 4.31)]);
    check("rare-class", 0.0005, &[("wrong", 0.733), ("right", 0.618), ("auc-undefined", 0.96)]);
    check("scaling", AS_PRINTED, &[("gap", 0.0037), ("gap-se", 0.0017)]);
}

#[test]
fn refining_the_grid_that_stops_short_finds_a_better_model() {
    let preset = &overtune::experiments::experiment("grid-search").unwrap().presets[0];
    let space = preset.settings.iter().find(|entry| entry.0 == "space").unwrap().1;
    let [short, refined] =
        [0, 1].map(|count| run("grid-search", json!({"space": space, "refinements": count})));
    assert!(notes(&short).contains("on the edge") && !notes(&refined).contains("on the edge"));
    assert!(column(&refined, "summary", "true") > column(&short, "summary", "true"));
}

#[test]
fn sentences_stay_true_away_from_the_defaults() {
    let simplest = run("grid-search", json!({"learner": "tree", "selection": "one-se"}));
    assert!(!notes(&simplest).contains("order of the list"));
    let narrow = run("log-scale", json!({"low": 0.001, "high": 0.1, "rows": 100, "trials": 5}));
    assert!(narrow.takeaway.contains("below C = 0.01;"), "{}", narrow.takeaway);
    assert!(run("cost", json!({"values-per-axis": 1})).takeaway.contains("× 1 cell is"));
}
