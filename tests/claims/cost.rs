use chart::Shape;
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

fn at_step(name: &str, mut settings: Json, step: usize) -> lab::SceneView {
    settings["step"] = step.into();
    scene("cost", name, &settings).unwrap()
}

proptest! {
    #![proptest_config(testing::seeded(30))]

    #[test]
    fn the_tiles_and_the_sums_count_the_fits(
        values in 1..13usize,
        axes in 1..6u32,
        folds in 2..11usize,
        outer in 2..11usize,
    ) {
        let settings = json!({"values-per-axis": values, "axes": axes, "folds": folds, "outer-folds": outer});
        let search = values.pow(axes) * folds + 1;
        let expected = [values, values.pow(axes), search, outer * search, (outer + 1) * search];
        prop_assert_eq!(column(&run("cost", settings.clone()), "summary", "fits")[3], expected[4] as f64);
        for (step, fits) in expected.into_iter().enumerate() {
            let view = at_step("fits", settings.clone(), step);
            let figure = &view.figures[0];
            let each = figure.heading.as_ref().map_or(1.0, |heading| numbers(&heading.1)[0]);
            let drawn = figure.marks.iter().map(|mark| match &mark.shape {
                Shape::Tiles(tiles) if mark.role == chart::Role::Ink => tiles.len() as f64,
                Shape::Tiles(tiles) => each * tiles.len() as f64,
                _ => 0.0,
            });
            prop_assert_eq!(drawn.sum::<f64>(), fits as f64);
            prop_assert_eq!(numbers(&view.figures[1].summary.replace(':', ""))[0], fits as f64);
            prop_assert!(numbers(&caption(&view)).last().is_none_or(|&last| last == fits as f64));
        }
    }

    #[test]
    fn the_chance_is_the_formula(draws in 1..300i32, top in 1..=1000u32) {
        let top = f64::from(top) / 1e3;
        let said = caption(&at_step("volume", json!({"draws": draws, "top": top}), 2));
        testing::assert_close(&numbers(&said)[2..], &[100.0 * (1.0 - (1.0 - top).powi(draws))], 0.101, &said);
        prop_assert!(top == 1.0 || !said.contains("is 100%"));
    }
}

fn hits(settings: Json) -> f64 {
    numbers(&caption(&at_step("volume", settings, 0)))[2]
}

#[test]
fn the_top_share_has_its_volume() {
    for top in [0.05, 0.5, 0.9_f64] {
        let four_errors = 4.0 * (top * (1.0 - top) / 2e4).sqrt();
        let share = hits(json!({"draws": 20_000, "top": top})) / 2e4;
        assert!((share - top).abs() < four_errors, "{share} of the draws are in the top {top}");
    }
}

#[test]
fn sixty_draws_reach_the_top() {
    holds_nine_times_in_ten("a draw is in the top 5%", 200, |seed| {
        hits(json!({"seed": seed})) > 0.0
    });
}

#[test]
fn one_cell_is_singular() {
    assert!(run("cost", json!({"values-per-axis": 1})).takeaway.contains("× 1 cell is"));
}
