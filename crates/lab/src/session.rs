//! One widget's or one `run` call's state: its settings, what it shows, and its outcomes so far.

use serde::Deserialize;
use serde_json::Value as Json;
use tsify::Tsify;

use crate::caption;
use crate::error::{Error, Result};
use crate::experiment::{Experiment, PredictSettings};
use crate::guess::Guess;
use crate::scene::{SCENE, STEP, SceneInfo, SceneView, Step};
use crate::setting_values::SettingValues;
use crate::settings::TypedSettings;
use crate::tasks::{FileSizes, Jobs, PendingTask, TaskCache, memory_excess};
use crate::view::{Patch, View, Work};

/// Progress is a share of at least this much work, or counting the rows would seem half of a run.
const LEAST_SECONDS: f64 = 0.1;

/// Where a run stands after a pass.
#[derive(Debug, Clone)]
pub struct Status {
    /// Every task that is still wanted, most urgent first. Any other can be dropped.
    pub pending: Vec<PendingTask>,
    /// More work is waiting for [`Session::start`].
    pub held: bool,
    /// [`Session::start`] has been called for these settings.
    pub started: bool,
    pub progress: f64,
    /// The work that is left, held work included, on one core. `None` if that cannot be told yet.
    pub seconds: Option<f64>,
    /// The scenes on show have all of their outcomes.
    pub scenes_done: bool,
    /// How many of the first pending tasks are the scenes'.
    pub scene_tasks: usize,
    /// The scenes' work so far, done or pending, on one core.
    pub scene_seconds: f64,
}

/// The scenes that a widget shows. `run` shows none.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct Showing {
    pub scenes: Vec<String>,
    /// On a sheet each scene is at its last step, unless one is given; on a stage, at its first.
    pub sheet: bool,
}

/// A scene as it is now, with the settings that it was made from.
#[derive(Debug, Clone)]
pub struct ShownScene {
    pub info: SceneInfo,
    pub settings: SettingValues,
    pub view: SceneView,
}

pub struct Session {
    experiment: &'static Experiment,
    given: Vec<(String, Json)>,
    settings: SettingValues,
    showing: Showing,
    wording: Patch,
    scenes: Vec<ShownScene>,
    cache: TaskCache,
}

impl Session {
    pub fn new(experiment: &'static Experiment) -> Self {
        let settings =
            SettingValues::parse(experiment.all_settings(), &[]).expect("the defaults are valid");
        let (given, showing, wording, scenes, cache) = Default::default();
        Self { experiment, given, settings, showing, wording, scenes, cache }
    }

