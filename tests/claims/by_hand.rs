use lab::{Action, SceneView};
use ml::stats::Estimate;
use proptest::prelude::*;
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use testing::assert_close;

use crate::common::{column, refusal, run, scene, table};
use crate::{caption, holds_nine_times_in_ten};

const NAME: &str = "by-hand";

fn buttons(view: &SceneView) -> Vec<&Action> {
    view.buttons.iter().flat_map(|group| &group.actions).collect()
}

/// The settings after these buttons of the game have been pressed, by their positions.
fn played(mut settings: Json, presses: &[usize]) -> Json {
    for &press in presses {
        let view = scene(NAME, "game", &settings).unwrap();
        for (name, text) in &buttons(&view)[press].patch {
            settings[name] = json!(text);
        }
    }
    settings
}

/// The numbers that are followed by this word or sign.
fn before(sign: &str, sentence: &str) -> Vec<f64> {
    let pieces: Vec<&str> = sentence.split(sign).collect();
    let last_word = |piece: &&str| piece.rsplit(' ').next()?.parse().ok();
    pieces[..pieces.len() - 1].iter().filter_map(last_word).collect()
}

proptest! {
    #![proptest_config(testing::seeded(40))]

    #[test]
    fn sentences_are_true_however_the_game_is_played(
        presses in prop::collection::vec(0..19usize, 0..14),
        rows in prop::sample::select(&[10, 40, 300][..]),
        seed in 0..1000u32,
    ) {
        let settings = json!({"validation-rows": rows, "rivals": 3, "changes": 4, "seed": seed});
        // The last button goes back to the best attempt, which is then the last word.
        let mut settings = played(played(settings, &presses), &[18]);
        let playing = scene(NAME, "game", &settings).unwrap();
        settings["locked"] = json!(true);
        let view = run(NAME, settings.clone());
        let [validation, test] = ["validation", "test"].map(|name| column(&view, "attempts", name));
        let words: Vec<&str> = settings["attempts"].as_str().unwrap().split(',').collect();
        let best = (1 + words.iter().position(|word| word == words.last().unwrap()).unwrap()) % validation.len();
        prop_assert!(validation.iter().all(|&score| score <= validation[best]));
        let [seen, real] = [validation[best] - validation[0], test[best] - test[0]].map(|own| 100.0 * own);
        assert_close(&before("%", &playing.primary.unwrap().label), &[100.0 * validation[best]], 0.051, "lock in");

        let result = scene(NAME, "game", &settings).unwrap();
        let (sentence, title) = (caption(&result), result.title.unwrap());
        assert_close(&before("%", &sentence), &[100.0 * validation[best], 100.0 * test[best]], 0.051, &sentence);
        if seen == 0.0 {
            prop_assert!(sentence.ends_with("No attempt beat the start."));
        } else {
            let expected = Vec::from_iter((!sentence.contains("nothing")).then_some(real.abs()));
            // It is the difference of two scores that are rounded to a tenth.
            assert_close(&before(" point", &sentence), &expected, 0.101, &sentence);
            prop_assert!(if sentence.contains("lost") { real < 0.0 } else { real > -0.101 }, "{}", sentence);
            prop_assert!(!sentence.contains("nothing") || real.abs() < 0.101);
            let is_true = if title.contains("overfitted") { real < seen / 2.0 + 0.16 } else { real > seen / 2.0 - 0.16 };
            prop_assert!(is_true, "{}: {}", title, sentence);
        }

        let place = |name, own: f64| 1 + column(&view, "leaderboard", name).iter().filter(|&&other| other > own).count();
        let (from, to) = (place("validation", validation[best]), place("test", test[best]));
        let ordinal = |place: usize| ["1st", "2nd", "3rd", "4th"][place - 1];
        let movement = match from.cmp(&to) {
            std::cmp::Ordering::Less => format!("ou fall from {} to {}.", ordinal(from), ordinal(to)),
            std::cmp::Ordering::Equal => format!("ou stay {}.", ordinal(to)),
            std::cmp::Ordering::Greater => format!("ou rise from {} to {}.", ordinal(from), ordinal(to)),
        };
        let board = caption(&scene(NAME, "leaderboard", &settings).unwrap());
        prop_assert!(board.ends_with(&movement), "{}", board);
    }
}

