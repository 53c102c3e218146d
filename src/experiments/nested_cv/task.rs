//! The whole procedure on one dataset, with every inner score kept for the replay.

use std::rc::Rc;

use lab::Result;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::data::{Dataset, Target, moons};
use ml::learn::{Config, FitShape};
use ml::split::{Split, Splitter};
use ml::stats;
use ml::stats::Estimate;
use serde::{Deserialize, Serialize};
use tuning::{DirectScorer, Model, Objective, Sample, SearchResult, Space, Tuner};

use super::grid::Grid;
use super::settings::Settings;
use crate::experiments::parts::rows::Rows;
use crate::experiments::parts::scenario::{self, OwnTable};
use crate::scoring::{Source, memory};

const FRESH_ROWS: usize = 2000;

/// The procedure that the settings describe.
pub struct Procedure<'a> {
    pub table: Option<&'a OwnTable>,
    pub grid: Grid,
    /// On the dataset that is shown.
    pub task: NestedTask,
    repetitions: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NestedTask {
    data: Data,
    pub model: Model,
    space: Space,
    pub outer: Splitter,
    pub inner: Splitter,
    /// Of a fit on all rows, for scheduling.
    shape: FitShape,
}

#[derive(Clone, Serialize, Deserialize)]
enum Data {
    Moons { rows: usize, noise: f64, seed: u32 },
    Table(Source),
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
    /// NaN for a table from which no rows are set aside.
    pub truth: f64,
    pub fits: usize,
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

impl<'a> Procedure<'a> {
    pub fn new(settings: &Settings, table: Option<&'a OwnTable>) -> Result<Self> {
        let Settings { rows, outer_folds, folds, noise, seed, repetitions, .. } = *settings;
        let grid = Grid::new(settings, table)?;
        let (data, [outer, inner], shape) = match table {
            Some(table) => (
                Data::Table(table.source.clone()),
                [table.folds(outer_folds, seed + 1), table.folds(folds, seed)],
                table.shape(),
            ),
            None => (
                Data::Moons { rows, noise, seed },
                [outer_folds, folds].map(|folds| Splitter::Stratified { folds, shuffle: None }),
                FitShape { train: rows, test: rows, columns: 2, zeros: 0, classes: 2 },
            ),
        };
        let model = scenario::model(table, grid.learner, seed);
        let task = NestedTask { data, model, space: grid.space.clone(), outer, inner, shape };
        Ok(Self { table, grid, task, repetitions })
    }

    pub fn row_count(&self) -> usize {
        self.task.shape.train
    }

    pub fn outer_folds(&self) -> usize {
        self.task.outer.count()
    }

    pub fn inner_folds(&self) -> usize {
        self.task.inner.count()
    }

    /// `None` while it is pending.
    pub fn ask(&self, jobs: Jobs) -> Result<Option<NestedRun>> {
        jobs.ask(&self.task).map(Rc::unwrap_or_clone).transpose()
    }

    /// The repetitions that have arrived: other simulated datasets, or the table with other rows
    /// set aside.
    pub fn gather(&self, jobs: Jobs) -> Result<Vec<NestedRun>> {
        let repetition = |offset: u32| {
            let mut task = self.task.clone();
            match (&mut task.data, self.table) {
                (Data::Moons { seed, .. }, _) => *seed += offset,
                (data, Some(table)) => {
                    *data = Data::Table(table.set_aside(task.model.seed + offset))
                }
                (Data::Table(_), None) => unreachable!("only a table gives such a task"),
            }
            task
        };
        let runs = jobs.gather((0..self.repetitions as u32).map(repetition));
        runs.into_iter().map(Rc::unwrap_or_clone).collect()
    }

    pub fn rows(&self) -> Rows {
        match self.task.data {
            Data::Moons { rows, noise, seed } => Rows::of(&in_turns(rows, noise, seed), rows),
            Data::Table(_) => self.table.map(|table| table.rows.clone()).unwrap_or_default(),
        }
    }

