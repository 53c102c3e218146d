//! The problem and the optimiser that the settings ask for.

use std::rc::Rc;

use lab::tasks::Jobs;
use lab::{Error, Result};
use tuning::gaussian_process::ObservationNoise;

use super::problem::{Problem, TestFunction};
use super::settings::{ObjectiveName, Settings};
use super::trace::{OptimiserParams, OptimiserTrace, TraceTask};

pub struct Setup {
    /// The first repetition of the comparison.
    pub problem: Problem,
    pub repetitions: usize,
    pub params: OptimiserParams,
    /// The reader's trials within the budget, on the unit interval.
    pub picks: Vec<f64>,
}

impl Setup {
    pub fn new(settings: &Settings) -> Result<Self> {
        let (noise, dimensions) = (settings.noise, settings.dimensions);
        let (function, dimensions) = match settings.objective {
            ObjectiveName::Hills => (TestFunction::Hills { noise }, dimensions),
            ObjectiveName::Jagged => (TestFunction::Jagged { noise }, dimensions),
            ObjectiveName::Svc => (TestFunction::Svc, 2),
        };
        let acquisition = settings.acquisition.value();
        let noise =
            if settings.fit_noise { ObservationNoise::Fitted } else { ObservationNoise::Absent };
        let (picks, trials) = (&settings.picks, settings.trials);
        let (low, high) = (function.value(0.0), function.value(1.0));
        if let Some(&pick) = picks.iter().find(|pick| !(low..=high).contains(*pick)) {
            let [low, high, pick] = [low, high, pick].map(text::short);
            let message = format!("must be from {low} to {high} for this objective, not {pick}");
            return Err(Error::setting(Settings::picks, message));
        }
        Ok(Self {
            problem: Problem { function, dimensions, trials, seed: settings.seed },
            repetitions: settings.repetitions,
            params: OptimiserParams { acquisition, noise, batch: settings.batch },
            picks: picks.iter().take(trials).map(|&pick| function.unit(pick)).collect(),
        })
    }

    /// The problem that is drawn, which has one hyperparameter.
    pub fn one_dimensional(&self) -> Problem {
        Problem { dimensions: 1, ..self.problem }
    }

    /// The reader's search if there are picks, and otherwise the optimiser's. While the newest pick
    /// is being scored, it is the search from before the click.
    pub fn trace(&self, jobs: Jobs) -> Option<Rc<OptimiserTrace>> {
        let picked = self.picks.len();
        let before = || jobs.peek(&self.trace_task(picked.checked_sub(1).filter(|&n| n > 0)?));
        jobs.ask(&self.trace_task(picked)).or_else(before)
    }

    /// The trace of the reader's first `picks` trials; with none, that of the optimiser.
    pub fn trace_task(&self, picks: usize) -> TraceTask {
        TraceTask {
            problem: self.one_dimensional(),
            params: self.params,
            picks: self.picks[..picks].to_vec(),
        }
    }
}
