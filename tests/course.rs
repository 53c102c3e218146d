//! What the course says of its experiments. Their reference tables are in `references.json`.

mod common;

use common::{column, notes, refusal, run};
use lab::View;
use ml::stats::Maximum;
use serde_json::json;
use testing::assert_close;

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
fn optimism_has_its_bound_and_ends_at_the_chosen_size() {
    let view = run("optimism", json!({"candidates": 1000}));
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
fn halving_warns_of_a_tiny_first_rung() {
    let view = run("halving", json!({"searches": "random,smallest,exhaust"}));
    assert!(notes(&view).contains("chance decides"));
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