#[test]
fn no_test_score_is_shown_before_locking_in() {
    let mut settings = played(json!({"rivals": 3, "step": 1}), &[3, 8, 15]);
    let everything = |settings: &Json| {
        let scenes = ["game", "leaderboard", "more-rows"].map(|name| scene(NAME, name, settings));
        format!("{scenes:?} {:?}", run(NAME, settings.clone()))
    };
    let (hidden, unlocked) = (everything(&settings), run(NAME, settings.clone()));
    assert!(
        ["attempts", "leaderboard"]
            .iter()
            .all(|name| table(&unlocked, name).column("test").is_none())
    );

    settings["locked"] = json!(true);
    let (shown, view) = (everything(&settings), run(NAME, settings));
    let appears = |text: &str, score: f64| {
        [",", ")", "]"].iter().any(|end| text.contains(&format!("{score}{end}")))
    };
    // A score that 40 or 1,000 rows can also give might appear for another reason.
    let mut scores =
        [column(&view, "attempts", "test"), column(&view, "leaderboard", "test")].concat();
    scores.retain(|score| (2000.0 * score).round() % 2.0 == 1.0);
    assert!(!scores.is_empty());
    for score in scores {
        assert!(appears(&shown, score) && !appears(&hidden, score), "{score}");
    }
}

#[test]
fn going_back_is_no_new_attempt_and_one_measurement_stays_on() {
    let count = |presses: &[usize]| {
        column(&run(NAME, played(json!({"rivals": 1}), presses)), "attempts", "k").len()
    };
    assert_eq!(count(&[0, 0, 0, 18, 0]), 2);
    assert_eq!(count(&(0..12).collect::<Vec<_>>()), 12);
    for word in ["5", "abc", "4abc", "5abz"] {
        assert!(refusal(NAME, json!({"attempts": word})).contains(&format!("not \"{word}\"")));
    }
}

/// One rival's gain on each set, and how far its final validation score is above its test score.
fn simulated_player(rows: usize, seed: u32) -> [f64; 3] {
    let view =
        run(NAME, json!({"validation-rows": rows, "rivals": 1, "locked": true, "seed": seed}));
    let [start, end] = ["attempts", "leaderboard"]
        .map(|table| ["validation", "test"].map(|name| column(&view, table, name)[0]));
    [end[0] - start[0], end[1] - start[1], end[0] - end[1]]
}

/// The expected means were measured with scikit-learn and other random changes, so they have the
/// same standard error as ours. The two may differ by three standard errors of a difference.
#[test]
fn a_simulated_player_gains_what_scikit_learn_measured() {
    for (rows, expected) in [(40, [0.120, 0.005, 0.114, 0.97]), (1000, [0.048, 0.033, 0.014, 0.78])]
    {
        let players: Vec<_> =
            (0..300).into_par_iter().map(|seed| simulated_player(rows, seed)).collect();
        for (at, expected) in expected.into_iter().enumerate() {
            let value = |own: &[f64; 3]| own.get(at).copied().unwrap_or(f64::from(own[2] > 0.0));
            let Estimate { mean, se, .. } =
                Estimate::of(&players.iter().map(value).collect::<Vec<_>>());

            assert_close(
                &[mean],
                &[expected],
                3.0 * 2f64.sqrt() * se,
                &format!("{rows} rows, figure {at}"),
            );
        }
    }
}

#[test]
fn most_players_score_lower_on_the_test_set_and_the_order_changes() {
    holds_nine_times_in_ten("most players score lower, and the order changes", 40, |seed| {
        let view = run(NAME, json!({"rivals": 9, "locked": true, "seed": seed}));
        let [validation, test] =
            ["validation", "test"].map(|name| column(&view, "leaderboard", name));
        let swaps = |one: usize| {
            (0..9).any(|other| validation[one] > validation[other] && test[one] < test[other])
        };
        (0..9).filter(|&rival| validation[rival] > test[rival]).count() > 4 && (0..9).any(swaps)
    });
}
