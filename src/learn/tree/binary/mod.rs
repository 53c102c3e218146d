//! Splitting two classes by Gini impurity, without sorting the node.
//!
//! The searches treat all different values as separable. In the rare node whose winning threshold
//! is not, the general search takes over.

mod contest;
mod histogram;
mod pairwise;

use super::classes::ManyClasses;
use super::column::Column;
use super::recipe::Rules;
use super::splitter::{Group, Split, Splitter, partition};
use contest::{Contest, Tally};
use histogram::Histograms;
use pairwise::Pairwise;

pub use contest::MOST_ROWS;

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
        drawn: &[&'c Column],
        rules: &Rules,
    ) -> Option<Split<'c>> {
        self.general.open(rows, rules);
        self.general.split(rows, drawn, rules)
    }
}

impl Splitter for TwoClasses<'_> {
    fn reweigh(&mut self, weights: &[u32]) {
        self.general.reweigh(weights);
        self.tallies.clear();
        self.tallies.extend(self.labels.iter().zip(weights).map(|(&l, &w)| Tally::of_row(l, w)));
    }

    fn open(&mut self, rows: &[u32], rules: &Rules) -> Group {
        self.total =
            rows.iter().fold(Tally::default(), |sum, &row| sum + self.tallies[row as usize]);
        if rules.entropy { self.general.open(rows, rules) } else { self.total.group() }
    }

    fn split<'c>(
        &mut self,
        rows: &mut [u32],
        drawn: &[&'c Column],
        rules: &Rules,
    ) -> Option<Split<'c>> {
        if rules.entropy {
            return self.general.split(rows, drawn, rules);
        }
        let mut contest = Contest::new(self.total, rules.min_leaf);
        if Pairwise::suits(self.total) {
            self.pairwise.search(rows, &self.tallies, drawn, &mut contest);
        } else {
            self.histograms.search(rows, &self.tallies, drawn, &mut contest);
        }
        let winner = contest.leader?;
        let column = drawn[winner.feature];

        // Ranks past the cut wrap round to small distances, and the others to large ones.
        let (ranks, first_right) = (&column.keys[..], winner.cut + 1);
        let (mut least, mut most) = (u32::MAX, 0);
        let left_rows = partition(rows, &mut self.spare, |row| {
            let distance = ranks[row].wrapping_sub(first_right);
            (least, most) = (least.min(distance), most.max(distance));
            (distance as i32) < 0
        });
        let [lower, higher] = [most, least].map(|distance| distance.wrapping_add(first_right));
        if !column.separates(lower, higher) {
            return self.split_generally(rows, drawn, rules);
        }
        let sides = contest.sides(winner.left);
        Some(Split { column, threshold: column.threshold(lower, higher), left_rows, sides })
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