    pub fn experiment(&self) -> &'static Experiment {
        self.experiment
    }

    pub fn settings(&self) -> &SettingValues {
        &self.settings
    }

    /// Replaces all settings, or none if one is bad. Outcomes that still apply are kept.
    pub fn configure(&mut self, given: &[(String, Json)]) -> Result<()> {
        let settings = SettingValues::parse(self.experiment.all_settings(), given)?;
        Guess::parse(PredictSettings::from_values(&settings).guess.as_deref())?;
        let before = std::mem::replace(&mut self.settings, settings);
        self.given = given.iter().filter(|(_, value)| !value.is_null()).cloned().collect();
        // The scene, the step and the guess change no result, so a run goes on through them.
        let differs = |name| name != STEP && before.words(name) != self.settings.words(name);
        if self.experiment.settings().iter().any(|setting| differs(setting.name)) {
            self.hold();
        }
        Ok(())
    }

    pub fn show(&mut self, showing: Showing) {
        self.showing = showing;
    }

    /// An author's own words, each under `caption-SCENE`, `caption-SCENE-STEP` or `question-SCENE`.
    pub fn reword(&mut self, wording: Patch) {
        self.wording = wording;
    }

    /// As of the last [`Self::advance`].
    pub fn scenes(&self) -> &[ShownScene] {
        &self.scenes
    }

    pub fn is_sheet(&self) -> bool {
        self.showing.sheet
    }

    /// Lets on-demand work run, until one of the experiment's own settings changes.
    pub fn start(&mut self) {
        self.cache.release(true);
    }

    /// Says which files the workers hold. With a table, no scene has settings of its own: those are
    /// chosen for simulated rows.
    pub fn set_files(&mut self, files: FileSizes) {
        self.cache.set_files(files);
    }

    /// The workers now hold other new rows, so the tasks that read them are to be run again.
    pub fn change_new_rows(&mut self) {
        self.cache.change_new_rows();
    }

    /// Makes on-demand work wait for [`Self::start`] again.
    pub fn hold(&mut self) {
        self.cache.release(false);
    }

    /// An outcome that is no longer wanted is ignored.
    pub fn deliver(&mut self, id: u32, outcome: Vec<u8>) {
        self.cache.deliver(id, outcome);
    }

    /// The view of all that has been delivered, and the work that remains. Scenes ask first, so
    /// that what is on screen is computed first.
    pub fn advance(&mut self) -> Result<(View, Status)> {
        let advanced = self.pass();
        // Before Run, a refusal is a note with the buttons that settle it, which scenes can show.
        if advanced.is_err() && self.cache.released() && !self.showing.scenes.is_empty() {
            self.hold();
            return self.pass();
        }
        advanced
    }

    fn pass(&mut self) -> Result<(View, Status)> {
        self.cache.begin();
        self.scenes = self.scene_views(&self.showing).collect::<Result<_>>()?;
        let (scene_tasks, scene_seconds) = (self.cache.pending().len(), self.cache.seconds());
        let view = self.experiment.handlers.view(&self.settings, Jobs::queued(&self.cache))?;
        let (pending, held) = (self.cache.pending(), self.cache.held());
        self.cache.sweep();
        check_memory(&pending)?;
        let (done, asked) = self.cache.seconds();
        let seconds = match view.work {
            _ if pending.is_empty() && !held => Some(0.0),
            Work::Asked => Some(asked),
            Work::Seconds(total) => Some(asked.max(total - done)),
            Work::Unknown => None,
        };
        let share_done = |left: f64| done / (done + left).max(LEAST_SECONDS);
        let status = Status {
            progress: if pending.is_empty() { 1.0 } else { seconds.map_or(0.0, share_done) },
            started: self.cache.released(),
            scenes_done: !self.scenes.is_empty() && scene_tasks == 0,
            scene_seconds: scene_seconds.0 + scene_seconds.1,
            pending,
            held,
            seconds,
            scene_tasks,
        };
        Ok((view, status))
    }

    /// The tasks that these scenes still need, so that they can be shown or printed at once. A
    /// scene that is refused says why when it is shown.
    pub fn prefetch(&mut self, scenes: Vec<String>) -> Vec<PendingTask> {
        self.cache.begin();
        self.scene_views(&Showing { scenes, sheet: true }).for_each(drop);
        let pending = self.cache.pending();
        check_memory(&pending).map_or(Vec::new(), |()| pending)
    }

    pub fn python(&self) -> Result<String> {
        self.experiment.handlers.python(&self.settings, Jobs::queued(&self.cache))
    }

    /// For what is made from the outcomes so far, outside a pass.
    pub fn jobs(&self) -> Jobs<'_> {
        Jobs::queued(&self.cache)
    }

    fn apply_wording(&self, scene: &str, view: &mut SceneView) {
        let text = |name: String| {
            self.wording.iter().find(|own| own.0 == name).map(|own| caption::literal(&own.1))
        };
        let at_step = text(format!("caption-{scene}-{}", view.steps.at));
        if let Some(caption) = at_step.or_else(|| text(format!("caption-{scene}"))) {
            view.caption = caption;
        }
        if let Some((question, prompt)) =
            view.question.as_mut().zip(text(format!("question-{scene}")))
        {
            question.prompt = prompt;
        }
    }

    fn scene_views(&self, showing: &Showing) -> impl Iterator<Item = Result<ShownScene>> {
        let is_given = |name: &str| self.given.iter().any(|(own, _)| own == name);
        let predict = PredictSettings::from_values(&self.settings).predict;
        let scenes = self.experiment.scenes().into_iter().enumerate();
        scenes.filter(|(_, info)| showing.scenes.iter().any(|name| name == info.name)).map(
            move |(index, info)| {
                let settings = if info.settings.is_empty()
                    || self.cache.files().table.is_some()
                    || info.settings.iter().any(|own| is_given(own.0))
                {
                    self.settings.clone()
                } else {
                    let own =
                        info.settings.iter().map(|&(name, text)| (name.to_string(), text.into()));
                    let given: Vec<_> = own.chain(self.given.iter().cloned()).collect();
                    SettingValues::parse(self.experiment.all_settings(), &given)?
                };
                // On a sheet, a step belongs to one scene: the one that is named, or else the first.
                let named = self.settings.words(SCENE).first().or(showing.scenes.first());
                let has_step = is_given(STEP)
                    && (!showing.sheet || named.is_some_and(|name| name == info.name));
                let step: Option<usize> = if has_step { settings.field(STEP) } else { None };
                let at_end = showing.sheet || (predict && info.asks);
                let step = Step(step.unwrap_or(if at_end { usize::MAX } else { 0 }));
                let mut view = self.experiment.handlers.scene(
                    index,
                    &settings,
                    step,
                    Jobs::queued(&self.cache),
                )?;
                self.apply_wording(info.name, &mut view);
                Ok(ShownScene { info, settings, view })
            },
        )
    }
}

fn check_memory(pending: &[PendingTask]) -> Result<()> {
    match memory_excess(pending.iter().map(|task| task.bytes).fold(0.0, f64::max)) {
        Some(excess) => Err(Error::Limit(format!("This {excess}. Use fewer rows or columns."))),
        None => Ok(()),
    }
}
