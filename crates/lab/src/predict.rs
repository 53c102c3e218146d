//! Guess first, then look: hides a view's answer until the reader has committed to one.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Scale, Shape, Width};
use ml::stats::{argmax, mean};
use serde::Serialize;
use tsify::Tsify;

use super::{PredictSettings, Question, SettingValues, TypedSettings, View};

const GUESS: &str = "Your guess";

/// What the shell needs to take a guess by pointer or by keyboard.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Prompt {
    pub prompt: String,
    /// The id of the figure that is guessed on.
    pub figure: &'static str,
    /// Names each position that is asked about.
    pub labels: Vec<String>,
    pub range: (f64, f64),
    pub step: f64,
    /// The guess at each position, which starts at the bottom, where it suggests no answer.
    pub values: Vec<f64>,
    #[serde(skip)]
    at: Vec<f64>,
    #[serde(skip)]
    axis: Axis,
}

impl Prompt {
    fn new(question: &Question, figure: &Figure, guess: &[f64]) -> Self {
        let (low, high) = question.range;
        let label = |&at: &f64| match (figure.x.label.as_str(), figure.x.describe(at)) {
            _ if figure.x.bare || question.at.len() == 1 => GUESS.into(),
            ("", place) => place,
            (label, place) => format!("{label}: {place}"),
        };
        let step = libm::pow(10.0, libm::log10((high - low) / 40.0).floor());
        let value = |at| guess.get(at).map_or(low, |&own: &f64| own.min(high).max(low));
        Self {
            prompt: question.prompt.clone(),
            figure: question.figure,
            labels: question.at.iter().map(label).collect(),
            range: question.range,
            step: if figure.y.format == Format::Whole { step.max(1.0) } else { step },
            values: (0..question.at.len()).map(value).collect(),
            at: question.at.clone(),
            axis: figure.x.clone(),
        }
    }

    /// The text of the `guess` setting once the position nearest to x has been moved to y.
    pub fn guess_at(&self, x: f64, y: f64) -> String {
        let nearness = self.at.iter().map(|&at| -(self.axis.warp(at) - self.axis.warp(x)).abs());
        let mut values = self.values.clone();
        if let Some(nearest) = argmax(nearness) {
            values[nearest] = self.allowed(y);
        }
        values.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
    }

    /// The nearest step within the range. Dividing last keeps its decimals short.
    fn allowed(&self, value: f64) -> f64 {
        let steps = (value / self.step).round();
        let round =
            if self.step < 1.0 { steps / (1.0 / self.step).round() } else { steps * self.step };
        round.min(self.range.1).max(self.range.0)
    }

    fn marks(&self) -> Vec<Mark> {
        let points: Vec<_> = self.at.iter().zip(&self.values).map(|(&x, &y)| [x, y]).collect();
        let line = Mark::new(Role::Guess, Shape::Line(points.clone())).dashed();
        let dots = Mark::new(Role::Guess, Shape::Dots(points)).strong().named(GUESS);
        if self.at.len() > 1 { vec![line, dots] } else { vec![dots] }
    }
}

/// Gives the prompt while a guess is awaited. A view without a question is left as it is.
pub fn apply(view: &mut View, settings: &SettingValues) -> Option<Prompt> {
    let PredictSettings { predict, guess, revealed } = PredictSettings::from_values(settings);
    let question = view.question.clone().filter(|_| predict)?;
    let position = view.figures.iter().position(|figure| figure.id == question.figure)?;
    let prompt = Prompt::new(&question, &view.figures[position], &guess);
    if revealed {
        if !guess.is_empty() {
            let figure = &mut view.figures[position];
            let verdict = verdict(&prompt, &question.answer, &figure.y);
            view.takeaway = format!("{verdict} {}", view.takeaway).trim().into();
            overlay(figure, &prompt, &verdict);
        }
        bring_forward(&mut view.figures, position);
        return None;
    }
    let figure = blank(view.figures.swap_remove(position), &prompt, guess.is_empty());
    let hints = std::mem::take(&mut view.hints);
    *view = View { figures: vec![figure], hints, instant: true, ..View::default() };
    Some(prompt)
}

