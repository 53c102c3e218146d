//! One widget's or one `run` call's state: its settings, its outcomes so far and its latest view.

use serde_json::Value as Json;

use super::{Experiment, Settings, View};
use crate::Result;
use crate::work::{Jobs, Ledger, Order};

/// Where a run stands after a pass.
#[derive(Debug, Clone)]
pub struct Status {
    /// Every task that is still wanted, most urgent first. Any other can be dropped.
    pub pending: Vec<Order>,
    /// More work is waiting for [`Session::start`].
    pub held: bool,
    pub progress: f64,
}

pub struct Session {
    experiment: &'static Experiment,
    settings: Settings,
    ledger: Ledger,
}

impl Session {
    pub fn new(experiment: &'static Experiment) -> Self {
        let settings =
            Settings::parse(experiment.all_settings(), &[]).expect("the defaults are valid");
        Self { experiment, settings, ledger: Ledger::default() }
    }

    pub fn experiment(&self) -> &'static Experiment {
        self.experiment
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Replaces all settings, or none if one is bad. Outcomes that still apply are kept.
    pub fn configure(&mut self, given: &[(String, Json)]) -> Result<()> {
        self.settings = Settings::parse(self.experiment.all_settings(), given)?;
        self.ledger.release(false);
        Ok(())
    }

    /// Lets on-demand work run, until the settings next change.
    pub fn start(&mut self) {
        self.ledger.release(true);
    }

    /// An outcome that is no longer wanted is ignored.
    pub fn deliver(&mut self, id: u32, outcome: Vec<u8>) {
        self.ledger.deliver(id, outcome);
    }

    /// The view of all that has been delivered, and the work that remains.
    pub fn advance(&mut self) -> Result<(View, Status)> {
        self.ledger.begin();
        let view = (self.experiment.view)(&self.settings, Jobs::queued(&self.ledger))?;
        let (pending, held) = (self.ledger.pending(), self.ledger.held());
        let finished = pending.is_empty() && !held;
        // Until new work has begun to replace it, going back to the old settings restores their result.
        if !held {
            self.ledger.sweep();
        }
        let progress =
            if finished { 1.0 } else { view.progress.unwrap_or_else(|| self.ledger.progress()) };
        Ok((view, Status { pending, held, progress }))
    }

    pub fn python(&self) -> Result<String> {
        (self.experiment.python)(&self.settings, Jobs::queued(&self.ledger))
    }
}
