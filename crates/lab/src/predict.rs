//! Guess first, then look: hides a scene's answer until the reader has committed to one.

use chart::{Anchor, Axis, Edit, Figure, Format, Mark, Role, Scale, Shape};
use ml::stats::argmax;
use serde::Serialize;
use tsify::Tsify;

use crate::experiment::PredictSettings;
use crate::guess::Guess;
use crate::scene::{SCENE, STEP, SceneView};
use crate::session::ShownScene;
use crate::setting::Range;
use crate::settings::TypedSettings;
use crate::view::{Patch, Question};

const GUESS: &str = "Your guess";

/// What the shell needs to take a guess by pointer or by keyboard.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Prompt {
    pub points: Vec<PromptPoint>,
    pub range: Range,
    #[serde(skip)]
    question: Question,
    #[serde(skip)]
    id: String,
    #[serde(skip)]
    guess: Guess,
    #[serde(skip)]
    axis: Axis,
}

/// One position that is asked about.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct PromptPoint {
    pub label: String,
    pub value: Option<f64>,
    /// The value as its axis writes it.
    pub reading: String,
}

/// Where a scene stands with its question.
pub enum GuessState {
    Awaited(Box<Prompt>),
    /// With the question's id.
    Revealed(String),
}

impl Prompt {
    fn new(question: Question, id: String, guess: Guess, figure: &Figure) -> Self {
        let (x, y) = (&figure.x, &figure.y);
        let point = |(index, &at): (usize, &f64)| PromptPoint {
            label: match (x.label.as_str(), x.describe(at)) {
                _ if question.at.len() == 1 => GUESS.into(),
                ("", place) => place,
                (_, place) if matches!(x.scale, Scale::Bands(_)) => place,
                (label, place) => format!("{label}: {place}"),
            },
            value: guess.get(index),
            reading: guess.get(index).map_or("?".into(), |value| y.describe(value)),
        };
        let (low, high) = question.range;
        let step = libm::pow(10.0, libm::log10((high - low) / 40.0).floor());
        let range =
            Range::real(low, high, if y.format == Format::Whole { step.max(1.0) } else { step });
        // A slider's steps count from its low end, and the guess's from zero.
        let range = range.slider(range.snap((low / range.step - 1e-9).ceil() * range.step), high);
        let points = question.at.iter().enumerate().map(point).collect();
        Self { points, range, question, id, guess, axis: x.clone() }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn figure(&self) -> &'static str {
        self.question.figure
    }

    /// Guesses this height for a point. Changes add up until the next view.
    pub fn set(&mut self, point: usize, height: f64) -> Patch {
        if point < self.points.len() && height.is_finite() {
            self.guess.set(point, self.range.snap(height));
        }
        vec![
            (PredictSettings::guess.into(), self.guess.text()),
            (PredictSettings::guess_for.into(), self.id.clone()),
        ]
    }

    /// The same for the point that looks nearest to x.
    pub fn set_at(&mut self, [x, y]: [f64; 2]) -> Patch {
        let nearness = |&at: &f64| -(self.axis.transform(at) - self.axis.transform(x)).abs();
        self.set(argmax(self.question.at.iter().map(nearness)).unwrap_or(0), y)
    }
}

/// Names a question by its scene and by the settings that it depends on. Links hold this text, so
/// it lists only the settings that differ from their defaults.
fn question_id(scene: &ShownScene) -> String {
    let mut ignored = [scene.view.question_ignores, &[SCENE, STEP]].concat();
    ignored.extend(PredictSettings::declarations().iter().map(|setting| setting.name));
    let changes = scene.settings.changes().into_iter().filter(|(name, _)| !ignored.contains(name));
    changes.fold(scene.info.name.into(), |id, (name, text)| format!("{id};{name}:{text}"))
}

