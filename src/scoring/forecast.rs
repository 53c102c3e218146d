//! How long a search will take, known before any of it has run.

use std::cell::Cell;

use ml::Result;
use ml::learn::{Config, FitShape};
use ml::split::Splitter;
use tuning::gaussian_process::{Observation, Optimiser, UnitPoint};
use tuning::{Model, Scorer, SplitPath, SplitSizes, SplitStep, Tuner};

use super::batches::{batches, shape};
use super::{FitCost, PooledScorer};

/// Seconds on one core for a search of the training rows of `whole`, and for its winner's refit.
pub fn search_seconds(model: Model, tuner: &Tuner, whole: FitShape) -> f64 {
    let forecast = Forecast { model, whole, seconds: Cell::new(0.0) };
    // A search that is refused fits nothing more, and says why when it is run.
    let search = tuner.search(&forecast, &[]).unwrap_or_default();
    let refit = search.winner().map(|winner| std::slice::from_ref(&winner.config));
    forecast.seconds.get() + refit.map_or(0.0, |config| FitCost::of(&model, config, whole).seconds)
}

impl PooledScorer<'_> {
    /// [`search_seconds`] on the rows that `within` leaves; zero until they have been counted.
    pub fn search_seconds(&self, tuner: &Tuner, within: &[SplitStep]) -> f64 {
        let Some(Ok(sizes)) = self.sizes(within, tuner.folds) else { return 0.0 };
        search_seconds(self.model, tuner, shape(&SplitPath::truth(within), &sizes))
    }
}

/// Gives every candidate the same score, and adds up the time that real scores would have taken.
struct Forecast {
    model: Model,
    whole: FitShape,
    seconds: Cell<f64>,
}

impl Scorer for Forecast {
    fn model(&self) -> &Model {
        &self.model
    }

    fn propose(
        &self,
        optimiser: &Optimiser,
        seen: &[Observation],
        count: usize,
    ) -> Option<Vec<UnitPoint>> {
        self.seconds.update(|sum| sum + optimiser.seconds(seen.len(), count));
        Some(optimiser.propose_with(None, seen, count))
    }

    fn sizes(&self, _: &[SplitStep], splitter: Splitter) -> Option<Result<SplitSizes>> {
        let FitShape { train: rows, columns, zeros, classes, .. } = self.whole;
        let folds = vec![splitter.sizes(rows); splitter.count()];
        Some(Ok(SplitSizes { rows, fresh_rows: 0, columns, zeros, classes, folds }))
    }

    fn scores(
        &self,
        paths: &[SplitPath],
        configs: &[Config],
        sizes: &SplitSizes,
    ) -> Vec<Vec<Option<Result<f64>>>> {
        let Some(first) = paths.first() else { return Vec::new() };
        let shape = shape(first, sizes);
        for (_, batch) in batches(&self.model, configs, shape) {
            let each = FitCost::of(&self.model, &batch, shape).seconds;
            self.seconds.update(|sum| sum + each * paths.len() as f64);
        }
        vec![vec![Some(Ok(0.0)); configs.len()]; paths.len()]
    }
}
