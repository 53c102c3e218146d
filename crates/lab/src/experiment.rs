use crate::error::Result;
use serde::Serialize;
use tsify::Tsify;

use super::{Place, Range, Setting, SettingValues, TypedSettings, View};
use crate::tasks::{Jobs, Runner};

/// Changes to settings, as names and the text of their values.
pub type Patch = Vec<(String, String)>;

/// A "try this" button. Settings that it does not name go back to where the widget started.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct Preset {
    pub label: &'static str,
    pub settings: &'static [(&'static str, &'static str)],
}

pub struct Experiment {
    pub name: &'static str,
    pub title: &'static str,
    pub presets: &'static [Preset],
    /// Every task type that `view` asks for.
    pub tasks: &'static [Runner],
    /// A reference to the [`Handlers`] of its own settings struct.
    pub handlers: &'static dyn AnyHandlers,
    /// Whether it works on a table that the user supplies.
    pub reads_file: bool,
}

/// What an experiment computes from its settings struct `S`.
pub struct Handlers<S> {
    /// Asks for the tasks that it needs and shows whatever has arrived. It is called again after
    /// each wave of outcomes, on the page's own thread, so anything slow belongs in a task.
    pub view: fn(&S, Jobs) -> Result<View>,
    /// A NumPy and scikit-learn script that prints the same numbers.
    pub python: fn(&S, Jobs) -> Result<String>,
}

/// [`Handlers`] with the settings' type erased, so that one registry can hold every experiment.
pub trait AnyHandlers: Sync {
    fn settings(&self) -> Vec<Setting>;
    fn view(&self, values: &SettingValues, jobs: Jobs) -> Result<View>;
    fn python(&self, values: &SettingValues, jobs: Jobs) -> Result<String>;
}

impl<S: TypedSettings> AnyHandlers for Handlers<S> {
    fn settings(&self) -> Vec<Setting> {
        S::declarations()
    }

    fn view(&self, values: &SettingValues, jobs: Jobs) -> Result<View> {
        (self.view)(&S::from_values(values), jobs)
    }

    fn python(&self, values: &SettingValues, jobs: Jobs) -> Result<String> {
        (self.python)(&S::from_values(values), jobs)
    }
}

crate::settings! {
    /// The settings that every experiment has.
    pub struct PredictSettings {
        predict: bool = Setting::toggle("Guess first", false)
            .help("Ask for a guess before showing the result.")
            .place(Place::Nowhere),
        guess: Vec<f64> = Setting::numbers("Your guess", Range::real(-1e300, 1e300, 0.001), 16, "")
            .help("The reader's guess, one value for each point asked about.")
            .place(Place::Nowhere),
        revealed: bool = Setting::toggle("Revealed", false)
            .help("Whether the result is shown beside the guess.")
            .place(Place::Nowhere),
    }
}

impl Experiment {
    pub fn settings(&self) -> Vec<Setting> {
        self.handlers.settings()
    }

    /// Its own settings, then those that every experiment has.
    pub fn all_settings(&self) -> Vec<Setting> {
        [self.settings(), PredictSettings::declarations()].concat()
    }
}
