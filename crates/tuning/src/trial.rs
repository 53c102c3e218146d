//! The record of what a search has tried.

use ml::learn::Config;
use ml::stats::Estimate;
use ml::{Error, stats};

/// One configuration, cross-validated.
#[derive(Debug, Clone, PartialEq)]
pub struct Trial {
    pub config: Config,
    /// Each fold's score in the metric's own units; NaN while pending, or if it failed.
    pub folds: Vec<f64>,
    pub finished: bool,
    /// Why it has no score. A trial that failed in any fold cannot win.
    pub failure: Option<Error>,
    /// The mean score, negated for an error so that higher is always better; NaN if there is none.
    pub signed_score: f64,
}

impl Trial {
    /// NaN unless every fold has a score.
    pub fn mean(&self) -> f64 {
        stats::mean(&self.folds)
    }

    /// The fold SD over the root of the folds: a rough scale, too small since folds share rows.
    pub fn se(&self) -> f64 {
        Estimate::of(&self.folds).se
    }

    /// The mean of the folds that have come in, for a figure that fills in live.
    pub fn mean_so_far(&self) -> f64 {
        let known: Vec<f64> = self.folds.iter().copied().filter(|score| !score.is_nan()).collect();
        if self.failure.is_some() { f64::NAN } else { stats::mean(&known) }
    }
}

/// Trials that run side by side: a grid, a rung or a batch.
#[derive(Debug, Clone, PartialEq)]
pub struct Round {
    pub trials: Vec<Trial>,
    /// The rows that it was given, before they were split into folds.
    pub rows: usize,
    /// Summed over its fits.
    pub training_rows: f64,
    /// Which of Hyperband's brackets it belongs to; otherwise zero.
    pub bracket: usize,
    /// Whether the winner may come from it.
    pub eligible: bool,
}

impl Round {
    /// A round with no trials is one whose candidates are still being chosen.
    pub fn finished(&self) -> bool {
        !self.trials.is_empty() && self.trials.iter().all(|trial| trial.finished)
    }

    pub fn fits(&self) -> usize {
        self.trials.iter().map(|trial| trial.folds.len()).sum()
    }

    /// The first trial with the highest signed score.
    pub fn best(&self) -> Option<&Trial> {
        stats::argmax(self.trials.iter().map(|trial| trial.signed_score))
            .map(|index| &self.trials[index])
    }
}
