use lab::tasks::{Task, WorkerCache};
use serde::{Deserialize, Serialize};
use tuning::gaussian_process::{Observation, Optimiser, UnitPoint};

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
}
