use proptest::prelude::*;
use serde_json::json;

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

const NAME: &str = "nested-vs-holdout";

proptest! {
    #![proptest_config(testing::seeded(12))]

    #[test]
    fn sentences_agree_with_their_numbers(
        small in 60..100usize,
        large in 100..200usize,
        outer_folds in 2..7usize,
        repetitions in 1..4usize,
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "rows": [large, small], "outer-folds": outer_folds, "repetitions": repetitions,
            "trees": 2, "seed": seed,
        });
        let (view, shown) = (run(NAME, settings.clone()), |name| scene(NAME, name, &settings).unwrap());
        let in_points = |table, name| column(&view, table, name).iter().map(|value| 100.0 * value).collect::<Vec<_>>();

        let errors = caption(&shown("errors"));
        let bias = in_points("spread", "bias");
        let expected = match repetitions {
            1 => vec![large as f64, bias[0].abs(), bias[1].abs()],
            _ => in_points("spread", "sd"),
        };
        testing::assert_close(&numbers(&errors), &expected, 0.051, &errors);
        prop_assert_eq!(errors.ends_with("too low."), repetitions == 1 && bias[1] < 0.0);

        let sizes = shown("sizes");
        let [many, few] = ["nested-fits", "holdout-fits"].map(|name| column(&view, "summary", name)[0]);
        let gap = |at: usize| (in_points("summary", "nested")[at] - in_points("summary", "holdout")[at]).abs();
        let expected = [many / few, gap(1), small as f64, gap(0), large as f64];
        testing::assert_close(&numbers(&caption(&sizes)), &expected, 0.051, &sizes.caption);
        prop_assert_eq!(numbers(&sizes.figures[1].summary), [few, many]);

        let tested: Vec<f64> = shown("tested").figures.iter().map(|figure| numbers(&figure.summary)[1]).collect();
        prop_assert_eq!(tested, [20.0, 80.0]);
    }
}

#[test]
fn each_stat_speaks_of_one_model() {
    let view = run(NAME, json!({"rows": 60, "trees": 2, "repetitions": 3}));
    for stat in &view.stats {
        let words = format!("{} {}", stat.label, stat.detail);
        assert_ne!(words.contains("neighbours"), words.contains("fit"), "{words}");
    }
}

#[test]
fn the_first_two_scenes_need_no_forest() {
    let settings = json!({"rows": 100_000, "trees": 1000, "dataset-rows": 60, "repetitions": 2});
    let mut session = crate::common::session(NAME, &settings).unwrap();
    assert_eq!(session.prefetch(vec!["tested".into(), "errors".into()]).len(), 1 + 2);
}

#[test]
fn both_are_fair_and_the_hold_out_is_noisier() {
    // The SDs of the two errors, then their means, in points.
    let errors = |rows: usize, seed: u32| {
        let shown = scene(NAME, "errors", &json!({"dataset-rows": rows, "seed": seed})).unwrap();
        let means = shown.question.as_ref().unwrap().answer.iter().map(|mean| 100.0 * mean);
        numbers(&caption(&shown)).into_iter().chain(means).collect::<Vec<_>>()
    };
    holds_nine_times_in_ten("no optimism, and less noise with nesting or more rows", 10, |seed| {
        let (few, many) = (errors(60, seed), errors(300, seed));
        many[0] < many[1] && many[0] < few[0] && many[1] < few[1] && many[2].max(many[3]) < 1.0
    });
}
