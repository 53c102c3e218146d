use chart::Shape;
use lab::SceneView;
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

const PITFALLS: [&str; 5] = ["selection", "groups", "time", "rare-class", "scaling"];

/// The wrong way's mean score, the right way's and the true one.
fn means(settings: Json) -> [f64; 3] {
    let view = run("leakage", settings);
    ["wrong", "right", "truth"].map(|name| column(&view, "summary", name)[0])
}

fn mechanism(mut settings: Json, step: usize) -> SceneView {
    settings["step"] = json!(step);
    scene("leakage", "mechanism", &settings).unwrap()
}

fn ticks(scene: &SceneView) -> f64 {
    let count = |shape: &Shape| match shape {
        Shape::Badges(chart::Icon::Right, places) => places.len(),
        _ => 0,
    };
    scene.figures[0].marks.iter().map(|mark| count(&mark.shape)).sum::<usize>() as f64
}

proptest! {
    #![proptest_config(testing::seeded(60))]

    #[test]
    fn sentences_agree_with_their_numbers(
        pitfall in prop::sample::select(&PITFALLS[..]),
        features in 1..300usize,
        kept in 1..100usize,
        blur in 0..4u32,
        missing in 0..6u32,
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "pitfall": pitfall, "features": features, "keep-features": kept, "blur": blur,
            "missing": f64::from(missing) / 10.0, "repetitions": 1, "seed": seed,
        });
        let [wrong, right, truth] = means(settings.clone());
        prop_assume!(!wrong.is_nan());
        let (unit, rounding) = if pitfall == "time" { (1.0, 0.051) } else { (100.0, 0.501) };

        let said = caption(&scene("leakage", "scores", &settings).unwrap());
        let distances = [wrong, right].map(|score| unit * (score - truth).abs());
        testing::assert_close(&numbers(&said), &distances, 0.051, &said);
        prop_assert_eq!(said.contains("below the truth"), wrong < truth);
        prop_assert_eq!(said.ends_with("below."), right < truth);

        let (scored, corrected) = (mechanism(settings.clone(), 2), mechanism(settings, 3));
        let gauge = &corrected.figures[1].summary;
        testing::assert_close(&numbers(gauge), &[wrong, right, truth].map(|score| unit * score), rounding, gauge);
        for step in [&scored, &corrected].into_iter().filter(|step| caption(step).ends_with("predicted right.")) {
            prop_assert_eq!(numbers(&caption(step)).into_iter().nth_back(1), Some(ticks(step)));
        }
        prop_assert_eq!(caption(&scored).contains("helped to choose"), pitfall == "selection" && kept < features);
    }
}

#[test]
fn very_noisy_subjects_are_not_said_to_be_recognised() {
    let settings = json!({"pitfall": "groups", "blur": 3});
    assert!(!run("leakage", settings.clone()).takeaway.contains("recognise"));
    let [own, tested] = numbers(&caption(&mechanism(settings, 1)))[..] else { panic!() };
    assert!(own < tested / 3.0, "{own} of {tested}");
}

#[test]
fn the_first_dataset_shows_each_mechanism() {
    let at = |pitfall: &str, seed: u32, step| {
        mechanism(json!({"pitfall": pitfall, "seed": seed, "repetitions": 1}), step)
    };
    holds_nine_times_in_ten("most test rows find their own subject", 20, |seed| {
        numbers(&caption(&at("groups", seed, 1)))[0] >= 28.0
    });
    holds_nine_times_in_ten("most test days find the day before or after", 20, |seed| {
        numbers(&caption(&at("time", seed, 1)))[0] > 20.0
    });
    holds_nine_times_in_ten("some fold has no rare row", 60, |seed| {
        caption(&at("rare-class", seed, 1)).contains("no rare row")
    });
    holds_nine_times_in_ten("scaling in the fold hardly moves a row", 20, |seed| {
        numbers(&caption(&at("scaling", seed, 3)))[0] < 0.25
    });
    for pitfall in ["selection", "groups"] {
        holds_nine_times_in_ten("the score falls by over 15 points", 20, |seed| {
            let scores = numbers(&at(pitfall, seed, 3).figures[1].summary);
            scores[0] - scores[1] > 15.0
        });
    }
}

#[test]
fn the_right_way_is_nearer_the_truth() {
    for (pitfall, repetitions) in
        [("selection", 3), ("groups", 10), ("time", 50), ("rare-class", 100)]
    {
        holds_nine_times_in_ten(pitfall, 10, |seed| {
            let [wrong, right, truth] =
                means(json!({"pitfall": pitfall, "repetitions": repetitions, "seed": seed}));
            (wrong < truth) == (pitfall == "time") && (right - truth).abs() < (wrong - truth).abs()
        });
    }
}

#[test]
fn scaling_on_all_rows_adds_under_one_point() {
    holds_nine_times_in_ten("scaling adds little", 10, |seed| {
        let [wrong, right, _] = means(json!({"pitfall": "scaling", "seed": seed}));
        (wrong - right).abs() < 0.01
    });
}
