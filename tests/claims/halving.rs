use chart::Shape;
use lab::SceneView;
use proptest::prelude::*;
use serde_json::json;

use crate::common::{column, notes, run, scene};
use crate::{caption, holds_nine_times_in_ten};

/// How many tiles the marks with this name hold.
fn tiles(scene: &SceneView, name: &str) -> usize {
    let marks = scene.figures[0].marks.iter().filter(|mark| mark.name == name);
    marks.map(|mark| if let Shape::Tiles(tiles) = &mark.shape { tiles.len() } else { 0 }).sum()
}

proptest! {
    #![proptest_config(testing::seeded(30))]

    #[test]
    fn sentences_agree_with_their_numbers(
        trials in 1..20usize,
        factor in 2..7u32,
        first_rung in 12..200usize,
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "trials": trials, "factor": factor, "first-rung": first_rung, "seed": seed,
            "rows": 300, "trees": 2, "searches": "random,exhaust",
        });
        let shown = |name| scene("halving", name, &settings).unwrap();
        let view = run("halving", settings.clone());
        let (fits, work) = (column(&view, "summary", "fits"), column(&view, "summary", "training-rows"));

        let (race, cost) = (shown("race"), shown("cost"));
        let share = format!("{} of random search's work", text::percent(work[1] / work[0], 0));
        prop_assert!(caption(&race).contains(&share) && caption(&cost).contains(&share));
        let spent = format!("{} rows, and random search on {}.", text::whole(work[1]), text::whole(work[0]));
        prop_assert!(race.figures[1].summary.ends_with(&spent));
        prop_assert_eq!(caption(&cost).contains("more models"), fits[1] > fits[0] && work[1] < work[0]);

        // The first row is random search's, and the last rung keeps only the winner.
        let (rungs, candidates) = (column(&view, "rungs", "rung"), column(&view, "rungs", "candidates"));
        let count = 1 + rungs[2..].iter().take_while(|&&rung| rung > 1.0).count();
        for rung in 1..=count {
            let kept = tiles(&race, &format!("Kept on rung {rung}"));
            prop_assert_eq!(kept as f64, if rung == count { 1.0 } else { candidates[rung + 1] });
            prop_assert_eq!((kept + tiles(&race, &format!("Dropped on rung {rung}"))) as f64, candidates[rung]);
        }

        let mut twice = settings.clone();
        twice["repetitions"] = 2.into();
        let missed = 2.0 * column(&run("halving", twice.clone()), "dropped", "dropped")[1];
        let tally = scene("halving", "first-rung", &twice).unwrap().figures[1].summary.clone();
        prop_assert_eq!(tally, format!("The best wins in {} of 2 datasets.", 2.0 - missed));

        let said = caption(&shown("first-rung"));
        prop_assert_eq!(said.contains("is the best"), view.takeaway.ends_with("finds the best candidate."));
        let last_rows = text::whole(column(&view, "rungs", "rows").pop().unwrap());
        let dropped_last = format!("dropped at {last_rows} rows");
        prop_assert!(!said.contains(&dropped_last), "{}", said);
        prop_assert!(!said.contains(" 0 points") && !view.takeaway.contains(" 0 points"));
    }
}

#[test]
fn a_tiny_loss_is_not_rounded_to_nothing() {
    let view = run("halving", json!({"first-rung": 120, "searches": "random"}));
    assert!(view.takeaway.contains("0.04 points below the best"), "{}", view.takeaway);
}

#[test]
fn hyperband_alone_has_a_sentence_however_often_it_is_repeated() {
    let settings = json!({"searches": "hyperband", "repetitions": 3, "rows": 200, "trees": 1});
    let view = run("halving", settings);
    let fits = text::whole(column(&view, "summary", "fits")[0]);
    assert!(view.takeaway.starts_with(&format!("Hyperband makes {fits} fits")));
}

#[test]
fn hyperband_names_the_bracket_with_the_best_last_rung_and_costs_more_than_halving() {
    let settings = json!({"searches": "exhaust,hyperband", "rows": 600, "trees": 2});
    let view = run("halving", settings.clone());
    let work = column(&view, "summary", "training-rows");
    assert!(work[1] > work[0]);
    let [rows, best, bracket] =
        ["rows", "best", "bracket"].map(|name| column(&view, "rungs", name));
    let finals =
        rows.iter().zip(&best).map(|(&rows, &best)| if rows == 450.0 { best } else { 0.0 });
    let won = format!("comes from bracket {}.", bracket[ml::stats::argmax(finals).unwrap()]);
    assert!(caption(&scene("halving", "hyperband", &settings).unwrap()).contains(&won));
}

#[test]
fn a_search_that_cannot_run_says_why_in_its_scene() {
    let settings = json!({"rows": 40, "trees": 1, "searches": "random"});
    let said = caption(&scene("halving", "first-rung", &settings).unwrap());
    assert!(said.contains("needs 88 rows"), "{said}");
}

#[test]
fn on_a_dozen_rows_chance_decides() {
    holds_nine_times_in_ten("chance decides", 20, |seed| {
        let view = run("halving", json!({"searches": "smallest", "seed": seed}));
        notes(&view).contains("chance decides")
    });
}
