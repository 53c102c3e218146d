use chart::{Icon, Shape};
use overtune::links::from_format_1;
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten};

fn badges(scene: &lab::SceneView, wanted: Icon) -> usize {
    let marks = scene.figures.iter().flat_map(|figure| &figure.marks);
    marks
        .map(|mark| match &mark.shape {
            Shape::Badges(icon, places) if *icon == wanted => places.len(),
            _ => 0,
        })
        .sum()
}

proptest! {
    #![proptest_config(testing::seeded(6))]

    #[test]
    fn the_ticks_the_sentences_and_the_tables_agree(
        rows in 30..70usize, outer in 2..5usize, size in 1..4usize, both: bool, seed in 0..1000u32,
        brief: bool,
    ) {
        let mut settings = json!({
            "rows": rows, "outer-folds": outer, "folds": 2, "grid-size": size, "repetitions": 1,
            "tune": if both { "both" } else { "gamma" }, "seed": seed, "brief": brief,
        });
        let view = run("nested-cv", settings.clone());
        let end = scene("nested-cv", "procedure", &settings).unwrap();
        prop_assert!(caption(&end).contains(&text::percent(column(&view, "summary", "nested")[0], 0)));
        let mut scores = Vec::new();
        for step in 0..end.steps.last {
            settings["step"] = json!(step);
            let shown = scene("nested-cv", "procedure", &settings).unwrap();
            let (right, wrong) = (badges(&shown, Icon::Right), badges(&shown, Icon::Wrong));
            if right > 0 {
                scores.push(right as f64 / (right + wrong) as f64);
                let said = caption(&shown);
                prop_assert!(!said.contains("gets") || said.contains(&format!("gets {right} of")), "{said}");
            }
        }
        testing::assert_close(&scores, &column(&view, "outer", "score"), 1e-12, "outer scores");
    }
}

#[test]
fn the_default_winner_is_neither_tied_nor_on_the_edge() {
    let scene = scene("nested-cv", "procedure", &json!({})).unwrap();
    let grid = scene.figures.iter().find(|figure| figure.id == "search").unwrap();
    assert!(grid.summary.starts_with("gamma = 10 wins"), "{}", grid.summary);
    let tiles = grid.marks.iter().find(|mark| mark.name == "Validation score").unwrap();
    let Shape::Tiles(tiles) = &tiles.shape else { panic!("tiles") };
    let sums: Vec<u32> = tiles
        .chunks(4)
        .map(|row| row.iter().map(|tile| tile.text.parse::<u32>().unwrap()).sum())
        .collect();
    assert_eq!(sums.iter().filter(|&&sum| sum >= sums[2]).count(), 1);
}

#[test]
fn on_noisy_data_the_winners_own_score_lies_above_nested_cv_and_the_plain_error_is_too_small() {
    let harder =
        |seed| json!({"rows": 60, "noise": 1, "tune": "both", "repetitions": 100, "seed": seed});
    let views: Vec<_> = (0..10).map(|index| run("nested-cv", harder(index * 10_007))).collect();
    let view = |seed: u32| &views[(seed / 10_007) as usize];
    holds_nine_times_in_ten(
        "each mistake lies above nested CV, and the best fold furthest",
        10,
        |seed| {
            let [nested, own, again, best] = column(view(seed), "bias", "bias")[..] else {
                return false;
            };
            own > 0.0 && own > nested && again > nested && best > own
        },
    );
    holds_nine_times_in_ten("SD over √K is too small", 10, |seed| {
        column(view(seed), "error", "claimed") < column(view(seed), "error", "actual")
    });
}

/// The numbers are those that the release which wrote format 1 gave for these links.
#[test]
fn a_link_in_format_1_keeps_its_numbers() {
    let summary = |given: &[(&str, &str)]| {
        let given = given.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        let settings = from_format_1("nested-cv", given)
            .into_iter()
            .map(|(name, text)| (name, Json::from(text)));
        let view = run("nested-cv", Json::Object(settings.collect()));
        ["nested", "selected", "true"].map(|name| column(&view, "summary", name)[0])
    };
    testing::assert_close(
        &summary(&[]),
        &[0.7333333333333333, 0.7833333333333333, 0.7145],
        1e-12,
        "no settings",
    );
    testing::assert_close(
        &summary(&[("rows", "36"), ("grid-size", "6")]),
        &[0.6392857142857142, 0.6666666666666667, 0.633],
        1e-12,
        "a preset",
    );
}
