use std::ops::Range;

use ndarray::Array2;
use wide::f64x2;

use super::one_hot::OneHot;
use super::row_major::{cells, matrix};
use crate::data::Dataset;
use crate::learn::flat::update;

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
            update(&mut sums, [values], |sum, [value]| sum + (value & value.simd_eq(value)));
            update(&mut counts, [values], |count, [value]| {
                count + (f64x2::ONE & value.simd_eq(value))
            });
        }
        let kept: Vec<usize> = (0..columns)
            .filter(|column| counts[*column] > 0.0)
            .filter(|column| data.categorical.binary_search(column).is_err())
            .collect();
        let runs = kept.chunk_by(|one, next| one + 1 == *next);
        let one_hot = |&column: &usize| {
            OneHot::fit(column, rows.iter().map(|&row| cells[row * columns + column]))
        };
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
        let mut filled = vec![0.0; rows.len() * self.width()];
        for (row, out) in rows.iter().zip(filled.chunks_mut(self.width().max(1))) {
            let (values, mut start) = (&cells[row * columns..][..columns], 0);
            for run in &self.runs {
                let inputs = [&values[run.start..], &self.means[run.start..]];
                update(&mut out[start..][..run.len()], inputs, |_, [value, mean]| {
                    value.simd_eq(value).select(value, mean)
                });
                start += run.len();
            }
            for encoder in &self.categorical {
                if let Some(slot) = encoder.slot(values) {
                    out[start + slot] = 1.0;
                }
                start += encoder.width();
            }
        }
        matrix(rows.len(), self.width(), filled)
    }
}
