//! Turns what a pointer or a key does on a picture into changes of settings.

use chart::{Edit, Input, Plot};

use crate::predict::Prompt;
use crate::setting_values::SettingValues;
use crate::view::{Hint, Patch};

/// Pixels between the points at which a quick stroke is sampled, and the step of a key press.
const STRIDE: f64 = 6.0;

type Point = [f64; 2];

/// A drag that is under way.
pub enum Gesture {
    /// Sketching a guess, last at this position.
    Guess(Point),
    /// Moving an item of this figure.
    Item(&'static str, Edit),
    /// Setting a number to this figure's x.
    Number(&'static str, &'static str),
}

/// What gestures act on.
pub struct Surface<'a> {
    pub plot: &'a Plot,
    pub settings: &'a SettingValues,
    pub hints: &'a [Hint],
}

impl Surface<'_> {
    /// The drag that would start here.
    pub fn press(&self, at: Point, is_guessing: bool) -> Option<Gesture> {
        if is_guessing {
            return Some(Gesture::Guess(at));
        }
        if let Some((figure, edit)) = self.plot.handle_at(at) {
            return Some(Gesture::Item(figure, edit));
        }
        let figure = self.plot.figure_at(at)?;
        match figure.input {
            Some(Input::Drag(setting)) => Some(Gesture::Number(figure.id, setting)),
            _ => None,
        }
    }

    pub fn drag(
        &self,
        gesture: &mut Gesture,
        to: Point,
        prompt: Option<&mut Prompt>,
    ) -> Option<Patch> {
        match gesture {
            Gesture::Guess(last) => {
                let (prompt, from) = (prompt?, std::mem::replace(last, to));
                let steps = ((to[0] - from[0]).abs() / STRIDE).ceil().clamp(1.0, 1000.0) as u32;
                let sample = |step: u32| {
                    [0, 1].map(|at| {
                        from[at] + (to[at] - from[at]) * f64::from(step) / f64::from(steps)
                    })
                };
                (1..=steps).fold(None, |_, step| {
                    Some(prompt.set_at(self.plot.value_at(prompt.figure(), sample(step))?))
                })
            }
            Gesture::Item(figure, edit) => self.edit(figure, edit, to),
            Gesture::Number(figure, setting) => {
                Some(patch(setting, self.number(figure, setting, to)?))
            }
        }
    }

    /// What a click here changes: a choice if there is one, or else the figure's own input.
    pub fn click(&self, at: Point) -> Option<Patch> {
        if let Some(hit) = self.plot.hit(at).filter(|hit| !hit.patch.is_empty()) {
            return Some(hit.patch);
        }
        let figure = self.plot.figure_at(at)?;
        match figure.input.as_ref()? {
            Input::Drag(setting) => Some(patch(setting, self.number(figure.id, setting, at)?)),
            Input::Append(setting) => {
                let words = [self.settings.words(setting), &[self.number(figure.id, setting, at)?]]
                    .concat();
                Some(patch(setting, words.join(",")))
            }
            Input::Click(edit) => self.edit(figure.id, edit, at),
        }
    }

    /// Moves the number that dragging sets to its next value in this direction.
    pub fn nudge(&self, direction: f64) -> Option<Patch> {
        let (figure, setting) = self.plot.figures().find_map(|figure| match figure.input {
            Some(Input::Drag(setting)) => Some((figure.id, setting)),
            _ => None,
        })?;
        let automatic = || self.hints.iter().find(|own| own.setting == setting)?.automatic.as_ref();
        let now = self.settings.words(setting).first().or_else(automatic)?;
        let [x, _] = self.plot.position_of(figure, [now.parse().ok()?, 1.0])?;
        let strides = 1..=(self.plot.size()[0] / STRIDE) as u32;
        let texts = strides.filter_map(|count| {
            self.number(figure, setting, [x + direction * STRIDE * f64::from(count), 0.0])
        });
        texts.into_iter().find(|text| text != now).map(|text| patch(setting, text))
    }

    fn edit(&self, figure: &str, edit: &Edit, at: Point) -> Option<Patch> {
        Some(patch(edit.setting, edit.text_at(self.plot.value_at(figure, at)?)))
    }

    /// The allowed value of the setting that is nearest to this position.
    fn number(&self, figure: &str, setting: &str, at: Point) -> Option<String> {
        let [x, _] = self.plot.value_at(figure, at)?;
        Some(self.settings.kind(setting).range()?.snap(x).to_string())
    }
}

fn patch(setting: &str, text: String) -> Patch {
    vec![(setting.into(), text)]
}
