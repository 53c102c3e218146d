//! A whole tuning procedure, and what came of running it.

use ml::split::Splitter;
use ml::{Error, Result};
use serde::{Deserialize, Serialize};

use super::{Budget, Objective, Round, Scorer, Selection, Space, SplitStep, Strategy, Trial};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tuner {
    pub space: Space,
    pub strategy: Strategy,
    pub folds: Splitter,
    pub selection: Selection,
    /// For the sampler and for halving's subsamples.
    pub seed: u32,
}

impl Tuner {
    /// A plain grid search.
    pub fn grid(space: impl Into<Space>, folds: Splitter) -> Self {
        Self {
            space: space.into(),
            strategy: Strategy::Grid,
            folds,
            selection: Selection::Best,
            seed: 0,
        }
    }

    /// Searches the training rows that `within` leaves, as far as the scores so far allow.
    pub fn search(&self, scorer: &dyn Scorer, within: &[SplitStep]) -> Result<SearchResult> {
        let Some(objective) = Objective::new(scorer, within, self.folds)? else {
            return Ok(SearchResult::default());
        };
        let rounds = self.strategy.run(&self.space, &objective, self.seed)?;
        let mut search = SearchResult { rounds, rows: objective.sizes.rows, winner: None };
        if search.rounds.iter().all(Round::finished) {
            let finalists = search.finalists();
            let winner = self.selection.choose(&finalists, scorer.model().learner.parameters());
            search.winner = Some(winner.ok_or_else(|| no_winner(&finalists))?);
        }
        Ok(search)
    }

    /// The winner of a search on all rows, refitted and scored on fresh ones; NaN while pending.
    pub fn true_score(&self, scorer: &dyn Scorer, search: &SearchResult) -> Result<f64> {
        let (Some(winner), Some(objective)) =
            (search.winner(), Objective::new(scorer, &[], self.folds)?)
        else {
            return Ok(f64::NAN);
        };
        Ok(objective.true_scores(std::slice::from_ref(&winner.config))[0])
    }

    /// The fits of one search on this many rows, with its refit.
    pub fn fits(&self, rows: usize, classes: usize) -> Result<usize> {
        let folds = self.folds.count();
        Ok(self.strategy.trials(&self.space, Budget { rows, folds, classes })? * folds + 1)
    }
}

fn no_winner(trials: &[&Trial]) -> Error {
    let reason = trials.iter().find_map(|trial| trial.failure.as_ref()).map(Error::to_string);
    Error::Fit(format!(
        "Every candidate failed, so there is no winner. {}",
        reason.unwrap_or_default()
    ))
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SearchResult {
    pub rounds: Vec<Round>,
    /// The rows that it could use.
    pub rows: usize,
    /// An index into the finalists, once the search is over.
    winner: Option<usize>,
}

impl SearchResult {
    /// In the order in which they were scheduled.
    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.rounds.iter().flat_map(|round| &round.trials)
    }

    /// The trials among which the winner is chosen.
    pub fn finalists(&self) -> Vec<&Trial> {
        self.rounds.iter().filter(|round| round.eligible).flat_map(|round| &round.trials).collect()
    }

    /// `None` until the search is over.
    pub fn winner(&self) -> Option<&Trial> {
        self.winner.map(|index| self.finalists()[index])
    }

    /// Its index among the finalists.
    pub fn winner_place(&self) -> Option<usize> {
        self.winner
    }

    /// The winner's own cross-validated score; NaN until the search is over.
    pub fn selected(&self) -> f64 {
        self.winner().map_or(f64::NAN, Trial::mean)
    }

    /// Fits scheduled so far, with the winner's refit.
    pub fn fits(&self) -> usize {
        self.rounds.iter().map(Round::fits).sum::<usize>() + 1
    }

    /// Fits that have come back, for progress.
    pub fn fits_done(&self) -> usize {
        let done = |trial: &Trial| {
            trial.folds.iter().filter(|score| trial.finished || !score.is_nan()).count()
        };
        self.trials().map(done).sum::<usize>() + usize::from(self.winner.is_some())
    }

    /// Summed over [`Self::fits`].
    pub fn training_rows(&self) -> f64 {
        self.rounds.iter().map(|round| round.training_rows).sum::<f64>() + self.rows as f64
    }
}
