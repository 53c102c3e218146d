//! What the growing of a tree asks of a criterion.

use super::column::Column;
use super::recipe::Rules;

/// Some rows' total weight and their impurity.
#[derive(Debug, Clone, Copy, Default)]
pub struct Group {
    pub weight: f64,
    pub impurity: f64,
}

impl Group {
    /// With the Gini impurity of class weights whose squares add up to `squares`.
    pub fn gini(weight: f64, squares: f64) -> Self {
        Self { weight, impurity: 1.0 - squares / (weight * weight) }
    }
}

/// A split's merit in scikit-learn's own arithmetic, whose rounding settles ties.
pub fn merit([left, right]: [Group; 2]) -> f64 {
    -right.weight * right.impurity - left.weight * left.impurity
}

pub struct Split<'c> {
    pub column: &'c Column,
    pub threshold: f64,
    pub left_rows: usize,
    pub sides: [Group; 2],
}

pub trait Splitter {
    /// Sets how many times each training row counts in the trees that follow.
    fn reweigh(&mut self, weights: &[u32]);

    /// Makes these rows the current node.
    fn open(&mut self, rows: &[u32], rules: &Rules) -> Group;

    /// Finds the first of the best splits of the current node, and moves its left rows to the front.
    fn split<'c>(
        &mut self,
        rows: &mut [u32],
        drawn: &[&'c Column],
        rules: &Rules,
    ) -> Option<Split<'c>>;

    /// Adds the current node's prediction to each of the test rows' totals: one per class, or one.
    fn answer(&self, tests: &[u32], totals: &mut [f64]);
}

/// Moves the rows that go left to the front, keeping both sides in order, and counts them.
#[inline]
pub fn partition(
    rows: &mut [u32],
    spare: &mut [u32],
    mut goes_left: impl FnMut(usize) -> bool,
) -> usize {
    let mut left = 0;
    for next in 0..rows.len() {
        let row = rows[next];
        rows[left] = row;
        spare[next - left] = row;
        left += usize::from(goes_left(row as usize));
    }
    let right = &mut rows[left..];
    right.copy_from_slice(&spare[..right.len()]);
    left
}
