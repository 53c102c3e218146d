//! An honest estimate of a tuning procedure: run all of it on each outer training set, and score
//! its winner once on rows that it never saw. With a hold-out splitter there is one such fold.

use ml::Result;
use ml::split::Splitter;
use ml::stats::Estimate;

use super::{Scorer, SearchResult, SplitPath, SplitSizes, SplitStep, Tuner};

#[derive(Debug, Clone, PartialEq)]
pub struct OuterFold {
    pub search: SearchResult,
    /// The refitted winner's score on the untouched rows, or why it has none; `None` while pending.
    pub outcome: Option<Result<f64>>,
}

impl OuterFold {
    /// NaN while pending, or if undefined.
    pub fn score(&self) -> f64 {
        self.outcome.clone().and_then(Result::ok).unwrap_or(f64::NAN)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct NestedCv {
    /// Empty until the rows have been counted.
    pub folds: Vec<OuterFold>,
}

impl NestedCv {
    pub fn finished(&self) -> bool {
        !self.folds.is_empty() && self.folds.iter().all(|fold| fold.outcome.is_some())
    }

    pub fn scores(&self) -> Vec<f64> {
        self.folds.iter().map(OuterFold::score).collect()
    }

    /// NaN unless every fold has a score.
    pub fn estimate(&self) -> Estimate {
        Estimate::of(&self.scores())
    }

    /// An error if some fold's score is undefined.
    pub fn checked(self) -> Result<Self> {
        let failure = self.folds.iter().find_map(|fold| fold.outcome.clone()?.err());
        failure.map_or(Ok(self), Err)
    }

    pub fn fits(&self) -> usize {
        self.folds.iter().map(|fold| fold.search.fits()).sum()
    }

    pub fn fits_done(&self) -> usize {
        self.folds.iter().map(|fold| fold.search.fits_done()).sum()
    }
}

impl Tuner {
    pub fn nested_cv(&self, scorer: &dyn Scorer, outer: Splitter) -> Result<NestedCv> {
        let Some(sizes) = scorer.sizes(&[], outer).transpose()? else {
            return Ok(NestedCv::default());
        };
        let folds =
            (0..sizes.folds.len()).map(|fold| self.outer_fold(scorer, (outer, fold), &sizes));
        Ok(NestedCv { folds: folds.collect::<Result<_>>()? })
    }

    /// `sizes` are those of the step's splitter.
    pub fn outer_fold(
        &self,
        scorer: &dyn Scorer,
        (outer, fold): SplitStep,
        sizes: &SplitSizes,
    ) -> Result<OuterFold> {
        let path = SplitPath::fold(&[], outer, fold);
        let search = self.search(scorer, &path.steps)?;
        let refit = |config| scorer.scores(&[path], &[config], sizes).concat().pop().flatten();
        let outcome = search.winner().map(|trial| trial.config.clone()).and_then(refit);
        Ok(OuterFold { outcome, search })
    }
}
