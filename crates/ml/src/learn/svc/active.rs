//! The solver's variables, and the shrinking of the set that it still works on.
//!
//! Each training row has a weight from 0 to its class's C and a sign. Its *residual* is its sign minus its
//! decision value without the offset: the rate at which raising its signed weight would help.
//! Ties go to the later position, so the order in which shrinking leaves the variables is part of
//! the path that scikit-learn's digits depend on.

use super::basis::{Basis, WIDTH};
use super::cache::RowCache;
use super::matrix::KernelMatrix;
use super::scan::{self, ArgMax, BLOCK, FALL_MASKS, RISE_MASKS};

/// For kernel rows cut down to the active variables.
const SHRUNK_BYTES: usize = 40_000_000;

/// A training row's part in the problem.
#[derive(Clone, Copy)]
pub struct Variable {
    pub sign: f64,
    pub c: f64,
    pub weight: f64,
}

impl Variable {
    /// Whether its signed weight may rise, and whether it may fall.
    #[inline(always)]
    fn masks(self) -> (u64, u64) {
        let (below_c, above_zero) = (self.weight < self.c, self.weight > 0.0);
        let swap = (self.sign < 0.0) & (below_c != above_zero);
        (RISE_MASKS[usize::from(below_c != swap)], FALL_MASKS[usize::from(above_zero != swap)])
    }
}

pub struct ActiveSet<'a, 'b> {
    matrix: &'a mut KernelMatrix<'b>,
    /// By row.
    pub variables: Vec<Variable>,
    /// The row at each position. The first `active` are still worked on.
    order: Vec<usize>,
    pub active: usize,
    /// By position, like the three below, and padded to whole blocks.
    pub residual: Vec<f64>,
    may_rise: Vec<u64>,
    may_fall: Vec<u64>,
    diagonal: Vec<f64>,
    /// Kernel rows by position, from the first time that a variable is set aside.
    shrunk: Option<RowCache>,
    /// By row, the part of the residual that is due to the weights at C, but for `pending`.
    bound_residual: Vec<f64>,
    /// Signed weights that reached or left C. Most fits end before they are needed.
    pending: Vec<(usize, f64)>,
    max_pending: usize,
}

impl<'a, 'b> ActiveSet<'a, 'b> {
    /// The first `positives` rows have the sign +1 and the first C.
    pub fn new(matrix: &'a mut KernelMatrix<'b>, positives: usize, c: [f64; 2]) -> Self {
        let size = matrix.size();
        // Unless the whole matrix can be held, a row must be used while it is still cached.
        let max_pending = if matrix.fits() { 2 * size } else { 0 };
        let mut variables = vec![Variable { sign: 1.0, c: c[0], weight: 0.0 }; size];
        variables[positives..].fill(Variable { sign: -1.0, c: c[1], weight: 0.0 });
        let mut residual = Vec::with_capacity(size + BLOCK);
        residual.extend(variables.iter().map(|variable| variable.sign));
        let mut set = Self {
            matrix,
            variables,
            order: (0..size).collect(),
            active: size,
            residual,
            may_rise: Vec::new(),
            may_fall: Vec::new(),
            diagonal: Vec::new(),
            shrunk: None,
            bound_residual: Vec::new(),
            pending: Vec::with_capacity(max_pending + 2),
            max_pending,
        };
        set.lay_out();
        set
    }

    /// The most that a problem of this size allocates.
    pub fn bytes(size: usize) -> f64 {
        let padded = (size + WIDTH) as f64;
        (4.0 * padded * padded).min(SHRUNK_BYTES as f64) + 250.0 * padded
    }

    #[inline(always)]
    pub fn at(&self, position: usize) -> Variable {
        self.variables[self.order[position]]
    }

    pub fn is_whole(&self) -> bool {
        self.active == self.order.len()
    }

    pub fn max_residual(&self) -> ArgMax {
        scan::max_residual(&self.residual, &self.may_rise)
    }

    pub fn min_residual(&self) -> f64 {
        scan::min_residual(&self.residual, &self.may_fall)
    }

    /// The best position to step against `first`, with the curvature along that step.
    #[inline]
    pub fn select_second(&mut self, first: ArgMax) -> (usize, f64) {
        self.load(first.position);
        let row = kernel_row(self.matrix, &self.shrunk, self.order[first.position]);
        let diagonal = (self.matrix.basis() == Basis::Products).then_some(&self.diagonal[..]);
        let second = scan::select_second(first, row, &self.residual, &self.may_fall, diagonal);
        let curvature =
            self.diagonal[first.position] + self.diagonal[second] - 2.0 * f64::from(row[second]);
        (second, if curvature > 0.0 { curvature } else { scan::MIN_CURVATURE })
    }

    /// How far a variable's residual is below `top`; zero if it may not fall.
    pub fn gap(&self, top: f64, position: usize) -> f64 {
        if self.falls(position) { top - self.residual[position] } else { 0.0 }
    }

    /// Gives the variable last passed to [`Self::select_second`] and the one that it returned new
    /// weights. Returns the next [`Self::max_residual`].
    #[inline]
    pub fn assign(&mut self, positions: [usize; 2], weights: [f64; 2]) -> ArgMax {
        self.load(positions[1]);
        let (first, first_step) = self.set_weight(positions[0], weights[0]);
        let (second, second_step) = self.set_weight(positions[1], weights[1]);
        let row = |row| kernel_row(self.matrix, &self.shrunk, row);
        let (kernel_rows, steps) = ([row(first), row(second)], [first_step, second_step]);
        let next = scan::update(&mut self.residual, &self.may_rise, kernel_rows, steps);
        if self.pending.len() > self.max_pending {
            self.apply_pending();
        }
        next
    }

