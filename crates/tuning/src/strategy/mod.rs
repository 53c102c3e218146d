//! What to try next. A strategy returns every round that it can schedule from the scores so far,
//! so a search is over once all of its rounds have finished.

mod bayesian;
mod budget;
mod halving;
mod hyperband;
mod refine;

pub use budget::Budget;
pub use halving::{FirstRung, Rung, schedule as halving_schedule};

use ml::Result;
use ml::learn::Config;
use ml::random::design;
use serde::{Deserialize, Serialize};

use super::{Objective, Round, Space};
use crate::gaussian_process::Acquisition;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Strategy {
    Grid,
    /// A grid, then this many more around each winner.
    Refine {
        refinements: usize,
    },
    Random {
        trials: usize,
    },
    Sobol {
        trials: usize,
    },
    Halving {
        trials: usize,
        factor: f64,
        first: FirstRung,
    },
    /// `ratio` is R: all of the rows over the fewest that a rung may get.
    Hyperband {
        factor: f64,
        ratio: f64,
    },
    Bayesian {
        trials: usize,
        batch: usize,
        acquisition: Acquisition,
    },
}

impl Strategy {
    /// Expected improvement, in at most about 25 batches. The batch size is fixed, since the result
    /// depends on it; four trials of five folds are twenty parallel fits.
    pub fn bayesian(trials: usize) -> Self {
        let batch = trials.div_ceil(25).max(4);
        Self::Bayesian { trials, batch, acquisition: Acquisition::ExpectedImprovement }
    }

    /// Whether candidates start on a subsample of the rows.
    pub fn has_rungs(&self) -> bool {
        matches!(self, Self::Halving { .. } | Self::Hyperband { .. })
    }

    pub fn run(&self, space: &Space, objective: &Objective, seed: u32) -> Result<Vec<Round>> {
        let single = |configs| Ok(vec![objective.round(configs)?]);
        match *self {
            Self::Grid => single(space.grid()?),
            Self::Refine { refinements } => refine::run(space, objective, refinements),
            Self::Random { trials } => single(space.sample(trials, seed)),
            Self::Sobol { trials } => single(sobol(space, trials, seed)),
            Self::Halving { trials, factor, first } => {
                let candidates = space.sample(trials, seed);
                let rungs = halving::schedule(candidates.len(), factor, first, objective.into())?;
                halving::run(candidates, &rungs, objective, seed)
            }
            Self::Hyperband { factor, ratio } => {
                hyperband::run(space, objective, factor, ratio, seed)
            }
            Self::Bayesian { trials, batch, acquisition } => {
                bayesian::run(space, objective, (trials, batch), acquisition, seed)
            }
        }
    }

    /// How many trials it runs on these rows, known beforehand; for refinement and
    /// Bayesian search, at most.
    pub fn trials(&self, space: &Space, budget: Budget) -> Result<usize> {
        let total =
            |rungs: &[halving::Rung]| rungs.iter().map(|rung| rung.candidates).sum::<usize>();
        Ok(match *self {
            Self::Grid => space.grid_size()?,
            Self::Refine { refinements } => {
                space.grid_size()? + refinements * refine::max_cells(space)
            }
            Self::Random { trials } | Self::Sobol { trials } => space.sample_size(trials),
            Self::Halving { trials, factor, first } => {
                total(&halving::schedule(space.sample_size(trials), factor, first, budget)?)
            }
            Self::Hyperband { factor, ratio } => hyperband::brackets(space, factor, ratio, budget)
                .iter()
                .map(|rungs| total(rungs))
                .sum(),
            Self::Bayesian { trials, .. } => bayesian::budget(space, trials)?,
        })
    }
}

/// As with random search, a space of lists gives no configuration twice.
fn sobol(space: &Space, trials: usize, seed: u32) -> Vec<Config> {
    const SEQUENCE_LENGTH: usize = 1 << 16;
    let dimensions = space.dimensions();
    let points =
        (0..SEQUENCE_LENGTH).map(|index| space.at(&design::sobol(index, dimensions, seed)));
    match space.size() {
        None => points.take(trials).collect(),
        Some(size) if size <= trials as f64 => space.grid().unwrap_or_default(),
        Some(_) => {
            let mut seen = std::collections::HashSet::new();
            points
                .take(20 * trials)
                .filter(|config| seen.insert(config.key()))
                .take(trials)
                .collect()
        }
    }
}
