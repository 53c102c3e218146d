//! The interface between the tree builder and an impurity criterion.

use std::f64::consts::LN_2;

use super::column::FeatureColumn;
use super::params::TreeParams;
use super::rows::NodeMembership;
use crate::stats::ln;

/// Some rows' total weight and their impurity.
#[derive(Debug, Clone, Copy, Default)]
pub struct NodeStats {
    pub weight: f64,
    pub impurity: f64,
    /// The weight of the higher of two classes, if the split has counted it.
    pub higher: Option<i32>,
}

impl NodeStats {
    /// With the Gini impurity of class weights whose squares add up to `squares`.
    pub fn gini(weight: f64, squares: f64) -> Self {
        Self { weight, impurity: 1.0 - squares / (weight * weight), higher: None }
    }

    /// The class weights come in ascending order of class, which the rounding needs.
    pub fn of_classes(weight: f64, classes: impl Iterator<Item = f64>, entropy: bool) -> Self {
        if !entropy {
            return Self::gini(weight, classes.map(|own| own * own).sum());
        }
        let shares = classes.filter(|&own| own > 0.0).map(|own| own / weight);
        let impurity = shares.fold(0.0, |sum, share| sum - share * (ln(share) / LN_2));
        Self { weight, impurity, higher: None }
    }
}

/// A split's proxy impurity improvement, in scikit-learn's own arithmetic, whose rounding settles
/// ties.
pub fn improvement([left, right]: [NodeStats; 2]) -> f64 {
    -right.weight * right.impurity - left.weight * left.impurity
}

pub struct NodeSplit<'c> {
    pub column: &'c FeatureColumn,
    /// The highest key of a test row that goes left.
    pub test_threshold: u32,
    pub left_rows: usize,
    pub sides: [NodeStats; 2],
}

/// What a node's split is chosen among.
#[derive(Clone, Copy)]
pub struct SplitSearch<'a, 'c> {
    /// In the order drawn. Each has at least two values in the node.
    pub drawn: &'a [&'c FeatureColumn],
    pub membership: &'a NodeMembership,
    pub params: &'a TreeParams,
}

pub trait NodeSplitter {
    /// Sets how many times each training row counts in the trees that follow.
    fn set_weights(&mut self, weights: &[u32]);

    /// Makes these rows the current node. `known` is what its parent's split found.
    fn init_node(
        &mut self,
        rows: &[u32],
        known: Option<NodeStats>,
        params: &TreeParams,
    ) -> NodeStats;

    /// Finds the first of the best splits of the current node, and moves its left rows to the
    /// front.
    fn split<'c>(&mut self, rows: &mut [u32], search: SplitSearch<'_, 'c>)
    -> Option<NodeSplit<'c>>;

    /// Adds the current node's prediction to each of the test rows' totals: one per class, or one.
    fn add_prediction(&self, tests: &[u32], totals: &mut [f64]);
}