/// `None` if the scene asks nothing. A guess that was made for another question is left out.
pub fn apply(scene: &mut ShownScene) -> Option<GuessState> {
    let PredictSettings { predict, guess, guess_for, revealed } =
        PredictSettings::from_values(&scene.settings);
    let question = scene.view.question.clone().filter(|_| predict)?;
    let position = scene.view.figures.iter().position(|figure| figure.id == question.figure)?;
    let id = question_id(scene);
    let belongs = guess_for.is_none_or(|own| own == id);
    let guess = Guess::parse(guess.as_deref().filter(|_| belongs)).unwrap_or_default();
    let view = &mut scene.view;
    if revealed {
        let figure = &mut view.figures[position];
        let verdict = guess.verdict(&question, [&figure.x, &figure.y]);
        overlay(figure, guess.points(&question));
        view.caption = format!("{verdict} {}", view.caption).trim().into();
        return Some(GuessState::Revealed(id));
    }
    let figure = view.figures.swap_remove(position);
    let prompt = Prompt::new(question, id, guess, &figure);
    // Titles tend to state the result.
    let hints = std::mem::take(&mut view.hints);
    *view = SceneView::new(&prompt.question.prompt, [blank(figure, &prompt)]).title("Guess first");
    view.hints = hints;
    Some(GuessState::Awaited(Box::new(prompt)))
}

fn guess_marks(points: Vec<[f64; 2]>, axis: &Axis) -> Vec<Mark> {
    let joins = points.len() > 1 && !matches!(axis.scale, Scale::Bands(_));
    let line = joins.then(|| Mark::new(Role::Guess, Shape::Line(points.clone())).dashed());
    let ids: Vec<usize> =
        points.iter().map(|point| point[0].to_bits().swap_bytes() as usize).collect();
    let dots =
        Mark::new(Role::Guess, Shape::Dots(points)).strong().named(GUESS).key("guess").ids(ids);
    line.into_iter().chain([dots]).collect()
}

/// The figure with only what is given, and the guess so far.
fn blank(mut figure: Figure, prompt: &Prompt) -> Figure {
    let Question { at, range, .. } = &prompt.question;
    figure.x.include.extend(at);
    figure.x.range = Some(figure.ranges()[0]);
    // Bars carry their own values, but a guess needs a scale.
    (figure.y.range, figure.y.bare, figure.x.baseline) = (Some(*range), false, None);
    figure.marks.retain(|mark| mark.given);
    figure.marks.iter_mut().for_each(|mark| (mark.picks, mark.drags) = (None, Vec::new()));
    let tracks = at.iter().map(|&x| [x, range.0, x, range.1]);
    figure.marks.push(Mark::new(Role::Guess, Shape::Segments(tracks.collect())).faint().dashed());

    let points = prompt.guess.points(&prompt.question);
    let mut marks = guess_marks(points.clone(), &figure.x);
    if let Some(dots) = marks.last_mut() {
        dots.drags = vec![Edit::new(PredictSettings::guess, ""); points.len()];
    }
    figure.marks.extend(marks);
    let readings = points
        .iter()
        .map(|&at| Mark::label(Role::Guess, at, Anchor::Above, figure.y.describe(at[1])).strong());
    let mut labels: Vec<Mark> = readings.collect();
    if points.is_empty() {
        let words = if at.len() == 1 { "Tap the line to guess" } else { "Tap each line to guess" };
        let middle = [at.get(at.len() / 2).copied().unwrap_or_default(), range.1];
        labels.push(Mark::label(Role::Guess, middle, Anchor::Above, words).strong());
    }
    figure.marks.extend(labels);
    figure.padding[1] = 2.0;
    let heights: Vec<&str> = prompt.points.iter().map(|point| point.reading.as_str()).collect();
    let summary = format!("The result is hidden. Your guess: {}.", text::list(&heights, "and"));
    (figure.title, figure.input, figure.heading) = (GUESS.into(), None, None);
    figure.summary(summary)
}

fn overlay(figure: &mut Figure, points: Vec<[f64; 2]>) {
    if let Some((low, high)) = &mut figure.y.range {
        let margin = (*high - *low) / 25.0;
        for &[_, value] in &points {
            if value < *low {
                *low = value - margin;
            } else if value > *high {
                *high = value + margin;
            }
        }
    }
    if !points.is_empty() {
        let marks = guess_marks(points, &figure.x);
        figure.marks.extend(marks);
    }
}
