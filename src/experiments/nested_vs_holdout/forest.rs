//! Both estimates of a tuned forest, on one dataset of each size.

use lab::Result;
use lab::tasks::Jobs;
use ml::learn::LearnerKind;
use tuning::{Model, NestedCv, SubSpace, Values};

use super::design::{SplitDesign, TEST_SHARE};
use super::settings::Settings;
use crate::scoring::PooledScorer;

const DEPTHS: [i64; 3] = [3, 6, 12];
const LEAF_SIZES: [i64; 3] = [1, 5, 20];
pub const CANDIDATES: usize = DEPTHS.len() * LEAF_SIZES.len();

pub struct ForestResult {
    pub rows: usize,
    pub nested: NestedCv,
    pub holdout: NestedCv,
    /// Of the hold-out's winner, refitted on all rows.
    pub truth: f64,
}

impl ForestResult {
    pub fn of_each_size(settings: &Settings, jobs: Jobs) -> Result<Vec<Self>> {
        let run = |&rows: &usize| Self::run(settings.design(rows, 0), settings.trees, jobs);
        settings.rows.iter().map(run).collect()
    }

    fn run(design: SplitDesign, trees: usize, jobs: Jobs) -> Result<Self> {
        let scorer = PooledScorer {
            source: design.source(),
            model: Model::classifier(LearnerKind::Forest, design.seed),
            jobs,
        };
        let tuner = design.tuner(SubSpace::new([
            ("max_depth", Values::of(DEPTHS)),
            ("min_samples_leaf", Values::of(LEAF_SIZES)),
            ("n_estimators", Values::of([trees])),
        ]));
        let [folds, single] = design.outer();
        let holdout = tuner.nested_cv(&scorer, single)?.checked()?;
        let truth = holdout
            .folds
            .first()
            .map_or(Ok(f64::NAN), |fold| tuner.true_score(&scorer, &fold.search))?;
        let nested = tuner.nested_cv(&scorer, folds)?.checked()?;
        Ok(Self { rows: design.rows, nested, holdout, truth })
    }

    /// Nested CV's estimate, then the hold-out's.
    pub fn means(&self) -> [f64; 2] {
        [&self.nested, &self.holdout].map(|result| result.estimate().mean)
    }

    pub fn gap(&self) -> f64 {
        (self.means()[0] - self.means()[1]).abs()
    }

    /// The binomial standard error of the hold-out's accuracy.
    pub fn holdout_se(&self) -> f64 {
        let score = self.means()[1];
        (score * (1.0 - score) / (TEST_SHARE * self.rows as f64).ceil()).sqrt()
    }
}
