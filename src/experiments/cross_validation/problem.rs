//! The rows, folds and model that the settings describe, and the fits that can be asked of them.

use std::rc::Rc;

use lab::tasks::{Jobs, Task};
use lab::{Error, Hint, Result};
use ml::data::moons;
use ml::split::{Split, Splitter};
use ml::stats::mean;
use tuning::Model;

use super::edits::Edits;
use super::scores::{ScoredOn, Scores};
use super::settings::{MAX_VALUES, Settings};
use crate::experiments::parts::boundaries::{Boundaries, Boundary};
use crate::experiments::parts::hyperparameter::Hyperparameter;
use crate::experiments::parts::parse_grid;
use crate::experiments::parts::rows::Rows;
use crate::experiments::parts::scenario::{self, OwnTable};

pub struct Problem<'a> {
    pub table: Option<&'a OwnTable>,
    pub rows: Rows,
    pub edits: Edits,
    /// Of the rows before any edit, so that the picture holds still while a point is dragged.
    pub extent: [f64; 4],
    pub folds: Vec<Split>,
    pub hyperparameter: Hyperparameter,
    /// The slider's place among the hyperparameter's values.
    pub position: usize,
    pub model: Model,
    noise: f64,
}

/// A score for each value of the hyperparameter.
pub struct Curves {
    pub train: Vec<f64>,
    pub cv: Vec<f64>,
    /// NaN for a table.
    pub truth: Vec<f64>,
}

fn folds(rows: &Rows, table: Option<&OwnTable>, folds: usize, seed: u32) -> Result<Vec<Split>> {
    if let Some(table) = table {
        return table.splits(table.folds(folds, seed));
    }
    let target = ml::data::Target::numbered(rows.classes.clone(), 2);
    if target.class_counts().iter().any(|&count| count < 2) {
        return Err(Error::Data(
            "Each class needs at least 2 rows. Change the class of a row.".into(),
        ));
    }
    Ok(Splitter::Stratified { folds, shuffle: Some(seed) }.split(&target, None)?)
}

fn outcome<T: Clone>(jobs: Jobs, task: &impl Task<Outcome = Result<T>>) -> Result<Option<T>> {
    jobs.ask(task).map(|outcome| (*outcome).clone()).transpose()
}

impl<'a> Problem<'a> {
    pub fn new(settings: &Settings, table: Option<&'a OwnTable>) -> Result<Self> {
        let drawn = match table {
            Some(table) => table.rows.clone(),
            None => Rows::of(&moons(settings.rows, settings.noise, settings.seed), settings.rows),
        };
        let extent = drawn.extent();
        let edits = Edits::parse(&settings.edits, extent)?;
        let rows = edits.apply(drawn)?;
        let folds = folds(&rows, table, settings.folds, settings.seed)?;
        let fewest = folds.iter().map(|fold| fold.train.len()).min().unwrap_or_default();
        let learner = settings.learner;
        let mut hyperparameter = Hyperparameter::of(learner.0, fewest, table.is_some());
        if let Some(json) = &settings.space {
            let space = parse_grid(json, learner.learner(), MAX_VALUES)?;
            hyperparameter = hyperparameter.with_space(&space, learner.0)?;
        }
        let position = settings.smoothness.unwrap_or(0).min(hyperparameter.values.len() - 1);
        let model = scenario::model(table, learner, settings.seed);
        Ok(Self {
            table,
            rows,
            edits,
            extent,
            folds,
            hyperparameter,
            position,
            model,
            noise: settings.noise,
        })
    }

    /// Trains on every row, and scores the same rows.
    pub fn unsplit(&self) -> Split {
        let all: Vec<usize> = (0..self.rows.points.len()).collect();
        Split { train: all.clone(), test: all }
    }

    /// The first fold of another shuffle. Number 0 is the first of `folds`.
    pub fn holdout(&self, number: usize) -> Result<Split> {
        Ok(folds(&self.rows, self.table, self.folds.len(), self.model.seed + number as u32)?
            .swap_remove(0))
    }

