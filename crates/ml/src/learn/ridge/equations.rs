//! The normal equations of a fold, which every alpha shares.

use ndarray::{Array2, ArrayView2, Axis, CowArray, Ix2};

use crate::data::Target;
use crate::learn::cholesky::Cholesky;
use crate::learn::linear::Outputs;
use crate::learn::{Fold, class_weight, flat, linalg, linear};
use crate::{Error, Result, stats};

/// The matrix is centred this many rows or columns at a time, so that it is never copied whole.
pub const BLOCK: usize = 256;

/// XᵀX·w = Xᵀy for centred X and y or, when there are more columns than rows, the smaller dual form
/// XXᵀ·a = y with w = Xᵀa. With class weights, the means are weighted and each centred row is
/// multiplied by the root of its weight.
pub struct Equations<'a> {
    x: CowArray<'a, f64, Ix2>,
    column_means: Vec<f64>,
    output_means: Vec<f64>,
    /// The root of each row's weight; empty without weights.
    roots: Vec<f64>,
    /// Only the lower triangle is filled in.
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
                add_gram(&mut gram, &centre(block, means, &roots, 0), means.len());
            }
            targets
        } else {
            let mut sides = vec![0.0; outputs.count() * columns];
            for (index, block) in x.axis_chunks_iter(Axis(0), BLOCK).enumerate() {
                let (cells, height) =
                    (centre(block, &column_means, &roots, index * BLOCK), block.nrows());
                let mut transposed = Vec::with_capacity(cells.len());
                flat::push_transposed(&mut transposed, &cells, columns);
                add_gram(&mut gram, &transposed, height);
                flat::add_product(
                    &mut sides,
                    &strip(&targets, rows, index * BLOCK, height),
                    &cells,
                    columns,
                );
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
            let factors = strip(duals, rows, index * HEIGHT, block.nrows());
            let cells = centre(block, &self.column_means, &self.roots, index * HEIGHT);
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
    let mut cells = Vec::with_capacity(block.len());
    for row in block.rows() {
        let values = row.to_slice().unwrap_or_default();
        cells.extend(values.iter().zip(means).map(|(value, mean)| value - mean));
    }
    for (row, root) in cells.chunks_mut(means.len()).zip(roots.iter().skip(top)) {
        row.iter_mut().for_each(|cell| *cell *= root);
    }
    cells
}

/// `width` columns of a row-major matrix, from `start` on.
fn strip(cells: &[f64], columns: usize, start: usize, width: usize) -> Vec<f64> {
    cells.chunks(columns).flat_map(|row| &row[start..][..width]).copied().collect()
}

fn add_gram(gram: &mut Array2<f64>, cells: &[f64], columns: usize) {
    let addend = flat::cells(linalg::lower_gram(flat::view(cells, columns)));
    flat::add_scaled(gram.as_slice_mut().unwrap_or_default(), 1.0, &addend);
}
