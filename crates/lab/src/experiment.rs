use ml::Result;
use serde::Serialize;
use tsify::Tsify;

use super::{Place, Range, Setting, Settings, View};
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
    pub settings: fn() -> Vec<Setting>,
    pub presets: &'static [Preset],
    /// Every task type that `view` asks for.
    pub tasks: &'static [Runner],
    /// Asks for the tasks that it needs and shows whatever has arrived. It is called again after
    /// each wave of outcomes, on the page's own thread, so anything slow belongs in a task.
    pub view: fn(&Settings, Jobs) -> Result<View>,
    /// A NumPy and scikit-learn script that prints the same numbers.
    pub python: fn(&Settings, Jobs) -> Result<String>,
    /// Whether it works on a table that the user supplies.
    pub reads_file: bool,
}

impl Experiment {
    /// Its own settings, then those that every experiment has.
    pub fn all_settings(&self) -> Vec<Setting> {
        let anything = Range::real(-1e300, 1e300, 0.001);
        let mut settings = (self.settings)();
        settings.extend(
            [
                Setting::toggle("predict", "Guess first", false)
                    .help("Ask for a guess before showing the result."),
                Setting::numbers("guess", "Your guess", anything, 16, "")
                    .help("The reader's guess, one value for each point asked about."),
                Setting::toggle("revealed", "Revealed", false)
                    .help("Whether the result is shown beside the guess."),
            ]
            .map(|setting| setting.place(Place::Nowhere)),
        );
        settings
    }
}
