//! Each sentence's claim against the numbers beside it, over seeded settings, and the course's
//! claims over many seeds. There is a module for each experiment.

#[path = "../common/mod.rs"]
mod common;

mod bayesian;
mod by_hand;
mod cost;
mod cross_validation;
mod grid_search;
mod grid_vs_random;
mod halving;
mod leakage;
mod log_scale;
mod nested_cv;
mod nested_vs_holdout;
mod no_signal;
mod optimism;
mod overtuning;

use lab::SceneView;

/// A scene's caption as it reads.
fn caption(scene: &SceneView) -> String {
    lab::caption::plain(&scene.caption)
}

/// The numbers in a sentence.
fn numbers(sentence: &str) -> Vec<f64> {
    let words =
        sentence.split(' ').map(|word| word.trim_end_matches(['.', ',', '%']).replace(',', ""));
    words.filter_map(|word| word.parse().ok()).collect()
}

/// The course's prose must hold for nine seeds in ten.
#[track_caller]
fn holds_nine_times_in_ten(claim: &str, seeds: u32, holds: impl Fn(u32) -> bool) {
    // Repetitions count up from the seed, so seeds are far apart to share no dataset.
    let count = (0..seeds).filter(|index| holds(index * 10_007)).count() as u32;
    assert!(10 * count >= 9 * seeds, "\"{claim}\" holds for {count} seeds of {seeds}");
}