    /// Returns the variable's row and the change in its signed weight.
    #[inline(always)]
    fn set_weight(&mut self, position: usize, new: f64) -> (usize, f64) {
        let row = self.order[position];
        let variable = &mut self.variables[row];
        let Variable { sign, c, weight: old } = *variable;
        variable.weight = new;
        (self.may_rise[position], self.may_fall[position]) = variable.masks();
        if (old >= c) != (new >= c) {
            self.pending.push((row, sign * c.copysign(new - old)));
        }
        (row, sign * (new - old))
    }

    /// Sets aside the variables that are at a bound and whose residual is too extreme for any pair
    /// to move them off it. Each hole is filled from the end.
    pub fn shrink(&mut self, max_residual: f64, min_residual: f64) {
        let can_shrink = |position: usize| {
            (!self.rises(position) && self.residual[position] > max_residual)
                || (!self.falls(position) && self.residual[position] < min_residual)
        };
        let (mut hole, mut end, mut moves) = (0, self.active, Vec::new());
        while hole < end {
            if can_shrink(hole) {
                end = (hole + 1..end).rfind(|&position| !can_shrink(position)).unwrap_or(hole);
                moves.push((hole, end));
            }
            hole += 1;
        }
        if end == self.active || end == 0 {
            return;
        }
        for &(to, from) in &moves {
            self.order.swap(to, from);
            self.residual[to] = self.residual[from];
        }
        match &mut self.shrunk {
            Some(rows) => rows.shorten(&moves, end),
            None => self.shrunk.insert(RowCache::new(self.order.len(), SHRUNK_BYTES)).reset(end),
        }
        self.active = end;
        self.lay_out();
    }

    /// Brings back every variable that was set aside, with its residual up to date. Returns how
    /// many kernel rows that took.
    pub fn restore(&mut self) -> usize {
        if self.is_whole() {
            return 0;
        }
        let size = self.order.len();
        let free: Vec<usize> = self.free().map(|position| self.order[position]).collect();
        self.apply_pending();
        let mut by_row = self.bound_residual.clone();
        for (residual, variable) in by_row.iter_mut().zip(&self.variables) {
            *residual += variable.sign;
        }
        for &row in &free {
            let Variable { sign, weight, .. } = self.variables[row];
            self.matrix.load(row);
            scan::subtract(&mut by_row, self.matrix.row(row), sign * weight);
        }
        self.residual.truncate(self.active);
        self.residual.extend(self.order[self.active..].iter().map(|&row| by_row[row]));
        self.active = size;
        if let Some(rows) = &mut self.shrunk {
            rows.reset(size);
        }
        self.lay_out();
        free.len()
    }

    /// The positions whose weights lie strictly between their bounds.
    pub fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.active).filter(|&position| self.rises(position) && self.falls(position))
    }

    fn rises(&self, position: usize) -> bool {
        self.may_rise[position] == RISE_MASKS[1]
    }

    fn falls(&self, position: usize) -> bool {
        self.may_fall[position] == FALL_MASKS[1]
    }

    fn apply_pending(&mut self) {
        self.bound_residual.resize(self.order.len().next_multiple_of(BLOCK), 0.0);
        for (row, signed_weight) in self.pending.drain(..) {
            self.matrix.load(row);
            scan::subtract(&mut self.bound_residual, self.matrix.row(row), signed_weight);
        }
    }

    /// Rebuilds what is kept by position, after `order` or `active` has changed.
    fn lay_out(&mut self) {
        let padded = self.active.next_multiple_of(BLOCK);
        self.residual.resize(padded, 0.0);
        self.diagonal.resize(padded, 0.0);
        self.may_rise.resize(padded, 0);
        self.may_fall.resize(padded, 0);
        let diagonal = self.matrix.diagonal();
        for (position, &row) in self.order[..self.active].iter().enumerate() {
            self.diagonal[position] = diagonal[row];
            (self.may_rise[position], self.may_fall[position]) = self.variables[row].masks();
        }
        for position in self.active..padded {
            (self.may_rise[position], self.may_fall[position]) = (RISE_MASKS[0], FALL_MASKS[0]);
        }
    }

    #[inline(always)]
    fn load(&mut self, position: usize) {
        let row = self.order[position];
        match &mut self.shrunk {
            None => self.matrix.load(row),
            Some(rows) => {
                if !rows.touch(row) {
                    gather(self.matrix, row, &self.order[..self.active], rows);
                }
            }
        }
    }
}

#[inline(never)]
fn gather(matrix: &mut KernelMatrix, row: usize, columns: &[usize], shrunk: &mut RowCache) {
    matrix.load(row);
    let whole = matrix.row(row);
    for (cell, &column) in shrunk.insert(row).iter_mut().zip(columns) {
        *cell = whole[column];
    }
}

#[inline(always)]
fn kernel_row<'a>(matrix: &'a KernelMatrix, shrunk: &'a Option<RowCache>, row: usize) -> &'a [f32] {
    shrunk.as_ref().map_or_else(|| matrix.row(row), |rows| rows.get(row))
}
