//! How scenes write scores: as percentages, and their differences as points.

use lab::Action;

/// "74.9%", but "70%".
pub fn percent(score: f64) -> String {
    text::percent(score, 1).replace(".0%", "%")
}

/// The size of a difference between two scores: "2.5 points", "1 point", "0.04 points".
pub fn points(difference: f64) -> String {
    let number = signed_points(difference.abs());
    let number = number.trim_start_matches('+').trim_end_matches(".0");
    format!("{number} point{}", if number == "1" { "" } else { "s" })
}

/// "+2.5", with a second decimal for what would otherwise read as nothing.
pub fn signed_points(difference: f64) -> String {
    let is_small = difference != 0.0 && difference.abs() < 0.001;
    text::signed(100.0 * difference, if is_small { 2 } else { 1 })
}

/// A button that moves on to the next seed.
pub fn new_seed(label: &str, seed: u32) -> Action {
    Action::new(label, &[("seed", &((seed + 1) % 4_000_000_000).to_string())])
}

/// With no line break inside a sum or after "C =".
pub fn unbroken(sentence: &str) -> String {
    let join = |text: String, sign: &str| {
        text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}"))
    };
    ["×", "+", "="].into_iter().fold(sentence.into(), join)
}
