//! The first dataset of a pitfall, with what happened to each row in each fold.

use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::Target;
use ml::learn::prepare::SelectKBest;
use ml::learn::{Config, Pipeline, Prediction};
use ml::split::Split;
use ml::stats::{argmax, argsort, mean};
use ndarray::{Array2, ArrayView1, Axis};
use serde::{Deserialize, Serialize};
use tuning::{Sample, SplitPath};

use super::pitfall::Pitfall;
use super::task::{LeakageScores, LeakageTask, Way};

/// Two of the columns that tell the classes apart in the scaling pitfall.
pub const SCALED_COLUMNS: [usize; 2] = [0, 2];

#[derive(Serialize, Deserialize)]
pub struct FirstDatasetTask(pub LeakageTask);

#[derive(Serialize, Deserialize)]
pub struct FirstDataset {
    /// Each row's class, or its value.
    pub targets: Vec<f64>,
    /// The wrong way's, then the right way's.
    pub folds: [Vec<FoldResult>; 2],
    /// Of each way, the fold whose score is nearest to the mean.
    pub typical: [usize; 2],
    /// Each row's place in two dimensions, as the pitfall's steps transform the columns.
    pub layouts: Vec<Vec<[f64; 2]>>,
    pub scores: LeakageScores,
}

#[derive(Serialize, Deserialize)]
pub struct FoldResult {
    pub split: Split,
    /// NaN if the fold could not be fitted, and then there are no predictions.
    pub score: f64,
    /// For each test row, as is `neighbours`.
    pub predicted: Vec<f64>,
    /// The three nearest training rows, nearest first.
    pub neighbours: Vec<Vec<usize>>,
}

impl Task for FirstDatasetTask {
    const KIND: &'static str = "leakage-folds";
    type Outcome = Result<FirstDataset>;

    fn run(&self, _: &WorkerCache) -> Self::Outcome {
        let (task, sample) = (&self.0, self.0.rows());
        let (leaked, config) = (task.leaked(&sample)?, task.model().1);
        let [wrong, right] = task.ways(&leaked, &sample).map(|way| {
            way.paths().map(|path| fold_result(&way, &path, &config)).collect::<Result<Vec<_>>>()
        });
        let folds = [wrong?, right?];
        let mut typical = folds.each_ref().map(|folds| {
            let centre = mean(&folds.iter().map(|fold| fold.score).collect::<Vec<_>>());
            argmax(folds.iter().map(|fold| -(fold.score - centre).abs())).unwrap_or(0)
        });
        // Where both ways split alike, the same test rows are followed through both.
        if folds[0][typical[1]].split == folds[1][typical[1]].split {
            typical[0] = typical[1];
        }
        let (all, train) =
            ((0..sample.rows).collect::<Vec<_>>(), &folds[1][typical[1]].split.train);
        let layouts = match task.pitfall {
            Pitfall::Selection => {
                let x = sample.data.x.select(Axis(0), &all);
                let best = SelectKBest::fit(x.view(), &sample.data.y.select(&all), 2).columns;
                vec![
                    two_columns(&x, [0, 1.min(x.ncols() - 1)]),
                    two_columns(&x, [best[0], best[best.len() - 1]]),
                    kept_columns(&sample, &all, task.keep),
                    kept_columns(&sample, train, task.keep),
                ]
            }
            Pitfall::Scaling => {
                let split = Split { train: train.clone(), test: all.clone() };
                let in_fold = Pipeline { scale: true, keep: None }.prepare(&sample.data, &split)?;
                [&sample.data.x.select(Axis(0), &all), &leaked.data.x, &in_fold.test]
                    .map(|x| two_columns(x, SCALED_COLUMNS))
                    .into()
            }
            _ => Vec::new(),
        };
        let targets = match &leaked.data.y {
            Target::Values(values) => values.clone(),
            classes => classes.labels().iter().map(|&label| label.into()).collect(),
        };
        Ok(FirstDataset { targets, folds, typical, layouts, scores: task.scores(&leaked, &sample) })
    }

    fn seconds(&self) -> f64 {
        3.0 * self.0.seconds()
    }

    fn bytes(&self) -> f64 {
        self.0.bytes()
    }
}

fn fold_result(way: &Way, path: &SplitPath, config: &Config) -> Result<FoldResult> {
    let (split, prepared) = (way.sample.split(path)?, way.model.prepare(way.sample, path));
    let Ok(rows) = prepared else {
        return Ok(FoldResult { split, score: f64::NAN, predicted: vec![], neighbours: vec![] });
    };
    let prediction = way.model.predict(&rows, std::slice::from_ref(config)).remove(0)?;
    let score = way.model.metric.score(&rows.truth, &prediction, way.model.positive)?;
    let predicted = match prediction {
        Prediction::Classes { labels, .. } => labels.into_iter().map(f64::from).collect(),
        Prediction::Values(values) => values,
    };
    let nearest = |own: ArrayView1<f64>| {
        let away = |other: ArrayView1<f64>| {
            own.iter().zip(other).map(|(one, two)| (one - two) * (one - two)).sum()
        };
        let distances: Vec<f64> = rows.train.rows().into_iter().map(away).collect();
        argsort(&distances).into_iter().take(3).map(|at| split.train[at]).collect()
    };
    let neighbours = rows.test.rows().into_iter().map(nearest).collect();
    Ok(FoldResult { split, score, predicted, neighbours })
}

fn two_columns(x: &Array2<f64>, columns: [usize; 2]) -> Vec<[f64; 2]> {
    x.rows().into_iter().map(|row| columns.map(|column| row[column])).collect()
}

/// Of the columns that these rows choose: each row's mean over those that are higher in class 1,
/// and its mean over the others.
fn kept_columns(sample: &Sample, choosers: &[usize], keep: usize) -> Vec<[f64; 2]> {
    let (x, y) = (sample.data.x.select(Axis(0), choosers), sample.data.y.select(choosers));
    let is_higher = |&column: &usize| {
        let signed = |(cell, &label): (&f64, &u32)| if label == 1 { *cell } else { -cell };
        x.column(column).iter().zip(y.labels()).map(signed).sum::<f64>() > 0.0
    };
    let (higher, lower): (Vec<usize>, _) =
        SelectKBest::fit(x.view(), &y, keep).columns.into_iter().partition(is_higher);
    let place = |row: ArrayView1<f64>| {
        [&higher, &lower].map(|columns| {
            columns.iter().map(|&column| row[column]).sum::<f64>() / columns.len().max(1) as f64
        })
    };
    sample.data.x.rows().into_iter().take(sample.rows).map(place).collect()
}
