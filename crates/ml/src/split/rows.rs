//! A split as two lists of row numbers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::random::RandomState;

/// Row numbers. Their order is part of the result, since bootstraps and solvers depend on it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

impl Split {
    /// A random share of each side, as successive halving takes it: unstratified and rounded down,
    /// so either side may come out empty.
    pub fn subsample(&self, fraction: f64, seed: u32) -> Self {
        let subsample = |rows: &[usize]| {
            let mut kept = rows.to_vec();
            RandomState::new(seed).shuffle(&mut kept);
            kept.truncate((fraction * rows.len() as f64) as usize);
            kept
        };
        Self { train: subsample(&self.train), test: subsample(&self.test) }
    }

    /// Both sides ascending.
    pub(super) fn testing(rows: usize, is_test: impl Fn(usize) -> bool) -> Self {
        let (test, train) = (0..rows).partition(|&row| is_test(row));
        Self { train, test }
    }
}

/// The rows that share each key, ascending, for the keys that occur, in the order of the keys.
pub(super) fn rows_by_key(keys: &[u32]) -> Vec<Vec<usize>> {
    let mut rows: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for (row, &key) in keys.iter().enumerate() {
        rows.entry(key).or_default().push(row);
    }
    rows.into_values().collect()
}
