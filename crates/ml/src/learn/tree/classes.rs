//! Splitting any number of classes by Gini impurity or entropy: sort the rows, then sweep.

use std::ops::RangeInclusive;

use super::column::FeatureColumn;
use super::params::TreeParams;
use super::rows::{each, partition};
use super::sort::{Entry, Sorter};
use super::splitter::{NodeSplit, NodeSplitter, NodeStats, SplitSearch, improvement};

struct Best<'c> {
    improvement: f64,
    column: &'c FeatureColumn,
    /// The keys on either side of the threshold.
    between: [u32; 2],
    sides: [NodeStats; 2],
}

/// A training row, or `count` rows of one class and rank.
#[derive(Clone, Copy, Default)]
struct Row {
    class: u32,
    weight: u32,
    count: u32,
}

/// One class's weight on each side of the threshold.
type Sides = [u32; 2];

pub struct MulticlassSplitter {
    /// The training rows, followed by the merged rows of the column in hand.
    rows: Vec<Row>,
    training_rows: usize,
    /// For merging: by rank and class, the count in the high half and the weight in the low.
    cells: Vec<u64>,
    /// The node's weight in each class, and which classes have any.
    totals: Vec<u32>,
    present: Vec<usize>,
    weight: u32,
    sides: Vec<Sides>,
    /// w·log₂w for each whole weight w, once entropy is asked for.
    information: Vec<f64>,
    sorter: Sorter,
    spare: Vec<u32>,
}

impl MulticlassSplitter {
    pub fn new(labels: &[u32], classes: usize) -> Self {
        Self {
            rows: labels.iter().map(|&class| Row { class, weight: 1, count: 1 }).collect(),
            training_rows: labels.len(),
            cells: Vec::new(),
            totals: vec![0; classes],
            present: Vec::new(),
            weight: 0,
            sides: vec![[0; 2]; classes],
            information: Vec::new(),
            sorter: Sorter::default(),
            spare: vec![0; labels.len()],
        }
    }

    fn stats(&self, weight: u32, entropy: bool, of_class: impl Fn(usize) -> u32) -> NodeStats {
        let classes = self.present.iter().map(|&class| f64::from(of_class(class)));
        NodeStats::of_classes(f64::from(weight), classes, entropy)
    }

    /// Stands in for the sort when a column has few ranks: one entry for each rank and class.
    #[inline(never)]
    fn merge(&mut self, rows: &[u32], column: &FeatureColumn) {
        let classes = self.totals.len();
        self.cells.clear();
        self.cells.resize(column.levels.len() * classes, 0);
        let (cells, ranks, training) = (&mut self.cells[..], &column.keys[..], &self.rows[..]);
        each(rows, |row| {
            let Row { class, weight, .. } = training[row as usize];
            cells[ranks[row as usize] as usize * classes + class as usize] +=
                1 << 32 | u64::from(weight);
        });
        self.sorter.entries.clear();
        for (rank, cells) in (0..).zip(self.cells.chunks(classes)) {
            for (class, &cell) in (0..).zip(cells).filter(|&(_, &cell)| cell > 0) {
                self.sorter.entries.push(Entry::new(rank, self.rows.len() as u32));
                self.rows.push(Row { class, weight: cell as u32, count: (cell >> 32) as u32 });
            }
        }
    }

    /// Adds an entry for each class's rows of the common rank: whatever the other entries leave.
    fn insert_common(&mut self, rank: u32, node_rows: usize) {
        let entries = &mut self.sorter.entries;
        let (others, index) = (entries.len(), entries.partition_point(|entry| entry.key() < rank));
        self.present.iter().for_each(|&class| self.sides[class][0] = self.totals[class]);
        for entry in entries.iter() {
            let Row { class, weight, .. } = self.rows[entry.row()];
            self.sides[class as usize][0] -= weight;
        }
        // No threshold falls among these entries, so the first may count the rows of all.
        let mut count = (node_rows - others) as u32;
        for &class in self.present.iter().filter(|&&class| self.sides[class][0] > 0) {
            entries.push(Entry::new(rank, self.rows.len() as u32));
            let (weight, count) = (self.sides[class][0], std::mem::take(&mut count));
            self.rows.push(Row { class: class as u32, weight, count });
        }
        entries[index..].rotate_left(others - index);
    }

