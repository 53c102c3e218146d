//! A table's values, and the dataset that they make. It stays in the worker that read it.

use ml::data::{Dataset, Target, pick};
use ml::stats;
use ndarray::Array2;

use crate::description::{ColumnRole, ColumnType, Description};
use crate::diagnostic::Diagnostic;
use crate::options::ReadOptions;

/// Columns are copied to this many rows at a time, so that a wide table stays in the cache.
const BLOCK_ROWS: usize = 32;

#[derive(Clone)]
pub struct TypedTable {
    pub description: Description,
    pub(crate) options: ReadOptions,
    /// Each column's numbers, or its labels' positions in sorted order; NaN where there is none.
    pub(crate) values: Vec<Vec<f64>>,
    pub(crate) labels: Vec<Vec<String>>,
    /// The number of each row that was read, among the file's rows of data, from 1.
    pub(crate) numbers: Vec<usize>,
    /// The rows that are used, in the order in which they are used.
    pub(crate) rows: Vec<usize>,
    pub(crate) target: Option<Target>,
    /// Each used row's group.
    pub(crate) groups: Option<Vec<u32>>,
}

/// Rows to predict.
#[derive(Debug, Clone, PartialEq)]
pub struct NewRows {
    /// With the columns and the category codes of the table's dataset.
    pub x: Array2<f64>,
    /// Each row's number among its file's rows of data, from 1.
    pub numbers: Vec<usize>,
    /// Each column that has categories which no used row has, and how many cells hold them.
    /// One-hot encoding turns these into zeros.
    pub unseen: Vec<(String, usize)>,
}

impl TypedTable {
    /// Each used row's number among the file's rows of data, from 1.
    pub fn row_numbers(&self) -> Vec<usize> {
        pick(&self.numbers, &self.rows)
    }

    /// Any column's values in the used rows. For text, they are positions in [`Self::labels`].
    pub fn values(&self, column: usize) -> Vec<f64> {
        pick(&self.values[column], &self.rows)
    }

    /// Like [`Self::values`], but frees the table's own copy, so it can be called only once.
    pub fn take_values(&mut self, column: usize) -> Vec<f64> {
        pick(&std::mem::take(&mut self.values[column]), &self.rows)
    }

    /// In sorted order; empty for numbers, dates and times.
    pub fn labels(&self, column: usize) -> &[String] {
        &self.labels[column]
    }

    pub fn dataset(&self) -> Result<Dataset, Diagnostic> {
        self.description.diagnostic.clone().map_or(Ok(()), Err)?;
        let features = self.description.features().enumerate();
        let categories = features.filter(|(_, column)| column.role == ColumnRole::Category);
        Ok(Dataset {
            x: self.encode(&self.values, &self.rows).0,
            y: self.target.clone().expect("a table without a diagnostic has a target"),
            groups: self.groups.clone(),
            categorical: categories.map(|(position, _)| position).collect(),
        })
    }

    /// The rows whose target is blank, in the file's order.
    pub fn unlabelled_rows(&self) -> NewRows {
        let target = self.description.position(ColumnRole::Target);
        let is_blank = |&row: &usize| target.is_some_and(|at| self.values[at][row].is_nan());
        let rows: Vec<usize> = (0..self.numbers.len()).filter(is_blank).collect();
        let (x, unseen) = self.encode(&self.values, &rows);
        NewRows { x, numbers: pick(&self.numbers, &rows), unseen }
    }

    /// The features of some rows, and their unseen categories. `values` are like the table's own.
    pub(crate) fn encode(
        &self,
        values: &[Vec<f64>],
        rows: &[usize],
    ) -> (Array2<f64>, Vec<(String, usize)>) {
        let columns = self.description.columns.iter().enumerate();
        let (positions, features): (Vec<_>, Vec<_>) =
            columns.filter(|(_, column)| column.is_feature()).unzip();
        let mut x = Array2::zeros((rows.len(), features.len()));
        let (cells, width) = (x.as_slice_mut().unwrap_or_default(), features.len().max(1));
        for (block, rows) in cells.chunks_mut(BLOCK_ROWS * width).zip(rows.chunks(BLOCK_ROWS)) {
            for (feature, &position) in positions.iter().enumerate() {
                for (place, &row) in rows.iter().enumerate() {
                    block[place * width + feature] = values[position][row];
                }
            }
        }
        let mut unseen = Vec::new();
        for (feature, column) in features.iter().enumerate() {
            if column.role != ColumnRole::Category {
                continue;
            }
            let mut levels = self.values(positions[feature]);
            if column.kind == ColumnType::Text {
                // Labels need no sorting, since their codes are small whole numbers.
                let mut is_seen = vec![false; self.labels[positions[feature]].len()];
                levels.iter().filter(|code| !code.is_nan()).for_each(|&code| {
                    is_seen[code as usize] = true;
                });
                levels = (0..is_seen.len()).filter(|&at| is_seen[at]).map(|at| at as f64).collect();
            } else {
                levels = codes(&levels).1;
            }
            let mut count = 0;
            for cell in cells.iter_mut().skip(feature).step_by(width).filter(|x| !x.is_nan()) {
                let code = levels.partition_point(|level| level < cell);
                let is_seen = levels.get(code) == Some(cell);
                count += usize::from(!is_seen);
                *cell = if is_seen { code } else { levels.len() } as f64;
            }
            unseen.extend((count > 0).then(|| (column.name.clone(), count)));
        }
        (x, unseen)
    }
}

/// Each value's position among the distinct values, and those values in order. A missing value has
/// the position after the last.
pub fn codes(values: &[f64]) -> (Vec<u32>, Vec<f64>) {
    let (mut codes, mut levels) = (vec![u32::MAX; values.len()], Vec::new());
    for row in stats::argsort(values).into_iter().filter(|&row| !values[row].is_nan()) {
        if levels.last() != Some(&values[row]) {
            levels.push(values[row]);
        }
        codes[row] = levels.len() as u32 - 1;
    }
    codes.iter_mut().for_each(|code| *code = (*code).min(levels.len() as u32));
    (codes, levels)
}
