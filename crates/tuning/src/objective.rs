//! What a strategy asks for its scores.

use ml::learn::Config;
use ml::split::Splitter;
use ml::{Error, Result, stats};

use super::{Round, Scorer, SplitPath, SplitSizes, SplitStep, Trial};

/// Cross-validation on the rows that a search may use: the only access that a strategy has to the
/// data.
pub struct Objective<'a> {
    pub scorer: &'a dyn Scorer,
    pub sizes: SplitSizes,
    within: &'a [SplitStep],
    splitter: Splitter,
}

impl<'a> Objective<'a> {
    /// `None` until the rows have been counted.
    pub fn new(
        scorer: &'a dyn Scorer,
        within: &'a [SplitStep],
        splitter: Splitter,
    ) -> Result<Option<Self>> {
        let sizes = scorer.sizes(within, splitter).transpose()?;
        Ok(sizes.map(|sizes| Self { scorer, sizes, within, splitter }))
    }

    /// Cross-validates each configuration on all of the rows.
    pub fn round(&self, configs: Vec<Config>) -> Result<Round> {
        self.evaluate(configs, self.sizes.rows, None)
    }

    /// The same on a random `rows` of them. The folds are made first, then each is subsampled.
    pub fn rung(&self, configs: Vec<Config>, rows: usize, seed: u32) -> Result<Round> {
        self.evaluate(configs, rows, Some((rows as f64 / self.sizes.rows as f64, seed)))
    }

    /// Each configuration fitted on all of the rows and scored on fresh ones; NaN while pending.
    pub fn true_scores(&self, configs: &[Config]) -> Vec<f64> {
        let scores =
            self.scorer.scores(&[SplitPath::truth(self.within)], configs, &self.sizes).concat();
        scores.into_iter().map(|score| score.and_then(Result::ok).unwrap_or(f64::NAN)).collect()
    }

    fn evaluate(
        &self,
        configs: Vec<Config>,
        rows: usize,
        subsample: Option<(f64, u32)>,
    ) -> Result<Round> {
        let path =
            |fold| SplitPath { subsample, ..SplitPath::fold(self.within, self.splitter, fold) };
        let paths: Vec<SplitPath> = (0..self.sizes.folds.len()).map(path).collect();
        let scores = self.scorer.scores(&paths, &configs, &self.sizes);
        let sign = self.scorer.model().metric.sign();
        let mut trials = Vec::with_capacity(configs.len());
        for (index, config) in configs.into_iter().enumerate() {
            let own = || scores.iter().map(|fold| fold[index].as_ref());
            // Folds after a pending one are ignored, so the reason cannot depend on timing.
            let failure =
                own().map_while(|score| score).find_map(|score| score.as_ref().err()).cloned();
            if let Some(error) = failure.as_ref().filter(|error| !matches!(error, Error::Fit(_))) {
                return Err(error.clone());
            }
            let known =
                |score: Option<&Result<f64>>| score.and_then(|score| score.as_ref().ok().copied());
            let folds: Vec<f64> = own().map(|score| known(score).unwrap_or(f64::NAN)).collect();
            let (finished, signed_score) =
                (own().all(|score| score.is_some()), sign * stats::mean(&folds));
            trials.push(Trial { config, folds, finished, failure, signed_score });
        }
        let share = subsample.map_or(1.0, |(share, _)| share);
        let per_trial: f64 =
            self.sizes.folds.iter().map(|fold| (share * fold.0 as f64).trunc()).sum();
        let training_rows = per_trial * trials.len() as f64;
        Ok(Round { trials, rows, training_rows, bracket: 0, eligible: true })
    }
}
