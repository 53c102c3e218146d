//! One dataset of a pitfall, cross-validated the wrong way and the right way.

use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::{Dataset, Target};
use ml::learn::{Config, FitShape, LearnerKind, Metric, Pipeline};
use ml::random::{Generator, design};
use ml::split::{Split, Splitter};
use ml::stats;
use ndarray::{Array2, Axis, s};
use serde::{Deserialize, Serialize};
use tuning::{Model, Sample, SplitPath};

use super::pitfall::Pitfall;
use super::settings::Settings;
use crate::scoring::memory;

const FOLDS: usize = 5;
pub const ROWS_PER_SUBJECT: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct LeakageTask {
    pub pitfall: Pitfall,
    features: usize,
    pub keep: usize,
    blur: f64,
    missing: f64,
    seed: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LeakageScores {
    pub wrong: f64,
    pub right: f64,
    pub truth: f64,
    /// Whether some fold of the wrong way tested only one class.
    pub auc_undefined: bool,
}

/// One way to cross-validate.
pub struct Way<'a> {
    pub model: Model,
    pub sample: &'a Sample,
    splitter: Splitter,
}

impl Way<'_> {
    pub fn paths(&self) -> impl Iterator<Item = SplitPath> {
        (0..FOLDS).map(|fold| SplitPath::fold(&[], self.splitter, fold))
    }
}

fn classes(rows: usize, is_positive: impl Fn(usize) -> bool) -> Target {
    Target::numbered((0..rows).map(|row| u32::from(is_positive(row))).collect(), 2)
}

/// Moves the positive rows by `by` in the first `columns`.
fn shifted(mut x: Array2<f64>, y: Target, columns: usize, by: f64) -> Dataset {
    for (mut row, &label) in x.rows_mut().into_iter().zip(y.labels()) {
        row.slice_mut(s![..columns]).mapv_inplace(|cell| cell + by * f64::from(label));
    }
    Dataset::new(x, y)
}

impl LeakageTask {
    pub fn new(settings: &Settings, repetition: u32) -> Self {
        let Settings { pitfall, features, keep_features: keep, blur, missing, .. } = *settings;
        Self { pitfall, features, keep, blur, missing, seed: settings.seed + repetition }
    }

    /// The wrong way's folds, then the right way's.
    fn splitters(&self) -> [Splitter; 2] {
        let shuffle = Some(if self.pitfall == Pitfall::RareClass { self.seed } else { 0 });
        let (plain, stratified) = (
            Splitter::Plain { folds: FOLDS, shuffle },
            Splitter::Stratified { folds: FOLDS, shuffle },
        );
        match self.pitfall {
            Pitfall::Selection | Pitfall::Scaling => [stratified, stratified],
            Pitfall::Groups => [plain, Splitter::Group { folds: FOLDS, shuffle: None }],
            Pitfall::Time => [plain, Splitter::Time { folds: FOLDS }],
            Pitfall::RareClass => [plain, stratified],
        }
    }

    /// The dataset, and after it the fresh rows.
    pub fn rows(&self) -> Sample {
        let rng = &mut Generator::new(self.seed.into());
        let (train, fresh) = match self.pitfall {
            Pitfall::Time => return Sample { data: random_walks(rng), rows: 200 },
            // In one piece, since joining two would copy up to 40 MB.
            Pitfall::Selection => return Sample { data: self.draw(rng, 100), rows: 50 },
            Pitfall::Groups => (150, 150),
            Pitfall::RareClass => (100, 2000),
            Pitfall::Scaling => (60, 600),
        };
        let mut draw = |rows| self.draw(rng, rows);
        let train = draw(train);
        let groups = train.groups.clone();
        let mut sample = Sample::with_fresh(train, &draw(fresh));
        sample.data.groups = groups;
        sample
    }

    fn draw(&self, rng: &mut Generator, rows: usize) -> Dataset {
        let alternating = classes(rows, |row| row % 2 == 1);
        match self.pitfall {
            Pitfall::Groups => {
                let subjects: Vec<usize> = (0..rows).map(|row| row / ROWS_PER_SUBJECT).collect();
                let centres =
                    rng.normal_matrix(rows / ROWS_PER_SUBJECT, 10).select(Axis(0), &subjects);
                let x = centres + self.blur * rng.normal_matrix(rows, 10);
                let groups = Some(subjects.iter().map(|&subject| subject as u32).collect());
                Dataset { groups, ..Dataset::new(x, classes(rows, |row| subjects[row] % 2 == 1)) }
            }
            Pitfall::RareClass => {
                shifted(rng.normal_matrix(rows, 2), classes(rows, |row| row < rows / 20), 2, 1.5)
            }
            Pitfall::Scaling => {
                let mut data = shifted(rng.normal_matrix(rows, 10), alternating, 3, 0.8);
                let scales = design::geomspace(0.01, 100.0, 10);
                for (cell, scale) in data.x.iter_mut().zip(scales.iter().cycle()) {
                    *cell = if rng.random() < self.missing { f64::NAN } else { *cell * scale };
                }
                data
            }
            Pitfall::Selection | Pitfall::Time => {
                Dataset::new(rng.normal_matrix(rows, self.features), alternating)
            }
        }
    }

