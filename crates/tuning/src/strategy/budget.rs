//! The resources that a schedule is planned for.

use crate::Objective;

/// What a schedule depends on.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub rows: usize,
    pub folds: usize,
    /// Zero for regression.
    pub classes: usize,
}

impl Budget {
    pub(super) fn smallest_rung(&self) -> usize {
        2 * self.folds * self.classes.max(1)
    }
}

impl From<&Objective<'_>> for Budget {
    fn from(objective: &Objective) -> Self {
        let sizes = &objective.sizes;
        Self { rows: sizes.rows, folds: sizes.folds.len(), classes: sizes.classes }
    }
}
