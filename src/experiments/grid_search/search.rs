//! The search that the settings describe, and its last grid.

use lab::Result;
use lab::tasks::Jobs;
use ml::learn::{Config, Learner};
use ml::split::Splitter;
use tuning::{Objective, SearchResult, Strategy, Trial, Tuner};

use super::settings::{DatasetName, Settings};
use crate::experiments::parts::scenario::{self, OwnTable, SET_ASIDE};
use crate::experiments::parts::{self, surface::Layout};
use crate::learners::LearnerChoice;
use crate::scoring::{PooledScorer, Source};

/// More would leave cells too small to read or to choose.
const MAX_CELLS: usize = 900;
const FRESH_ROWS: usize = 2000;

pub struct Search<'a> {
    pub table: Option<&'a OwnTable>,
    pub choice: LearnerChoice,
    pub scorer: PooledScorer<'a>,
    pub tuner: Tuner,
    pub result: SearchResult,
}

impl<'a> Search<'a> {
    pub fn new(settings: &Settings, table: Option<&'a OwnTable>, jobs: Jobs<'a>) -> Result<Self> {
        let seed = settings.seed;
        let source = match (table, settings.dataset) {
            (Some(table), _) => table.source.clone(),
            (None, DatasetName::Moons) => Source::Moons {
                rows: settings.rows,
                noise: settings.noise,
                seed,
                fresh: FRESH_ROWS,
            },
            (None, DatasetName::Iris | DatasetName::Wine) => {
                Source::Bundled { name: settings.dataset.word().into(), set_aside: SET_ASIDE, seed }
            }
        };
        let choice = settings.learner.unwrap_or(scenario::default_learner(table));
        let mut model = scenario::model(table, choice, seed);
        model.pipeline.scale |= table.is_none();
        let space =
            parts::parse_grid(settings.space_json(choice, table), model.learner, MAX_CELLS)?;
        let folds = match table {
            Some(table) => table.folds(settings.folds, seed),
            None => Splitter::Stratified { folds: settings.folds, shuffle: Some(seed) },
        };
        let tuner = Tuner {
            strategy: Strategy::Refine { refinements: settings.refinements },
            selection: settings.selection.value(),
            ..Tuner::grid(space, folds)
        };
        let scorer = PooledScorer { source, model, jobs };
        Ok(Self { result: tuner.search(&scorer, &[])?, scorer, tuner, table, choice })
    }

    pub fn learner(&self) -> &'static dyn Learner {
        self.scorer.model.learner
    }

    /// "CV accuracy".
    pub fn cv_name(&self) -> String {
        format!("CV {}", scenario::score_name(self.table))
    }

    /// The cells of the latest grid.
    pub fn trials(&self) -> Vec<&Trial> {
        self.result.finalists()
    }

    pub fn configs(&self) -> Vec<Config> {
        self.trials().iter().map(|trial| trial.config.clone()).collect()
    }

    /// Each cell's mean over the folds that have arrived.
    pub fn means(&self) -> Vec<f64> {
        self.trials().iter().map(|trial| trial.mean_so_far()).collect()
    }

    pub fn layout(&self) -> Layout {
        Layout::new(
            &self.trials().iter().map(|trial| &trial.config).collect::<Vec<_>>(),
            self.learner(),
        )
    }

    /// Each cell's true score. They are NaN until the last grid is known and they have arrived.
    pub fn truths(&self) -> Result<Vec<f64>> {
        let is_last = matches!(self.tuner.strategy, Strategy::Refine { refinements } if self.result.rounds.len() > refinements);
        let configs = self.configs();
        Ok(match Objective::new(&self.scorer, &[], self.tuner.folds)?.filter(|_| is_last) {
            Some(objective) => objective.true_scores(&configs),
            None => vec![f64::NAN; configs.len()],
        })
    }

    /// The CV scores of any configurations, on the same folds; NaN while pending.
    pub fn cross_validate(&self, configs: &[Config]) -> Result<Vec<f64>> {
        let Some(objective) = Objective::new(&self.scorer, &[], self.tuner.folds)? else {
            return Ok(vec![f64::NAN; configs.len()]);
        };
        Ok(objective.round(configs.into())?.trials.iter().map(Trial::mean).collect())
    }

    /// The cell that the reader has chosen, or else the winner.
    pub fn chosen(&self, settings: &Settings) -> Option<usize> {
        let picked = settings.cell.map(|cell| cell - 1).filter(|&cell| cell < self.trials().len());
        picked.or(self.result.winner_place())
    }
}
