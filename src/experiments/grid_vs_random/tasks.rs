//! The experiment's tasks.

use lab::tasks::{Task, WorkerCache};
use serde::{Deserialize, Serialize};
use simulation::{BestSoFar, Design, PeakFunction};

/// The length of the Sobol sequence.
pub const SOBOL_BUDGET: f64 = 65_536.0;

#[derive(Serialize, Deserialize)]
pub struct SearchTask {
    pub landscape: PeakFunction,
    pub design: Design,
    pub budget: usize,
    pub seed: u32,
}

impl Task for SearchTask {
    const KIND: &'static str = "design-search";
    type Outcome = BestSoFar;

    fn run(&self, _: &WorkerCache) -> BestSoFar {
        BestSoFar::of(self.landscape, self.design, self.budget, self.seed)
    }

    fn seconds(&self) -> f64 {
        self.design.seconds(self.landscape.dimensions, self.budget)
    }

    fn bytes(&self) -> f64 {
        self.design.bytes(self.landscape.dimensions, self.budget)
    }
}

/// Counts the different values of x₀ that a design tries.
#[derive(Serialize, Deserialize)]
pub struct CountDistinctTask {
    pub design: Design,
    pub dimensions: usize,
    pub budget: usize,
    pub seed: u32,
}

impl Task for CountDistinctTask {
    const KIND: &'static str = "distinct";
    type Outcome = usize;

    fn run(&self, _: &WorkerCache) -> usize {
        self.design.distinct(self.dimensions, self.budget, self.seed)
    }

    fn seconds(&self) -> f64 {
        0.5 * self.design.seconds(self.dimensions, self.budget)
    }

    /// The values go into a hash set, which grows by doubling.
    fn bytes(&self) -> f64 {
        self.design.bytes(self.dimensions, self.budget) + 32.0 * self.budget as f64
    }
}
