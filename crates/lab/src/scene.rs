//! An experiment is told as a sequence of scenes: one idea, one picture, one screen.

use chart::Figure;
use serde::Serialize;
use tsify::Tsify;

use crate::error::Result;
use crate::panel::Panel;
use crate::tasks::Jobs;
use crate::view::{Action, Hint, Question};

/// The names of the settings that hold the scene and the step.
pub const SCENE: &str = "scene";
pub const STEP: &str = "step";

/// Which of the reader's files a scene takes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum FileSlot {
    Table,
    NewRows,
}

/// What is known of a scene without running it.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SceneInfo {
    pub name: &'static str,
    pub title: &'static str,
    /// The settings whose controls sit under the picture: at most two at a time.
    pub controls: &'static [&'static str],
    /// The settings that it starts from. They apply together, and only if none of them is given.
    pub settings: &'static [(&'static str, &'static str)],
    /// Whether it has a question for `predict`.
    pub asks: bool,
    /// The name of its section, if the experiment has named sections. Next leads from one section
    /// to the next, and a section's scenes are tabs, named by their titles.
    pub section: Option<&'static str>,
    pub file: Option<FileSlot>,
    /// It shows work that waits for Run, and Run leads to the first such scene.
    pub needs_run: bool,
}

/// A scene of an experiment whose settings struct is `S`.
pub struct Scene<S> {
    pub info: SceneInfo,
    /// Like an experiment's `view`, it asks for tasks and shows whatever has arrived.
    pub view: fn(&S, Step, Jobs) -> Result<SceneView>,
}

impl<S> Scene<S> {
    pub const fn new(
        name: &'static str,
        title: &'static str,
        view: fn(&S, Step, Jobs) -> Result<SceneView>,
    ) -> Self {
        let info = SceneInfo {
            name,
            title,
            controls: &[],
            settings: &[],
            asks: false,
            section: None,
            file: None,
            needs_run: false,
        };
        Self { info, view }
    }

    pub const fn controls(mut self, controls: &'static [&'static str]) -> Self {
        self.info.controls = controls;
        self
    }

    pub const fn settings(mut self, settings: &'static [(&'static str, &'static str)]) -> Self {
        self.info.settings = settings;
        self
    }

    pub const fn asks(mut self) -> Self {
        self.info.asks = true;
        self
    }

    pub const fn section(mut self, section: &'static str) -> Self {
        self.info.section = Some(section);
        self
    }

    pub const fn file(mut self, file: FileSlot) -> Self {
        self.info.file = Some(file);
        self
    }

    pub const fn needs_run(mut self) -> Self {
        self.info.needs_run = true;
        self
    }
}

/// The step that is asked for, which may be past a scene's last.
#[derive(Debug, Clone, Copy)]
pub struct Step(pub(crate) usize);

impl Step {
    pub fn up_to(self, last: usize) -> usize {
        self.0.min(last)
    }

    /// For steps that are pages, of which a sheet shows the first.
    pub fn page(self, last: usize) -> usize {
        if self.0 == usize::MAX { 0 } else { self.up_to(last) }
    }
}

/// Where a scene is among its steps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Tsify)]
pub struct Steps {
    pub at: usize,
    pub last: usize,
    /// If it has a Play button: the seconds for which this step stays up.
    pub seconds: Option<f64>,
}

/// Buttons that belong together, such as a row of switches.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ButtonGroup {
    /// Read out by screen readers.
    pub label: String,
    pub actions: Vec<Action>,
}

/// What a scene shows at one step.
#[derive(Debug, Clone, Default)]
pub struct SceneView {
    /// In place of the scene's title.
    pub title: Option<String>,
    /// At most two short sentences. `[words](role)` gives words the colour of what they name.
    pub caption: String,
    /// Drawn as one picture.
    pub figures: Vec<Figure>,
    pub steps: Steps,
    /// In place of the button that leads to the next scene.
    pub primary: Option<Action>,
    pub buttons: Vec<ButtonGroup>,
    /// For a scene that is in a section.
    pub panel: Box<Panel>,
    /// They take precedence over the experiment's.
    pub hints: Vec<Hint>,
    pub question: Option<Question>,
    /// The settings that leave the question and its answer as they are.
    pub question_ignores: &'static [&'static str],
    /// Worth showing before any outcome has arrived. Otherwise the previous view stays up for a
    /// moment, so that a dragged slider does not flash empty charts.
    pub instant: bool,
    /// It has nothing to show yet, so its last view stays up, and the reader's place in it is kept.
    pub waiting: bool,
}

impl SceneView {
    pub fn new(caption: impl Into<String>, figures: impl IntoIterator<Item = Figure>) -> Self {
        Self { caption: caption.into(), figures: figures.into_iter().collect(), ..Self::default() }
    }

    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// A few steps, taken with the main button. Each label says what the button does next, so the
    /// last step has none.
    pub fn steps(self, at: usize, labels: &[&str]) -> Self {
        let primary =
            labels.get(at).map(|label| Action::new(*label, &[(STEP, &(at + 1).to_string())]));
        Self { steps: Steps { at, last: labels.len(), seconds: None }, primary, ..self }
    }

    /// Many steps, with a Play button that stays on this one for so many seconds.
    pub fn player(mut self, at: usize, last: usize, seconds: f64) -> Self {
        self.steps = Steps { at, last, seconds: Some(seconds) };
        self
    }

    pub fn primary(mut self, action: Action) -> Self {
        self.primary = Some(action);
        self
    }

    pub fn buttons(
        mut self,
        label: impl Into<String>,
        actions: impl IntoIterator<Item = Action>,
    ) -> Self {
        let group = ButtonGroup { label: label.into(), actions: actions.into_iter().collect() };
        self.buttons.extend((!group.actions.is_empty()).then_some(group));
        self
    }

    pub fn hint(mut self, hint: Hint) -> Self {
        self.hints.push(hint);
        self
    }

    pub fn question(mut self, question: Question, ignores: &'static [&'static str]) -> Self {
        self.question = Some(question);
        self.question_ignores = ignores;
        self
    }

    pub fn instant(mut self) -> Self {
        self.instant = true;
        self
    }
}
