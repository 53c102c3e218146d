//! A fold's columns, each prepared when it is first drawn: a small tree on a wide table draws few.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;

use ndarray::ArrayView2;

use super::column::{FeatureColumn, sortable};
use super::params::ForestParams;
use super::sort::Sorter;
use crate::learn::Fold;

/// Reading this many neighbouring columns takes little longer than reading one.
const BLOCK: usize = 16;

pub struct Columns<'a> {
    train: ArrayView2<'a, f64>,
    test: ArrayView2<'a, f64>,
    pub ranked: bool,
    /// How many columns are read at once.
    width: usize,
    /// The training and test keys of columns that were read but have not been drawn.
    read: RefCell<Vec<[Vec<u32>; 2]>>,
    prepared: Vec<OnceCell<FeatureColumn>>,
    sorter: RefCell<Sorter>,
}

impl<'a> Columns<'a> {
    pub fn new(fold: &'a Fold, forests: &[ForestParams]) -> Self {
        let (rows, count) = fold.train.dim();
        let per_column = |per_tree: fn(&ForestParams, usize) -> f64| {
            let own =
                |r: &ForestParams| per_tree(r, rows) * r.trees as f64 * r.params.features as f64;
            forests.iter().map(own).sum::<f64>() / count as f64
        };
        Self {
            train: fold.train.view(),
            test: fold.test.view(),
            // Ranking costs one sort, so it pays only if a column would be sorted more than once.
            ranked: per_column(ForestParams::depth) > 1.5,
            width: if per_column(ForestParams::splits) > 0.4 { BLOCK } else { 1 },
            read: RefCell::new(vec![Default::default(); count]),
            prepared: (0..count).map(|_| OnceCell::new()).collect(),
            sorter: RefCell::default(),
        }
    }

    /// How many rows there are for training and for testing.
    pub fn rows(&self) -> (usize, usize) {
        (self.train.nrows(), self.test.nrows())
    }

    pub fn count(&self) -> usize {
        self.prepared.len()
    }

    #[inline]
    pub fn get(&self, feature: usize) -> &FeatureColumn {
        self.prepared[feature].get_or_init(|| self.prepare(feature))
    }

    fn prepare(&self, feature: usize) -> FeatureColumn {
        let mut read = self.read.borrow_mut();
        if read[feature][0].is_empty() {
            let first = feature - feature % self.width;
            let block = first..(first + self.width).min(self.count());
            for (part, matrix) in [&self.train, &self.test].into_iter().enumerate() {
                for (slot, keys) in read[first..].iter_mut().zip(read_keys(matrix, block.clone())) {
                    slot[part] = keys;
                }
            }
        }
        let [train, test] = std::mem::take(&mut read[feature]);
        let mut column = FeatureColumn::unranked(train, test);
        if self.ranked {
            column.rank(&mut self.sorter.borrow_mut());
        }
        column
    }
}

/// Takes a few rows at a time, so that they stay in the cache from one column to the next.
fn read_keys(matrix: &ArrayView2<f64>, block: Range<usize>) -> Vec<Vec<u32>> {
    const TILE: usize = 32;
    let mut columns = vec![vec![0; matrix.nrows()]; block.len()];
    for top in (0..matrix.nrows()).step_by(TILE) {
        for (keys, feature) in columns.iter_mut().zip(block.clone()) {
            for (row, key) in (top..top + TILE).zip(&mut keys[top..]) {
                *key = sortable(matrix[[row, feature]] as f32);
            }
        }
    }
    columns
}
