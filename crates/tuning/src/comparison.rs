//! Several learners on the same folds. The inner loop chooses among them as it chooses among
//! parameters, so one nested estimate covers the whole choice.

use ml::split::Splitter;
use ml::{Result, stats};
use serde::{Deserialize, Serialize};

use super::{Model, OuterFold, Scorer, SearchResult, SplitSizes, SplitStep, Tuner};

/// A model and the search that tunes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Workflow {
    pub model: Model,
    pub tuner: Tuner,
}

/// The search whose winner has the best inner score, the first on a tie; `None` until all are over.
pub fn best_search<'a>(searches: impl IntoIterator<Item = &'a SearchResult>) -> Option<usize> {
    let scores = searches.into_iter().map(|search| Some(search.winner()?.signed_score));
    stats::argmax(scores.collect::<Option<Vec<f64>>>()?)
}

/// Every workflow's search on one outer training set, and its winner's score on the test rows.
#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    pub step: SplitStep,
    pub workflows: Vec<OuterFold>,
}

impl Comparison {
    /// `sizes` are those of the step's splitter. A winner with no score is an error.
    pub fn of_fold<S: Scorer>(
        workflows: &[Workflow],
        scorer: impl Fn(Model) -> S,
        step: SplitStep,
        sizes: &SplitSizes,
    ) -> Result<Self> {
        let run = |Workflow { model, tuner }: &Workflow| {
            let fold = tuner.outer_fold(&scorer(*model), step, sizes)?;
            fold.outcome.clone().transpose().map(|_| fold)
        };
        Ok(Self { step, workflows: workflows.iter().map(run).collect::<Result<_>>()? })
    }

    /// Each fold of each splitter in turn; none until the rows have been counted.
    pub fn of_folds<S: Scorer>(
        workflows: &[Workflow],
        scorer: impl Fn(Model) -> S,
        outer: &[Splitter],
    ) -> Result<Vec<Self>> {
        let counter = scorer(workflows[0].model);
        let sizes: Vec<_> = outer.iter().map(|&splitter| counter.sizes(&[], splitter)).collect();
        let Some(sizes) = sizes.into_iter().collect::<Option<Result<Vec<_>>>>().transpose()? else {
            return Ok(Vec::new());
        };
        let mut folds = Vec::new();
        for (&splitter, sizes) in outer.iter().zip(&sizes) {
            for fold in 0..sizes.folds.len() {
                folds.push(Self::of_fold(workflows, &scorer, (splitter, fold), sizes)?);
            }
        }
        Ok(folds)
    }

    /// The workflow that the inner loop chose. The outer scores have no part in it.
    pub fn chosen(&self) -> Option<usize> {
        best_search(self.workflows.iter().map(|fold| &fold.search))
    }

    /// The chosen workflow's outer score; NaN while pending.
    pub fn score(&self) -> f64 {
        self.chosen().map_or(f64::NAN, |chosen| self.workflows[chosen].score())
    }
}
