//! Ways to cut rows into training and test sets, as scikit-learn cuts them.

mod folds;
mod holdout;
mod splitter;

pub use splitter::Splitter;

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
        let cut = |rows: &[usize]| {
            let mut kept = rows.to_vec();
            RandomState::new(seed).shuffle(&mut kept);
            kept.truncate((fraction * rows.len() as f64) as usize);
            kept
        };
        Self { train: cut(&self.train), test: cut(&self.test) }
    }

    /// Both sides ascending.
    fn testing(rows: usize, is_test: impl Fn(usize) -> bool) -> Self {
        let (test, train) = (0..rows).partition(|&row| is_test(row));
        Self { train, test }
    }
}

/// The rows that share each key, ascending, for the keys that occur, in the order of the keys.
fn members(keys: &[u32]) -> Vec<Vec<usize>> {
    let sortable: Vec<f64> = keys.iter().map(|&key| key.into()).collect();
    let rows = crate::stats::argsort(&sortable);
    rows.chunk_by(|&one, &next| keys[one] == keys[next]).map(<[usize]>::to_vec).collect()
}
