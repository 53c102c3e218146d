//! The input of a two-class split search.

use super::best_split::PackedCounts;
use crate::learn::tree::column::FeatureColumn;
use crate::learn::tree::rows::NodeMembership;

/// The rows of a node and the features drawn for it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub rows: &'a [u32],
    pub membership: &'a NodeMembership,
    /// For every training row.
    pub row_counts: &'a [PackedCounts],
    pub drawn: &'a [&'a FeatureColumn],
}
