//! One dataset: tune, nest, and test on fresh rows.

use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::{Dataset, Target};
use ml::learn::{Config, FitShape, LearnerKind};
use ml::random::{Generator, design};
use ml::split::Splitter;
use ml::stats;
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tuning::{DirectScorer, Model, Sample, SubSpace, Trial, Tuner, Values};

use super::settings::Settings;
use crate::scoring::memory;

pub const TEST_ROWS: usize = 2000;

#[derive(Serialize, Deserialize)]
pub struct Repetition {
    rows: usize,
    features: usize,
    grid_size: usize,
    folds: usize,
    outer_folds: usize,
    signal: f64,
    seed: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Scores {
    pub selected: f64,
    pub nested: f64,
    pub test: f64,
    pub majority: f64,
    pub fits: usize,
}

/// C and gamma each span a factor of 10,000; a grid of one is their centre.
pub fn grid(size: usize) -> SubSpace {
    let around = |centre: f64| {
        let reach = if size > 1 { 100.0 } else { 1.0 };
        Values::of(
            design::geomspace(centre / reach, centre * reach, size)
                .into_iter()
                .map(design::round_significant),
        )
    };
    SubSpace::new([("C", around(1.0)), ("gamma", around(0.01))])
}

impl Repetition {
    pub fn new(settings: &Settings, rows: usize, repetition: u32) -> Self {
        let Settings { features, grid_size, folds, outer_folds, .. } = *settings;
        let (signal, seed) = (settings.signal, settings.seed + repetition);
        Self { rows, features, grid_size, folds, outer_folds, signal, seed }
    }

    fn inner(&self) -> Splitter {
        Splitter::Stratified { folds: self.folds, shuffle: Some(0) }
    }

    fn outer(&self) -> Splitter {
        Splitter::Plain { folds: self.outer_folds, shuffle: Some(1) }
    }

    fn tuner(&self) -> Tuner {
        Tuner::grid(grid(self.grid_size), self.inner())
    }

    fn draw(&self) -> Sample {
        let with_signal = |mut x: Array2<f64>, labels: Vec<u32>| {
            x.column_mut(0)
                .iter_mut()
                .zip(&labels)
                .for_each(|(cell, &label)| *cell += self.signal * f64::from(label));
            Dataset::new(x, Target::numbered(labels, 2))
        };
        let mut stream = Generator::new(self.seed.into());
        let x = stream.normal_matrix(self.rows, self.features);
        let own = with_signal(
            x,
            (0..self.rows).map(|_| u32::from(stream.random() < 0.5)).collect::<Vec<_>>(),
        );
        let x = stream.normal_matrix(TEST_ROWS, self.features);
        Sample::with_fresh(
            own,
            &with_signal(x, (0..TEST_ROWS).map(|_| stream.integer(2) as u32).collect::<Vec<_>>()),
        )
    }
}

impl Task for Repetition {
    const KIND: &'static str = "no-signal";
    type Outcome = Result<Scores>;

    fn run(&self, _: &WorkerCache) -> Result<Scores> {
        let sample = self.draw();
        let (scorer, tuner) = (scorer(&sample), self.tuner());
        let search = tuner.search(&scorer, &[])?;
        let nested = tuner.nested_cv(&scorer, self.outer())?.checked()?;
        Ok(Scores {
            selected: search.selected(),
            nested: nested.estimate().mean,
            test: tuner.true_score(&scorer, &search)?,
            majority: majority(&sample, tuner.folds)?,
            fits: search.fits() + nested.fits(),
        })
    }

    fn seconds(&self) -> f64 {
        let svc = LearnerKind::Svc.learner();
        let shape =
            |(train, test)| FitShape { train, test, columns: self.features, zeros: 0, classes: 2 };
        // Each gamma costs about as much as one kernel with a middling C for each of the grid's.
        let kernel = vec![Config::default(); self.grid_size];
        let search = |rows| {
            let shape = shape(self.inner().sizes(rows));
            let shared = svc.shared_seconds(shape);
            let own = svc.batch_seconds(&kernel, shape) - shared;
            self.folds as f64 * (shared + self.grid_size as f64 * own)
        };
        let refit = |sizes| svc.seconds(&kernel[0], shape(sizes));
        let outer = self.outer().sizes(self.rows);
        let nested = self.outer_folds as f64 * (search(outer.0) + refit(outer));
        let drawing = 1.5e-8 * ((self.rows + TEST_ROWS) * self.features) as f64;
        drawing + nested + search(self.rows) + refit((self.rows, TEST_ROWS))
    }

    fn bytes(&self) -> f64 {
        let (rows, cells) = (self.rows + TEST_ROWS, self.grid_size * self.grid_size);
        let shape = FitShape {
            train: self.rows,
            test: TEST_ROWS,
            columns: self.features,
            classes: 2,
            zeros: 0,
        };
        let fits = memory::fits(LearnerKind::Svc.learner(), cells, shape);
        let trials = memory::trials(cells * (self.outer_folds + 1), self.folds);
        // The test rows are drawn apart, and the gap that they leave is too small for a fold.
        memory::dataset(rows + TEST_ROWS, self.features) + memory::splits(self.rows) + fits + trials
    }
}

/// The search alone, with all that a picture of it needs.
#[derive(Serialize, Deserialize)]
pub struct GridSearch(pub Repetition);

#[derive(Clone, Serialize, Deserialize)]
pub struct GridScores {
    pub labels: Vec<u32>,
    /// Gamma changes fastest.
    pub cells: Vec<f64>,
    pub winner: usize,
    pub test: f64,
}

impl Task for GridSearch {
    const KIND: &'static str = "no-signal-grid";
    type Outcome = Result<GridScores>;

    fn run(&self, _: &WorkerCache) -> Result<GridScores> {
        let sample = self.0.draw();
        let (scorer, tuner) = (scorer(&sample), self.0.tuner());
        let search = tuner.search(&scorer, &[])?;
        Ok(GridScores {
            labels: sample.data.y.labels()[..sample.rows].into(),
            cells: search.trials().map(Trial::mean).collect(),
            winner: search.winner_place().expect("a direct search is never pending"),
            test: tuner.true_score(&scorer, &search)?,
        })
    }

    fn seconds(&self) -> f64 {
        self.0.seconds() / (self.0.outer_folds + 1) as f64
    }

    fn bytes(&self) -> f64 {
        self.0.bytes()
    }
}

fn scorer(sample: &Sample) -> DirectScorer<'_> {
    DirectScorer { sample, model: Model::classifier(LearnerKind::Svc, 0) }
}

/// The cross-validated accuracy of always answering the training rows' commonest class.
fn majority(sample: &Sample, folds: Splitter) -> Result<f64> {
    let y = sample.data.y.select(&(0..sample.rows).collect::<Vec<_>>());
    let counts =
        |rows: &[usize]| y.select(rows).class_counts().into_iter().map(|count| count as f64);
    let score = |split: &ml::split::Split| {
        let answer = stats::argmax(counts(&split.train)).unwrap_or(0);
        counts(&split.test).nth(answer).unwrap_or(0.0) / split.test.len() as f64
    };
    Ok(stats::mean(&folds.split(&y, None)?.iter().map(score).collect::<Vec<_>>()))
}
