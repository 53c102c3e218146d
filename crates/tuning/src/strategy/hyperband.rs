//! Hyperband (Li and others, 2018): successive halving from every possible first rung, in case the
//! smallest has too few rows to tell candidates apart.

use ml::Result;

use super::Budget;
use super::halving::{self, Rung};
use crate::{Objective, Round, Space};

/// Absorbs rounding where a power of the factor should come out whole.
const TOLERANCE: f64 = 1e-9;

/// The smallest first rung comes first. Brackets whose first rung would be smaller than halving's
/// smallest are left out.
pub fn brackets(space: &Space, factor: f64, ratio: f64, budget: Budget) -> Vec<Vec<Rung>> {
    let ratio = ratio.min(budget.rows as f64 / budget.smallest_rung() as f64).max(1.0);
    let deepest = (libm::log(ratio) / libm::log(factor) + TOLERANCE) as usize;
    let power = |steps: usize| libm::pow(factor, steps as f64);
    let bracket = |depth: usize| {
        let wanted = ((deepest + 1) as f64 / (depth + 1) as f64 * power(depth) - TOLERANCE).ceil();
        let first_rung = space.sample_size(wanted as usize) as f64;
        let rung = |step: usize| Rung {
            candidates: ((first_rung / power(step) + TOLERANCE) as usize).max(1),
            rows: (budget.rows as f64 / power(depth - step) + TOLERANCE) as usize,
        };
        (0..=depth).map(rung).collect()
    };
    (0..=deepest).rev().map(bracket).collect()
}

/// Each bracket draws its own candidates, with the next seed.
pub fn run(
    space: &Space,
    objective: &Objective,
    factor: f64,
    ratio: f64,
    seed: u32,
) -> Result<Vec<Round>> {
    let mut rounds = Vec::new();
    for (bracket, rungs) in brackets(space, factor, ratio, objective.into()).iter().enumerate() {
        let candidates = space.sample(rungs[0].candidates, seed + bracket as u32);
        let own = halving::run(candidates, rungs, objective, seed)?;
        rounds.extend(own.into_iter().map(|round| Round { bracket, ..round }));
    }
    Ok(rounds)
}
