//! Cross-validates the fixed models. Every fit of every check is made here.

use ml::data::{Dataset, Target, TaskType, pick};
use ml::learn::{Config, Fold, Learner, LearnerKind, Pipeline, Prediction, Prepared};
use ml::split::{Split, Splitter};
use ml::stats;
use ndarray::Array2;

use crate::sample::{MAX_WIDTH, Sampler, dense_ranks};
use crate::skill::{Measure, outputs, ranks};
use crate::study::{ColumnKind, Study};

pub const FOLDS: usize = 5;
const LINEAR: usize = 0;
const FOREST: usize = 1;
const TREES: usize = 20;
const NEIGHBOURS: usize = 4;
/// With fewer candidates at each split, a forest cannot memorise a single column.
const MIN_SPLIT_COLUMNS: usize = 4;

/// A linear model; a forest, which can memorise one column; and nearest neighbours, which can
/// memorise a position in many.
pub fn probes(task_type: TaskType) -> [&'static dyn Learner; 3] {
    let linear = match task_type {
        TaskType::Classification => LearnerKind::Logistic,
        TaskType::Regression => LearnerKind::Ridge,
    };
    [linear, LearnerKind::Forest, LearnerKind::Knn].map(LearnerKind::learner)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Models {
    Linear,
    /// The best skill and the best score of the three.
    Best,
    /// The same, with skill measured on a quantity's ranks, so that no long tail decides it.
    BestOnRanks,
}

pub struct Probe<'a> {
    pub study: &'a Study<'a>,
    pub sampler: Sampler,
    /// The columns that the run uses.
    pub features: Vec<usize>,
}

impl<'a> Probe<'a> {
    pub fn new(study: &'a Study<'a>) -> Self {
        let columns = study.columns;
        let features: Vec<usize> =
            (0..columns.len()).filter(|&at| columns[at].is_feature).collect();
        let width = |&at: &usize| match columns[at].kind {
            ColumnKind::Category => columns[at].distinct,
            _ => 1,
        };
        let sampler = Sampler::new(study.target, features.iter().map(width).sum(), study.seed);
        Self { study, sampler, features }
    }

    pub fn features_without(&self, columns: &[usize]) -> Vec<usize> {
        self.features.iter().copied().filter(|column| !columns.contains(column)).collect()
    }

    pub fn dataset(&self, rows: &[usize], columns: &[usize]) -> Dataset {
        let (mut cells, mut categorical) = (vec![0.0; rows.len() * columns.len()], Vec::new());
        for (place, &column) in columns.iter().enumerate() {
            let column = &self.study.columns[column];
            let mut values = pick(column.values, rows);
            if column.kind == ColumnKind::Category {
                categorical.push(place);
                for (code, value) in dense_ranks(&values).into_iter().zip(&mut values) {
                    *value = if value.is_nan() { f64::NAN } else { code.into() };
                }
            }
            for (row, value) in values.into_iter().enumerate() {
                cells[row * columns.len() + place] = value;
            }
        }
        let x = Array2::from_shape_vec((rows.len(), columns.len()), cells).expect("equal rows");
        Dataset { categorical, ..Dataset::new(x, self.sampler.target.select(rows)) }
    }

    /// Shuffled folds of these rows, which keep any groups together.
    pub fn folds(&self, rows: &[usize], groups: Option<&[f64]>) -> Option<Vec<Split>> {
        let (target, shuffle) = (self.sampler.target.select(rows), Some(self.study.seed));
        let groups = groups.map(|keys| dense_ranks(&pick(keys, rows)));
        let count = groups.iter().flatten().max().map(|&last| last as usize + 1);
        let folds = count.unwrap_or(FOLDS).min(FOLDS);
        let splitter = match (&target, &groups) {
            (Target::Values(_), None) => Splitter::Plain { folds, shuffle },
            (Target::Values(_), Some(_)) => Splitter::Group { folds, shuffle },
            (_, None) => Splitter::Stratified { folds, shuffle },
            (_, Some(_)) => Splitter::StratifiedGroup { folds, shuffle },
        };
        splitter.split(&target, groups.as_deref()).ok()
    }

