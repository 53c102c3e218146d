use proptest::prelude::*;
use serde_json::{Value as Json, json};
use testing::assert_close;

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

fn said(name: &str, settings: &Json) -> String {
    caption(&scene("overtuning", name, settings).unwrap())
}

proptest! {
    #![proptest_config(testing::seeded(24))]

    #[test]
    fn sentences_agree_with_their_numbers(
        trials in prop_oneof![1..4usize, 4..130usize],
        rows in 10..200usize,
        noise in 0..=4u32,
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "trials": trials, "validation-rows": rows, "label-noise": f64::from(noise) / 4.0,
            "repetitions": 1, "seed": seed,
        });
        let view = run("overtuning", settings.clone());
        let curve = |name| column(&view, "curve", name);
        let last = |name| 100.0 * curve(name).pop().unwrap();
        prop_assert!(curve("reported").is_sorted());

        let one = said("search", &settings);
        assert_close(&numbers(&one)[..1], &[last("true")], 0.051, &one);
        prop_assert_eq!(one.contains("overtuning"), last("overtuned") > 0.0);
        if let [truth, trial, earlier] = numbers(&one)[..] {
            prop_assert!(trial < trials as f64 && earlier >= truth);
        }

        let bound = said("bound", &settings).replace('−', "-");
        assert_close(&numbers(&bound)[1..], &[last("reported") - last("true")], 0.051, &bound);
        if trials > 1 {
            let expected = [trials as f64, last("reported"), last("true"), last("overtuned")];
            assert_close(&numbers(&view.takeaway), &expected, 0.051, &view.takeaway);
            let many = said("searches", &settings);
            let from = curve("trials").iter().position(|&size| size == numbers(&many)[0]).unwrap();
            let changes = ["reported", "true"].map(|name| last(name) - 100.0 * curve(name)[from]);
            let sizes: Vec<f64> = changes.into_iter().map(f64::abs).filter(|&size| size > 0.0).collect();
            assert_close(&numbers(&many)[2..], &sizes, 0.051, &many);
            prop_assert_eq!(many.contains("loses"), changes[1] < 0.0);
        }
    }
}

#[test]
fn the_default_search_is_overtuned() {
    assert!(said("search", &json!({})).contains("overtuning"));
}

#[test]
fn a_search_helps_less_than_it_seems_to_and_stays_under_the_bound() {
    holds_nine_times_in_ten("late trials add mostly optimism", 10, |seed| {
        let view = run("overtuning", json!({"repetitions": 60, "seed": seed}));
        let [reported, truth, bound] =
            ["reported", "true", "bound"].map(|name| column(&view, "curve", name));
        let (two, ten, hundred) = (1, 3, 6);
        truth[hundred] > truth[two]
            && 2.0 * (truth[hundred] - truth[ten]) < reported[hundred] - reported[ten]
            && (0.0..bound[hundred]).contains(&(reported[hundred] - truth[hundred]))
    });
}

#[test]
fn each_reason_brings_the_theory_nearer_to_the_measured_optimism() {
    let numbers_at = |step| numbers(&said("bound", &json!({"repetitions": 60, "step": step})));
    let [formula, exact, shared, last] = [1, 2, 3, 4].map(numbers_at);
    let theories = [formula[3], exact[0], shared[0], last[0]];
    assert!(theories.is_sorted_by(|higher, lower| higher > lower), "{theories:?}");
    // The expected maximum of 100 standard normals, over √(2 ln 100).
    assert_close(&[exact[0] / formula[3]], &[2.507594 / 3.034854], 0.005, "the exact maximum");
    assert!((last[0] - last[1]).abs() < (shared[0] - last[1]).abs(), "{last:?}");
}
