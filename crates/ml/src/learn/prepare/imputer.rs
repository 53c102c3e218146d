use std::ops::Range;

use ndarray::Array2;

use super::one_hot::OneHot;
use super::row_major::{cells, matrix};
use crate::data::Dataset;

/// Makes rows complete and numeric. Numeric columns come first, with their mean for what is
/// missing, less those that had no value at all. Each categorical column follows, one-hot.
#[derive(Debug, Clone, PartialEq)]
pub struct Imputer {
    means: Vec<f64>,
    /// The numeric columns that are kept, in runs so that they are copied a slice at a time.
    runs: Vec<Range<usize>>,
    categorical: Vec<OneHot>,
}

impl Imputer {
    pub fn fit(data: &Dataset, rows: &[usize]) -> Self {
        let x = data.x.as_standard_layout();
        let (cells, columns) = (cells(x.view()), x.ncols());
        let (mut sums, mut counts) = (vec![0.0; columns], vec![0.0; columns]);
        for row in rows {
            let values = &cells[row * columns..][..columns];
            for ((sum, count), &value) in sums.iter_mut().zip(&mut counts).zip(values) {
                *sum += if value.is_nan() { 0.0 } else { value };
                *count += if value.is_nan() { 0.0 } else { 1.0 };
            }
        }
        let kept: Vec<usize> = (0..columns)
            .filter(|column| counts[*column] > 0.0)
            .filter(|column| data.categorical.binary_search(column).is_err())
            .collect();
        let runs = kept.chunk_by(|one, next| one + 1 == *next);
        let one_hot =
            |&column: &usize| OneHot::fit(column, rows.iter().map(|&row| x[[row, column]]));
        Self {
            means: sums.iter().zip(counts).map(|(sum, count)| sum / count).collect(),
            runs: runs.map(|run| run[0]..run[0] + run.len()).collect(),
            categorical: data.categorical.iter().map(one_hot).collect(),
        }
    }

    /// Columns after the transform.
    pub fn width(&self) -> usize {
        let numeric: usize = self.runs.iter().map(Range::len).sum();
        numeric + self.categorical.iter().map(OneHot::width).sum::<usize>()
    }

    pub fn transform(&self, data: &Dataset, rows: &[usize]) -> Array2<f64> {
        let x = data.x.as_standard_layout();
        let (cells, columns) = (cells(x.view()), x.ncols());
        let mut filled = Vec::with_capacity(rows.len() * self.width());
        for row in rows {
            let values = &cells[row * columns..][..columns];
            for run in &self.runs {
                let pairs = values[run.clone()].iter().zip(&self.means[run.clone()]);
                filled
                    .extend(pairs.map(|(&value, &mean)| if value.is_nan() { mean } else { value }));
            }
            for encoder in &self.categorical {
                encoder.push(values, &mut filled);
            }
        }
        matrix(rows.len(), self.width(), filled)
    }
}
