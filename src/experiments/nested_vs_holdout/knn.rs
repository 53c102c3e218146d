//! Both estimates of a tuned nearest-neighbour model, quick enough to repeat on many datasets.

use std::rc::Rc;

use lab::Result;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::learn::{FitShape, LearnerKind, Prediction};
use serde::{Deserialize, Serialize};
use tuning::{DirectScorer, Model, OuterFold, SplitPath, SubSpace, Tuner, Values};

use super::design::{FRESH_ROWS, SplitDesign};
use super::settings::Settings;
use crate::scoring::memory;

fn model() -> Model {
    Model::classifier(LearnerKind::Knn, 0)
}

fn tuner(design: &SplitDesign) -> Tuner {
    design.tuner(SubSpace::new([("n_neighbors", Values::of([1_i64, 3, 5, 9]))]))
}

fn seconds(&SplitDesign { rows, folds, outer_folds, .. }: &SplitDesign) -> f64 {
    let pairs =
        (outer_folds + 2) as f64 * (0.5 + 0.05 * folds as f64) * rows as f64 + FRESH_ROWS as f64;
    0.002 + 2.5e-9 * pairs * rows as f64
}

fn bytes(design: &SplitDesign) -> f64 {
    let (source, test) = (design.source(), FRESH_ROWS.max(design.rows / 2));
    let shape =
        FitShape { train: design.rows, test, columns: source.size().1, classes: 2, zeros: 0 };
    source.bytes(memory::fits(model().learner, 4, shape))
}

#[derive(Serialize, Deserialize)]
pub struct KnnErrorsTask(SplitDesign);

impl Task for KnnErrorsTask {
    const KIND: &'static str = "knn-estimates";
    /// Nested CV's estimate and the hold-out's, each minus the true score of the final model.
    type Outcome = Result<[f64; 2]>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let sample = self.0.source().build(cache)?;
        let (scorer, tuner) = (DirectScorer { sample: &sample, model: model() }, tuner(&self.0));
        let truth = tuner.true_score(&scorer, &tuner.search(&scorer, &[])?)?;
        let [nested, holdout] =
            self.0.outer().map(|outer| tuner.nested_cv(&scorer, outer)?.checked());
        Ok([nested?, holdout?].map(|result| result.estimate().mean - truth))
    }

    fn seconds(&self) -> f64 {
        seconds(&self.0)
    }

    fn bytes(&self) -> f64 {
        bytes(&self.0)
    }
}

/// Nested CV's errors, then the hold-out's, on those of the first `count` datasets that have arrived.
pub fn errors(settings: &Settings, count: usize, jobs: Jobs) -> Result<[Vec<f64>; 2]> {
    let task = |offset| KnnErrorsTask(settings.design(settings.many_rows(), offset));
    let outcomes = jobs.gather((0..count as u32).map(task)).into_iter().map(Rc::unwrap_or_clone);
    let pairs = outcomes.collect::<Result<Vec<_>>>()?;
    Ok([0, 1].map(|side| pairs.iter().map(|pair| pair[side]).collect()))
}

#[derive(Serialize, Deserialize)]
pub struct TestedRowsTask(pub SplitDesign);

/// A test fold's rows, each with whether it was predicted right.
pub type TestFold = Vec<(usize, bool)>;

#[derive(Serialize, Deserialize)]
pub struct TestedRows {
    pub classes: Vec<u32>,
    pub nested: Vec<TestFold>,
    pub holdout: TestFold,
}

impl Task for TestedRowsTask {
    const KIND: &'static str = "knn-tested-rows";
    type Outcome = Result<TestedRows>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let sample = self.0.source().build(cache)?;
        let scorer = DirectScorer { sample: &sample, model: model() };
        let classes = &sample.data.y.labels()[..sample.rows];
        let [nested, holdout] = self.0.outer().map(|outer| {
            let test = |(at, fold): (usize, &OuterFold)| {
                let path = SplitPath::fold(&[], outer, at);
                let winner = fold.search.winner().expect("a search that did not fail has a winner");
                let rows = model().prepare(&sample, &path)?;
                let prediction = model().predict(&rows, std::slice::from_ref(&winner.config));
                let Prediction::Classes { labels, .. } = prediction[0].clone()? else {
                    unreachable!("the target has classes")
                };
                let rows = sample.split(&path)?.test.into_iter().zip(labels);
                Ok(rows.map(|(row, label)| (row, classes[row] == label)).collect())
            };
            let result = tuner(&self.0).nested_cv(&scorer, outer)?.checked()?;
            result.folds.iter().enumerate().map(test).collect::<Result<Vec<TestFold>>>()
        });
        Ok(TestedRows { classes: classes.into(), nested: nested?, holdout: holdout?.concat() })
    }

    fn seconds(&self) -> f64 {
        seconds(&self.0)
    }

    fn bytes(&self) -> f64 {
        bytes(&self.0) + memory::outcome(24.0 * self.0.rows as f64)
    }
}
