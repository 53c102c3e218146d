use chart::{Role, Shape};
use proptest::prelude::*;
use serde_json::json;

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten};

proptest! {
    #![proptest_config(testing::seeded(20))]

    #[test]
    fn the_race_is_described_by_its_numbers(
        jagged: bool,
        noise in prop_oneof![Just(0u32), 1..50u32],
        trials in 4..12usize,
        dimensions in 1..4usize,
        repetitions in prop_oneof![Just(3usize), 10..16usize],
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "objective": if jagged { "jagged" } else { "hills" }, "noise": f64::from(noise) / 1e3,
            "trials": trials, "dimensions": dimensions, "repetitions": repetitions, "seed": seed,
        });
        let said = |name| caption(&scene("bayesian", name, &settings).unwrap());
        let view = run("bayesian", settings.clone());
        let is_clear = |name: &str, sign: f64| {
            let [mean, se] = [name, &format!("{name}-se")].map(|name| column(&view, "summary", name)[3]);
            repetitions >= 10 && sign * mean > (2.0 * se).max(0.0005)
        };
        for sentence in [&said("race"), &view.takeaway] {
            prop_assert_eq!(sentence.contains("beats"), is_clear("gain", 1.0));
            prop_assert_eq!(sentence.contains("loses"), is_clear("gain", -1.0));
        }
        for sentence in [&said("reported"), &view.takeaway] {
            prop_assert_eq!(sentence.contains("overestimates"), is_clear("optimism", 1.0));
        }
    }

    #[test]
    fn the_game_is_won_by_the_higher_true_score(
        picks in prop::collection::vec(0..=100u32, 5),
        seed in 0..1000u32,
    ) {
        let picks: Vec<f64> = picks.into_iter().map(|pick| f64::from(pick) / 100.0).collect();
        let model = json!({"trials": 5, "step": 99, "repetitions": 1, "seed": seed});
        let mut reader = model.clone();
        reader["picks"] = picks.into();
        let [own, other] = [&reader, &model].map(|settings| {
            let view = run("bayesian", settings.clone());
            let best = ml::stats::argmax(column(&view, "trials", "score")).unwrap();
            (1e3 * column(&view, "trials", "true")[best]).round() as u32
        });
        let expected = match own.cmp(&other) {
            std::cmp::Ordering::Greater => "You win",
            std::cmp::Ordering::Equal => "It is a tie",
            std::cmp::Ordering::Less => "Bayesian search wins",
        };
        let title = scene("bayesian", "blind", &reader).unwrap().title;
        prop_assert_eq!(title.as_deref(), Some(expected));
    }
}

#[test]
fn the_game_gives_nothing_away_until_it_is_over() {
    let figures = |settings| scene("bayesian", "blind", &settings).unwrap().figures;
    assert_eq!(figures(json!({"seed": 1})), figures(json!({"seed": 2})));
    let shows_truth = |picks: &str| {
        let figures = figures(json!({"trials": 4, "picks": picks}));
        figures[1].marks.iter().any(|mark| mark.role == Role::Truth)
    };
    assert!(!shows_truth("0.1,0.4,0.6") && shows_truth("0.1,0.4,0.6,0.9"));
}

#[test]
fn the_band_closes_as_trials_arrive() {
    holds_nine_times_in_ten("the band closes", 20, |seed| {
        let [first, last] = [0, 99].map(|step| {
            let shown = scene("bayesian", "posterior", &json!({"seed": seed, "step": step}));
            let Shape::Band(band) = &shown.unwrap().figures[0].marks[0].shape else { panic!() };
            band.iter().map(|[_, low, high]| high - low).sum::<f64>()
        });
        last < first
    });
}

#[test]
fn it_beats_random_search_on_hills_and_still_overestimates() {
    holds_nine_times_in_ten("it beats random search, and overestimates", 10, |seed| {
        let view = run("bayesian", json!({"seed": seed}));
        ["gain", "optimism"].iter().all(|name| column(&view, "summary", name)[3] > 0.0)
    });
}

#[test]
fn on_a_jagged_surface_it_is_about_as_good_as_random_search() {
    holds_nine_times_in_ten("it is about as good as random search", 10, |seed| {
        let view = run("bayesian", json!({"objective": "jagged", "seed": seed}));
        column(&view, "summary", "gain")[3].abs() < 0.01
    });
}
