//! What the growing of a tree asks of a criterion.

use super::column::Column;
use super::recipe::Rules;
use super::rows::Members;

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
    /// The highest key of a test row that goes left.
    pub test_cut: u32,
    pub left_rows: usize,
    pub sides: [Group; 2],
}

/// What a node's split is chosen among.
#[derive(Clone, Copy)]
pub struct Search<'a, 'c> {
    /// In the order drawn. Each has at least two values in the node.
    pub drawn: &'a [&'c Column],
    pub members: &'a Members,
    pub rules: &'a Rules,
}

pub trait Splitter {
    /// Sets how many times each training row counts in the trees that follow.
    fn reweigh(&mut self, weights: &[u32]);

    /// Makes these rows the current node.
    fn open(&mut self, rows: &[u32], rules: &Rules) -> Group;

    /// Finds the first of the best splits of the current node, and moves its left rows to the front.
    fn split<'c>(&mut self, rows: &mut [u32], search: Search<'_, 'c>) -> Option<Split<'c>>;

    /// Adds the current node's prediction to each of the test rows' totals: one per class, or one.
    fn answer(&self, tests: &[u32], totals: &mut [f64]);
}