    pub fn model(&self) -> (Model, Config) {
        let (knn, k) = (Model::classifier(LearnerKind::Knn, 0), |count: i64| {
            Config::default().with("n_neighbors", count)
        });
        match self.pitfall {
            Pitfall::Selection => {
                (Model { pipeline: Pipeline { scale: false, keep: Some(self.keep) }, ..knn }, k(1))
            }
            Pitfall::Groups => (knn, k(1)),
            Pitfall::Time => (Model { metric: Metric::Rmse, ..knn }, k(3)),
            Pitfall::RareClass => (
                Model {
                    metric: Metric::BalancedAccuracy,
                    ..Model::classifier(LearnerKind::Logistic, 0)
                },
                Config::default(),
            ),
            Pitfall::Scaling => {
                (Model { pipeline: Pipeline { scale: true, keep: None }, ..knn }, k(5))
            }
        }
    }

    /// The mistake itself: every transform is fitted on all rows, before the rows are split.
    pub fn leaked(&self, sample: &Sample) -> Result<Sample> {
        let split = Split { train: (0..sample.rows).collect(), test: vec![0] };
        let all_rows = self.model().0.pipeline.prepare(&sample.data, &split)?;
        Ok(Sample::from(Dataset::new(all_rows.train, all_rows.target)))
    }

    /// The wrong way, then the right way.
    pub fn ways<'a>(&self, leaked: &'a Sample, sample: &'a Sample) -> [Way<'a>; 2] {
        let (model, [wrong, right]) = (self.model().0, self.splitters());
        let untransformed = Model { pipeline: Pipeline::default(), ..model };
        [
            Way { model: untransformed, sample: leaked, splitter: wrong },
            Way { model, sample, splitter: right },
        ]
    }

    pub fn scores(&self, leaked: &Sample, sample: &Sample) -> LeakageScores {
        let ([wrong, right], configs) = (self.ways(leaked, sample), [self.model().1]);
        let score = |Way { model, sample, .. }: &Way, path: &SplitPath| {
            model.score(&model.prepare(sample, path), &configs).remove(0).unwrap_or(f64::NAN)
        };
        let cross_validate =
            |way: &Way| stats::mean(&way.paths().map(|path| score(way, &path)).collect::<Vec<_>>());
        let has_one_class = |path: SplitPath| {
            leaked
                .split(&path)
                .is_ok_and(|split| leaked.data.y.select(&split.test).class_counts().contains(&0))
        };
        let auc_undefined = wrong.paths().any(has_one_class);
        LeakageScores {
            wrong: cross_validate(&wrong),
            right: cross_validate(&right),
            truth: score(&right, &SplitPath::truth(&[])),
            auc_undefined,
        }
    }
}

/// Unrelated random walks: 200 rows to work with, and the 33 that come next.
fn random_walks(rng: &mut Generator) -> Dataset {
    let (mut x, mut y) = (rng.normal_matrix(250, 5), rng.normal_matrix(250, 1));
    for steps in [&mut x, &mut y] {
        steps.accumulate_axis_inplace(Axis(0), |before, cell| *cell += before);
    }
    Dataset::new(x, Target::Values(y.into_iter().collect())).select(&(0..233).collect::<Vec<_>>())
}

impl Task for LeakageTask {
    const KIND: &'static str = "leakage";
    type Outcome = Result<LeakageScores>;

    fn run(&self, _: &WorkerCache) -> Result<LeakageScores> {
        let sample = self.rows();
        Ok(self.scores(&self.leaked(&sample)?, &sample))
    }

    fn seconds(&self) -> f64 {
        if self.pitfall == Pitfall::Selection { 2e-4 + 2e-6 * self.features as f64 } else { 5e-4 }
    }

    fn bytes(&self) -> f64 {
        let (rows, columns) =
            if self.pitfall == Pitfall::Selection { (50, self.features) } else { (2000, 10) };
        let shape = FitShape { train: rows, test: rows, columns, classes: 2, zeros: 0 };
        let leaked = memory::dataset(rows, columns.min(self.keep));
        memory::dataset(2 * rows, columns) + leaked + memory::fits(self.model().0.learner, 1, shape)
    }
}
