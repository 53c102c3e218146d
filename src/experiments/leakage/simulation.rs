//! The three scores of a pitfall, over many datasets.

use std::rc::Rc;

use lab::Result;
use lab::tasks::Jobs;
use ml::stats::Estimate;

use super::settings::Settings;
use super::task::{LeakageScores, LeakageTask};

/// The datasets that have arrived.
pub struct Datasets(pub Vec<LeakageScores>);

impl Datasets {
    pub fn gather(settings: &Settings, jobs: Jobs) -> Result<Self> {
        let tasks =
            (0..settings.datasets() as u32).map(|offset| LeakageTask::new(settings, offset));
        jobs.gather(tasks).into_iter().map(Rc::unwrap_or_clone).collect::<Result<_>>().map(Self)
    }

    /// A dataset in which some fold could not be fitted has no score to average.
    pub fn values(&self, pick: fn(&LeakageScores) -> f64) -> Vec<f64> {
        self.0.iter().map(pick).filter(|value| !value.is_nan()).collect()
    }

    /// The wrong way's scores, the right way's and the true ones.
    pub fn ways(&self) -> [Vec<f64>; 3] {
        [self.values(|own| own.wrong), self.values(|own| own.right), self.values(|own| own.truth)]
    }

    pub fn gap(&self) -> Estimate {
        Estimate::of(&self.values(|own| own.wrong - own.right))
    }
}
