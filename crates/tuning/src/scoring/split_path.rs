//! Which rows a fit trains and tests on, as a short description in place of row numbers.

use ml::Result;
use ml::data::{Dataset, Target};
use ml::split::{Split, Splitter};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

/// One fold of one splitter.
pub type SplitStep = (Splitter, usize);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SplitPath {
    /// Each step splits the training rows of the one before, so that nothing can reach the test
    /// rows of an earlier step.
    pub steps: Vec<SplitStep>,
    /// The share of each side that is kept, and the seed that picks it.
    pub subsample: Option<(f64, u32)>,
    /// Test on the fresh rows instead, for the true score.
    pub fresh: bool,
}

impl SplitPath {
    pub fn fold(within: &[SplitStep], splitter: Splitter, fold: usize) -> Self {
        Self { steps: [within, &[(splitter, fold)]].concat(), ..Self::default() }
    }

    /// Trains on all the rows that `within` leaves and tests on fresh ones.
    pub fn truth(within: &[SplitStep]) -> Self {
        Self { steps: within.to_vec(), subsample: None, fresh: true }
    }
}

/// What a strategy may know about the rows that it searches on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SplitSizes {
    pub rows: usize,
    pub fresh_rows: usize,
    /// After one-hot encoding.
    pub columns: usize,
    /// How many of a row's cells are the zeros of one-hot columns.
    pub zeros: usize,
    /// Those present in these rows; zero for regression.
    pub classes: usize,
    /// Training and test rows in each fold.
    pub folds: Vec<(usize, usize)>,
}

/// The available rows, followed by any fresh rows from the same source that measure true scores.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub data: Dataset,
    /// How many rows are available to a search.
    pub rows: usize,
}

impl From<Dataset> for Sample {
    fn from(data: Dataset) -> Self {
        Self { rows: data.rows(), data }
    }
}

impl Sample {
    pub fn with_fresh(own: Dataset, fresh: &Dataset) -> Self {
        let rows = own.rows();
        let shape = (rows + fresh.rows(), own.x.ncols());
        // In place, so that a large dataset with room to spare is not copied.
        let mut cells = own.x.into_raw_vec_and_offset().0;
        cells.reserve_exact(fresh.x.len());
        cells.extend_from_slice(fresh.x.as_slice().expect("rows are contiguous"));
        let x = Array2::from_shape_vec(shape, cells).expect("the same columns");
        let mut y = own.y;
        match (&mut y, &fresh.y) {
            (Target::Values(values), Target::Values(more)) => values.extend(more),
            (Target::Classes { labels, .. }, more) => labels.extend(more.labels()),
            _ => unreachable!("fresh rows have the same kind of target"),
        }
        // Fresh rows are never split, so they need no groups.
        Self { data: Dataset { x, y, ..own }, rows }
    }

    /// The split as row numbers.
    pub fn split(&self, path: &SplitPath) -> Result<Split> {
        let mut split = Split { train: (0..self.rows).collect(), test: Vec::new() };
        for &(splitter, fold) in &path.steps {
            let (y, groups) = (self.data.y.select(&split.train), self.data.groups_of(&split.train));
            let inner = splitter.nth_split(&y, groups.as_deref(), fold)?;
            let rows =
                |positions: Vec<usize>| positions.into_iter().map(|at| split.train[at]).collect();
            split = Split { train: rows(inner.train), test: rows(inner.test) };
        }
        if let Some((share, seed)) = path.subsample {
            split = split.subsample(share, seed);
        }
        if path.fresh {
            split.test = (self.rows..self.data.rows()).collect();
        }
        Ok(split)
    }

    pub fn sizes(&self, within: &[SplitStep], splitter: Splitter) -> Result<SplitSizes> {
        let rows = self.split(&SplitPath::truth(within))?.train;
        let categories =
            |&column: &usize| self.data.x.column(column).fold(0.0, |most, code| code.max(most));
        let extra_columns: f64 = self.data.categorical.iter().map(categories).sum();
        let y = self.data.y.select(&rows);
        let folds = splitter.split(&y, self.data.groups_of(&rows).as_deref())?;
        Ok(SplitSizes {
            rows: rows.len(),
            fresh_rows: self.data.rows() - self.rows,
            columns: self.data.x.ncols() + extra_columns as usize,
            zeros: extra_columns as usize,
            classes: classes_present(&y),
            folds: folds.iter().map(|fold| (fold.train.len(), fold.test.len())).collect(),
        })
    }
}

pub(super) fn classes_present(target: &Target) -> usize {
    target.class_counts().into_iter().filter(|&rows| rows > 0).count()
}
