//! What an experiment declares.

use serde::Serialize;
use tsify::Tsify;

use crate::error::Result;
use crate::scene::{SCENE, STEP, Scene, SceneInfo, SceneView, Step};
use crate::setting::{Kind, Place, Setting};
use crate::setting_values::SettingValues;
use crate::settings::TypedSettings;
use crate::tasks::{Jobs, Runner};
use crate::view::View;

/// A "try this" button. It changes the settings that it names, and undoes the other presets.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct Preset {
    pub label: &'static str,
    pub settings: &'static [(&'static str, &'static str)],
}

pub struct Experiment {
    pub name: &'static str,
    pub title: &'static str,
    pub presets: &'static [Preset],
    /// The task types that `view` and the scenes ask for, which workers must know.
    pub tasks: &'static [Runner],
    /// A reference to the [`Handlers`] of its own settings struct.
    pub handlers: &'static dyn AnyHandlers,
    /// Whether it works on a table that the user supplies.
    pub reads_file: bool,
}

/// What an experiment computes from its settings struct `S`.
pub struct Handlers<S: 'static> {
    /// Asks for the tasks that it needs and reports whatever has arrived. It is called again after
    /// each wave of outcomes, on the page's own thread, so anything slow belongs in a task.
    pub view: fn(&S, Jobs) -> Result<View>,
    pub scenes: &'static [Scene<S>],
    /// A NumPy and scikit-learn script that prints the same numbers.
    pub python: fn(&S, Jobs) -> Result<String>,
}

/// [`Handlers`] with the settings' type erased, so that one registry can hold every experiment.
pub trait AnyHandlers: Sync {
    fn settings(&self) -> Vec<Setting>;
    fn scenes(&self) -> Vec<SceneInfo>;
    fn view(&self, values: &SettingValues, jobs: Jobs) -> Result<View>;
    fn scene(
        &self,
        index: usize,
        values: &SettingValues,
        step: Step,
        jobs: Jobs,
    ) -> Result<SceneView>;
    fn python(&self, values: &SettingValues, jobs: Jobs) -> Result<String>;
}

impl<S: TypedSettings> AnyHandlers for Handlers<S> {
    fn settings(&self) -> Vec<Setting> {
        S::declarations()
    }

    fn scenes(&self) -> Vec<SceneInfo> {
        self.scenes.iter().map(|scene| scene.info).collect()
    }

    fn view(&self, values: &SettingValues, jobs: Jobs) -> Result<View> {
        (self.view)(&S::from_values(values), jobs)
    }

    fn scene(
        &self,
        index: usize,
        values: &SettingValues,
        step: Step,
        jobs: Jobs,
    ) -> Result<SceneView> {
        (self.scenes[index].view)(&S::from_values(values), step, jobs)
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
        guess: Option<String> = Setting::new("Your guess", Kind::Name, "")
            .help("The reader's guess: a number for each point asked about, or nothing, with commas between.")
            .place(Place::Nowhere),
        guess_for: Option<String> = Setting::new("Question", Kind::Name, "")
            .help("The question that the guess answers. The widget sets it.")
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

    pub fn scenes(&self) -> Vec<SceneInfo> {
        self.handlers.scenes()
    }

    /// Its own settings, then those that say what a widget shows of it.
    pub fn all_settings(&self) -> Vec<Setting> {
        let mut settings = self.settings();
        let options: Vec<_> = self.scenes().iter().map(|scene| (scene.name, scene.title)).collect();
        if !options.is_empty() {
            let scene = Setting::new("Scene", Kind::Choice { options }, "")
                .help("The scene on show; the first if not given.");
            settings.push(Setting { name: SCENE, ..scene.place(Place::Nowhere) });
            if settings.iter().all(|setting| setting.name != STEP) {
                settings.push(Setting { name: STEP, ..Setting::step("Step") });
            }
        }
        settings.extend(PredictSettings::declarations());
        settings
    }
}
