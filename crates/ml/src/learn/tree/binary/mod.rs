//! Splitting two classes by Gini impurity, without sorting the node.
//!
//! The searches treat all different values as separable. In the rare node whose winning threshold
//! is not, the general search takes over.

mod contest;
mod histogram;
mod pairwise;
mod profile;

use contest::{Contest, Tally};
use histogram::Histograms;
use pairwise::Pairwise;

use super::classes::ManyClasses;
use super::column::{Column, FEW_RANK_BITS};
use super::recipe::Rules;
use super::rows::{Members, each, partition};
use super::splitter::{Group, Search, Split, Splitter};

pub use contest::MOST_ROWS;

/// What a search is given.
#[derive(Clone, Copy)]
struct Node<'a> {
    rows: &'a [u32],
    members: &'a Members,
    /// For every training row.
    tallies: &'a [Tally],
    drawn: &'a [&'a Column],
}

pub struct TwoClasses<'a> {
    labels: &'a [u32],
    tallies: Vec<Tally>,
    total: Tally,
    histograms: Histograms,
    pairwise: Pairwise,
    general: ManyClasses,
    spare: Vec<u32>,
}

impl<'a> TwoClasses<'a> {
    pub fn new(labels: &'a [u32]) -> Self {
        Self {
            labels,
            tallies: Vec::new(),
            total: Tally::default(),
            histograms: Histograms::new(labels.len()),
            pairwise: Pairwise::default(),
            general: ManyClasses::new(labels, 2),
            spare: vec![0; labels.len()],
        }
    }

    fn split_generally<'c>(
        &mut self,
        rows: &mut [u32],
        search: Search<'_, 'c>,
    ) -> Option<Split<'c>> {
        self.general.open(rows, search.rules);
        self.general.split(rows, search)
    }
}

/// Roughly how much longer a row of this column takes in the general search than in a histogram.
/// The general search skips the rows of a common rank, and those swamp any bin that they share.
fn saving(column: &Column) -> i32 {
    match (column.bits > FEW_RANK_BITS, column.common) {
        (true, None) => 8,
        (true, Some(_)) => -8,
        (false, _) if column.is_sparse() => 0,
        (false, _) => 2,
    }
}

impl Splitter for TwoClasses<'_> {
    fn reweigh(&mut self, weights: &[u32]) {
        self.general.reweigh(weights);
        self.tallies.clear();
        self.tallies.extend(self.labels.iter().zip(weights).map(|(&l, &w)| Tally::of_row(l, w)));
    }

    fn open(&mut self, rows: &[u32], rules: &Rules) -> Group {
        let (tallies, mut total) = (&self.tallies[..], Tally::default());
        each(rows, |row| total = total + tallies[row as usize]);
        self.total = total;
        if rules.entropy { self.general.open(rows, rules) } else { self.total.group() }
    }

    fn split<'c>(&mut self, rows: &mut [u32], search: Search<'_, 'c>) -> Option<Split<'c>> {
        let Search { drawn, members, rules } = search;
        if rules.entropy {
            return self.general.split(rows, search);
        }
        let mut contest = Contest::new(self.total, rules.min_leaf);
        let node = Node { rows, members, tallies: &self.tallies, drawn };
        if Pairwise::suits(self.total) {
            self.pairwise.search(&node, &mut contest);
        } else if drawn.iter().copied().map(saving).sum::<i32>() > 0 {
            self.histograms.search(&node, &mut contest);
        } else {
            return self.split_generally(rows, search);
        }
        let winner = contest.leader?;
        let column = drawn[winner.feature];
        let lower = winner.cut;
        let (left_rows, higher) = partition(rows, &mut self.spare, &column.keys, lower);
        if !column.separates(lower, higher) {
            return self.split_generally(rows, search);
        }
        let sides = contest.sides(winner.left);
        Some(Split { column, test_cut: column.test_cut(lower, higher), left_rows, sides })
    }

    fn answer(&self, tests: &[u32], totals: &mut [f64]) {
        let [lower, higher] = [self.total.lower(), self.total.higher()].map(f64::from);
        let shares = [lower / (lower + higher), higher / (lower + higher)];
        let totals = totals.as_chunks_mut::<2>().0;
        for &test in tests {
            let total = &mut totals[test as usize];
            *total = [total[0] + shares[0], total[1] + shares[1]];
        }
    }
}
