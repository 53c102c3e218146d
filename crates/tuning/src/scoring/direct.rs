//! Scoring at once, on rows that are in memory.

use ml::Result;
use ml::learn::Config;
use ml::split::Splitter;

use super::{Model, Sample, Scorer, SplitPath, SplitSizes, SplitStep};

/// Fits every model on the calling thread, so no score is ever pending.
pub struct DirectScorer<'a> {
    pub sample: &'a Sample,
    pub model: Model,
}

impl Scorer for DirectScorer<'_> {
    fn model(&self) -> &Model {
        &self.model
    }

    fn sizes(&self, within: &[SplitStep], splitter: Splitter) -> Option<Result<SplitSizes>> {
        Some(self.sample.sizes(within, splitter))
    }

    fn scores(
        &self,
        paths: &[SplitPath],
        configs: &[Config],
        _: &SplitSizes,
    ) -> Vec<Vec<Option<Result<f64>>>> {
        let score = |path| self.model.score(&self.model.prepare(self.sample, path), configs);
        paths.iter().map(|path| score(path).into_iter().map(Some).collect()).collect()
    }
}
