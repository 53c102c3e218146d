//! Splitting by squared error.
//!
//! Every sum here takes its terms in scikit-learn's order, so the order of a node's rows is part
//! of the result: each sort starts from the last one's, and the children inherit the final order.

use super::column::FeatureColumn;
use super::params::TreeParams;
use super::quicksort::{STABLE_UP_TO, exchange, has_ties, quicksort};
use super::rows::{NodeMembership, each};
use super::sort::Sorter;
use super::splitter::{NodeSplit, NodeSplitter, NodeStats, SplitSearch};

/// From this length, the end of a run of equal keys is found by bisection.
const LONG_RUN: usize = 16;

/// A total weight, and the weighted sum of the targets.
#[derive(Debug, Clone, Copy, Default)]
struct Sums {
    weight: f64,
    target: f64,
}

impl Sums {
    fn plus(self, other: Self) -> Self {
        Self { weight: self.weight + other.weight, target: self.target + other.target }
    }

    fn minus(self, other: Self) -> Self {
        Self { weight: self.weight - other.weight, target: self.target - other.target }
    }

    fn stats(self, squares: f64) -> NodeStats {
        let mean = self.target / self.weight;
        NodeStats {
            weight: self.weight,
            impurity: squares / self.weight - mean * mean,
            higher: None,
        }
    }
}

struct Best<'c> {
    improvement: f64,
    /// The column, and the keys on either side of the threshold.
    index: Option<(&'c FeatureColumn, [u32; 2])>,
}

impl<'c> Best<'c> {
    #[inline]
    fn consider(&mut self, left: Sums, total: Sums, column: &'c FeatureColumn, between: [u32; 2]) {
        let explained = |side: Sums| side.target * side.target / side.weight;
        let improvement = explained(left) + explained(total.minus(left));
        if improvement > self.improvement {
            std::hint::cold_path();
            *self = Self { improvement, index: Some((column, between)) };
        }
    }
}

pub struct RegressionSplitter<'a> {
    targets: &'a [f64],
    /// Whether every sum is a whole number that f64 holds, so that order cannot matter.
    sums_are_exact: bool,
    rows: Vec<Sums>,
    total: Sums,
    squares: f64,
    /// For the quicksort, which may consult the other.
    tie_sorter: Sorter,
    sorter: Sorter,
}

impl<'a> RegressionSplitter<'a> {
    pub fn new(targets: &'a [f64]) -> Self {
        let largest_square = (1u64 << 53) as f64 / targets.len() as f64;
        Self {
            targets,
            sums_are_exact: targets.iter().all(|y| y.fract() == 0.0 && y * y < largest_square),
            rows: Vec::new(),
            total: Sums::default(),
            squares: 0.0,
            tie_sorter: Sorter::default(),
            sorter: Sorter::default(),
        }
    }

    fn squares(&self, rows: &[u32]) -> f64 {
        rows.iter().map(|&row| self.rows[row as usize].target * self.targets[row as usize]).sum()
    }

    /// The quicksort is slow, and needed only where the node has ties whose order matters. Unless
    /// those look to be many, another sort first shows where they are.
    fn sort(&mut self, rows: &mut [u32], column: &FeatureColumn, membership: &NodeMembership) {
        let (all, count) = (self.targets.len() as f64, rows.len() as f64);
        let repeats = if column.levels.is_empty() { 0.0 } else { all - column.levels.len() as f64 };
        let few_ties = 64.0 * repeats * count < all * all;
        let mut sorted = &[][..];
        if column.common.is_none() && rows.len() > STABLE_UP_TO && (few_ties || self.sums_are_exact)
        {
            column.arrange(rows, membership, &mut self.sorter);
            sorted = &self.sorter.entries;
            if self.sums_are_exact || !has_ties(sorted) {
                return self.sorter.unload(rows);
            }
        }
        quicksort(rows, column, sorted, &mut self.tie_sorter);
    }

    /// The sums of `rows[..to]`, given those of `rows[..from]`, by the shorter way: adding the
    /// rows in between, or taking the later rows from the total.
    #[inline(never)]
    fn advance(&self, rows: &[u32], mut left: Sums, from: usize, to: usize) -> Sums {
        let sums = &self.rows[..];
        if to - from > rows.len() - to {
            return rows[to..]
                .iter()
                .rfold(self.total, |left, &row| left.minus(sums[row as usize]));
        }
        each(&rows[from..to], |row| left = left.plus(sums[row as usize]));
        left
    }

    /// Moves the threshold through the sorted rows.
    #[inline(never)]
    fn sweep<'c>(
        &self,
        rows: &[u32],
        column: &'c FeatureColumn,
        min_leaf: usize,
        best: &mut Best<'c>,
    ) {
        let (sums, keys, total) = (&self.rows[..], &column.keys[..], self.total);
        let key = |row: &u32| keys[*row as usize];
        let (mut left, mut summed) = (Sums::default(), 0);
        let (mut position, last_position) = (min_leaf, rows.len() - min_leaf);
        let mut higher = key(&rows[position - 1]);
        while position <= last_position {
            let lower = std::mem::replace(&mut higher, key(&rows[position]));
            if column.separates(lower, higher) {
                left = match position - summed {
                    1 => left.plus(sums[rows[summed] as usize]),
                    _ => self.advance(rows, left, summed, position),
                };
                summed = position;
                best.consider(left, total, column, [lower, higher]);
            } else if rows.get(position + LONG_RUN).is_some_and(|row| key(row) == higher) {
                position += rows[position + 1..].partition_point(|row| key(row) == higher);
            }
            position += 1;
        }
    }
}

impl NodeSplitter for RegressionSplitter<'_> {
    #[inline(never)]
    fn set_weights(&mut self, weights: &[u32]) {
        let sums = |(&weight, target): (&u32, &f64)| Sums {
            weight: f64::from(weight),
            target: f64::from(weight) * target,
        };
        self.rows.clear();
        self.rows.extend(weights.iter().zip(self.targets).map(sums));
    }

    fn init_node(&mut self, rows: &[u32], _: Option<NodeStats>, _: &TreeParams) -> NodeStats {
        let (mut total, mut squares) = (Sums::default(), 0.0);
        each(rows, |row| {
            let own = self.rows[row as usize];
            (total, squares) = (total.plus(own), squares + own.target * self.targets[row as usize]);
        });
        (self.total, self.squares) = (total, squares);
        self.total.stats(self.squares)
    }

    fn split<'c>(
        &mut self,
        rows: &mut [u32],
        search: SplitSearch<'_, 'c>,
    ) -> Option<NodeSplit<'c>> {
        let SplitSearch { drawn, membership, params } = search;
        let mut best = Best { improvement: f64::NEG_INFINITY, index: None };
        for &column in drawn {
            self.sort(rows, column, membership);
            self.sweep(rows, column, params.min_leaf, &mut best);
        }
        let (column, [lower, higher]) = best.index?;
        let left_rows = exchange(rows, &column.keys, lower);
        let left = self.advance(rows, Sums::default(), 0, left_rows);
        let squares = self.squares(&rows[..left_rows]);
        let sides = [left.stats(squares), self.total.minus(left).stats(self.squares - squares)];
        Some(NodeSplit {
            column,
            test_threshold: column.test_threshold(lower, higher),
            left_rows,
            sides,
        })
    }

    fn add_prediction(&self, tests: &[u32], totals: &mut [f64]) {
        let mean = self.total.target / self.total.weight;
        tests.iter().for_each(|&test| totals[test as usize] += mean);
    }
}