    pub fn measure(&self, data: &Dataset, splits: &[Split], models: Models) -> Measure {
        let width = data.y.class_names().len().max(1);
        let count = if models == Models::Linear { 1 } else { self.study.probes.len() };
        let mut results = vec![(vec![0.0; data.rows() * width], Vec::new()); count];
        for split in splits {
            let prepared = Pipeline { scale: true, keep: Some(MAX_WIDTH) }.prepare(data, split);
            let truth = data.y.select(&split.test);
            for (model, (predicted, scores)) in results.iter_mut().enumerate() {
                let fitted = prepared.as_ref().ok().and_then(|rows| self.predict(rows, model));
                let prediction = fitted.unwrap_or_else(|| constant(data, split));
                scores.extend(self.study.metric.score(&truth, &prediction, self.study.positive));
                let (Prediction::Values(values)
                | Prediction::Classes { probabilities: values, .. }) = prediction;
                for (&row, values) in split.test.iter().zip(values.chunks(width)) {
                    predicted[row * width..][..width].copy_from_slice(values);
                }
            }
        }
        let measures = results.into_iter().map(|(predicted, scores)| match &data.y {
            Target::Values(truth) if models == Models::BestOnRanks => {
                let target = Target::Values(ranks(truth, truth));
                Measure::new(&target, ranks(&predicted, truth), stats::mean(&scores))
            }
            target => Measure::new(target, predicted, stats::mean(&scores)),
        });
        // Skill forgives a few wild predictions, so the best score may be another model's.
        let better = |best: Measure, next: Measure| {
            let is_better = best.score.is_nan() || self.study.is_better(next.score, best.score);
            let score = if is_better { next.score } else { best.score };
            let mut best = if next.skill > best.skill { next } else { best };
            best.score = score;
            best
        };
        measures.reduce(better).expect("the linear model is always fitted")
    }

    fn predict(&self, rows: &Prepared, model: usize) -> Option<Prediction> {
        let (counts, (train, width)) = (rows.target.class_counts(), rows.train.dim());
        if counts.contains(&train) {
            return None;
        }
        let config = Config::default();
        let config = match model {
            LINEAR if counts.is_empty() => config.with("alpha", 0.1),
            // The last digits take most of the iterations, and decide nothing here.
            LINEAR => config.with("tol", 2e-3).with("max_iter", 200_usize),
            FOREST => {
                // On one column, leaves of one row would copy the noise of the nearest row.
                let smallest = counts.into_iter().filter(|&rows| rows > 0).min().unwrap_or(train);
                let leaf = if width == 1 { (train / 50).min(smallest / 8).clamp(1, 10) } else { 1 };
                config
                    .with("n_estimators", TREES)
                    .with("min_samples_leaf", leaf)
                    .with("max_features", width.isqrt().max(MIN_SPLIT_COLUMNS).min(width))
            }
            _ => config.with("n_neighbors", NEIGHBOURS).with("weights", "distance"),
        };
        let fold = Fold {
            train: rows.train.view(),
            target: &rows.target,
            test: rows.test.view(),
            seed: self.study.seed,
            probabilities: true,
        };
        self.study.probes[model].fit_predict(&fold, &[config]).pop()?.ok()
    }
}

/// The training rows' mean or class shares, for a fold with no column or only one class.
fn constant(data: &Dataset, split: &Split) -> Prediction {
    let (train, rows) = (outputs(&data.y.select(&split.train)), split.test.len());
    let mut means = vec![0.0; data.y.class_names().len().max(1)];
    for (value, output) in train.iter().zip((0..means.len()).cycle()) {
        means[output] += value / split.train.len() as f64;
    }
    match data.y {
        Target::Values(_) => Prediction::Values(means.repeat(rows)),
        Target::Classes { .. } => Prediction::Classes {
            labels: vec![stats::argmax(means.iter().copied()).unwrap_or(0) as u32; rows],
            scores: vec![0.0; rows],
            probabilities: means.repeat(rows),
        },
    }
}
