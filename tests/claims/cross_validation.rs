use chart::{Input, Shape};
use ml::stats::{mean, sd};
use proptest::prelude::*;
use serde_json::{Value as Json, json};
use testing::assert_close;

use crate::common::{column, refusal, run, scene};
use crate::{caption, holds_nine_times_in_ten};

const NAME: &str = "cross-validation";

fn said(name: &str, settings: &Json) -> String {
    caption(&scene(NAME, name, settings).unwrap())
}

/// The percentages in a sentence, as shares.
fn shares(sentence: &str) -> Vec<f64> {
    let words = sentence.split(' ').filter_map(|word| word.split_once('%'));
    words.map(|(number, _)| number.parse::<f64>().unwrap() / 100.0).collect()
}

fn at_step(settings: &Json, step: usize) -> Json {
    let mut settings = settings.clone();
    settings["step"] = json!(step);
    settings
}

proptest! {
    #![proptest_config(testing::seeded(20))]

    #[test]
    fn sentences_agree_with_the_table(
        learner in prop::sample::select(&["knn", "svc", "logistic", "ridge", "tree"][..]),
        rows in 20..100usize,
        folds in 2..6usize,
        noise in 0..60u32,
        smoothness in 0..=10usize,
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "learner": learner, "rows": rows, "folds": folds, "noise": f64::from(noise) / 100.0,
            "smoothness": smoothness, "seed": seed,
        });
        let view = run(NAME, settings.clone());
        let [train, cv, truth] = ["train", "cv", "true"].map(|name| column(&view, "curve", name));
        let at = smoothness.min(train.len() - 1);
        let agrees = |sentence: &str, expected: &[f64]| assert_close(&shares(sentence), expected, 0.00051, sentence);

        let right = format!("gets {} of its {rows} ", (train[at] * rows as f64).round());
        prop_assert!(said("boundary", &settings).contains(&right));
        agrees(&said("folds", &settings), &[cv[at]]);
        agrees(&said("curves", &at_step(&settings, 0)), &[train[at], cv[at], truth[at]]);

        let best = |scores: &[f64]| (0..scores.len()).find(|&own| scores.iter().all(|other| scores[own] > other - 1e-9)).unwrap();
        let mut chosen = vec![best(&cv), best(&train)];
        chosen.dedup();
        agrees(&said("curves", &settings), &chosen.iter().map(|&at| truth[at]).collect::<Vec<_>>());

        // The one hold-out is the first split, and the first fold.
        let holdout = scene(NAME, "holdout", &settings).unwrap();
        let scores = shares(&holdout.figures[1].summary);
        agrees(&said("splits", &at_step(&settings, 0)), &scores[1..]);
        agrees(&scene(NAME, "folds", &at_step(&settings, 0)).unwrap().figures[1].summary, &scores[1..]);
        prop_assert!(!caption(&holdout).contains("overfitting") || scores[0] - scores[1] > 0.099);
    }
}

#[test]
fn the_curves_end_on_the_winner_unless_a_value_is_given() {
    let shown = |settings: Json| scene(NAME, "curves", &settings).unwrap().hints[0].reading.clone();
    for seed in 0..3 {
        let winner = shown(json!({"seed": seed})).unwrap();
        assert!(
            said("curves", &json!({"seed": seed}))
                .contains(&format!("CV chooses k\u{a0}=\u{a0}{winner},"))
        );
    }
    assert_eq!(shown(json!({"step": 0})).unwrap(), "1");
    assert_eq!(shown(json!({"smoothness": 0})).unwrap(), "1");
}

#[test]
fn one_neighbour_memorises_and_the_most_neighbours_underfit() {
    holds_nine_times_in_ten("k = 1 overfits, and k = 63 underfits", 60, |seed| {
        let view = run(NAME, json!({"seed": seed}));
        let [values, train, truth] =
            ["value", "train", "true"].map(|name| column(&view, "curve", name));
        let of = |k: f64| truth[values.iter().position(|&value| value == k).unwrap()];
        train[0] == 1.0 && of(1.0) < 0.9 && of(63.0) < of(15.0)
    });
}

#[test]
fn the_score_of_one_split_depends_on_luck() {
    holds_nine_times_in_ten(
        "splits differ by 10 points",
        30,
        |seed| matches!(shares(&said("splits", &json!({"seed": seed})))[..], [low, high] if high - low > 0.1),
    );
}

#[test]
fn cross_validation_is_less_noisy_than_one_split() {
    let folds = |seed: u32| {
        shares(&scene(NAME, "folds", &json!({"seed": seed})).unwrap().figures[1].summary)
    };
    let (single, averaged): (Vec<f64>, Vec<f64>) =
        (0..20).map(folds).map(|own| (own[0], mean(&own))).unzip();
    assert!(sd(&averaged) < sd(&single), "{averaged:?} against {single:?}");
}

#[test]
fn a_row_can_be_relabelled_dragged_and_added() {
    let picture = |edits: &str| {
        let figure = scene(NAME, "boundary", &json!({"edits": edits})).unwrap().figures.remove(0);
        let found = figure.marks.iter().find_map(|mark| match &mark.shape {
            Shape::Stones(stones) => Some((stones.clone(), mark.clone())),
            _ => None,
        });
        let (stones, mark) = found.unwrap();
        (stones, mark, figure.input.clone())
    };
    let (mut expected, mark, _) = picture("");
    let (_, mark, _) = picture(&mark.picks.as_ref().unwrap().1[6]);
    let (_, _, input) = picture(&mark.drags[6].text_at([0.5, -0.25]));
    let Some(Input::Click(add)) = input else { panic!("a click adds no row") };
    expected[6] = [0.5, -0.25, 1.0 - expected[6][2]];
    expected.push([1.0, 1.0, 1.0]);
    assert_eq!(picture(&add.text_at([1.0, 1.0])).0, expected);
}

#[test]
fn a_bad_edit_is_refused_with_its_cause() {
    let refused = |edits: &str| refusal(NAME, json!({"rows": 20, "edits": edits}));
    for word in ["7", "0_1", "7_2", "7_1_0.5", "7_1_NaN_0"] {
        assert!(refused(word).contains(&format!("with class 0 or 1, not \"{word}\"")), "{word}");
    }
    assert!(refused("22_1_0_0").contains("changes row 22, but there are only 20 rows"));
    let all_dark: Vec<String> = (1..=20).map(|row| format!("{row}_1")).collect();
    assert!(refused(&all_dark.join(",")).contains("Each class needs at least 2 rows"));
}
