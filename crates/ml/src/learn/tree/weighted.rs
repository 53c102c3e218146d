//! Splitting classes whose rows have balanced weights.
//!
//! The weights are fractions, so as in regression every sum takes its terms in scikit-learn's order.

use super::params::TreeParams;
use super::quicksort::{exchange, quicksort};
use super::sort::Sorter;
use super::splitter::{NodeSplit, NodeSplitter, NodeStats, SplitSearch, improvement};
use crate::learn::class_weight;

/// Sums of weights are held by class, followed by their total.
pub struct WeightedSplitter<'a> {
    labels: &'a [u32],
    classes: usize,
    weights: Vec<f64>,
    node: Vec<f64>,
    left: Vec<f64>,
    right: Vec<f64>,
    sorter: Sorter,
}

impl<'a> WeightedSplitter<'a> {
    pub fn new(labels: &'a [u32], classes: usize) -> Self {
        let [node, left, right] = [(); 3].map(|()| vec![0.0; classes + 1]);
        Self { labels, classes, weights: Vec::new(), node, left, right, sorter: Sorter::default() }
    }

    fn add_to_left(&mut self, row: u32, sign: f64) {
        let weight = sign * self.weights[row as usize];
        self.left[self.labels[row as usize] as usize] += weight;
        self.left[self.classes] += weight;
    }

    /// Moves the threshold from `from` rows to `to` by the shorter way, and gives both sides.
    #[inline(never)]
    fn advance(&mut self, rows: &[u32], from: usize, to: usize, entropy: bool) -> [NodeStats; 2] {
        if to - from > rows.len() - to {
            self.left.copy_from_slice(&self.node);
            rows[to..].iter().rev().for_each(|&row| self.add_to_left(row, -1.0));
        } else {
            rows[from..to].iter().for_each(|&row| self.add_to_left(row, 1.0));
        }
        for (right, (node, left)) in self.right.iter_mut().zip(self.node.iter().zip(&self.left)) {
            *right = node - left;
        }
        [stats(&self.left, entropy), stats(&self.right, entropy)]
    }
}

#[inline(never)]
fn stats(sums: &[f64], entropy: bool) -> NodeStats {
    let (classes, total) = sums.split_at(sums.len() - 1);
    NodeStats::of_classes(total[0], classes.iter().copied(), entropy)
}

impl NodeSplitter for WeightedSplitter<'_> {
    /// The classes are balanced among the rows as counted, which in a bootstrap is a subsample.
    fn set_weights(&mut self, counts: &[u32]) {
        let rows = || self.labels.iter().map(|&label| label as usize).zip(counts);
        let mut by_class = vec![0; self.classes];
        rows().for_each(|(class, &count)| by_class[class] += count as usize);
        let balanced = class_weight::balanced(&by_class);
        self.weights = rows().map(|(class, &count)| f64::from(count) * balanced[class]).collect();
    }

    fn init_node(&mut self, rows: &[u32], _: Option<NodeStats>, params: &TreeParams) -> NodeStats {
        self.left.fill(0.0);
        rows.iter().for_each(|&row| self.add_to_left(row, 1.0));
        self.node.copy_from_slice(&self.left);
        stats(&self.node, params.entropy)
    }

    fn split<'c>(
        &mut self,
        rows: &mut [u32],
        search: SplitSearch<'_, 'c>,
    ) -> Option<NodeSplit<'c>> {
        let SplitSearch { drawn, params, .. } = search;
        let (mut best, mut largest) = (None, f64::NEG_INFINITY);
        for &column in drawn {
            quicksort(rows, column, &[], &mut self.sorter);
            self.left.fill(0.0);
            let mut summed = 0;
            for position in params.min_leaf..=rows.len() - params.min_leaf {
                let key = |position: usize| column.keys[rows[position] as usize];
                let (lower, higher) = (key(position - 1), key(position));
                if column.separates(lower, higher) {
                    let own = improvement(self.advance(rows, summed, position, params.entropy));
                    summed = position;
                    if own > largest {
                        (best, largest) = (Some((column, lower, higher)), own);
                    }
                }
            }
        }
        let (column, lower, higher) = best?;
        let left_rows = exchange(rows, &column.keys, lower);
        self.left.fill(0.0);
        let sides = self.advance(rows, 0, left_rows, params.entropy);
        let test_threshold = column.test_threshold(lower, higher);
        Some(NodeSplit { column, test_threshold, left_rows, sides })
    }

    fn add_prediction(&self, tests: &[u32], totals: &mut [f64]) {
        for &test in tests {
            let totals = &mut totals[test as usize * self.classes..][..self.classes];
            for (total, weight) in totals.iter_mut().zip(&self.node) {
                *total += weight / self.node[self.classes];
            }
        }
    }
}
