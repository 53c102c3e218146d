//! The `bayesian` experiment.

mod common;

use common::*;
use lab::View;
use serde_json::{Value as Json, json};
use testing::*;

/// For tests of one search, which need few repetitions.
fn trace(mut settings: Json) -> View {
    settings["repetitions"] = 2.into();
    run("bayesian", settings)
}

/// Bayesian search's mean in the comparison, in standard errors.
fn z_score(view: &View, name: &str) -> f64 {
    column(view, "summary", name)[3] / column(view, "summary", &format!("{name}-se"))[3]
}

#[test]
fn the_grid_and_random_rows_match_numpy_and_scikit_learn() {
    for case in items(&fixture("bayesian")) {
        let view = run("bayesian", case["settings"].clone());
        for name in ["reported", "true"] {
            let expected: Vec<f64> =
                items(&case["summary"]).iter().map(|row| number(&row[name])).collect();
            assert_close(&column(&view, "summary", name)[..2], &expected, 1e-12, name);
        }
    }
}

#[test]
fn on_hills_it_beats_random_search_and_is_still_optimistic() {
    let view = run("bayesian", json!({}));
    assert!(z_score(&view, "gain") > 3.0 && z_score(&view, "optimism") > 3.0);
    assert!(view.takeaway.contains("beats random search"), "{}", view.takeaway);
}

#[test]
fn on_a_jagged_objective_it_does_not() {
    let view = run("bayesian", json!({"objective": "jagged"}));
    assert!(z_score(&view, "gain") < 2.0);
    assert!(!view.takeaway.contains("beats"), "{}", view.takeaway);
}

#[test]
fn without_noise_every_report_is_true() {
    assert_eq!(column(&trace(json!({"noise": 0})), "summary", "optimism"), [0.0; 4]);
}

#[test]
fn each_step_adds_a_batch_until_the_budget_is_spent() {
    let tried =
        |step: u32| column(&trace(json!({"trials": 9, "batch": 2, "step": step})), "trials", "x");
    let all = tried(99);
    for (step, count) in [(0, 3), (1, 5), (3, 9)] {
        assert_eq!(tried(step), all[..count]);
    }
}

#[test]
fn a_blind_reader_sees_the_truth_only_when_the_budget_is_spent() {
    let hidden = trace(json!({"trials": 4, "show-truth": false, "picks": [0.2, 0.9]}));
    assert_eq!(column(&hidden, "trials", "x"), [0.2, 0.9]);
    assert!(column(&hidden, "trials", "true")[0].is_nan());
    assert!(hidden.takeaway.contains("2 trials left"));
    let finished = trace(json!({"trials": 4, "show-truth": false, "picks": [0, 0, 1, 1, 0.6]}));
    assert!(
        column(&finished, "trials", "true")[0].is_finite()
            && finished.takeaway.starts_with("Bayesian search wins."),
        "{}",
        finished.takeaway
    );
}

#[test]
fn a_repeated_pick_explains_the_singular_kernel() {
    let noted =
        |fit_noise: bool| notes(&trace(json!({"picks": [0.3, 0.8, 0.3], "fit-noise": fit_noise})));
    assert!(noted(false).contains("Trials 1 and 3 are at the same point"));
    assert!(!noted(true).contains("singular"));
}

#[test]
fn a_pick_off_the_axis_is_refused() {
    assert!(refusal("bayesian", json!({"picks": 2})).contains("\"picks\" must be from 0 to 1"));
    let gamma = column(
        &trace(json!({"objective": "svc", "trials": 4, "picks": [0.01, 1000]})),
        "trials",
        "x",
    );
    assert_close(&gamma, &[0.01, 1000.0], 1e-9, "both ends of the axis");
}
