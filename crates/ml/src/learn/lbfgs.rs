//! Limited-memory BFGS, with the rules by which SciPy's L-BFGS-B treats a problem without bounds.

use std::collections::VecDeque;

use super::line_search::{self, LinePoint};
use crate::learn::flat::add_scaled;
use crate::learn::linalg::dot;

const CORRECTIONS: usize = 10;
/// How many vectors as long as the point a run holds at most.
pub const VECTORS: usize = 2 * CORRECTIONS + 7;
/// A relative gain this small counts as convergence.
const MIN_RELATIVE_DECREASE: f64 = 64.0 * f64::EPSILON;

pub trait Differentiable {
    fn dimensions(&self) -> usize;

    /// Returns the value and writes the gradient.
    fn evaluate(&self, point: &[f64], gradient: &mut [f64]) -> f64;
}

pub enum Failure {
    Limit,
    Stalled,
    Overflow,
}

/// What one step revealed about the curvature.
struct Correction {
    step: Vec<f64>,
    gradient_change: Vec<f64>,
    /// The dot product of the two.
    curvature: f64,
}

/// Starts from zero, and stops when no entry of the gradient exceeds `tolerance`.
pub fn minimise(
    objective: &impl Differentiable,
    tolerance: f64,
    limit: usize,
) -> Result<Vec<f64>, Failure> {
    let [mut point, mut gradient, mut next_point, mut next_gradient] =
        [(); 4].map(|()| vec![0.0; objective.dimensions()]);
    let mut value = objective.evaluate(&point, &mut gradient);
    let mut memory = VecDeque::new();
    let mut iterations = 0;
    while !gradient.iter().all(|slope| slope.abs() <= tolerance) {
        if iterations == limit {
            return Err(Failure::Limit);
        }
        let mut direction = search_direction(&gradient, &memory);
        let start = LinePoint { step: 0.0, value, slope: dot(&gradient, &direction) };
        if !start.slope.is_finite() {
            return Err(Failure::Overflow);
        }
        let first_step = if iterations == 0 { 1.0 / (-start.slope).sqrt() } else { 1.0 };
        let found = line_search::search(start, first_step, |step| {
            next_point.copy_from_slice(&point);
            add_scaled(&mut next_point, step, &direction);
            let value = objective.evaluate(&next_point, &mut next_gradient);
            LinePoint { step, value, slope: dot(&next_gradient, &direction) }
        });
        let Some(end) = found else {
            if memory.is_empty() {
                return Err(Failure::Stalled);
            }
            memory.clear();
            continue;
        };
        std::mem::swap(&mut point, &mut next_point);
        std::mem::swap(&mut gradient, &mut next_gradient);
        if value - end.value <= MIN_RELATIVE_DECREASE * value.abs().max(1.0) {
            break;
        }
        value = end.value;
        iterations += 1;

        if end.slope - start.slope > -f64::EPSILON * start.slope {
            if memory.len() == CORRECTIONS {
                memory.pop_front();
            }
            direction.iter_mut().for_each(|entry| *entry *= end.step);
            let changes = gradient.iter().zip(&next_gradient).map(|(new, old)| new - old);
            memory.push_back(Correction {
                step: direction,
                gradient_change: changes.collect(),
                curvature: (end.slope - start.slope) * end.step,
            });
        }
    }
    Ok(point)
}

/// The quasi-Newton direction, by Nocedal's two loops.
fn search_direction(gradient: &[f64], memory: &VecDeque<Correction>) -> Vec<f64> {
    let mut direction: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
    let mut amounts = [0.0; CORRECTIONS];
    for (correction, amount) in memory.iter().zip(&mut amounts).rev() {
        *amount = dot(&correction.step, &direction) / correction.curvature;
        add_scaled(&mut direction, -*amount, &correction.gradient_change);
    }
    if let Some(latest) = memory.back() {
        let scale = latest.curvature / dot(&latest.gradient_change, &latest.gradient_change);
        direction.iter_mut().for_each(|entry| *entry *= scale);
    }
    for (correction, amount) in memory.iter().zip(amounts) {
        let overlap = dot(&correction.gradient_change, &direction) / correction.curvature;
        add_scaled(&mut direction, amount - overlap, &correction.step);
    }
    direction
}
