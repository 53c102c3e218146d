//! The task that fits models on rows with two columns, and finds where each answers each class.

use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::{Dataset, Target};
use ml::learn::{Config, FitShape, Prediction};
use ml::split::Split;
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tuning::{Model, Sample, SplitPath};

use super::rows::Rows;
use crate::scoring::memory;

/// Points across and up.
pub const MESH: [usize; 2] = [72, 48];

/// An experiment that asks for it lists it among its tasks.
#[derive(Serialize, Deserialize)]
pub struct Boundaries {
    pub model: Model,
    pub configs: Vec<Config>,
    /// The training rows, and their classes, 0 or 1.
    pub points: Vec<[f64; 2]>,
    pub classes: Vec<u32>,
    /// Other points whose class is wanted.
    pub queries: Vec<[f64; 2]>,
    /// `[left, right, bottom, top]`.
    pub extent: [f64; 4],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Boundary {
    /// On the mesh, row by row from the bottom: positive where the model answers class 1. Empty
    /// for a model that sees more than the picture shows.
    pub field: Vec<f32>,
    /// The model's answer for each query.
    pub predicted: Vec<u32>,
    /// The same, if the target is a quantity.
    pub values: Vec<f64>,
}

impl Boundary {
    /// The test rows of several models and their answers, as if one model had given them.
    pub fn joined(parts: &[(&Split, &Self)]) -> (Vec<usize>, Self) {
        let (mut rows, mut all) = (Vec::new(), Self::default());
        for (split, own) in parts {
            rows.extend(&split.test);
            all.predicted.extend(&own.predicted);
            all.values.extend(&own.values);
        }
        (rows, all)
    }
}

impl Boundaries {
    /// Trained on the split's training rows, and asked about its test rows.
    pub fn of(
        rows: &Rows,
        extent: [f64; 4],
        model: Model,
        configs: Vec<Config>,
        split: &Split,
    ) -> Self {
        let (Rows { points, classes, .. }, test) =
            (rows.select(&split.train), rows.select(&split.test));
        Self { model, configs, points, classes, queries: test.points, extent }
    }

    fn shape(&self) -> FitShape {
        let test = MESH[0] * MESH[1] + self.queries.len();
        FitShape { train: self.points.len(), test, columns: 2, zeros: 0, classes: 2 }
    }
}

/// The points at which a field is measured over this extent.
pub fn mesh([left, right, bottom, top]: [f64; 4]) -> Vec<[f64; 2]> {
    let [across, up] = MESH;
    let part = |index: usize, count: usize| index as f64 / (count - 1) as f64;
    let point = |at: usize| {
        [
            left + (right - left) * part(at % across, across),
            bottom + (top - bottom) * part(at / across, up),
        ]
    };
    (0..across * up).map(point).collect()
}

pub fn dataset(points: &[[f64; 2]], classes: Vec<u32>) -> Dataset {
    let x = Array2::from_shape_fn((points.len(), 2), |(row, column)| points[row][column]);
    Dataset::new(x, Target::numbered(classes, 2))
}

impl Task for Boundaries {
    const KIND: &'static str = "boundaries";
    /// One for each configuration.
    type Outcome = Result<Vec<Boundary>>;

    fn run(&self, _: &WorkerCache) -> Self::Outcome {
        let [across, up] = MESH;
        let asked = [mesh(self.extent), self.queries.clone()].concat();
        let own = dataset(&self.points, self.classes.clone());
        let sample = Sample::with_fresh(own, &dataset(&asked, vec![0; asked.len()]));
        let rows = self.model.prepare(&sample, &SplitPath::truth(&[]))?;
        let boundary = |prediction: ml::Result<Prediction>| {
            let Prediction::Classes { mut labels, scores, .. } = prediction? else {
                unreachable!("the target has classes")
            };
            let predicted = labels.split_off(across * up);
            Ok(Boundary { field: field(&labels, &scores), predicted, values: Vec::new() })
        };
        self.model.predict(&rows, &self.configs).into_iter().map(boundary).collect()
    }

    fn seconds(&self) -> f64 {
        self.model.learner.batch_seconds(&self.configs, self.shape())
    }

    fn bytes(&self) -> f64 {
        let (shape, configs) = (self.shape(), self.configs.len());
        let fields = memory::outcome(4.0 * (configs * shape.test) as f64);
        4.0 * memory::dataset(shape.train + shape.test, 2)
            + memory::fits(self.model.learner, configs, shape)
            + fields
    }
}

/// Scaled to a mean size of one, so that any field turns evenly into any other. A share of votes
/// changes in jumps, which would show the mesh, so it is blurred by about one cell.
pub fn field(labels: &[u32], scores: &[f64]) -> Vec<f32> {
    let is_share = labels
        .iter()
        .zip(scores)
        .all(|(&label, &score)| (0.0..=1.0).contains(&score) && (label == 1) == (score > 0.5));
    let signed = |&score: &f64| if is_share { score - 0.5001 } else { score };
    let mut values: Vec<f64> = scores[..labels.len()].iter().map(signed).collect();
    if is_share {
        values = blurred(&blurred(&values, 1, MESH[0]), MESH[0], MESH[1]);
    }
    let size = values.iter().map(|value| value.abs()).sum::<f64>() / values.len() as f64;
    values.iter().map(|value| (value / size.max(1e-300)) as f32).collect()
}

/// Weights of 1, 2 and 1 along the axis on which neighbours are `stride` apart.
fn blurred(values: &[f64], stride: usize, length: usize) -> Vec<f64> {
    let blur = |at: usize| {
        let place = at / stride % length;
        let before = if place > 0 { at - stride } else { at };
        let after = if place + 1 < length { at + stride } else { at };
        (values[before] + 2.0 * values[at] + values[after]) / 4.0
    };
    (0..values.len()).map(blur).collect()
}
