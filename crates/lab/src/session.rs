//! One widget's or one `run` call's state: its settings, its outcomes so far and its latest view.

use crate::error::Result;
use serde_json::Value as Json;

use super::{Experiment, SettingValues, View};
use crate::tasks::{Jobs, PendingTask, TaskCache};

/// Where a run stands after a pass.
#[derive(Debug, Clone)]
pub struct Status {
    /// Every task that is still wanted, most urgent first. Any other can be dropped.
    pub pending: Vec<PendingTask>,
    /// More work is waiting for [`Session::start`].
    pub held: bool,
    pub progress: f64,
}

pub struct Session {
    experiment: &'static Experiment,
    settings: SettingValues,
    cache: TaskCache,
}

impl Session {
    pub fn new(experiment: &'static Experiment) -> Self {
        let settings =
            SettingValues::parse(experiment.all_settings(), &[]).expect("the defaults are valid");
        Self { experiment, settings, cache: TaskCache::default() }
    }

    pub fn experiment(&self) -> &'static Experiment {
        self.experiment
    }

    pub fn settings(&self) -> &SettingValues {
        &self.settings
    }

    /// Replaces all settings, or none if one is bad. Outcomes that still apply are kept.
    pub fn configure(&mut self, given: &[(String, Json)]) -> Result<()> {
        self.settings = SettingValues::parse(self.experiment.all_settings(), given)?;
        self.cache.release(false);
        Ok(())
    }

    /// Lets on-demand work run, until the settings next change.
    pub fn start(&mut self) {
        self.cache.release(true);
    }

    /// An outcome that is no longer wanted is ignored.
    pub fn deliver(&mut self, id: u32, outcome: Vec<u8>) {
        self.cache.deliver(id, outcome);
    }

    /// The view of all that has been delivered, and the work that remains.
    pub fn advance(&mut self) -> Result<(View, Status)> {
        self.cache.begin();
        let view = self.experiment.handlers.view(&self.settings, Jobs::queued(&self.cache))?;
        let (pending, held) = (self.cache.pending(), self.cache.held());
        let finished = pending.is_empty() && !held;
        // Until new work has begun to replace it, going back to the old settings restores their result.
        if !held {
            self.cache.sweep();
        }
        let progress =
            if finished { 1.0 } else { view.progress.unwrap_or_else(|| self.cache.progress()) };
        Ok((view, Status { pending, held, progress }))
    }

    pub fn python(&self) -> Result<String> {
        self.experiment.handlers.python(&self.settings, Jobs::queued(&self.cache))
    }
}
