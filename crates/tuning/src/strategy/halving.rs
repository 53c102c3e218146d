//! Successive halving: many candidates on few rows, then the best of them on more.

use ml::learn::Config;
use ml::{Error, Result, stats};
use serde::{Deserialize, Serialize};

use super::Budget;
use crate::{Objective, Round};

/// How many rows the first rung gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum FirstRung {
    /// Two for each class in each fold.
    Smallest,
    /// As many as lets the last rung use nearly all.
    Exhaust,
    Rows(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rung {
    pub candidates: usize,
    pub rows: usize,
}

/// The rungs of scikit-learn's halving searches.
pub fn schedule(
    candidates: usize,
    factor: f64,
    first: FirstRung,
    budget: Budget,
) -> Result<Vec<Rung>> {
    // In floating point on purpose: scikit-learn takes log₃ 243 to be just under 5.
    let steps = |span: usize| (stats::ln(span as f64) / stats::ln(factor)).floor();
    let needed = steps(candidates);
    let start = match first {
        FirstRung::Smallest => budget.smallest_rung(),
        FirstRung::Exhaust => {
            budget.smallest_rung().max((budget.rows as f64 / libm::pow(factor, needed)) as usize)
        }
        FirstRung::Rows(rows) => rows.max(1),
    };
    if start > budget.rows {
        return Err(Error::Data(format!(
            "The first rung needs {}, but the search has only {}. Use a smaller first rung, fewer \
             folds or more rows.",
            text::plural(start, "row"),
            text::count(budget.rows)
        )));
    }
    let mut left = candidates;
    let rung = |step: usize| {
        let rows = (libm::pow(factor, step as f64) * start as f64) as usize;
        let rung = Rung { candidates: left, rows: rows.min(budget.rows) };
        left = (left as f64 / factor).ceil() as usize;
        rung
    };
    Ok((0..=needed.min(steps(budget.rows / start)) as usize).map(rung).collect())
}

pub fn run(
    mut candidates: Vec<Config>,
    rungs: &[Rung],
    objective: &Objective,
    seed: u32,
) -> Result<Vec<Round>> {
    let mut rounds = Vec::new();
    for (step, rung) in rungs.iter().enumerate() {
        let next = rungs.get(step + 1);
        let round =
            Round { eligible: next.is_none(), ..objective.rung(candidates, rung.rows, seed)? };
        let promoted =
            next.filter(|_| round.finished()).map(|next| survivors(&round, next.candidates));
        rounds.push(round);
        let Some(promoted) = promoted else { break };
        candidates = promoted;
    }
    Ok(rounds)
}

/// The best `count`, worst first. Among equal scores the later candidate survives.
fn survivors(round: &Round, count: usize) -> Vec<Config> {
    let signed_scores: Vec<f64> =
        round.trials.iter().map(|trial| trial.signed_score.max(f64::NEG_INFINITY)).collect();
    let ranked = stats::argsort(&signed_scores);
    let kept = &ranked[ranked.len().saturating_sub(count)..];
    kept.iter().map(|&index| round.trials[index].config.clone()).collect()
}
