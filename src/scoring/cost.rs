use ml::learn::{Config, FitShape};
use tuning::Model;

/// What some fits on one split take, for scheduling.
#[derive(Debug, Clone, Copy, Default)]
pub struct FitCost {
    pub seconds: f64,
    pub bytes: f64,
}

impl FitCost {
    pub fn of(model: &Model, configs: &[Config], shape: FitShape) -> Self {
        // The sample, of which the fold is most, and the fold's own transformed copy.
        let rows = 2.25 * 8.0 * (shape.train + shape.test) as f64 * shape.columns as f64;
        Self {
            seconds: model.learner.batch_seconds(configs, shape),
            bytes: rows + model.learner.bytes(shape),
        }
    }
}