    /// "k = 5".
    pub fn chosen(&self) -> String {
        self.hyperparameter.describe(self.position)
    }

    /// "Accuracy by k".
    pub fn title(&self) -> String {
        let score = if self.is_quantity() { "R²" } else { "Accuracy" };
        format!("{score} by {}", self.hyperparameter.symbol)
    }

    pub fn is_quantity(&self) -> bool {
        self.table.is_some_and(OwnTable::is_quantity)
    }

    pub fn slider(&self) -> Hint {
        let Hyperparameter { label, values, .. } = &self.hyperparameter;
        let hint = Hint::on(Settings::smoothness).label(*label);
        Hint {
            automatic: Some(self.position.to_string()),
            max: Some((values.len() - 1) as f64),
            ..hint.reading(values[self.position].to_string())
        }
    }

    /// Fits every value at once, so that the slider never waits.
    pub fn boundaries(&self, split: &Split) -> Boundaries {
        Boundaries::of(&self.rows, self.extent, self.model, self.hyperparameter.configs(), split)
    }

    fn fits(&self, split: &Split, jobs: Jobs) -> Option<Rc<Result<Vec<Boundary>>>> {
        match self.table {
            Some(table) => table.fits(self.model, self.hyperparameter.configs(), split, jobs),
            None => jobs.ask(&self.boundaries(split)),
        }
    }

    /// At the slider's value.
    pub fn boundary(&self, split: &Split, jobs: Jobs) -> Result<Option<Boundary>> {
        let outcome = self.fits(split, jobs);
        let chosen = |all: &Result<Vec<Boundary>>| match all {
            Ok(all) => Ok(all[self.position].clone()),
            Err(error) => Err(error.clone()),
        };
        outcome.as_deref().map(chosen).transpose()
    }

    /// The score of each value on the split's held-out rows.
    pub fn scores(&self, split: &Split, jobs: Jobs) -> Result<Option<Vec<f64>>> {
        if self.rows.has_boundary() {
            let on = ScoredOn::Rows(self.rows.select(&split.test));
            return outcome(jobs, &self.scoring(&split.train, on));
        }
        let Some(fits) = self.fits(split, jobs) else { return Ok(None) };
        let fits = (*fits).as_ref().map_err(Error::clone)?;
        let scores: Vec<f64> = fits.iter().map(|fit| self.rows.score(&split.test, fit)).collect();
        if scores.iter().any(|score| score.is_nan()) {
            return Err(Error::Data("A fold is too small for an R². Use fewer folds.".into()));
        }
        Ok(Some(scores))
    }

    pub fn curves(&self, jobs: Jobs) -> Result<Option<Curves>> {
        let all = self.unsplit();
        let train = self.scores(&all, jobs)?;
        let folds =
            self.folds.iter().map(|fold| self.scores(fold, jobs)).collect::<Result<Vec<_>>>()?;
        let fresh = ScoredOn::Fresh { noise: self.noise, seed: self.model.seed + 1 };
        let truth = match self.table {
            Some(_) => Some(vec![f64::NAN; self.hyperparameter.values.len()]),
            None => outcome(jobs, &self.scoring(&all.train, fresh))?,
        };
        let folds: Option<Vec<Vec<f64>>> = folds.into_iter().collect();
        let (Some(train), Some(folds), Some(truth)) = (train, folds, truth) else {
            return Ok(None);
        };
        let average = |at: usize| mean(&folds.iter().map(|fold| fold[at]).collect::<Vec<_>>());
        Ok(Some(Curves { cv: (0..train.len()).map(average).collect(), train, truth }))
    }

    fn scoring(&self, train: &[usize], on: ScoredOn) -> Scores {
        let configs = self.hyperparameter.configs();
        Scores { model: self.model, configs, train: self.rows.select(train), on }
    }
}

/// The position of the highest score, and the first among equals. Means that are equal can differ
/// by rounding, so a tiny lead does not count.
pub fn highest(scores: &[f64]) -> usize {
    let top = scores.iter().copied().fold(f64::NAN, f64::max);
    scores.iter().position(|&score| score > top - 1e-12).unwrap_or_default()
}
