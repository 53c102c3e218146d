//! One configuration's decision regions, fitted on all rows.

use lab::tasks::{Task, WorkerCache};
use lab::{Error, Result};
use ml::data::{Dataset, Target};
use ml::learn::prepare::{SelectKBest, column_means};
use ml::learn::{Config, Prediction};
use ndarray::{Array2, s};
use serde::{Deserialize, Serialize};
use tuning::{Model, Sample, SplitPath};

use crate::scoring::Source;

pub const MESH: usize = 96;

#[derive(Serialize, Deserialize)]
pub struct BoundaryTask {
    pub source: Source,
    pub model: Model,
    pub config: Config,
}

/// A slice through the two columns that best separate the classes, with any others at their means.
#[derive(Serialize, Deserialize)]
pub struct DecisionRegions {
    pub columns: [usize; 2],
    pub extent: [f64; 4],
    /// The predicted class at each point of the mesh, row by row.
    pub classes: Vec<u32>,
    pub points: Vec<[f64; 2]>,
    pub target: Target,
}

impl Task for BoundaryTask {
    const KIND: &'static str = "boundary";
    type Outcome = Result<DecisionRegions>;

    fn run(&self, cache: &WorkerCache) -> Result<DecisionRegions> {
        let sample = self.source.load(cache)?;
        let train = sample.data.select(&(0..sample.rows).collect::<Vec<_>>());
        let best = SelectKBest::fit(train.x.view(), &train.y, 2).columns;
        let columns = [best[0], best[1]];
        let [[left, right], [bottom, top]] = columns.map(|column| {
            let values = train.x.slice(s![.., column]);
            let (low, high) = values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| {
                (x.min(low), x.max(high))
            });
            [low - 0.06 * (high - low), high + 0.06 * (high - low)]
        });
        let means = column_means(train.x.view());
        let centre = |index: usize| (index as f64 + 0.5) / MESH as f64;
        let mesh =
            Array2::from_shape_fn((MESH * MESH, means.len()), |(cell, column)| match column {
                _ if column == columns[0] => left + (right - left) * centre(cell % MESH),
                _ if column == columns[1] => bottom + (top - bottom) * centre(cell / MESH),
                _ => means[column],
            });
        let points: Vec<_> =
            train.x.rows().into_iter().map(|row| columns.map(|column| row[column])).collect();
        let target = train.y.clone();
        let with_mesh = Sample::with_fresh(
            train,
            &Dataset::new(mesh, Target::numbered(vec![0; MESH * MESH], 1)),
        );
        let rows = self.model.prepare(&with_mesh, &SplitPath::truth(&[]))?;
        match self.model.predict(&rows, std::slice::from_ref(&self.config)).remove(0)? {
            Prediction::Classes { labels, .. } => Ok(DecisionRegions {
                columns,
                extent: [left, right, bottom, top],
                classes: labels,
                points,
                target,
            }),
            Prediction::Values(_) => Err(Error::Data("A decision boundary needs classes.".into())),
        }
    }

    fn seconds(&self) -> f64 {
        0.01
    }
}
