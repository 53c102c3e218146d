//! What a finished game showed, in words that are true however it was played.

use super::game::Game;
use super::patients::TEST_ROWS;
use crate::experiments::parts::{percent, points};

/// In tenths of a point. A final score that is too high by this much is what the title is about.
const LARGE_GAP: f64 = 50.0;

/// A score as it is written, in tenths of a point, so that differences match the scores on show.
fn tenths(score: f64) -> f64 {
    (10.0 * text::fixed(100.0 * score, 1).parse::<f64>().unwrap_or_default()).round()
}

pub struct Verdict {
    pub title: String,
    /// A caption, with colours.
    pub sentence: String,
}

impl Verdict {
    pub fn of(game: &Game, test: &[f64]) -> Self {
        let (best, rows) = (game.best(), text::count(game.study.validation_rows));
        let (score, gap) =
            (percent(game.validation[best]), tenths(game.validation[best]) - tenths(test[best]));
        let [seen, real] =
            [&game.validation[..], test].map(|own| tenths(own[best]) - tenths(own[0]));
        let scores = format!(
            "Your model scores [{score}](reported) on your {rows} patients, and [{}](honest) on {} new ones.",
            percent(test[best]),
            text::count(TEST_ROWS)
        );
        if game.validation[best] == game.validation[0] {
            let sentence = format!("{scores} No attempt beat the start.");
            return Self { title: "The test set is open".into(), sentence };
        }
        let (is_mostly_real, size) = (real > seen / 2.0, points(real / 1000.0));
        let change = match real {
            0.0 => "gained nothing".into(),
            _ if is_mostly_real => format!("gained {size}"),
            _ if real > 0.0 => format!("gained only {size}"),
            _ => format!("lost {size}"),
        };
        let title = match is_mostly_real {
            false => "You overfitted the validation set".into(),
            true if gap >= LARGE_GAP => format!("Better, but not {score}"),
            true if real >= seen => "Your gain is real".into(),
            true => "Most of your gain is real".into(),
        };
        let sentence = format!("{scores} On the new ones, your tuning {change}.");
        Self { title, sentence }
    }
}
