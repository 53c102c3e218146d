use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Split, folds, holdout};
use crate::data::{Target, TaskType};
use crate::{Error, Result};

/// `shuffle` and `seed` are scikit-learn's `random_state`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Splitter {
    Plain { folds: usize, shuffle: Option<u32> },
    Stratified { folds: usize, shuffle: Option<u32> },
    Group { folds: usize, shuffle: Option<u32> },
    StratifiedGroup { folds: usize, shuffle: Option<u32> },
    Time { folds: usize },
    Holdout { test_share: f64, stratified: bool, seed: u32 },
    GroupHoldout { test_share: f64, seed: u32 },
    TimeHoldout { test_share: f64 },
}

impl Splitter {
    /// How many splits it makes.
    pub fn count(&self) -> usize {
        match *self {
            Self::Plain { folds, .. }
            | Self::Stratified { folds, .. }
            | Self::Group { folds, .. }
            | Self::StratifiedGroup { folds, .. }
            | Self::Time { folds } => folds,
            Self::Holdout { .. } | Self::GroupHoldout { .. } | Self::TimeHoldout { .. } => 1,
        }
    }

    /// Whether it keeps the rows of a group together.
    pub fn uses_groups(&self) -> bool {
        matches!(
            self,
            Self::Group { .. } | Self::StratifiedGroup { .. } | Self::GroupHoldout { .. }
        )
    }

    /// Neither side of any split is empty.
    pub fn split(&self, y: &Target, groups: Option<&[u32]>) -> Result<Vec<Split>> {
        self.splits(y, groups, 0..self.count())
    }

    /// One of the splits, without the work of listing the others' rows.
    pub fn nth_split(&self, y: &Target, groups: Option<&[u32]>, fold: usize) -> Result<Split> {
        Ok(self.splits(y, groups, fold..fold + 1)?.swap_remove(0))
    }

    fn splits(
        &self,
        y: &Target,
        groups: Option<&[u32]>,
        wanted: Range<usize>,
    ) -> Result<Vec<Split>> {
        let rows = y.rows();
        let classes = || {
            match y.task_type() {
            TaskType::Classification => Ok(y),
            TaskType::Regression => Err(Error::Data(
                "A stratified split needs classes, but the target is a quantity. Use a plain split."
                    .into(),
            )),
        }
        };
        let groups = || {
            groups.filter(|groups| groups.len() == rows).ok_or_else(|| {
                Error::argument("groups", "must give every row a group, to split by group")
            })
        };
        let only = |split: Result<Split>| Ok(vec![split?]);
        let fold_of = match *self {
            Self::Plain { folds, shuffle } => folds::plain(rows, folds, shuffle),
            Self::Stratified { folds, shuffle } => {
                folds::stratified(classes()?.labels(), folds, shuffle)
            }
            Self::Group { folds, shuffle } => folds::grouped(groups()?, folds, shuffle),
            Self::StratifiedGroup { folds, shuffle } => {
                folds::stratified_grouped(classes()?.labels(), groups()?, folds, shuffle)
            }
            Self::Time { folds } => return folds::time_ordered(rows, folds, wanted),
            Self::Holdout { test_share, stratified: false, seed } => {
                return only(holdout::plain(rows, test_share, seed));
            }
            Self::Holdout { test_share, stratified: true, seed } => {
                return only(holdout::stratified(classes()?, test_share, seed));
            }
            Self::GroupHoldout { test_share, seed } => {
                return only(holdout::grouped(groups()?, test_share, seed));
            }
            Self::TimeHoldout { test_share } => {
                return only(holdout::time_ordered(rows, test_share));
            }
        }?;
        Ok(wanted.map(|fold| Split::testing(rows, |row| fold_of[row] == fold)).collect())
    }

    /// Training and test rows of a typical split, without making one.
    pub fn sizes(&self, rows: usize) -> (usize, usize) {
        let test = match *self {
            Self::Time { folds } => {
                return (rows.div_ceil(2), rows / folds.saturating_add(1));
            }
            Self::Holdout { test_share, .. }
            | Self::GroupHoldout { test_share, .. }
            | Self::TimeHoldout { test_share } => holdout::test_size(rows, test_share),
            _ => rows / self.count().max(1),
        };
        (rows - test, test)
    }

    /// A warning if some class is too small to be tested in every fold.
    pub fn note(&self, class_names: &[String], class_counts: &[usize]) -> Option<String> {
        let folds = self.count();
        let classes = class_names.iter().zip(class_counts);
        let small = classes.filter(|(_, rows)| (1..folds).contains(rows));
        let (name, &rows) = small.clone().min_by_key(|(_, rows)| **rows)?;
        let others = match small.count() - 1 {
            0 => String::new(),
            more => format!(" This is also true of {}.", text::plural(more, "other class")),
        };
        Some(format!(
            "Class \"{name}\" has only {}, fewer than the {folds} folds, so some folds never test \
             it.{others}",
            text::plural(rows, "row")
        ))
    }
}