    /// One for each outer fold, then all rows for the final search.
    pub fn outer_splits(&self) -> Result<Vec<Split>> {
        let all = Split { train: (0..self.row_count()).collect(), test: Vec::new() };
        let mut splits = self.splits(self.task.outer, &all.train)?;
        splits.push(all);
        Ok(splits)
    }

    /// The folds of these rows, numbered as in the dataset.
    pub fn splits(&self, splitter: Splitter, rows: &[usize]) -> Result<Vec<Split>> {
        let plane = self.table.map(OwnTable::plane);
        let target = plane.map_or_else(|| turns(self.row_count()), |plane| plane.target.clone());
        let groups: Option<Vec<u32>> = (plane.and_then(|plane| plane.groups.as_ref()))
            .map(|groups| rows.iter().map(|&row| groups[row]).collect());
        let numbered = |places: Vec<usize>| places.into_iter().map(|at| rows[at]).collect();
        let splits = splitter.split(&target.select(rows), groups.as_deref())?.into_iter();
        Ok(splits
            .map(|own| Split { train: numbered(own.train), test: numbered(own.test) })
            .collect())
    }
}

/// The classes take turns, so that stratified folds are blocks of rows. An odd row belongs to the
/// second moon.
fn turns(rows: usize) -> Target {
    Target::numbered((0..rows).map(|row| u32::from(row % 2 == 1 || row + 1 == rows)).collect(), 2)
}

fn in_turns(rows: usize, noise: f64, seed: u32) -> Dataset {
    let own = moons(rows, noise, seed);
    let labels = own.y.labels();
    let mut queues = [0, 1].map(|class| (0..rows).filter(move |&row| labels[row] == class));
    let order: Vec<usize> =
        turns(rows).labels().iter().filter_map(|&class| queues[class as usize].next()).collect();
    own.select(&order)
}

impl Task for NestedTask {
    const KIND: &'static str = "nested-cv";
    type Outcome = Result<NestedRun>;

    fn run(&self, cache: &WorkerCache) -> Result<NestedRun> {
        let sample = match self.data {
            Data::Moons { rows, noise, seed } => {
                Sample::with_fresh(in_turns(rows, noise, seed), &moons(FRESH_ROWS, noise, seed + 1))
                    .into()
            }
            Data::Table(ref source) => source.load(cache)?,
        };
        let (scorer, outer) = (DirectScorer { sample: &sample, model: self.model }, self.outer);
        let tuner = Tuner::grid(self.space.clone(), self.inner);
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
        let grid = self.space.grid().unwrap_or_default();
        let fits = |configs: &[Config], (train, test)| {
            self.model.learner.batch_seconds(configs, FitShape { train, test, ..self.shape })
        };
        let search = |rows| self.inner.count() as f64 * fits(&grid, self.inner.sizes(rows));
        // The middle candidate stands for the winner.
        let winner = grid.get(grid.len() / 2).map_or(&[][..], std::slice::from_ref);
        let refit = |sizes| fits(winner, sizes);
        let (rows, outer) = (self.shape.train, self.outer.sizes(self.shape.train));
        // Each outer fold scores its own winner, and then the final one.
        let nested = self.outer.count() as f64 * (search(outer.0) + 2.0 * refit(outer));
        0.002 + nested + search(rows) + refit((rows, FRESH_ROWS))
    }

    fn bytes(&self) -> f64 {
        let source = match self.data {
            Data::Moons { rows, noise, seed } => {
                &Source::Moons { rows, noise, seed, fresh: FRESH_ROWS }
            }
            Data::Table(ref source) => source,
        };
        let (cells, train) = (self.space.grid_size().unwrap_or(0), self.shape.train);
        let shape =
            FitShape { test: source.size().0.saturating_sub(train).max(train / 2), ..self.shape };
        let trials = memory::trials(cells * (self.outer.count() + 1), self.inner.count());
        source.bytes(memory::fits(self.model.learner, cells, shape) + trials)
    }

    fn shared_bytes(&self) -> f64 {
        match &self.data {
            Data::Moons { .. } => 0.0,
            Data::Table(source) => source.shared_bytes(),
        }
    }
}
