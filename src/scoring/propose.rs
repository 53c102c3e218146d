use lab::tasks::{Task, WorkerCache};
use serde::{Deserialize, Serialize};
use tuning::gaussian_process::{Observation, Optimiser, UnitPoint};

use super::memory;

/// [`Optimiser::propose`] as a task.
#[derive(Serialize, Deserialize)]
pub struct Propose {
    pub optimiser: Optimiser,
    pub observations: Vec<Observation>,
    pub count: usize,
}

impl Task for Propose {
    const KIND: &'static str = "propose";
    type Outcome = Vec<UnitPoint>;

    fn run(&self, _: &WorkerCache) -> Vec<UnitPoint> {
        self.optimiser.propose(&self.observations, self.count)
    }

    fn seconds(&self) -> f64 {
        self.optimiser.seconds(self.observations.len(), self.count)
    }

    fn bytes(&self) -> f64 {
        let dimensions = self.observations.first().map_or(0, |seen| seen.point.len());
        memory::gaussian_process(self.observations.len() + self.count, dimensions)
    }
}
