//! Splitting by squared error.
//!
//! Every sum here takes its terms in scikit-learn's order, so the order of a node's rows is part
//! of the result: each sort starts from the last one's, and the children inherit the final order.

use std::hint::select_unpredictable as select;

use super::column::Column;
use super::quicksort::{STABLE_UP_TO, quicksort};
use super::recipe::Rules;
use super::sort::{Entry, Sorter};
use super::splitter::{Group, Split, Splitter};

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

    fn group(self, squares: f64) -> Group {
        let mean = self.target / self.weight;
        Group { weight: self.weight, impurity: squares / self.weight - mean * mean }
    }
}

struct Best<'c> {
    merit: f64,
    /// The column, and the keys on either side of the threshold.
    place: Option<(&'c Column, [u32; 2])>,
}

pub struct SquaredError<'a> {
    targets: &'a [f64],
    /// Whether every sum is a whole number that f64 holds, so that order cannot matter.
    sums_are_exact: bool,
    rows: Vec<Sums>,
    total: Sums,
    squares: f64,
    sorter: Sorter,
}

impl<'a> SquaredError<'a> {
    pub fn new(targets: &'a [f64]) -> Self {
        let largest_square = (1u64 << 53) as f64 / targets.len() as f64;
        Self {
            targets,
            sums_are_exact: targets.iter().all(|y| y.fract() == 0.0 && y * y < largest_square),
            rows: Vec::new(),
            total: Sums::default(),
            squares: 0.0,
            sorter: Sorter::default(),
        }
    }

    fn squares(&self, rows: &[u32]) -> f64 {
        rows.iter().map(|&row| self.rows[row as usize].target * self.targets[row as usize]).sum()
    }

    /// The quick stable sort serves unless there are ties whose order matters.
    fn sort(&mut self, rows: &mut [u32], column: &Column) {
        let count = rows.len();
        let any_order = self.sums_are_exact || count <= STABLE_UP_TO;
        let repeats = (self.targets.len() - column.levels.len()) as f64;
        let share = count as f64 / self.targets.len() as f64;
        self.sorter.load(&column.keys, rows);
        if any_order || repeats * share * share < 1.0 {
            self.sorter.sort(column.bits);
            let tied = |[one, next]: &[Entry; 2]| one.key() == next.key();
            if !any_order && repeats > 0.0 && self.sorter.entries.array_windows().any(tied) {
                self.sorter.load(&column.keys, rows);
                quicksort(&mut self.sorter.entries, column.bits);
            }
        } else {
            quicksort(&mut self.sorter.entries, column.bits);
        }
        rows.iter_mut().zip(&self.sorter.entries).for_each(|(row, to)| *row = to.row() as u32);
    }

    /// The sums of `rows[..to]`, given those of `rows[..from]`, by the shorter way: adding the
    /// rows in between, or taking the later rows from the total.
    #[inline]
    fn advance(&self, rows: &[u32], left: Sums, from: usize, to: usize) -> Sums {
        let sums = |row: &u32| self.rows[*row as usize];
        if to - from <= rows.len() - to {
            rows[from..to].iter().map(sums).fold(left, Sums::plus)
        } else {
            rows[to..].iter().rev().map(sums).fold(self.total, Sums::minus)
        }
    }

    fn sweep<'c>(&self, rows: &[u32], column: &'c Column, min_leaf: usize, best: &mut Best<'c>) {
        let (mut left, mut summed) = (Sums::default(), 0);
        let entries = &self.sorter.entries[min_leaf - 1..=rows.len() - min_leaf];
        for (cut, &[entry, next]) in (min_leaf..).zip(entries.array_windows()) {
            if !column.separates(entry.key(), next.key()) {
                continue;
            }
            left = match cut - summed {
                1 => left.plus(self.rows[entry.row()]),
                _ => self.advance(rows, left, summed, cut),
            };
            summed = cut;
            let explained = |side: Sums| side.target * side.target / side.weight;
            let merit = explained(left) + explained(self.total.minus(left));
            if merit > best.merit {
                *best = Best { merit, place: Some((column, [entry.key(), next.key()])) };
            }
        }
    }
}

/// Each row that goes right trades places with the last row not yet looked at.
fn exchange(rows: &mut [u32], keys: &[u32], highest_left: u32) -> usize {
    let (mut next, mut last) = (0, rows.len() - 1);
    let mut held = rows[0];
    while next < last {
        let left = keys[held as usize] <= highest_left;
        let following = select(left, rows[next + 1], rows[last]);
        rows[select(left, next, last)] = held;
        held = following;
        next += usize::from(left);
        last -= usize::from(!left);
    }
    rows[next] = held;
    next + usize::from(keys[held as usize] <= highest_left)
}

impl Splitter for SquaredError<'_> {
    fn reweigh(&mut self, weights: &[u32]) {
        let sums = |(&weight, target): (&u32, &f64)| Sums {
            weight: f64::from(weight),
            target: f64::from(weight) * target,
        };
        self.rows.clear();
        self.rows.extend(weights.iter().zip(self.targets).map(sums));
    }

    fn open(&mut self, rows: &[u32], _: &Rules) -> Group {
        self.total =
            rows.iter().fold(Sums::default(), |sum, &row| sum.plus(self.rows[row as usize]));
        self.squares = self.squares(rows);
        self.total.group(self.squares)
    }

    fn split<'c>(
        &mut self,
        rows: &mut [u32],
        drawn: &[&'c Column],
        rules: &Rules,
    ) -> Option<Split<'c>> {
        let mut best = Best { merit: f64::NEG_INFINITY, place: None };
        for &column in drawn {
            self.sort(rows, column);
            self.sweep(rows, column, rules.min_leaf, &mut best);
        }
        let (column, [lower, higher]) = best.place?;
        let left_rows = exchange(rows, &column.keys, lower);
        let left = self.advance(rows, Sums::default(), 0, left_rows);
        let squares = self.squares(&rows[..left_rows]);
        let sides = [left.group(squares), self.total.minus(left).group(self.squares - squares)];
        Some(Split { column, threshold: column.threshold(lower, higher), left_rows, sides })
    }

    fn answer(&self, tests: &[u32], totals: &mut [f64]) {
        let mean = self.total.target / self.total.weight;
        tests.iter().for_each(|&test| totals[test as usize] += mean);
    }
}
