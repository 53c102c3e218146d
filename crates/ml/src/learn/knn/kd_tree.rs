//! A k-d tree, for tables with few columns.

use wide::{f64x2, f64x8};

use super::nearest::{Neighbour, NeighbourHeap, Norm};
use crate::learn::bits::set_bits;
use crate::learn::linalg::Rows;
use crate::stats;

const LANES: usize = 8;
const LEAF_ROWS: usize = 4 * LANES;

struct Node {
    /// Positions in `order`. A node starts at a multiple of [`LANES`].
    start: usize,
    end: usize,
    /// The left child follows its parent. Zero for a leaf.
    right: usize,
    /// The earliest training row below, by which a tied node can be skipped.
    earliest: usize,
}

pub struct KdTree {
    columns: usize,
    order: Vec<usize>,
    nodes: Vec<Node>,
    /// Each node's least and greatest value in each column.
    boxes: Vec<[f64; 2]>,
    /// The rows in `order`, eight at a time, column by column.
    blocks: Vec<[f64; LANES]>,
}

impl KdTree {
    pub fn new(train: Rows) -> Self {
        let (rows, columns) = (train.count(), train.columns());
        let mut kd_tree = Self {
            columns,
            order: (0..rows).collect(),
            nodes: Vec::new(),
            boxes: Vec::new(),
            blocks: vec![[0.0; LANES]; rows.div_ceil(LANES) * columns],
        };
        kd_tree.grow(train, 0, rows, &mut Vec::new());
        for (position, &row) in kd_tree.order.iter().enumerate() {
            let block = &mut kd_tree.blocks[position / LANES * columns..];
            for (lanes, &value) in block.iter_mut().zip(train.get(row)) {
                lanes[position % LANES] = value;
            }
        }
        kd_tree
    }

    /// Adds a node and its descendants, halving along the widest column.
    fn grow(&mut self, train: Rows, start: usize, end: usize, keys: &mut Vec<(i64, usize)>) {
        let (node, rows) = (self.nodes.len(), &mut self.order[start..end]);
        let earliest = rows.iter().copied().min().unwrap_or(0);
        self.nodes.push(Node { start, end, right: 0, earliest });
        self.boxes.resize((node + 1) * self.columns, [f64::INFINITY, f64::NEG_INFINITY]);
        let sides = &mut self.boxes[node * self.columns..];
        for &row in rows.iter() {
            for ([low, high], &value) in sides.iter_mut().zip(train.get(row)) {
                *low = if value < *low { value } else { *low };
                *high = if value > *high { value } else { *high };
            }
        }
        if rows.len() <= LEAF_ROWS {
            return;
        }
        let column = stats::argmax(sides.iter().map(|[low, high]| high - low)).unwrap_or(0);
        let half = (rows.len() / 2).next_multiple_of(LANES);
        keys.clear();
        keys.extend(rows.iter().map(|&row| (rank(train.get(row)[column]), row)));
        keys.select_nth_unstable(half);
        rows.iter_mut().zip(keys.iter()).for_each(|(row, key)| *row = key.1);
        self.grow(train, start, start + half, keys);
        self.nodes[node].right = self.nodes.len();
        self.grow(train, start + half, end, keys);
    }

    /// Returns how many rows had to be measured.
    pub fn search(&self, norm: Norm, query: &[f64], nearest: &mut NeighbourHeap) -> usize {
        self.visit(0, norm, query, nearest)
    }

    fn visit(&self, node: usize, norm: Norm, query: &[f64], nearest: &mut NeighbourHeap) -> usize {
        let Node { start, end, right, .. } = self.nodes[node];
        if right == 0 {
            for first in (start..end).step_by(LANES) {
                self.measure_block(first, norm, query, nearest);
            }
            return end - start;
        }
        let mut children = [node + 1, right].map(|child| (self.bound(child, norm, query), child));
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        let mut measured = 0;
        for (bound, child) in children {
            if bound < nearest.worst() {
                measured += self.visit(child, norm, query, nearest);
            }
        }
        measured
    }

    /// No row below the node comes before this, even after rounding.
    #[inline]
    fn bound(&self, node: usize, norm: Norm, query: &[f64]) -> Neighbour {
        let mut distance = 0.0;
        for (&[low, high], &value) in self.boxes[node * self.columns..].iter().zip(query) {
            let outside = f64x2::from([low - value, value - high]).fast_max(f64x2::ZERO);
            distance += norm.term(outside.reduce_add());
        }
        Neighbour::new(distance, self.nodes[node].earliest)
    }

    #[inline]
    fn measure_block(&self, first: usize, norm: Norm, query: &[f64], nearest: &mut NeighbourHeap) {
        let mut distances = f64x8::ZERO;
        for (&lanes, &value) in self.blocks[first / LANES * self.columns..].iter().zip(query) {
            distances += norm.terms(f64x8::from(lanes) - value);
        }
        for lane in set_bits(distances.simd_le(nearest.worst().reach()).to_bitmask()) {
            if let Some(&row) = self.order.get(first + lane) {
                nearest.offer(Neighbour::new(distances.as_array()[lane], row));
            }
        }
    }
}

/// A whole number that sorts as the value does.
fn rank(value: f64) -> i64 {
    let size = value.abs().to_bits().cast_signed();
    if value < 0.0 { -size } else { size }
}
