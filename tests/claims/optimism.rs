use proptest::prelude::*;
use serde_json::json;

use crate::common::{column, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

proptest! {
    #![proptest_config(testing::seeded(40))]

    #[test]
    fn sentences_agree_with_their_numbers(
        candidates in 1..3000usize,
        noise in 0..50u32,
        spread in prop_oneof![Just(0u32), 1..30u32],
        binomial: bool,
        seed in 0..1000u32,
    ) {
        let settings = json!({
            "candidates": candidates, "noise": f64::from(noise) / 1e3, "spread": f64::from(spread) / 1e3,
            "noise-model": if binomial { "binomial" } else { "normal" }, "repetitions": 20, "seed": seed,
        });
        let said = |name| caption(&scene("optimism", name, &settings).unwrap());
        let view = run("optimism", settings.clone());
        let last = |name| 100.0 * column(&view, "curve", name).pop().unwrap();

        prop_assert_eq!(said("opening").contains("equally good"), candidates > 1 && (binomial || spread == 0));
        let (curve, winners) = (said("curve"), said("winners"));
        testing::assert_close(&numbers(&curve)[1..], &[last("exact"), last("bound")], 0.051, &curve);
        prop_assert_eq!(curve.contains("upper bound"), last("exact") <= last("bound"));
        testing::assert_close(&numbers(&winners)[2..], &[last("optimism").abs()], 0.051, &winners);
        prop_assert_eq!(winners.ends_with("too low."), last("optimism") < 0.0);
        let jensen = numbers(&said("jensen"));
        prop_assert!(jensen[0] >= jensen[1]);
    }
}

#[test]
fn the_winner_falls_back_when_it_is_tested_again() {
    holds_nine_times_in_ten("the winner falls back", 200, |seed| {
        caption(&scene("optimism", "search", &json!({"seed": seed})).unwrap()).contains("falls")
    });
}
