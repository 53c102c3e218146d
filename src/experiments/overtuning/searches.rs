//! The searches that have finished, and their averages after any number of trials.

use std::rc::Rc;

use lab::Result;
use lab::tasks::Jobs;
use ml::stats::Estimate;

use super::search::{History, Search};
use super::settings::Settings;

pub struct Searches {
    /// Each with its repetition.
    outcomes: Vec<(usize, Rc<Result<History>>)>,
    validation_rows: usize,
}

impl Searches {
    /// At most this many of the repetitions.
    pub fn gather(settings: &Settings, most: usize, jobs: Jobs) -> Result<Self> {
        let ask = |repetition| Some((repetition, jobs.ask(&Search::new(settings, repetition))?));
        let outcomes: Vec<_> = (0..settings.repetitions.min(most)).filter_map(ask).collect();
        match outcomes.iter().find_map(|(_, outcome)| outcome.as_ref().as_ref().err()) {
            Some(error) => Err(error.clone()),
            None => Ok(Self { outcomes, validation_rows: settings.validation_rows }),
        }
    }

    pub fn count(&self) -> usize {
        self.outcomes.len()
    }

    /// Each with its repetition.
    pub fn histories(&self) -> impl Iterator<Item = (usize, &History)> {
        self.outcomes
            .iter()
            .flat_map(|(repetition, outcome)| outcome.iter().map(|history| (*repetition, history)))
    }

    pub fn estimate(&self, value: impl Fn(&History) -> f64) -> Estimate {
        Estimate::of(&self.histories().map(|(_, history)| value(history)).collect::<Vec<_>>())
    }

    pub fn reported(&self, trials: usize) -> Estimate {
        self.estimate(|history| history.winner(trials).reported)
    }

    pub fn truth(&self, trials: usize) -> Estimate {
        self.estimate(|history| history.winner(trials).truth)
    }

    pub fn optimism(&self, trials: usize) -> Estimate {
        self.estimate(|history| history.winner(trials).reported - history.winner(trials).truth)
    }

    /// The share of searches in which an earlier leader was truly better than the winner.
    pub fn overtuned(&self, trials: usize) -> Estimate {
        self.estimate(|history| f64::from(u8::from(history.better_leader(trials).is_some())))
    }

    /// σ: the SD of the validation score of a tree that is as good as the average first trial.
    pub fn noise(&self) -> f64 {
        let truth = self.truth(1).mean;
        (truth * (1.0 - truth) / self.validation_rows as f64).sqrt()
    }

    pub fn bound(&self, trials: usize) -> f64 {
        self.noise() * (2.0 * libm::log(trials as f64)).sqrt()
    }
}
