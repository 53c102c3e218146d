//! A reader's guess, and how good it was.

use chart::{Axis, Scale};
use ml::stats::{argmax, mean};

use crate::error::{Error, Result};
use crate::experiment::PredictSettings;
use crate::view::Question;

const MAX_POINTS: usize = 16;
/// A guess is good if it is within this share of the heights on offer.
const CLOSE: f64 = 0.04;

/// A height for each point asked about. One that the reader has not touched is `None`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Guess(Vec<Option<f64>>);

impl Guess {
    pub fn parse(text: Option<&str>) -> Result<Self> {
        let text = text.unwrap_or_default();
        let separator = if text.contains(',') { ',' } else { ' ' };
        let read = |word: &str| match word.trim() {
            "" => Some(None),
            word => word.parse().ok().filter(|value: &f64| value.is_finite()).map(Some),
        };
        let values: Option<Vec<_>> =
            text.trim_matches(['[', ']', ' ']).split(separator).map(read).collect();
        values.filter(|values| values.len() <= MAX_POINTS).map(Self).ok_or_else(|| {
            let shown: String = text.chars().take(60).collect();
            let problem = format!("must be a list of up to {MAX_POINTS} numbers, not \"{shown}\"");
            Error::setting(PredictSettings::guess, problem)
        })
    }

    pub fn text(&self) -> String {
        let words =
            self.0.iter().map(|value| value.map(|value| value.to_string()).unwrap_or_default());
        words.collect::<Vec<_>>().join(",").trim_end_matches(',').into()
    }

    pub fn get(&self, point: usize) -> Option<f64> {
        self.0.get(point).copied().flatten()
    }

    pub fn set(&mut self, point: usize, value: f64) {
        self.0.resize(self.0.len().max(point + 1), None);
        self.0[point] = Some(value);
    }

    /// `[x, y]` of each point that was guessed.
    pub fn points(&self, question: &Question) -> Vec<[f64; 2]> {
        let points = question.at.iter().enumerate();
        points.filter_map(|(point, &x)| Some([x, self.get(point)?])).collect()
    }

    /// Judges the points that were guessed. Empty if there are none, or until their answers are known.
    pub fn verdict(&self, question: &Question, [x, y]: [&Axis; 2]) -> String {
        let pairs: Vec<(f64, f64, f64)> = (question.at.iter().zip(&question.answer).enumerate())
            .filter_map(|(point, (&at, &answer))| Some((at, self.get(point)?, answer)))
            .collect();
        let sizes: Vec<f64> = pairs.iter().map(|(_, own, answer)| (own - answer).abs()).collect();
        let Some(worst) = argmax(sizes.iter().copied()).filter(|_| mean(&sizes).is_finite()) else {
            return String::new();
        };
        let (at, own, answer) = pairs[worst];
        let is_close = sizes[worst] <= CLOSE * (question.range.1 - question.range.0)
            || y.describe(own) == y.describe(answer);
        let place = match x.scale {
            _ if question.at.len() == 1 => String::new(),
            Scale::Bands(_) => format!(" for “{}”", x.describe(at)),
            _ => format!(" at {}", x.describe(at)),
        };
        let direction = if own > answer { "high" } else { "low" };
        let (own, answer) = (y.describe(own), y.describe(answer));
        match (is_close, pairs.len()) {
            (true, 1) => format!("[Your guess](guess){place}, {own}, was very good."),
            (true, _) => "[Your guesses](guess) were all very good.".into(),
            (false, _) => format!(
                "[Your guess](guess){place}, {own}, was too {direction}: the result is {answer}."
            ),
        }
    }
}
