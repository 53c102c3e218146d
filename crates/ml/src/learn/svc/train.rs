//! Fits a batch of candidates, one pair of classes at a time.

use super::basis::Points;
use super::kernel::Kernel;
use super::matrix::KernelMatrix;
use super::smo::{self, Solution};
use crate::Result;
use crate::learn::class_weight;

/// The candidates that share a kernel.
pub struct KernelGroup {
    pub kernel: Kernel,
    /// In ascending order of C.
    pub candidates: Vec<SvcCandidate>,
}

pub struct SvcCandidate {
    /// The candidate's index in the batch.
    pub index: usize,
    pub c: f64,
    /// Whether each class's C is multiplied by its balanced weight.
    pub balanced: bool,
    pub model: Result<OneVsOne>,
}

/// One machine for each pair of classes, in the order of [`class_pairs`].
#[derive(Default)]
pub struct OneVsOne {
    /// The training row of each support vector, machine after machine.
    pub support: Vec<u32>,
    pub coefficients: Vec<f64>,
    /// Where each machine's support vectors end, and its offset.
    pub machines: Vec<(usize, f64)>,
}

impl OneVsOne {
    fn add(&mut self, solution: &Solution, rows: &[usize]) {
        let count = solution.coefficients.iter().filter(|&&coefficient| coefficient != 0.0).count();
        self.support.reserve(count);
        self.coefficients.reserve(count);
        for (&row, &coefficient) in rows.iter().zip(&solution.coefficients) {
            if coefficient != 0.0 {
                self.support.push(row as u32);
                self.coefficients.push(coefficient);
            }
        }
        self.machines.push((self.support.len(), solution.offset));
    }
}

pub fn class_pairs(classes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..classes).flat_map(move |lower| (lower + 1..classes).map(move |higher| (lower, higher)))
}

/// Fits every candidate whose model is not an error yet. The groups share one basis.
pub fn fit(points: &Points, rows_by_class: &[Vec<usize>], groups: &mut [KernelGroup]) {
    let weights = class_weight::balanced(&rows_by_class.iter().map(Vec::len).collect::<Vec<_>>());
    for (lower, higher) in class_pairs(rows_by_class.len()) {
        let rows = [&rows_by_class[lower][..], &rows_by_class[higher]].concat();
        let mut matrix = KernelMatrix::new(points, &rows, groups.len());
        for group in groups.iter_mut() {
            if group.candidates.iter().any(|candidate| candidate.model.is_ok()) {
                matrix.set_kernel(group.kernel);
                let (positives, weights) =
                    (rows_by_class[lower].len(), [weights[lower], weights[higher]]);
                fit_pair(&mut matrix, &rows, positives, weights, &mut group.candidates);
            }
        }
    }
}

fn fit_pair(
    matrix: &mut KernelMatrix,
    rows: &[usize],
    positives: usize,
    class_weights: [f64; 2],
    candidates: &mut [SvcCandidate],
) {
    let mut unbounded: [Option<Solution>; 2] = [None, None];
    for candidate in candidates {
        let Ok(model) = &mut candidate.model else { continue };
        let weights = if candidate.balanced { class_weights } else { [1.0; 2] };
        let c = weights.map(|weight| candidate.c * weight);
        let unbounded = &mut unbounded[usize::from(candidate.balanced)];
        match unbounded.take().map_or_else(|| smo::solve(matrix, positives, c), Ok) {
            Ok(solution) => {
                model.add(&solution, rows);
                *unbounded = solution.holds_for_larger_c.then_some(solution);
            }
            Err(error) => candidate.model = Err(error),
        }
    }
}
