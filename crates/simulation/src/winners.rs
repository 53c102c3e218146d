//! Many searches, each stored as the candidates that beat all before them: about ln m of them give
//! the winner for every size up to m, so most moves of the slider need no new work.

use std::rc::Rc;

use ml::stats::Estimate;
use serde::{Deserialize, Serialize};

use super::noise::{Draw, Noise, Sampler, ScoreDistribution};

#[derive(Serialize, Deserialize)]
pub struct RunningBest {
    shared: f64,
    /// Each candidate that beat all before it, with its index.
    records: Vec<(usize, Draw)>,
}

impl RunningBest {
    /// One for each of `searches` seeds from `first_seed` on.
    pub fn of_each(
        distribution: ScoreDistribution,
        first_seed: u32,
        searches: usize,
        candidates: usize,
    ) -> Vec<Self> {
        let sampler = distribution.sampler();
        (0..searches as u32).map(|at| Self::of(&sampler, first_seed + at, candidates)).collect()
    }

    #[inline(never)]
    fn of(sampler: &Sampler, seed: u32, candidates: usize) -> Self {
        let (mut best, mut records) = (f64::NEG_INFINITY, Vec::new());
        let shared = sampler.run(seed, candidates, |index, rank, draw| {
            if rank > best {
                best = rank;
                records.push((index, draw));
            }
        });
        Self { shared, records }
    }
}

pub struct Summary {
    pub reported: Estimate,
    pub optimism: Estimate,
    pub gain: Estimate,
}

/// The searches that have arrived, each batch with the size that it reaches.
pub struct Searches {
    pub noise: Noise,
    pub batches: Vec<(usize, Rc<Vec<RunningBest>>)>,
}

impl Searches {
    /// The reported and the true score of each search's winner among its first `size` candidates.
    pub fn winners(&self, size: usize) -> Vec<(f64, f64)> {
        let score = self.noise.scorer();
        let mut winners = Vec::new();
        for (_, searches) in self.batches.iter().filter(|batch| batch.0 >= size) {
            winners.extend(searches.iter().map(|RunningBest { shared, records }| {
                score(records[records.partition_point(|record| record.0 < size) - 1].1, *shared)
            }));
        }
        winners
    }

    pub fn summary(&self, size: usize) -> Summary {
        let (winners, centre) = (self.winners(size), self.noise.centre());
        Summary {
            reported: estimate(&winners, |reported, _| reported),
            optimism: estimate(&winners, |reported, truth| reported - truth),
            gain: estimate(&winners, |_, truth| truth - centre),
        }
    }
}

fn estimate(winners: &[(f64, f64)], quantity: impl Fn(f64, f64) -> f64) -> Estimate {
    let values = winners.iter().map(|&(reported, truth)| quantity(reported, truth));
    Estimate::of(&values.collect::<Vec<_>>())
}
