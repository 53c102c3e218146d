use proptest::prelude::*;
use serde_json::{Value as Json, json};
use testing::assert_close;

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

fn said(name: &str, step: usize, settings: &Json) -> String {
    let mut settings = settings.clone();
    settings["step"] = json!(step);
    caption(&scene("no-signal", name, &settings).unwrap())
}

proptest! {
    #![proptest_config(testing::seeded(24))]

    #[test]
    fn sentences_agree_with_their_numbers(
        rows in 30..60usize,
        size in 1..4usize,
        signal in prop_oneof![Just(0u32), 1..4u32],
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "rows": [rows, 70], "grid-size": size, "signal": signal, "features": 4, "repetitions": 1,
            "seed": seed,
        });
        let view = run("no-signal", settings.clone());
        let cell = |name, row: usize| 100.0 * column(&view, "summary", name)[row];
        let (own, test) = (cell("selected", 0), cell("test", 0));
        let last = |sentence: &str, count: usize| numbers(sentence).split_off(numbers(sentence).len() - count);

        assert_close(&last(&view.takeaway, 3), &[own, test, cell("nested", 0)], 0.051, &view.takeaway);
        prop_assert_eq!(view.takeaway.contains("true score is 50%"), signal == 0);
        prop_assert_eq!(said("coins", 0, &settings).contains("nothing to learn"), signal == 0);

        let (won, tested) = (said("coins", 2, &settings), said("coins", 3, &settings));
        assert_close(&last(&won, 1), &[own], 0.51, &won);
        assert_close(&numbers(&tested)[..2], &[2000.0, test], 0.51, &tested);
        prop_assert!(!tested.contains("falls") || test < own);
        prop_assert!(!tested.contains("rises") || test > own);
        prop_assert!(!tested.contains("luck") || (signal == 0 && test < own));

        for (step, name) in ["selected", "test", "nested", "majority"].into_iter().enumerate() {
            let sentence = said("scores", step, &settings);
            assert_close(&numbers(&sentence), &[cell(name, 0)], 0.051, &sentence);
        }
        let mut expected = vec![own, rows as f64, cell("selected", 1), 70.0];
        expected.extend(if signal == 0 { vec![50.0] } else { vec![test, cell("test", 1)] });
        let sizes = said("scores", 4, &settings);
        assert_close(&numbers(&sizes), &expected, 0.051, &sizes);
    }
}

#[test]
fn the_winner_falls_on_new_rows() {
    holds_nine_times_in_ten("the winner falls", 100, |seed| {
        said("coins", 3, &json!({"seed": seed})).contains("falls")
    });
}

#[test]
fn the_default_winner_is_typical_and_not_tied() {
    let typical = 100.0 * column(&run("no-signal", json!({"rows": 60})), "summary", "selected")[0];
    let won = said("coins", 2, &json!({}));
    assert_close(&numbers(&won), &[typical], 2.0, &won);
}

#[test]
fn the_own_score_is_too_high_and_the_nested_estimate_is_nearer() {
    holds_nine_times_in_ten("nested CV stays near the truth", 10, |seed| {
        let view = run("no-signal", json!({"rows": 60, "seed": seed}));
        let excess = |name| column(&view, "summary", name)[0] - 0.5;
        excess("nested").abs() < excess("majority") && excess("majority") < excess("selected")
    });
}
