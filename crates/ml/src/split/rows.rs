//! A split as two lists of row numbers.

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
        // Each row is written to both sides and kept by one, which takes no branch.
        let (mut train, mut test, mut tested) = (vec![0; rows], vec![0; rows], 0);
        for row in 0..rows {
            (train[row - tested], test[tested]) = (row, row);
            tested += usize::from(is_test(row));
        }
        for (side, length) in [(&mut train, rows - tested), (&mut test, tested)] {
            side.truncate(length);
            side.shrink_to_fit();
        }
        Self { train, test }
    }
}

/// The rows that share each key, ascending, for the keys that occur, in the order of the keys.
pub(super) fn rows_by_key(keys: &[u32]) -> Vec<Vec<usize>> {
    let mut rows = vec![Vec::new(); keys.iter().max().map_or(0, |&last| last as usize + 1)];
    for (row, &key) in keys.iter().enumerate() {
        rows[key as usize].push(row);
    }
    rows.retain(|rows| !rows.is_empty());
    rows
}
