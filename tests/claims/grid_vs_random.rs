use proptest::prelude::*;
use serde_json::{Value as Json, json};
use testing::assert_close;

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

fn said(name: &str, settings: &Json) -> String {
    caption(&scene("grid-vs-random", name, settings).unwrap())
}

/// The share of the peak that a grid reaches, from the distance to its nearest value.
fn grid_share(values: usize, peak: f64, width: f64) -> f64 {
    let gaps = (values - 1) as f64;
    (-((peak * gaps).round() / gaps - peak).powi(2) / width).exp()
}

proptest! {
    #![proptest_config(testing::seeded(60))]

    #[test]
    fn sentences_agree_with_their_numbers(
        values in 2..10usize,
        dimensions in 2..4usize,
        peak in 0..=100u32,
        width in prop::sample::select(vec![1e-6, 0.005, 0.2]),
        minor in prop::sample::select(vec![0.0, 0.05, 0.5]),
        repetitions in 1..6usize,
        seed in 0..1000u32,
    ) {
        let peak = f64::from(peak) / 100.0;
        let mut settings = json!({
            "values-per-axis": values, "dimensions": dimensions, "peak": peak, "width": width,
            "minor": minor, "repetitions": repetitions, "seed": seed,
        });
        let view = run("grid-vs-random", settings.clone());
        let cell = |name| column(&view, "summary", name)[0];
        let (share, wins) = (grid_share(values, peak, width), cell("random-wins"));

        let counts = [cell("budget"), cell("grid-distinct"), cell("random-distinct")];
        let record = [wins * repetitions as f64, repetitions as f64];
        assert_close(&numbers(&view.takeaway)[..5], &[&counts[..], &record].concat(), 1e-9, &view.takeaway);
        for sentence in [view.takeaway.clone(), said("bests", &settings)] {
            prop_assert_eq!(sentence.contains("of the peak"), wins < 0.5, "{}", sentence);
            prop_assert_eq!(sentence.contains("lucky"), wins < 0.5 && share >= 0.9, "{}", sentence);
            prop_assert!(!sentence.contains("other axis") || minor > 0.0);
        }

        let (reached, worst) = (said("designs", &settings), said("peak", &settings));
        assert_close(&numbers(&reached)[..1], &[100.0 * share], 0.51, &reached);
        let between = grid_share(values, 0.5 / (values - 1) as f64, width);
        assert_close(&numbers(&worst)[..1], &[100.0 * between], 0.51, &worst);
        prop_assert!(numbers(&worst)[1] <= numbers(&reached)[1]);

        let finer = said("resolution", &settings);
        assert_close(&numbers(&finer)[..2], &[values as f64, cell("grid")], 0.0051, &finer);
        if let [_, own, coarser, score] = numbers(&finer)[..] {
            prop_assert!(score > own && grid_share(coarser as usize, peak, width) > share);
        }

        settings["step"] = json!(2);
        prop_assert_eq!(numbers(&said("designs", &settings)), counts);
    }
}

#[test]
fn a_grid_that_wins_far_from_the_peak_is_not_called_lucky() {
    let view = run("grid-vs-random", json!({"values-per-axis": 2, "dimensions": 2, "width": 1e-6}));
    let reason = "reaches only 0% of the peak, but it has the best value on every other axis.";
    assert!(view.takeaway.ends_with(reason), "{}", view.takeaway);
}

#[test]
fn random_search_comes_closer_to_the_peak() {
    for (name, claim) in
        [("designs", "random search comes closer"), ("peak", "its worst is better")]
    {
        holds_nine_times_in_ten(claim, 100, |seed| {
            let reached = numbers(&said(name, &json!({"seed": seed})));
            reached[1] > reached[0]
        });
    }
}

#[test]
fn the_difference_grows_with_the_dimensions() {
    holds_nine_times_in_ten("the difference grows", 30, |seed| {
        let [few, many] = [2, 5].map(|dimensions| {
            let view = run("grid-vs-random", json!({"dimensions": dimensions, "seed": seed}));
            column(&view, "summary", "random")[0] - column(&view, "summary", "grid")[0]
        });
        0.0 < few && few < many
    });
}

#[test]
fn the_default_finer_grid_is_worse() {
    assert_eq!(numbers(&said("resolution", &json!({}))), [5.0, 0.26, 4.0, 0.96]);
}
