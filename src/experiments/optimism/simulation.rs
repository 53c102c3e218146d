//! Many searches, each remembered by its record holders: about ln m of them tell the winner for
//! every size up to m, so most moves of the slider need no new work.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::noise::{Contest, Draw, Noise};
use super::round_sizes;
use crate::lab::Settings;
use crate::stats::Estimate;
use crate::work::{Bench, Jobs, Task};

const SEARCHES_PER_TASK: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Simulate {
    contest: Contest,
    first_seed: u32,
    searches: usize,
    candidates: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Records {
    shared: f64,
    /// Each candidate that beat all before it, with its place.
    holders: Vec<(usize, Draw)>,
}

impl Task for Simulate {
    const KIND: &'static str = "optimism";
    type Outcome = Vec<Records>;

    fn run(&self, _: &Bench) -> Vec<Records> {
        let search = |offset| {
            let (mut best, mut holders) = (f64::NEG_INFINITY, Vec::new());
            let shared =
                self.contest.run(self.first_seed + offset, self.candidates, |place, rank, draw| {
                    if rank > best {
                        best = rank;
                        holders.push((place, draw));
                    }
                });
            Records { shared, holders }
        };
        (0..self.searches as u32).map(search).collect()
    }

    fn seconds(&self) -> f64 {
        let per_draw = if matches!(self.contest, Contest::Normal { .. }) { 7e-9 } else { 4e-8 };
        self.searches as f64 * (2e-6 + self.candidates as f64 * per_draw)
    }
}

pub struct Summary {
    pub reported: Estimate,
    pub optimism: Estimate,
    pub gain: Estimate,
}

/// The searches that have arrived, each batch with the size that it reaches.
pub struct Searches {
    noise: Noise,
    batches: Vec<(usize, Rc<Vec<Records>>)>,
}

impl Searches {
    pub fn gather(jobs: Jobs, noise: Noise, settings: &Settings) -> Self {
        let (wanted, repetitions) = (settings.whole("candidates"), settings.whole("repetitions"));
        let enough = round_sizes().find(|&size| size >= wanted.max(100)).unwrap_or(wanted);
        let batch = |first: usize| {
            let task = |candidates| Simulate {
                contest: noise.contest(),
                first_seed: settings.seed() + first as u32,
                searches: SEARCHES_PER_TASK.min(repetitions - first),
                candidates,
            };
            let longest =
                round_sizes().rev().find_map(|size| Some((size, jobs.peek(&task(size))?)));
            match longest {
                Some((size, _)) if size >= wanted => longest,
                _ => jobs.ask(&task(enough)).map(|records| (enough, records)).or(longest),
            }
        };
        Self {
            noise,
            batches: (0..repetitions).step_by(SEARCHES_PER_TASK).filter_map(batch).collect(),
        }
    }

    /// The reported and the true score of each search's winner among its first `size` candidates.
    pub fn winners(&self, size: usize) -> impl Iterator<Item = (f64, f64)> {
        let score = self.noise.scorer();
        let searches = self
            .batches
            .iter()
            .filter(move |batch| batch.0 >= size)
            .flat_map(|batch| batch.1.iter());
        searches.map(move |Records { shared, holders }| {
            score(holders[holders.partition_point(|holder| holder.0 < size) - 1].1, *shared)
        })
    }

    pub fn optimism(&self, size: usize) -> Estimate {
        self.estimate(size, |reported, truth| reported - truth)
    }

    pub fn gain(&self, size: usize) -> Estimate {
        self.estimate(size, |_, truth| truth - self.noise.centre())
    }

    pub fn summary(&self, size: usize) -> Summary {
        let reported = self.estimate(size, |reported, _| reported);
        Summary { reported, optimism: self.optimism(size), gain: self.gain(size) }
    }

    fn estimate(&self, size: usize, quantity: impl Fn(f64, f64) -> f64) -> Estimate {
        Estimate::of(
            &self
                .winners(size)
                .map(|(reported, truth)| quantity(reported, truth))
                .collect::<Vec<_>>(),
        )
    }
}
