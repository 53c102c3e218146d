//! The whole procedure on one dataset, with every inner score kept for the replay.

use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::{Target, moons};
use ml::learn::{Config, LearnerKind};
use ml::split::Splitter;
use ml::stats;
use ml::stats::Estimate;
use serde::{Deserialize, Serialize};
use tuning::{
    DirectScorer, Model, Objective, Sample, SearchResult, Space, SubSpace, Tuner, Values,
};

use super::settings::{MAX_GRID_SIZE, Settings};

const FRESH_ROWS: usize = 2000;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct NestedTask {
    pub rows: usize,
    pub outer_folds: usize,
    pub folds: usize,
    pub grid_size: usize,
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

impl InnerSearch {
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
            noise: settings.noise,
            seed: settings.seed + repetition,
        }
    }

    pub fn grid(&self) -> SubSpace {
        let axis =
            |values: [f64; MAX_GRID_SIZE]| Values::of(values.into_iter().take(self.grid_size));
        SubSpace::new([
            ("C", axis([1.0, 3.0, 10.0, 30.0, 100.0, 300.0])),
            ("gamma", axis([0.1, 0.3, 1.0, 3.0, 10.0, 30.0])),
        ])
    }

    pub fn configs(&self) -> Vec<Config> {
        Space::from(self.grid()).grid().unwrap_or_default()
    }

    pub fn splitters(&self) -> [Splitter; 2] {
        [self.outer_folds, self.folds].map(|folds| Splitter::Stratified { folds, shuffle: None })
    }

    /// The classes take turns, so that stratified folds are blocks of rows and easy to see. An odd
    /// row belongs to the second moon.
    pub fn classes(&self) -> Target {
        Target::numbered(
            (0..self.rows)
                .map(|row| u32::from(row % 2 == 1 || row + 1 == self.rows))
                .collect::<Vec<_>>(),
            2,
        )
    }

    fn sample(&self) -> Sample {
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
        Sample::with_fresh(own.select(&turns), &moons(FRESH_ROWS, self.noise, self.seed + 1))
    }
}

impl Task for NestedTask {
    const KIND: &'static str = "nested-cv";
    type Outcome = Result<NestedRun>;

    fn run(&self, _: &WorkerCache) -> Result<NestedRun> {
        let scorer =
            DirectScorer { sample: &self.sample(), model: Model::classifier(LearnerKind::Svc, 0) };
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
        let (rows, fits) = (
            self.rows as f64,
            (self.outer_folds + 1) * self.folds * self.grid_size * self.grid_size,
        );
        0.002 + fits as f64 * rows * (1e-7 + 1e-9 * rows)
    }

    fn bytes(&self) -> f64 {
        12.0 * self.rows as f64 * self.rows as f64
    }
}
