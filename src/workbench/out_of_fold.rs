//! Each row's prediction from the outer fold that tested it, in the first repeat.

use std::rc::Rc;

use lab::Result;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::data::Target;
use ml::learn::Prediction;
use serde::{Deserialize, Serialize};

use super::evaluation::Evaluation;
use super::plan::TuningPlan;
use super::refit::{FoldPredictions, PredictFoldTask};
use crate::scoring::Source;
use crate::user_table::{LoadedTable, UserTable};

pub struct OutOfFold {
    pub folds: Vec<Rc<FoldPredictions>>,
    /// Each used row's number in the file.
    pub row_numbers: Rc<Vec<usize>>,
}

impl OutOfFold {
    /// `None` until every fold has arrived.
    pub fn ask(
        loaded: &LoadedTable,
        plan: &TuningPlan,
        evaluation: &Evaluation,
        jobs: Jobs,
    ) -> Result<Option<Self>> {
        let row_numbers =
            jobs.ask(&RowNumbersTask(UserTable { new_sheet: None, ..loaded.user_table.clone() }));
        let mut folds = Vec::new();
        for fold in evaluation.folds.iter().take(plan.outer_folds()) {
            let Some(chosen) = fold.chosen() else { continue };
            let Some(winner) = fold.workflows[chosen].search.winner() else { continue };
            let model = plan.workflows[chosen].model;
            let task = PredictFoldTask::new(&loaded.source, plan, model, fold.step, &winner.config);
            let outcome = jobs.ask(&task);
            folds.extend(outcome.as_deref().cloned().transpose()?);
        }
        let is_whole = folds.len() == plan.outer_folds();
        Ok(row_numbers.filter(|_| is_whole).map(|row_numbers| Self { folds, row_numbers }))
    }

    /// Rows by their actual class, then by the predicted one. Empty for a quantity.
    pub fn confusion(&self) -> Vec<Vec<usize>> {
        let classes = self.folds[0].truth.class_names().len();
        let mut counts = vec![vec![0; classes]; classes];
        for fold in &self.folds {
            let Prediction::Classes { labels, .. } = &fold.prediction else { continue };
            for (&actual, &predicted) in fold.truth.labels().iter().zip(labels) {
                counts[actual as usize][predicted as usize] += 1;
            }
        }
        counts
    }

    /// `[actual, predicted]` for each row. Empty for classes.
    pub fn pairs(&self) -> Vec<[f64; 2]> {
        let mut pairs = Vec::new();
        for fold in &self.folds {
            if let (Target::Values(truth), Prediction::Values(values)) =
                (&fold.truth, &fold.prediction)
            {
                pairs.extend(truth.iter().zip(values).map(|(&actual, &value)| [actual, value]));
            }
        }
        pairs
    }

    /// The mean of the folds' ROC curves for finding one of two classes, as `[false positive rate,
    /// true positive rate]`. Scores are not pooled, since each fold's model has its own scale.
    /// Empty if there is no curve.
    pub fn roc(&self, positive: u32) -> Vec<[f64; 2]> {
        const STEPS: usize = 100;
        let rates: Vec<f64> = (0..=STEPS).map(|step| step as f64 / STEPS as f64).collect();
        let curve = |fold: &Rc<FoldPredictions>| match &fold.prediction {
            Prediction::Classes { scores, .. } => {
                tuning::true_positive_rates(fold.truth.labels(), scores, positive, &rates)
            }
            Prediction::Values(_) => None,
        };
        let curves: Vec<Vec<f64>> = self.folds.iter().filter_map(curve).collect();
        if curves.is_empty() {
            return Vec::new();
        }
        let mean =
            |at: usize| curves.iter().map(|curve| curve[at]).sum::<f64>() / curves.len() as f64;
        [[0.0; 2]].into_iter().chain((0..=STEPS).map(|at| [rates[at], mean(at)])).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub struct RowNumbersTask(UserTable);

impl Task for RowNumbersTask {
    const KIND: &'static str = "row-numbers";
    type Outcome = Vec<usize>;

    fn run(&self, cache: &WorkerCache) -> Vec<usize> {
        self.0.row_numbers(cache).unwrap_or_default()
    }

    fn seconds(&self) -> f64 {
        1e-8 * self.0.size.rows as f64
    }

    fn bytes(&self) -> f64 {
        Source::Table(self.0.clone()).bytes(0.0)
    }

    fn shared_bytes(&self) -> f64 {
        self.0.size.held
    }
}