    /// Moves the threshold through the sorted rows. Both criteria are a sum over classes of some
    /// `term` of their weights, so a step changes one term a side. That estimates the improvement,
    /// and only thresholds within rounding of the best are worked out in full.
    #[inline(never)]
    fn sweep<'c, const ENTROPY: bool>(
        &mut self,
        column: &'c FeatureColumn,
        left_sizes: &RangeInclusive<usize>,
        best: &mut Option<Best<'c>>,
    ) {
        let information = &self.information[..];
        let term = |weight: u32| match ENTROPY {
            true => information[weight as usize],
            false => f64::from(weight as i32) * f64::from(weight as i32),
        };
        let (mut left_terms, mut right_terms, mut left_weight) = (0.0, 0.0, 0);
        for &class in &self.present {
            self.sides[class] = [0, self.totals[class]];
            right_terms += term(self.totals[class]);
        }
        let mut left_rows = 0;
        let total = f64::from(self.weight);
        let tolerance = 1e-13 * total * (total + 100.0);
        let floor_under =
            |improvement: f64| improvement - tolerance + if ENTROPY { 0.0 } else { total };
        let mut floor =
            best.as_ref().map_or(f64::NEG_INFINITY, |best| floor_under(best.improvement));
        for &[entry, next] in self.sorter.entries.array_windows() {
            let Row { class, weight, count } = self.rows[entry.row()];
            left_rows += count as usize;
            let [left, right] = self.sides[class as usize];
            self.sides[class as usize] = [left + weight, right - weight];
            left_terms += term(left + weight) - term(left);
            right_terms += term(right - weight) - term(right);
            left_weight += weight;
            let weights = [left_weight, self.weight - left_weight];
            let [left, right] = weights.map(|weight| f64::from(weight as i32));
            let may_win = match ENTROPY {
                true => left_terms + right_terms - term(weights[0]) - term(weights[1]) >= floor,
                false => left_terms * right + right_terms * left >= floor * left * right,
            };
            if may_win
                && left_sizes.contains(&left_rows)
                && column.separates(entry.key(), next.key())
            {
                let sides = match ENTROPY {
                    true => [0, 1].map(|side| {
                        self.stats(weights[side], true, |class| self.sides[class][side])
                    }),
                    false => {
                        [NodeStats::gini(left, left_terms), NodeStats::gini(right, right_terms)]
                    }
                };
                let improvement = improvement(sides);
                if best.as_ref().is_none_or(|best| improvement > best.improvement) {
                    let between = [entry, next].map(Entry::key);
                    *best = Some(Best { improvement, column, between, sides });
                    floor = floor_under(improvement);
                }
            }
        }
    }
}

impl NodeSplitter for MulticlassSplitter {
    #[inline(never)]
    fn set_weights(&mut self, weights: &[u32]) {
        self.rows.iter_mut().zip(weights).for_each(|(row, &weight)| row.weight = weight);
    }

    fn init_node(&mut self, rows: &[u32], _: Option<NodeStats>, params: &TreeParams) -> NodeStats {
        self.present.drain(..).for_each(|class| self.totals[class] = 0);
        each(rows, |row| {
            let Row { class, weight, .. } = self.rows[row as usize];
            self.totals[class as usize] += weight;
        });
        self.present.extend((0..self.totals.len()).filter(|&class| self.totals[class] > 0));
        self.weight = self.totals.iter().sum();
        self.stats(self.weight, params.entropy, |class| self.totals[class])
    }

    fn split<'c>(
        &mut self,
        rows: &mut [u32],
        search: SplitSearch<'_, 'c>,
    ) -> Option<NodeSplit<'c>> {
        let SplitSearch { drawn, membership, params } = search;
        if params.entropy && self.information.is_empty() {
            let information = |weight: f64| weight * libm::log2(weight.max(1.0));
            self.information = (0..=self.training_rows).map(|w| information(w as f64)).collect();
        }
        let (mut best, left_sizes) = (None, params.min_leaf..=rows.len() - params.min_leaf);
        for &column in drawn {
            self.rows.truncate(self.training_rows);
            let has_few_ranks = (1..=rows.len() / self.totals.len()).contains(&column.levels.len());
            if has_few_ranks && !column.is_sparse() {
                self.merge(rows, column);
            } else {
                column.arrange(rows, membership, &mut self.sorter);
                if let Some(common) = column.common {
                    self.insert_common(common, rows.len());
                }
            }
            match params.entropy {
                true => self.sweep::<true>(column, &left_sizes, &mut best),
                false => self.sweep::<false>(column, &left_sizes, &mut best),
            }
        }
        let Best { column, between: [lower, higher], sides, .. } = best?;
        let (left_rows, _) = partition(rows, &mut self.spare, &column.keys, lower);
        Some(NodeSplit {
            column,
            test_threshold: column.test_threshold(lower, higher),
            left_rows,
            sides,
        })
    }

    fn add_prediction(&self, tests: &[u32], totals: &mut [f64]) {
        for &class in &self.present {
            let share = f64::from(self.totals[class]) / f64::from(self.weight);
            for &test in tests {
                totals[test as usize * self.totals.len() + class] += share;
            }
        }
    }
}
