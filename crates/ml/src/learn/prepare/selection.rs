//! Keeping the columns with the highest univariate F scores.

use ndarray::{Array2, ArrayView2};

use super::row_major::{matrix, owned_cells, rows_of};
use crate::data::Target;
use crate::stats;

/// A column that varies by less than this share of its size loses its digits in sums of squares.
const NARROW: f64 = 1e-4;

/// scikit-learn's `SelectKBest`.
#[derive(Debug, Clone, PartialEq)]
pub struct SelectKBest {
    /// Ascending.
    pub columns: Vec<usize>,
}

impl SelectKBest {
    pub fn fit(x: ArrayView2<f64>, target: &Target, keep: usize) -> Self {
        Self::best(&f_scores(x, target), keep)
    }

    /// NaN ranks last, and among equal scores the later column is kept.
    pub fn best(scores: &[f64], keep: usize) -> Self {
        let ranks: Vec<f64> = scores.iter().map(|score| score.max(f64::MIN)).collect();
        let mut kept = vec![false; scores.len()];
        for column in stats::argsort(&ranks).into_iter().rev().take(keep) {
            kept[column] = true;
        }
        Self { columns: (0..scores.len()).filter(|&column| kept[column]).collect() }
    }

    /// Works in place.
    pub fn transform(&self, x: Array2<f64>) -> Array2<f64> {
        let ((rows, width), kept) = (x.dim(), self.columns.len());
        let mut cells = owned_cells(x);
        for row in 0..rows {
            for (slot, column) in self.columns.iter().enumerate() {
                cells[row * kept + slot] = cells[row * width + column];
            }
        }
        cells.truncate(rows * kept);
        cells.shrink_to_fit();
        matrix(rows, kept, cells)
    }
}

/// `f_classif` for classes and `f_regression` for quantities. A constant column scores NaN in the
/// first and 0 in the second.
pub fn f_scores(x: ArrayView2<f64>, target: &Target) -> Vec<f64> {
    let x = x.as_standard_layout();
    let origins = origins(x.view());
    match target {
        Target::Classes { .. } => f_classif(x.view(), &origins, target),
        Target::Values(values) => f_regression(x.view(), &origins, values),
    }
}

/// What to measure each column from: its first value if it is narrow, or else zero, which keeps
/// scikit-learn's rounding and so its choice between tied columns.
fn origins(x: ArrayView2<f64>) -> Vec<f64> {
    let mut origins = rows_of(x).next().map_or_else(|| vec![0.0; x.ncols()], <[f64]>::to_vec);
    for row in rows_of(x) {
        for (origin, value) in origins.iter_mut().zip(row) {
            *origin = if (value - *origin).abs() <= NARROW * origin.abs() { *origin } else { 0.0 };
        }
        if origins.iter().all(|&origin| origin == 0.0) {
            break;
        }
    }
    origins
}

fn f_classif(x: ArrayView2<f64>, origins: &[f64], target: &Target) -> Vec<f64> {
    let (n, width, counts) = (x.nrows() as f64, x.ncols(), target.class_counts());
    let mut sums = vec![0.0; counts.len() * width];
    let mut squares = sums.clone();
    for (row, &label) in rows_of(x).zip(target.labels()) {
        let start = label as usize * width;
        let totals = sums[start..].iter_mut().zip(&mut squares[start..]);
        for ((sum, square), (value, origin)) in totals.zip(row.iter().zip(origins)) {
            *sum += value - origin;
            *square += (value - origin) * (value - origin);
        }
    }
    let present = || counts.iter().enumerate().filter(|(_, count)| **count > 0);
    let classes = present().count() as f64;
    let score = |column: usize| {
        let (mut sum, mut square, mut explained) = (0.0, 0.0, 0.0);
        for (class, &count) in present() {
            let own = sums[class * width + column];
            sum += own;
            square += squares[class * width + column];
            explained += own * own / count as f64;
        }
        let between = explained - sum * sum / n;
        // Rounding must not turn a perfect column's zero into a negative spread.
        let within = (square - sum * sum / n - between).max(0.0);
        (between / (classes - 1.0)) / (within / (n - classes))
    };
    (0..width).map(score).collect()
}

fn f_regression(x: ArrayView2<f64>, origins: &[f64], y: &[f64]) -> Vec<f64> {
    let (n, centre) = (x.nrows() as f64, stats::mean(y));
    let [mut sums, mut squares, mut products] = [(); 3].map(|()| vec![0.0; x.ncols()]);
    let mut spread = 0.0;
    for (row, deviation) in rows_of(x).zip(y.iter().map(|value| value - centre)) {
        spread += deviation * deviation;
        let totals = sums.iter_mut().zip(&mut squares).zip(&mut products);
        for (((sum, square), product), (value, origin)) in totals.zip(row.iter().zip(origins)) {
            *sum += value - origin;
            *square += (value - origin) * (value - origin);
            *product += (value - origin) * deviation;
        }
    }
    let score = |column: usize| {
        let own_spread = squares[column] - sums[column] * sums[column] / n;
        let correlation = products[column] / own_spread.sqrt() / spread.sqrt();
        let explained = correlation * correlation;
        let score = explained / (1.0 - explained).max(0.0) * (n - 2.0);
        if score.is_nan() { 0.0 } else { score.min(f64::MAX) }
    };
    (0..x.ncols()).map(score).collect()
}
