//! Asks for searches in batches, and reuses any batch that already reaches far enough.

use lab::tasks::{Jobs, Task, WorkerCache};
use serde::{Deserialize, Serialize};
use simulation::{Noise, RunningBest, ScoreDistribution, Searches};

use super::settings::{Settings, round_sizes};
use crate::scoring::memory;

const SEARCHES_PER_TASK: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Simulate {
    distribution: ScoreDistribution,
    first_seed: u32,
    searches: usize,
    candidates: usize,
}

impl Task for Simulate {
    const KIND: &'static str = "optimism";
    type Outcome = Vec<RunningBest>;

    fn run(&self, _: &WorkerCache) -> Vec<RunningBest> {
        RunningBest::of_each(self.distribution, self.first_seed, self.searches, self.candidates)
    }

    fn seconds(&self) -> f64 {
        let per_draw =
            if matches!(self.distribution, ScoreDistribution::Normal { .. }) { 7e-9 } else { 2e-8 };
        self.searches as f64 * (2e-6 + self.candidates as f64 * per_draw)
    }

    /// A search keeps only its records, of which n candidates have about ln n.
    fn bytes(&self) -> f64 {
        memory::outcome(self.searches as f64 * 1000.0)
    }
}

pub fn gather(jobs: Jobs, noise: Noise, settings: &Settings) -> Searches {
    let (wanted, repetitions) = (settings.candidates, settings.repetitions);
    let enough = round_sizes().find(|&size| size >= wanted.max(100)).unwrap_or(wanted);
    let batch = |first: usize| {
        let task = |candidates| Simulate {
            distribution: noise.distribution(),
            first_seed: settings.seed + first as u32,
            searches: SEARCHES_PER_TASK.min(repetitions - first),
            candidates,
        };
        let longest = round_sizes().rev().find_map(|size| Some((size, jobs.peek(&task(size))?)));
        match longest {
            Some((size, _)) if size >= wanted => longest,
            _ => jobs.ask(&task(enough)).map(|records| (enough, records)).or(longest),
        }
    };
    Searches {
        noise,
        batches: (0..repetitions).step_by(SEARCHES_PER_TASK).filter_map(batch).collect(),
    }
}
