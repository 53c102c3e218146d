//! Splitting two classes by Gini impurity, without sorting the node.
//!
//! The searches treat all different values as separable. In the rare node whose winning threshold
//! is not, the general search takes over.

mod best_split;
mod bounds;
mod histogram;
mod node;
mod pairwise;

use best_split::{BestSplit, PackedCounts};
use histogram::Histograms;
use node::Node;
use pairwise::Pairwise;

use super::classes::MulticlassSplitter;
use super::column::{FEW_RANK_BITS, FeatureColumn};
use super::params::TreeParams;
use super::rows::{each, partition};
use super::splitter::{NodeSplit, NodeSplitter, NodeStats, SplitSearch};

pub use best_split::MAX_ROWS;

pub struct BinarySplitter<'a> {
    labels: &'a [u32],
    row_counts: Vec<PackedCounts>,
    total: PackedCounts,
    histograms: Histograms,
    pairwise: Pairwise,
    general: MulticlassSplitter,
    spare: Vec<u32>,
}

impl<'a> BinarySplitter<'a> {
    pub fn new(labels: &'a [u32]) -> Self {
        Self {
            labels,
            row_counts: Vec::new(),
            total: PackedCounts::default(),
            histograms: Histograms::new(labels.len()),
            pairwise: Pairwise::default(),
            general: MulticlassSplitter::new(labels, 2),
            spare: vec![0; labels.len()],
        }
    }

    fn split_generally<'c>(
        &mut self,
        rows: &mut [u32],
        search: SplitSearch<'_, 'c>,
    ) -> Option<NodeSplit<'c>> {
        self.general.init_node(rows, None, search.params);
        self.general.split(rows, search)
    }
}

/// Roughly how much longer a row of this column takes in the general search than in a histogram.
/// The general search skips the rows of a common rank, and those make any bin that they share slow
/// to scan.
fn histogram_gain(column: &FeatureColumn) -> i32 {
    match (column.bits > FEW_RANK_BITS, column.common) {
        (true, None) => 8,
        (true, Some(_)) => -8,
        (false, _) if column.is_sparse() => 0,
        (false, _) => 2,
    }
}

impl NodeSplitter for BinarySplitter<'_> {
    fn set_weights(&mut self, weights: &[u32]) {
        self.general.set_weights(weights);
        self.row_counts.clear();
        self.row_counts
            .extend(self.labels.iter().zip(weights).map(|(&l, &w)| PackedCounts::of_row(l, w)));
    }

    fn init_node(
        &mut self,
        rows: &[u32],
        known: Option<NodeStats>,
        params: &TreeParams,
    ) -> NodeStats {
        if let Some(known @ NodeStats { weight, higher: Some(higher), .. }) = known {
            self.total = PackedCounts::new(weight as i32 - higher, higher, rows.len() as i32);
            return known;
        }
        let (row_counts, mut total) = (&self.row_counts[..], PackedCounts::default());
        each(rows, |row| total = total + row_counts[row as usize]);
        self.total = total;
        if params.entropy { self.general.init_node(rows, None, params) } else { self.total.stats() }
    }

    fn split<'c>(
        &mut self,
        rows: &mut [u32],
        search: SplitSearch<'_, 'c>,
    ) -> Option<NodeSplit<'c>> {
        let SplitSearch { drawn, membership, params } = search;
        if params.entropy {
            return self.general.split(rows, search);
        }
        let mut best = BestSplit::new(self.total, params.min_leaf);
        let node = Node { rows, membership, row_counts: &self.row_counts, drawn };
        if Pairwise::suits(self.total) {
            self.pairwise.search(&node, &mut best);
        } else if drawn.iter().copied().map(histogram_gain).sum::<i32>() > 0 {
            self.histograms.search(&node, &mut best);
        } else {
            return self.split_generally(rows, search);
        }
        let winner = best.current?;
        let column = drawn[winner.feature];
        let lower = winner.threshold;
        let (left_rows, higher) = partition(rows, &mut self.spare, &column.keys, lower);
        if !column.separates(lower, higher) {
            return self.split_generally(rows, search);
        }
        let sides = best.sides(winner.left);
        Some(NodeSplit {
            column,
            test_threshold: column.test_threshold(lower, higher),
            left_rows,
            sides,
        })
    }

    fn add_prediction(&self, tests: &[u32], totals: &mut [f64]) {
        let [lower, higher] = [self.total.lower(), self.total.higher()].map(f64::from);
        let shares = [lower / (lower + higher), higher / (lower + higher)];
        let totals = totals.as_chunks_mut::<2>().0;
        for &test in tests {
            let total = &mut totals[test as usize];
            *total = [total[0] + shares[0], total[1] + shares[1]];
        }
    }
}
