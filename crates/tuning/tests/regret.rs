//! How close Bayesian search comes to the optimum of two standard functions, beside Optuna's
//! default sampler and random search. `docs/bayesian.md` has the method and the figures.

use std::f64::consts::PI;

use ml::stats::quantile;
use rayon::prelude::*;
use testing::*;
use tuning::gaussian_process::{Optimiser, UnitSpace};

type Regret = dyn Fn(&[f64]) -> f64 + Sync;

fn branin(unit: &[f64]) -> f64 {
    let (x, y) = (15.0 * unit[0] - 5.0, 15.0 * unit[1]);
    let valley = y - 5.1 * x * x / (4.0 * PI * PI) + 5.0 * x / PI - 6.0;
    valley * valley + 10.0 * (1.0 - 1.0 / (8.0 * PI)) * (libm::cos(x) + 1.0)
}

fn hartmann() -> impl Fn(&[f64]) -> f64 + Sync {
    let wells = &fixture("regret")["wells"];
    let (steepness, centres) = (matrix(&wells["steepness"]), matrix(&wells["centres"]));
    let depths = numbers(&wells["depths"]);
    move |unit| {
        let term = |well, j: usize| steepness[[well, j]] * (unit[j] - centres[[well, j]]).powi(2);
        let coefficient =
            |well| depths[well] * libm::exp(-(0..6).map(|j| term(well, j)).sum::<f64>());
        3.32236801141551 - (0..4).map(coefficient).sum::<f64>()
    }
}

fn beats_its_peers(name: &str, regret: &Regret, seeds: u32, batch: usize) {
    let case = &fixture("regret")[name];
    let (dimensions, trials) = (whole(&case["dimensions"]), whole(&case["trials"]));
    let search = |seed| {
        let optimiser = Optimiser::new(UnitSpace::continuous(dimensions), trials, seed);
        let observed = optimiser.run(batch, &mut |point, _| -regret(point));
        observed.iter().map(|own| -own.score).fold(f64::INFINITY, f64::min)
    };
    let ours: Vec<f64> = (0..seeds).into_par_iter().map(search).collect();
    let [ours, optuna, random] = [ours, numbers(&case["optuna"]), numbers(&case["random"])]
        .map(|regrets| [0.25, 0.5, 0.75].map(|share| quantile(&regrets, share)));
    println!("{name}, batches of {batch}: {ours:.5?}, Optuna {optuna:.5?}, random {random:.5?}");
    assert!(ours[1] <= optuna[1] && ours[1] <= random[1] / 2.0);
}

#[test]
fn branin_over_thirty_seeds() {
    for batch in [1, 4] {
        beats_its_peers("branin", &branin, 30, batch);
    }
}

#[test]
fn hartmann_in_batches_over_three_seeds() {
    beats_its_peers("hartmann", &hartmann(), 3, 4);
}

#[test]
#[ignore = "slow unless optimised: cargo test --release --test regret -- --include-ignored"]
fn hartmann_over_thirty_seeds() {
    for batch in [1, 4] {
        beats_its_peers("hartmann", &hartmann(), 30, batch);
    }
}
