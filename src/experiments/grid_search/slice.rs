//! The rows and the models' regions in the plane of the two columns that best separate the
//! classes, with any other columns at their means.

use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::{Dataset, Target};
use ml::learn::prepare::{SelectKBest, column_means};
use ml::learn::{Config, FitShape, Prediction};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tuning::{Model, Sample, SplitPath};

use crate::experiments::parts::boundaries::{self, Boundary, MESH};
use crate::experiments::parts::rows::Rows;
use crate::scoring::{FitCost, Source, memory};

#[derive(Serialize, Deserialize)]
pub struct Slice {
    pub columns: [usize; 2],
    pub rows: Rows,
}

impl Slice {
    fn of(train: &Dataset) -> Self {
        let best = SelectKBest::fit(train.x.view(), &train.y, 2).columns;
        let columns = [best[0], best[1]];
        let points = train.x.rows().into_iter().map(|row| columns.map(|column| row[column]));
        Self {
            columns,
            rows: Rows { points: points.collect(), classes: train.y.labels().into(), plane: None },
        }
    }
}

fn training_rows(source: &Source, cache: &WorkerCache) -> Result<Dataset> {
    let sample = source.load(cache)?;
    Ok(sample.data.select(&(0..sample.rows).collect::<Vec<_>>()))
}

#[derive(Serialize, Deserialize)]
pub struct SliceRows(pub Source);

impl Task for SliceRows {
    const KIND: &'static str = "slice-rows";
    type Outcome = Result<Slice>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        Ok(Slice::of(&training_rows(&self.0, cache)?))
    }

    fn seconds(&self) -> f64 {
        0.001
    }

    fn bytes(&self) -> f64 {
        self.0.bytes(self.0.dataset_bytes() + memory::outcome(20.0 * self.0.size().0 as f64))
    }
}

/// One configuration, fitted on all rows.
#[derive(Serialize, Deserialize)]
pub struct SliceRegions {
    pub source: Source,
    pub model: Model,
    pub config: Config,
}

impl Task for SliceRegions {
    const KIND: &'static str = "slice-regions";
    /// Two classes have one boundary. Three have one around classes 1 and 2 and one around class
    /// 1, so that each region has the shade of its rows.
    type Outcome = Result<Vec<Boundary>>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let train = training_rows(&self.source, cache)?;
        let Slice { columns, rows } = Slice::of(&train);
        let (points, means) = (boundaries::mesh(rows.extent()), column_means(train.x.view()));
        let mesh = Array2::from_shape_fn((points.len(), means.len()), |(at, column)| {
            columns
                .iter()
                .position(|&own| own == column)
                .map_or(means[column], |side| points[at][side])
        });
        let asked = Dataset::new(mesh, Target::numbered(vec![0; points.len()], 1));
        let prepared =
            self.model.prepare(&Sample::with_fresh(train, &asked), &SplitPath::truth(&[]))?;
        let prediction =
            self.model.predict(&prepared, std::slice::from_ref(&self.config)).remove(0)?;
        let Prediction::Classes { labels, scores, .. } = prediction else {
            unreachable!("the target has classes")
        };
        let boundary = |labels: &[u32], scores: &[f64]| Boundary {
            field: boundaries::field(labels, scores),
            ..Boundary::default()
        };
        let around = |classes: &[u32]| {
            let inside: Vec<u32> =
                labels.iter().map(|label| classes.contains(label).into()).collect();
            boundary(&inside, &inside.iter().copied().map(f64::from).collect::<Vec<_>>())
        };
        Ok(if scores.is_empty() {
            vec![around(&[1, 2]), around(&[1])]
        } else {
            vec![boundary(&labels, &scores)]
        })
    }

    fn seconds(&self) -> f64 {
        FitCost::of(&self.model, std::slice::from_ref(&self.config), self.shape()).seconds
    }

    fn bytes(&self) -> f64 {
        let shape = self.shape();
        let rows = memory::dataset(shape.train + shape.test, shape.columns);
        self.source.bytes(2.0 * rows + memory::fits(self.model.learner, 1, shape))
    }
}

impl SliceRegions {
    fn shape(&self) -> FitShape {
        let (rows, columns) = self.source.size();
        let (train, classes) = match self.source {
            Source::Moons { rows, .. } => (rows, 2),
            _ => (rows, 3),
        };
        FitShape { train, test: MESH[0] * MESH[1], columns, classes, zeros: 0 }
    }
}
