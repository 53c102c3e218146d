//! The normal equations of a fold, which every alpha shares.

use ndarray::{Array2, ArrayView2, Axis, CowArray, Ix2};

use super::gram;
use crate::data::Target;
use crate::learn::cholesky::Cholesky;
use crate::learn::linear::Outputs;
use crate::learn::{Fold, class_weight, flat, linalg, linear};
use crate::{Error, Result, stats};

/// The matrix is centred this many rows or columns at a time, so that it is never copied whole.
pub const BLOCK: usize = 512;

/// XᵀX·w = Xᵀy for centred X and y or, when there are more columns than rows, the smaller dual form
/// XXᵀ·a = y with w = Xᵀa. With class weights, the means are weighted and each centred row is
/// multiplied by the root of its weight.
pub struct Equations<'a> {
    x: CowArray<'a, f64, Ix2>,
    column_means: Vec<f64>,
    output_means: Vec<f64>,
    /// The root of each row's weight; empty without weights.
    roots: Vec<f64>,
    /// Only the lower triangle is to be read.
    gram: Array2<f64>,
    /// One right-hand side after another.
    sides: Vec<f64>,
}

impl<'a> Equations<'a> {
    pub fn new(fold: &'a Fold, outputs: &Outputs, centred: bool, balanced: bool) -> Self {
        let x = fold.train.as_standard_layout();
        let (rows, columns) = x.dim();
        let mut targets = targets(fold.target, outputs);
        let (mut column_means, mut output_means) = (vec![0.0; columns], vec![0.0; outputs.count()]);
        // They add up to the number of rows.
        let weights = if balanced { class_weight::balanced_rows(fold.target) } else { Vec::new() };
        let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
        if centred && balanced {
            flat::add_product(
                &mut column_means,
                &weights,
                x.as_slice().unwrap_or_default(),
                columns,
            );
            column_means.iter_mut().for_each(|sum| *sum /= rows as f64);
        } else if centred {
            column_means = crate::learn::prepare::column_means(x.view());
        }
        for (values, mean) in targets.chunks_mut(rows).zip(&mut output_means) {
            if centred {
                let sum = if balanced { linalg::dot(values, &weights) } else { stats::sum(values) };
                *mean = sum / rows as f64;
            }
            values.iter_mut().for_each(|value| *value -= *mean);
            values.iter_mut().zip(&roots).for_each(|(value, root)| *value *= root);
        }
        let size = rows.min(columns);
        let mut gram = Array2::zeros((size, size));
        let sides = if is_wide(x.view()) {
            for (block, means) in x.axis_chunks_iter(Axis(1), BLOCK).zip(column_means.chunks(BLOCK))
            {
                gram::add_of_rows(&mut gram, &centre(block, means, &roots, 0));
            }
            targets
        } else {
            let mut sides = vec![0.0; outputs.count() * columns];
            for (index, block) in x.axis_chunks_iter(Axis(0), BLOCK).enumerate() {
                let top = index * BLOCK;
                let cells = centre(block, &column_means, &roots, top);
                gram::add_of_columns(&mut gram, &cells);
                let factors = flat::strip(&targets, rows, top..top + block.nrows());
                flat::add_product(&mut sides, &factors, &cells, columns);
            }
            sides
        };
        Self { x, column_means, output_means, roots, gram, sides }
    }

    /// Each output's weights in turn, and the intercepts.
    pub fn solve(&self, alpha: f64) -> Result<(Vec<f64>, Vec<f64>)> {
        if !self.gram.diag().iter().all(|entry| entry.is_finite()) {
            return Err(linear::overflow());
        }
        let factor = Cholesky::of(&self.gram, alpha).ok_or_else(|| {
            Error::Fit(format!(
                "Ridge has no single solution at alpha = {}, because some columns are \
                 combinations of others. Raise alpha, or scale the columns.",
                text::short(alpha)
            ))
        })?;
        let mut solutions = self.sides.clone();
        solutions.chunks_mut(self.gram.nrows()).for_each(|side| factor.solve(side));
        let weights = if is_wide(self.x.view()) { self.primal(&solutions) } else { solutions };
        let outputs = weights.chunks(self.x.ncols()).zip(&self.output_means);
        let intercepts = outputs.map(|(own, mean)| mean - linalg::dot(own, &self.column_means));
        let intercepts = intercepts.collect();
        Ok((weights, intercepts))
    }

    fn primal(&self, duals: &[f64]) -> Vec<f64> {
        const HEIGHT: usize = 8;
        let (rows, columns) = self.x.dim();
        let mut weights = vec![0.0; self.output_means.len() * columns];
        for (index, block) in self.x.axis_chunks_iter(Axis(0), HEIGHT).enumerate() {
            let top = index * HEIGHT;
            let factors = flat::strip(duals, rows, top..top + block.nrows());
            let cells = centre(block, &self.column_means, &self.roots, top);
            flat::add_product(&mut weights, &factors, &cells, columns);
        }
        weights
    }
}

fn is_wide(x: ArrayView2<f64>) -> bool {
    x.ncols() > x.nrows()
}

/// What each output is regressed on, one output after another.
fn targets(target: &Target, outputs: &Outputs) -> Vec<f64> {
    match target {
        Target::Values(values) => values.clone(),
        Target::Classes { labels, .. } => {
            let signs =
                |class| labels.iter().map(move |label| if label == class { 1.0 } else { -1.0 });
            outputs.classes().iter().flat_map(signs).collect()
        }
    }
}

/// A block whose first row is `top`, centred and weighted.
#[inline(never)]
fn centre(block: ArrayView2<f64>, means: &[f64], roots: &[f64], top: usize) -> Vec<f64> {
    let mut cells = vec![0.0; block.len()];
    for (at, (row, out)) in block.rows().into_iter().zip(cells.chunks_mut(means.len())).enumerate()
    {
        let (values, root) = (row.to_slice().unwrap_or_default(), roots.get(top + at));
        let root = root.copied().unwrap_or(1.0);
        flat::update(out, [values, means], |_, [value, mean]| (value - mean) * root);
    }
    cells
}
