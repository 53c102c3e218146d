//! What an experiment reports, as data.

use chart::Role;
use ml::learn::{Domain, Parameter};
use serde::Serialize;
use tsify::Tsify;

use crate::table::Table;

/// Changes to settings, as names and the text of their values. An empty text unsets its setting.
pub type Patch = Vec<(String, String)>;

#[derive(Debug, Clone, Default)]
pub struct View {
    /// Two to four numbers that make the point, the reported one beside the true one.
    pub stats: Vec<Stat>,
    /// A sentence or two computed from the results.
    pub takeaway: String,
    pub notes: Vec<Note>,
    pub tables: Vec<Table>,
    pub hints: Vec<Hint>,
    /// What Stop does instead of pausing, while the work that is left is optional.
    pub stop: Option<Action>,
    pub work: Work,
    /// How many of the repetitions that its tables average over have arrived.
    pub completion: Option<Completion>,
}

/// How much work the whole run is, for its progress and its expected time.
#[derive(Debug, Clone, Copy, Default)]
pub enum Work {
    /// The tasks that have been asked for are most of it.
    #[default]
    Asked,
    /// Later waves bring it to about this many seconds on one core.
    Seconds(f64),
    /// It cannot be told until the pending tasks are done.
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub struct Completion {
    pub done: usize,
    pub total: usize,
    /// What is counted, in the singular.
    pub noun: &'static str,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Stat {
    pub label: String,
    pub value: String,
    /// Small print under the value, such as its standard error.
    pub detail: String,
    pub role: Role,
}

impl Stat {
    pub fn new(
        role: Role,
        label: impl Into<String>,
        value: String,
        detail: impl Into<String>,
    ) -> Self {
        Self { label: label.into(), value, detail: detail.into(), role }
    }
}

/// A finding in plain language.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Note {
    pub text: String,
    pub warning: bool,
    pub actions: Vec<Action>,
}

/// A button that changes settings.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Action {
    pub label: String,
    #[tsify(type = "[string, string][]")]
    pub patch: Patch,
    /// For a switch: whether it is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed: Option<bool>,
    /// It also does what Run does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<bool>,
}

impl Action {
    pub fn new(label: impl Into<String>, patch: &[(&str, &str)]) -> Self {
        let patch = patch.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self { label: label.into(), patch, pressed: None, runs: None }
    }

    pub fn pressed(mut self, pressed: bool) -> Self {
        self.pressed = Some(pressed);
        self
    }

    pub fn runs(mut self) -> Self {
        self.runs = Some(true);
        self
    }
}

impl Note {
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), warning: false, actions: Vec::new() }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { warning: true, ..Self::info(text) }
    }

    pub fn action(mut self, label: impl Into<String>, patch: &[(&str, &str)]) -> Self {
        self.actions.push(Action::new(label, patch));
        self
    }
}

/// What a control can learn only from the other settings or from the data.
#[derive(Debug, Clone, Default, Serialize, Tsify)]
pub struct Hint {
    pub setting: &'static str,
    /// What an optional setting stands for while it is unset.
    pub automatic: Option<String>,
    /// The names to choose from.
    pub options: Vec<String>,
    /// A few of them, best first, which a scene offers as buttons.
    pub suggested: Vec<String>,
    /// The largest useful value of a number, or the last step of a player.
    pub max: Option<f64>,
    /// What a space may tune.
    pub parameters: Vec<Tunable>,
    /// The control has no use at present.
    pub hidden: bool,
    /// In place of the setting's label.
    pub label: Option<String>,
    /// The value in words, such as "2 points".
    pub reading: Option<String>,
    /// In place of the ends of its slider.
    pub slider: Option<(f64, f64)>,
}

impl Hint {
    pub fn on(setting: &'static str) -> Self {
        Self { setting, ..Self::default() }
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    pub fn reading(mut self, reading: impl Into<String>) -> Self {
        self.reading = Some(reading.into());
        self
    }

    pub fn slider(mut self, low: f64, high: f64) -> Self {
        self.slider = Some((low, high));
        self
    }
}

/// A learner's parameter, as the editor of a search space needs it.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Tunable {
    pub name: String,
    /// The numbers that it accepts, if any, ends included.
    pub range: Option<(f64, f64)>,
    pub whole: bool,
    /// Accepted besides numbers.
    pub words: &'static [&'static str],
    /// Values to start from, as they would be typed.
    pub usual: String,
}

impl From<&Parameter> for Tunable {
    fn from(parameter: &Parameter) -> Self {
        let Parameter { name, domain, words, .. } = *parameter;
        let range = match domain {
            Domain::Real { min, max } | Domain::Whole { min, max } => Some((min, max)),
            Domain::Words => None,
        };
        let usual = parameter.usual_values();
        Self {
            name: name.into(),
            range,
            whole: matches!(domain, Domain::Whole { .. }),
            words,
            usual,
        }
    }
}

/// What `predict` asks: the height of a result at one place (a number) or several (a sketch).
#[derive(Debug, Clone)]
pub struct Question {
    pub prompt: String,
    /// The id of the figure that is guessed on. Until the reveal it shows only its given marks.
    pub figure: &'static str,
    /// Positions on its x axis.
    pub at: Vec<f64>,
    /// The result at each position; NaN until it is known.
    pub answer: Vec<f64>,
    /// The heights on offer, wide enough not to give the answer away.
    pub range: (f64, f64),
}
