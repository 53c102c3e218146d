//! Sequential minimal optimisation for two classes, with the second-order choice of pairs of
//! Fan, Chen and Lin (2005).
//!
//! The solver stops well short of the exact optimum, so it takes the steps that scikit-learn takes:
//! any other path ends elsewhere and moves predictions near the boundary.

use super::active::{ActiveSet, Variable};
use super::matrix::KernelMatrix;
use super::scan::ArgMax;
use crate::{Error, Result, stats};

/// The largest difference of residuals that counts as optimal.
const TOLERANCE: f64 = 1e-3;
/// The most steps between two rounds of shrinking.
const SHRINK_INTERVAL: usize = 1000;

/// The steps needed grow with C times the kernel's mean diagonal. Standardised columns stay below
/// this at any usual C, and get the larger cap. Far above it a fit converges soon or takes hours.
const ILL_CONDITIONED: f64 = 5e4;
const ILL_CONDITIONED_CAP: Cap = Cap { fixed: 800_000_000, per_cell: 4 };
const DEFAULT_CAP: Cap = Cap { fixed: 12_000_000_000, per_cell: 100 };
/// What a step costs besides its passes.
const VISITS_PER_STEP: u64 = 60;

/// The iteration cap is counted in variables visited, which time follows and steps do not. It
/// grows with the cells of the kernel matrix.
struct Cap {
    fixed: u64,
    per_cell: u64,
}

pub struct Solution {
    /// Each row's signed weight.
    pub coefficients: Vec<f64>,
    /// Added to the weighted kernels, it gives a value that is positive for the first class.
    pub offset: f64,
    /// No weight ever reached C, so any larger C takes the same path, and within either cap.
    pub holds_for_larger_c: bool,
}

struct Pair {
    positions: [usize; 2],
    /// The change in signed weight that would be best without bounds.
    step: f64,
}

/// Separates the matrix's first `positives` rows from the others. Each class has its own C.
#[inline(never)]
pub fn solve(matrix: &mut KernelMatrix, positives: usize, c: [f64; 2]) -> Result<Solution> {
    let size = matrix.size();
    let ill_conditioned = c[0].max(c[1]) * stats::mean(matrix.diagonal()).abs() > ILL_CONDITIONED;
    let cap = if ill_conditioned { ILL_CONDITIONED_CAP } else { DEFAULT_CAP };
    let limit = cap.fixed + cap.per_cell * (size as u64).pow(2);
    let interval = size.min(SHRINK_INTERVAL);
    let mut set = ActiveSet::new(matrix, positives, c);
    let mut first = set.max_residual();
    let (mut steps, mut visits, mut next_shrink) = (0, 0, interval);
    let (mut reached_c, mut nearly_done) = (false, false);
    loop {
        if steps == next_shrink {
            next_shrink += interval;
            let min_residual = set.min_residual();
            if !nearly_done && first.value - min_residual <= 10.0 * TOLERANCE {
                nearly_done = true;
                set.restore();
            }
            set.shrink(first.value, min_residual);
            first = set.max_residual();
        }
        let Some(pair) = choose(&mut set, first) else {
            if set.is_whole() {
                break;
            }
            visits += set.restore() as u64 * size as u64;
            first = set.max_residual();
            next_shrink = steps + 1;
            continue;
        };
        let (one, other) = (set.at(pair.positions[0]), set.at(pair.positions[1]));
        let weights = bounded_step(one, other, pair.step);
        reached_c |= (weights[0] >= one.c) | (weights[1] >= other.c);
        first = set.assign(pair.positions, weights);
        steps += 1;
        visits += set.active as u64 + VISITS_PER_STEP;
        if visits > limit {
            return Err(Error::Fit(format!(
                "The SVM solver reached its iteration limit after {} steps without converging. \
                 Standardise the columns, or lower C.",
                text::count(steps)
            )));
        }
    }
    let coefficients = set.variables.iter().map(|own| own.sign * own.weight).collect();
    let holds_for_larger_c = !reached_c && visits <= ILL_CONDITIONED_CAP.fixed;
    Ok(Solution { coefficients, offset: offset(&set), holds_for_larger_c })
}

/// `None` when the active variables are optimal.
#[inline]
fn choose(set: &mut ActiveSet, first: ArgMax) -> Option<Pair> {
    if first.value == f64::NEG_INFINITY {
        return None;
    }
    let (second, curvature) = set.select_second(first);
    let gap = set.gap(first.value, second);
    // The second variable's own gap nearly always proves that there is more to do, which saves a
    // pass.
    let unfinished =
        gap >= TOLERANCE || (gap > 0.0 && first.value - set.min_residual() >= TOLERANCE);
    unfinished.then_some(Pair { positions: [first.position, second], step: gap / curvature })
}

/// The pair's new weights. One that would leave 0 to C lands exactly on its bound, and the other
/// keeps their signed sum.
#[inline]
fn bounded_step(one: Variable, other: Variable, step: f64) -> [f64; 2] {
    let (a, b, c, c_b) = (one.weight, other.weight, one.c, other.c);
    let (new_a, new_b) = (a + one.sign * step, b - other.sign * step);
    if (new_a >= 0.0) & (new_b >= 0.0) & (new_a <= c) & (new_b <= c_b) {
        [new_a, new_b]
    } else if one.sign == other.sign {
        let sum = a + b;
        match sum > c {
            true if new_a > c => [c, sum - c],
            true if new_b > c => [sum - c, c],
            false if new_b < 0.0 => [sum, 0.0],
            false if new_a < 0.0 => [0.0, sum],
            _ => [new_a, new_b],
        }
    } else {
        let lead = a - b;
        let above_zero = match lead > 0.0 {
            true if new_b < 0.0 => [lead, 0.0],
            false if new_a < 0.0 => [0.0, -lead],
            _ => [new_a, new_b],
        };
        match lead > c - c_b {
            true if above_zero[0] > c => [c, c - lead],
            false if above_zero[1] > c_b => [c_b + lead, c_b],
            _ => above_zero,
        }
    }
}

/// The mean residual of the rows strictly between their bounds, or else the middle of the interval
/// that the others allow.
fn offset(set: &ActiveSet) -> f64 {
    let (total, free) = set
        .free()
        .fold((0.0, 0), |(total, free), position| (total + set.residual[position], free + 1));
    if free > 0 {
        total / f64::from(free)
    } else {
        (set.max_residual().value + set.min_residual()) / 2.0
    }
}