/// Moves a figure's row to the top, which is where the reader has been guessing on it.
fn bring_forward(figures: &mut [Figure], position: usize) {
    let is_half = |figure: &&Figure| figure.width == Width::Half;
    let halves_up_to = figures[..=position].iter().rev().take_while(is_half).count();
    let (start, end) = match halves_up_to {
        0 => (position, position),
        halves if halves % 2 == 0 => (position - 1, position),
        _ => {
            (position, position + usize::from(figures.get(position + 1).filter(is_half).is_some()))
        }
    };
    // A half that is alone in its row would pair with the next.
    if start == end {
        figures[position].width = Width::Full;
    }
    figures[..=end].rotate_right(end + 1 - start);
}

/// The figure with only what is given, and the guess so far.
fn blank(mut figure: Figure, prompt: &Prompt, is_untouched: bool) -> Figure {
    figure.x.include.extend(&prompt.at);
    figure.x.range = Some(figure.ranges()[0]);
    figure.y.range = Some(prompt.range);
    // Bars carry their own values, but a guess needs a scale.
    figure.y.bare = false;
    figure.marks.retain(|mark| mark.given);
    figure.marks.iter_mut().for_each(|mark| mark.picks = None);
    let track = |&x: &f64| Mark::new(Role::Guess, Shape::Vertical(x)).faint().dashed();
    figure.marks.extend(prompt.at.iter().map(track));
    figure.marks.extend(prompt.marks());
    let middle = prompt.at.len() / 2;
    if let Some(&x) = prompt.at.get(middle) {
        let y = prompt.values[middle];
        let note = match (is_untouched, prompt.at.len()) {
            (true, 1) => "Drag up to your guess".into(),
            (true, _) => "Drag to sketch your guess".into(),
            (false, 1) => figure.y.describe(y),
            (false, _) => String::new(),
        };
        figure.marks.push(Mark::label(Role::Guess, [x, y], Anchor::Above, note));
    }
    let heights: Vec<String> = prompt.values.iter().map(|&y| figure.y.describe(y)).collect();
    let summary = format!("The result is hidden. Your guess: {}.", text::list(&heights, "and"));
    // Titles tend to state the result.
    Figure { title: "What do you expect?".into(), summary, input: None, ..figure }
}

fn overlay(figure: &mut Figure, prompt: &Prompt, verdict: &str) {
    if let Some((low, high)) = &mut figure.y.range {
        let margin = (*high - *low) / 25.0;
        for &value in &prompt.values {
            if value < *low {
                *low = (value - margin).max(prompt.range.0);
            } else if value > *high {
                *high = value + margin;
            }
        }
    }
    figure.marks.extend(prompt.marks());
    figure.summary = format!("{} {verdict}", figure.summary).trim().into();
}

/// How far off the guess was. Empty until the whole answer is known.
fn verdict(prompt: &Prompt, answer: &[f64], axis: &Axis) -> String {
    let errors: Vec<f64> =
        prompt.values.iter().zip(answer).map(|(own, truth)| own - truth).collect();
    let sizes: Vec<f64> = errors.iter().map(|error| error.abs()).collect();
    let Some(worst) = argmax(sizes.iter().copied()).filter(|_| mean(&sizes).is_finite()) else {
        return String::new();
    };
    let amount = |size: f64| axis.describe(size).trim_start_matches('+').to_string();
    let direction = if errors[worst] > 0.0 { "high" } else { "low" };
    let miss = format!("{} too {direction}", amount(sizes[worst]));
    let (own, truth) = (axis.describe(prompt.values[worst]), axis.describe(answer[worst]));
    match errors.len() {
        _ if own == truth => "Your guess was spot on.".into(),
        1 => format!("You guessed {own} and the result is {truth}, so you were {miss}."),
        _ => format!(
            "Your sketch was off by {} on average, and at worst {miss} ({}{}).",
            amount(mean(&sizes)),
            if matches!(prompt.axis.scale, Scale::Bands(_)) { "" } else { "at " },
            prompt.axis.describe(prompt.at[worst]),
        ),
    }
}
