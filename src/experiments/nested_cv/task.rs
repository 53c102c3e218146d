//! The whole procedure on one dataset, with every inner score kept for the replay.

use std::rc::Rc;

use lab::Result;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::data::{Dataset, Target, moons};
use ml::learn::{Config, LearnerKind};
use ml::random::design::{geomspace, round_significant};
use ml::split::{Split, Splitter};
use ml::stats;
use ml::stats::Estimate;
use serde::{Deserialize, Serialize};
use tuning::{
    DirectScorer, Model, Objective, Sample, SearchResult, Space, SubSpace, Tuner, Values,
};

use super::settings::{MAX_GRID_SIZE, Settings, Tuned};

const FRESH_ROWS: usize = 2000;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct NestedTask {
    pub rows: usize,
    pub outer_folds: usize,
    pub folds: usize,
    pub grid_size: usize,
    pub tuned: Tuned,
    noise: f64,
    seed: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct InnerSearch {
    /// Each candidate's score in each inner fold.
    pub scores: Vec<Vec<f64>>,
    pub winner: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NestedRun {
    /// One for each outer fold, then the final search on all rows.
    pub searches: Vec<InnerSearch>,
    pub outer: Vec<f64>,
    /// The final winner, cross-validated again on the outer folds.
    pub again: f64,
    pub truth: f64,
    pub fits: usize,
}

pub fn model() -> Model {
    Model::classifier(LearnerKind::Svc, 0)
}

impl InnerSearch {
    pub fn is_tied(&self) -> bool {
        self.scores.iter().filter(|folds| stats::mean(folds) == self.selected()).count() > 1
    }

    pub fn selected(&self) -> f64 {
        stats::mean(&self.scores[self.winner])
    }

    fn of(search: &SearchResult) -> Self {
        Self {
            scores: search.trials().map(|trial| trial.folds.clone()).collect(),
            winner: search.winner_place().unwrap_or(0),
        }
    }
}

impl NestedRun {
    pub fn nested(&self) -> Estimate {
        Estimate::of(&self.outer)
    }

    pub fn last(&self) -> &InnerSearch {
        &self.searches[self.outer.len()]
    }
}

impl NestedTask {
    pub fn new(settings: &Settings, repetition: u32) -> Self {
        let Settings { rows, outer_folds, folds, grid_size, .. } = *settings;
        Self {
            rows,
            outer_folds,
            folds,
            grid_size,
            tuned: settings.tune,
            noise: settings.noise,
            seed: settings.seed + repetition,
        }
    }

    /// `None` while it is pending.
    pub fn ask(&self, jobs: Jobs) -> Result<Option<NestedRun>> {
        jobs.ask(self).map(Rc::unwrap_or_clone).transpose()
    }

    /// The repetitions that have arrived.
    pub fn gather(settings: &Settings, jobs: Jobs) -> Result<Vec<NestedRun>> {
        let tasks = (0..settings.repetitions as u32).map(|offset| Self::new(settings, offset));
        jobs.gather(tasks).into_iter().map(Rc::unwrap_or_clone).collect()
    }

    pub fn gammas(&self) -> Vec<f64> {
        const BESIDE_C: [f64; MAX_GRID_SIZE] = [0.1, 0.3, 1.0, 3.0, 10.0, 30.0];
        match self.tuned {
            Tuned::Gamma => {
                geomspace(0.1, 100.0, self.grid_size).into_iter().map(round_significant).collect()
            }
            Tuned::Both => BESIDE_C[..self.grid_size].into(),
        }
    }

    pub fn grid(&self) -> SubSpace {
        const C: [f64; MAX_GRID_SIZE] = [1.0, 3.0, 10.0, 30.0, 100.0, 300.0];
        let count = if self.tuned == Tuned::Both { self.grid_size } else { 1 };
        SubSpace::new([
            ("C", Values::of(C.into_iter().take(count))),
            ("gamma", Values::of(self.gammas())),
        ])
    }

    /// A candidate, in words.
    pub fn describe(&self, candidate: usize) -> String {
        match self.tuned {
            Tuned::Gamma => format!("gamma = {}", text::short(self.gammas()[candidate])),
            Tuned::Both => self.configs()[candidate].to_string(),
        }
    }

    /// One for each outer fold, then all rows for the final search.
    pub fn outer_splits(&self) -> Result<Vec<Split>> {
        let mut splits = self.splitters()[0].split(&self.classes(), None)?;
        splits.push(Split { train: (0..self.rows).collect(), test: Vec::new() });
        Ok(splits)
    }

    /// The folds of an outer split's training rows, numbered as in the dataset.
    pub fn inner_splits(&self, outer: &Split) -> Result<Vec<Split>> {
        let rows = |places: Vec<usize>| places.into_iter().map(|at| outer.train[at]).collect();
        let splits = self.splitters()[1].split(&self.classes().select(&outer.train), None)?;
        Ok(splits
            .into_iter()
            .map(|split| Split { train: rows(split.train), test: rows(split.test) })
            .collect())
    }

    pub fn configs(&self) -> Vec<Config> {
        Space::from(self.grid()).grid().unwrap_or_default()
    }

    fn splitters(&self) -> [Splitter; 2] {
        [self.outer_folds, self.folds].map(|folds| Splitter::Stratified { folds, shuffle: None })
    }

    /// The classes take turns, so that stratified folds are blocks of rows. An odd
    /// row belongs to the second moon.
    fn classes(&self) -> Target {
        Target::numbered(
            (0..self.rows)
                .map(|row| u32::from(row % 2 == 1 || row + 1 == self.rows))
                .collect::<Vec<_>>(),
            2,
        )
    }

    pub fn dataset(&self) -> Dataset {
        let own = moons(self.rows, self.noise, self.seed);
        let labels = own.y.labels();
        let mut queues =
            [0, 1].map(|class| (0..self.rows).filter(move |&row| labels[row] == class));
        let turns: Vec<usize> = self
            .classes()
            .labels()
            .iter()
            .filter_map(|&class| queues[class as usize].next())
            .collect();
        own.select(&turns)
    }

    fn sample(&self) -> Sample {
        Sample::with_fresh(self.dataset(), &moons(FRESH_ROWS, self.noise, self.seed + 1))
    }
}

impl Task for NestedTask {
    const KIND: &'static str = "nested-cv";
    type Outcome = Result<NestedRun>;

    fn run(&self, _: &WorkerCache) -> Result<NestedRun> {
        let scorer = DirectScorer { sample: &self.sample(), model: model() };
        let [outer, inner] = self.splitters();
        let tuner = Tuner::grid(self.grid(), inner);
        let (nested, last) =
            (tuner.nested_cv(&scorer, outer)?.checked()?, tuner.search(&scorer, &[])?);
        let winner: Vec<Config> =
            last.winner().map(|trial| trial.config.clone()).into_iter().collect();
        let again =
            Objective::new(&scorer, &[], outer)?.map(|folds| folds.round(winner)).transpose()?;
        Ok(NestedRun {
            searches: nested
                .folds
                .iter()
                .map(|fold| &fold.search)
                .chain([&last])
                .map(InnerSearch::of)
                .collect(),
            outer: nested.scores(),
            again: again.map_or(f64::NAN, |round| round.trials[0].mean()),
            truth: tuner.true_score(&scorer, &last)?,
            fits: nested.fits() + last.fits(),
        })
    }

    fn seconds(&self) -> f64 {
        let (rows, fits) =
            (self.rows as f64, (self.outer_folds + 1) * self.folds * self.configs().len());
        0.002 + fits as f64 * rows * (1e-7 + 1e-9 * rows)
    }

    fn bytes(&self) -> f64 {
        12.0 * self.rows as f64 * self.rows as f64
    }
}
