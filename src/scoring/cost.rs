use ml::learn::{Config, FitShape};
use tuning::Model;

use super::memory;

/// What some fits on one split take, for scheduling.
#[derive(Debug, Clone, Copy, Default)]
pub struct FitCost {
    pub seconds: f64,
    /// Besides the rows that are split.
    pub bytes: f64,
}

impl FitCost {
    pub fn of(model: &Model, configs: &[Config], shape: FitShape) -> Self {
        let preparing = (shape.train + shape.test) as f64 * (2e-8 + 3e-9 * shape.columns as f64);
        Self {
            seconds: preparing + model.learner.batch_seconds(configs, shape),
            bytes: memory::fits(model.learner, configs.len(), shape),
        }
    }

    /// Of one fit whose predictions, with their probabilities, go to the page.
    pub fn of_prediction(model: &Model, config: &Config, shape: FitShape) -> Self {
        let fit = Self::of(model, std::slice::from_ref(config), shape);
        let predictions = memory::probabilities(model.learner, shape);
        Self { bytes: fit.bytes + memory::outcome(predictions), ..fit }
    }
}
