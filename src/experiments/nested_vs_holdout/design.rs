//! The datasets and splits that the two estimates are compared on.

use chart::Role;
use ml::data::Classification;
use ml::split::Splitter;
use serde::{Deserialize, Serialize};
use tuning::{SubSpace, Tuner};

use crate::scoring::Source;

pub const TEST_SHARE: f64 = 0.25;
pub const FRESH_ROWS: usize = 2000;
pub const NESTED: (Role, &str) = (Role::Honest, "Nested CV");
pub const HOLDOUT: (Role, &str) = (Role::Holdout, "Hold-out");

/// One dataset and the three ways in which it is split.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SplitDesign {
    pub rows: usize,
    pub folds: usize,
    pub outer_folds: usize,
    pub seed: u32,
}

impl SplitDesign {
    pub fn source(&self) -> Source {
        let params = Classification {
            rows: self.rows,
            features: 20,
            informative: 8,
            redundant: 2,
            classes: 2,
            seed: self.seed,
        };
        Source::Classification { params, fresh: FRESH_ROWS }
    }

    pub fn tuner(&self, grid: SubSpace) -> Tuner {
        Tuner::grid(grid, Splitter::Stratified { folds: self.folds, shuffle: Some(self.seed) })
    }

    /// Nested CV's outer folds, and the hold-out.
    pub fn outer(&self) -> [Splitter; 2] {
        let seed = self.seed + 1;
        let holdout = Splitter::Holdout { test_share: TEST_SHARE, stratified: true, seed };
        [Splitter::Stratified { folds: self.outer_folds, shuffle: Some(seed) }, holdout]
    }
}
