use chart::Shape;
use lab::SceneView;
use proptest::prelude::*;
use serde_json::json;

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

fn labels(view: &SceneView) -> Vec<&str> {
    let marks = view.figures.iter().flat_map(|figure| &figure.marks);
    let texts = marks.filter_map(|mark| match &mark.shape {
        Shape::Label { text, .. } => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

proptest! {
    #![proptest_config(testing::seeded(10))]

    #[test]
    fn sentences_agree_with_their_numbers(
        trials in 1..8usize,
        (low, high) in prop_oneof![Just((1e-4, 3.0)), Just((0.01, 0.1)), Just((1e-6, 1e-4))],
        size in 2..5usize,
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "trials": trials, "low": low, "high": high, "grid-size": size, "rows": 60, "features": 28,
            "folds": 2, "seed": seed,
        });
        let view = run("log-scale", settings.clone());
        for (name, table) in [("curve", "summary"), ("coverage", "grids")] {
            let (shown, cv) = (scene("log-scale", name, &settings).unwrap(), column(&view, table, "cv"));
            let (said, gain) = (caption(&shown), cv[1] - cv[0]);
            if name == "coverage" {
                prop_assert_eq!(said.ends_with("higher."), gain > 1e-9);
                prop_assert_eq!(said.ends_with("lower."), gain < -1e-9);
                testing::assert_close(&[numbers(&said).iter().sum()], &[100.0 * gain.abs()], 0.051, &said);
            }

            let curve = shown.figures[0].marks.iter().find_map(|mark| match &mark.shape {
                Shape::Line(points) => points.iter().map(|at| at[1]).reduce(f64::max),
                _ => None,
            });
            let is_missed = curve.unwrap() > cv[0].max(cv[1]) + 1e-9;
            prop_assert_eq!(labels(&shown).contains(&"both miss the peak"), is_missed);
        }
        // The picture, the numbers and the sentence count below the same value of C.
        let shown = scene("log-scale", "curve", &settings).unwrap();
        let counts = labels(&shown).into_iter().filter(|label| label.contains("below"));
        let said: Vec<String> = view.stats[..2].iter().map(|stat| format!("{} {}", stat.value, stat.detail)).collect();
        prop_assert_eq!(counts.map(numbers).collect::<Vec<_>>(), said.iter().map(|text| numbers(text)).collect::<Vec<_>>());
        for (stat, name) in said.iter().zip(["uniform", "log-uniform"]) {
            let count = format!("{} of {trials} {name}", numbers(stat)[0]);
            prop_assert!(caption(&shown).replace('\u{a0}', " ").contains(&count), "{}", count);
        }
        prop_assert!(view.takeaway.contains(&view.stats[0].detail));
    }
}

#[test]
fn the_default_uniform_draws_tie() {
    let view = run("log-scale", json!({}));
    assert!(view.takeaway.contains("29 of them tie"), "{}", view.takeaway);
}

#[test]
fn almost_no_uniform_draw_is_below_one() {
    // The draws do not depend on the data, so the smallest dataset serves.
    holds_nine_times_in_ten(
        "at most one uniform draw is below 1, and half of the others",
        20,
        |seed| {
            let view = run(
                "log-scale",
                json!({"rows": 40, "features": 28, "folds": 2, "grid-size": 2, "seed": seed}),
            );
            let below = column(&view, "summary", "below-one");
            below[0] <= 1.0 && below[1] >= 15.0
        },
    );
}
