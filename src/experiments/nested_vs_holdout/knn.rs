//! Both estimates of a tuned nearest-neighbour model, quick enough to repeat on many datasets.

use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::learn::LearnerKind;
use ml::stats;
use serde::{Deserialize, Serialize};
use tuning::{DirectScorer, Model, SubSpace, Values};

use super::design::{FRESH_ROWS, HOLDOUT, NESTED, SplitDesign};
use crate::experiments::parts;

#[derive(Serialize, Deserialize)]
pub struct KnnErrorsTask(pub SplitDesign);

impl Task for KnnErrorsTask {
    const KIND: &'static str = "knn-estimates";
    /// Nested CV's estimate and the hold-out's, each minus the true score of the final model.
    type Outcome = Result<[f64; 2]>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let sample = self.0.source().build(cache)?;
        let scorer =
            DirectScorer { sample: &sample, model: Model::classifier(LearnerKind::Knn, 0) };
        let tuner = self.0.tuner(SubSpace::new([("n_neighbors", Values::of([1_i64, 3, 5, 9]))]));
        let truth = tuner.true_score(&scorer, &tuner.search(&scorer, &[])?)?;
        let [nested, holdout] =
            self.0.outer().map(|outer| tuner.nested_cv(&scorer, outer)?.checked());
        Ok([nested?, holdout?].map(|result| result.estimate().mean - truth))
    }

    fn seconds(&self) -> f64 {
        let SplitDesign { rows, folds, outer_folds, .. } = self.0;
        let pairs = (outer_folds + 2) as f64 * (0.5 + 0.05 * folds as f64) * rows as f64
            + FRESH_ROWS as f64;
        0.002 + 5e-9 * pairs * rows as f64
    }
}

pub struct EstimateErrors(pub Vec<[f64; 2]>);

impl EstimateErrors {
    /// Nested CV's, then the hold-out's.
    pub fn by_estimate(&self) -> [Vec<f64>; 2] {
        [0, 1].map(|side| self.0.iter().map(|errors| errors[side]).collect())
    }

    pub fn figure(&self, rows: usize) -> Figure {
        let mut marks = vec![
            Mark::new(Role::Truth, Shape::Horizontal(0.0)).named("True score").dashed().given(),
        ];
        let mut readings = Vec::new();
        for (slot, ((role, name), errors)) in
            [NESTED, HOLDOUT].into_iter().zip(self.by_estimate()).enumerate()
        {
            marks.extend(parts::swarm(role, name, slot as f64, 0.5, &errors).map(Mark::unlisted));
            readings.push(format!(
                "{name}: bias {}, SD {}.",
                text::signed(stats::mean(&errors), 3),
                text::fixed(stats::sd(&errors), 3)
            ));
        }
        let y = Axis::linear("Estimate minus true score")
            .format(Format::Signed(3))
            .include(&[-0.05, 0.05]);
        let title = format!(
            "Tuned kNN on {} of {} rows",
            text::plural(self.0.len(), "dataset"),
            text::count(rows)
        );
        Figure::new("errors", title, Axis::bands("", [NESTED.1, HOLDOUT.1]), y)
            .half()
            .height(300)
            .marks(marks)
            .summary(readings.join(" "))
    }
}
