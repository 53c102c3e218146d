//! Grows one tree, always splitting the leaf with the largest gain.

use std::mem::take;

use super::bins::Bins;
use super::histogram::{Histogram, HistogramBuilder, Pair};
use super::params::BoostingParams;
use super::queue::Queue;
use super::split::{Split, best_split, leaf_value};
use crate::learn::tree::rows::partition;

/// The most that the histograms of waiting leaves may take. A leaf beyond that keeps none, and its
/// histogram is built again when it is split.
pub const KEPT_BYTES: usize = 64 << 20;
pub const LEAF_BYTES: usize = size_of::<Leaf>();

#[derive(Default)]
struct Leaf {
    /// Its part of the grower's `order`, which starts with its `count` training rows.
    start: usize,
    end: usize,
    count: usize,
    depth: usize,
    sums: Pair,
    value: f64,
    split: Split,
    histogram: Option<Histogram>,
}

pub struct Grower<'a> {
    bins: &'a Bins,
    params: BoostingParams,
    histograms: HistogramBuilder<'a>,
    /// The rows, leaf by leaf, and in ascending order within each.
    order: Vec<u32>,
    spare: Vec<u32>,
    leaves: Vec<Leaf>,
    queue: Queue,
    kept_bytes: usize,
}

impl<'a> Grower<'a> {
    #[inline(never)]
    pub fn new(bins: &'a Bins, params: BoostingParams) -> Self {
        Self {
            bins,
            params,
            histograms: HistogramBuilder::new(bins),
            order: vec![0; bins.rows],
            spare: vec![0; bins.rows],
            leaves: Vec::new(),
            queue: Queue::default(),
            kept_bytes: 0,
        }
    }

    /// Fits a tree to the training rows' gradients, and adds its step to every row's score.
    #[inline(never)]
    pub fn grow(&mut self, gradients: &[Pair], scores: &mut [f64]) {
        self.order.iter_mut().zip(0..).for_each(|(row, number)| *row = number);
        let (count, end) = (self.bins.train, self.bins.rows);
        let histogram = self.histograms.root(&self.order[..count], gradients);
        // The root's value is zero, so a tree without a split changes nothing.
        self.leaves.push(Leaf { end, count, sums: histogram.total(), ..Leaf::default() });
        self.search(0, histogram);
        while let Some(index) = self.queue.pop() {
            if self.leaves.len() < self.params.max_leaves {
                self.split(index, gradients);
            }
        }
        for leaf in self.leaves.drain(..) {
            let step = leaf.value * self.params.learning_rate;
            self.order[leaf.start..leaf.end].iter().for_each(|&row| scores[row as usize] += step);
        }
        self.kept_bytes = 0;
    }

    fn can_split(&self, index: usize) -> bool {
        let leaf = &self.leaves[index];
        leaf.count >= 2 * self.params.min_leaf
            && leaf.depth < self.params.max_depth
            && self.leaves.len() < self.params.max_leaves
    }

    /// Queues the leaf if it has a split with a gain.
    #[inline(never)]
    fn search(&mut self, index: usize, histogram: Histogram) {
        if !self.can_split(index) {
            return;
        }
        let leaf = &mut self.leaves[index];
        if let Some(split) = best_split(&histogram, &self.params, leaf.count, leaf.sums, leaf.value)
        {
            leaf.split = split;
            self.queue.push(split.gain, index);
            if self.kept_bytes + histogram.bytes() <= KEPT_BYTES {
                self.kept_bytes += histogram.bytes();
                leaf.histogram = Some(histogram);
            }
        }
    }

    /// The left child takes its parent's place among the leaves, and the right one goes last.
    fn split(&mut self, left: usize, gradients: &[Pair]) {
        let Leaf { start, end, count, depth, sums, split, histogram, .. } =
            take(&mut self.leaves[left]);
        self.kept_bytes -= histogram.as_ref().map_or(0, Histogram::bytes);
        let mut histogram = histogram
            .unwrap_or_else(|| self.histograms.build(&self.order[start..][..count], gradients));

        let column = self.bins.column(split.feature);
        let rows = &mut self.order[start..end];
        let (moved, _) = partition(rows, &mut self.spare, column, split.last_bin.into());
        rows[moved..].reverse();
        let middle = start + moved;
        let child = |start, end, count, sums| {
            let value = leaf_value(sums, self.params.l2);
            Leaf { start, end, count, depth: depth + 1, sums, value, ..Leaf::default() }
        };
        let (left_count, right) = (split.left_count as usize, self.leaves.len());
        let right_sums = [sums[0] - split.left_sums[0], sums[1] - split.left_sums[1]];
        self.leaves[left] = child(start, middle, left_count, split.left_sums);
        self.leaves.push(child(middle, end, count - left_count, right_sums));

        if self.can_split(left) || self.can_split(right) {
            let is_left_smaller = 2 * left_count < count;
            let smaller = &self.leaves[if is_left_smaller { left } else { right }];
            let rows = &self.order[smaller.start..][..smaller.count];
            let mut other = self.histograms.split_off(&mut histogram, rows, gradients);
            if is_left_smaller {
                std::mem::swap(&mut histogram, &mut other);
            }
            self.search(left, histogram);
            self.search(right, other);
        }
    }
}
