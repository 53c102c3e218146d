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
        let points = |tenths: f64| points(tenths / 1000.0);
        if game.validation[best] == game.validation[0] {
            let sentence = format!(
                "No attempt beat the start. Your model scores [{score}](reported) on your {rows} patients, and [{}](honest) on {} new ones.",
                percent(test[best]),
                text::count(TEST_ROWS)
            );
            return Self { title: "The test set is open".into(), sentence };
        }
        let is_mostly_real = real > seen / 2.0;
        let change = match real {
            _ if is_mostly_real => format!("and [{}](honest)", points(real)),
            0.0 => "but [nothing](honest)".into(),
            _ if real > 0.0 => format!("but [only {}](honest)", points(real)),
            _ => format!("but [lost {}](honest)", points(real)),
        };
        let ending = match gap {
            _ if gap > 0.0 => format!("Your score of {score} was {} too high.", points(gap)),
            _ => format!("Your score of {score} was not too high."),
        };
        let title = match is_mostly_real {
            false => "You overfitted the validation set".into(),
            true if gap >= LARGE_GAP => format!("Better, but not {score}"),
            true if real >= seen => "Your gain is real".into(),
            true => "Most of your gain is real".into(),
        };
        let sentence = format!(
            "You gained [{}](reported) on your {rows} patients, {change} on new ones. {ending}",
            points(seen)
        );
        Self { title, sentence }
    }
}
