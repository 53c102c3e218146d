//! The search of a large node: count its rows into bins of neighbouring ranks, and look inside
//! only the few bins that could hold the winner.

use std::hint::select_unpredictable as select;

use super::best_split::{BestSplit, PackedCounts, SplitCandidate, reaching};
use super::bounds::{Bins, FeatureHistogram};
use super::node::Node;
use crate::learn::bits::set_bits;
use crate::learn::tree::column::{FEW_RANK_BITS, FeatureColumn};
use crate::learn::tree::rows::{each, pick};
use crate::learn::tree::sort::Sorter;

/// How many features are counted in one pass over the rows.
const AT_ONCE: usize = 4;
/// How many promising features are deferred, since a later one may rule them out.
const MAX_PENDING: usize = 12;

pub struct Histograms {
    bins: Box<[Bins; AT_ONCE]>,
    histograms: Vec<FeatureHistogram>,
    candidate_bins: Vec<usize>,
    picked: Vec<u32>,
    sorter: Sorter,
}

impl Histograms {
    pub fn new(rows: usize) -> Self {
        Self {
            bins: Box::new([[PackedCounts::default(); _]; _]),
            histograms: (0..MAX_PENDING).map(|_| FeatureHistogram::EMPTY).collect(),
            candidate_bins: Vec::new(),
            picked: vec![0; rows],
            sorter: Sorter::default(),
        }
    }

    #[inline(never)]
    pub fn search(&mut self, node: &Node, best: &mut BestSplit) {
        // More bins take longer to bound and fewer to look inside: some 5√rows is the balance.
        let bin_bits =
            (((node.rows.len() as u64).pow(2).ilog2() + 11) / 4).clamp(FEW_RANK_BITS, u8::BITS);
        let mask = usize::MAX << (u8::BITS - bin_bits);
        let (mut waiting, mut feature) = (0, 0);
        for columns in node.drawn.chunks(AT_ONCE) {
            match *columns {
                [a, b, c, d] => count(node, [a, b, c, d], mask, &mut self.bins),
                [a, b, c] => count(node, [a, b, c], mask, &mut self.bins),
                [a, b] => count(node, [a, b], mask, &mut self.bins),
                _ => count(node, [columns[0]], mask, &mut self.bins),
            }
            for (column, bins) in columns.iter().zip(self.bins.iter_mut()) {
                let histogram = &mut self.histograms[waiting];
                histogram.feature = feature;
                histogram.fill(column, bin_bits, bins);
                histogram.bound(best);
                waiting += usize::from(histogram.top_bound >= best.floor);
                feature += 1;
            }
            if waiting + AT_ONCE > MAX_PENDING || feature == node.drawn.len() {
                while let Some(next) = self.most_promising(waiting, best.floor) {
                    self.scan_bins(next, node, best);
                    self.histograms[next].top_bound = 0.0;
                }
                waiting = 0;
            }
        }
    }

    fn most_promising(&self, waiting: usize, floor: f32) -> Option<usize> {
        let bound = |index: usize| self.histograms[index].top_bound;
        (0..waiting).max_by_key(|&index| bound(index).to_bits()).filter(|&top| bound(top) >= floor)
    }

    /// Finds the node's rows in the candidate bins by the shorter way: among all rows of those
    /// bins, which are already in order, or among all rows of the node.
    #[inline(never)]
    fn scan_bins(&mut self, index: usize, node: &Node, best: &mut BestSplit) {
        let histogram = &self.histograms[index];
        histogram.candidate_bins(best.floor, &mut self.candidate_bins);
        if histogram.shift == 0 {
            return self.candidate_bins.iter().for_each(|&bin| best.offer(histogram.edge(bin)));
        }
        let (column, shift) = (node.drawn[histogram.feature], histogram.coarse_shift);
        let in_bin = |&bin: &usize| column.rows_between(bin << shift, (bin + 1) << shift);
        let in_bins: usize = self.candidate_bins.iter().map(|bin| in_bin(bin).len()).sum();
        let mut count = 0;
        if in_bins < 2 * node.rows.len() + 100 {
            for rows in self.candidate_bins.iter().map(in_bin) {
                count += node.membership.pick(rows, &mut self.picked[count..]);
            }
        } else {
            let (bounds, floor) = (histogram.bounds.as_flattened(), best.floor.to_bits());
            let coarse = &column.coarse[..];
            let may_win = |row: usize| bounds[usize::from(coarse[row]) >> shift].to_bits() >= floor;
            count = pick(node.rows, &mut self.picked, may_win);
            self.sorter.load(&column.keys, &self.picked[..count]);
            self.sorter.sort(column.bits);
            self.sorter.unload(&mut self.picked);
        }
        sweep(&self.picked[..count], histogram, node, best);
    }
}

#[inline(never)]
fn count<const N: usize>(
    node: &Node,
    columns: [&FeatureColumn; N],
    mask: usize,
    bins: &mut [Bins; AT_ONCE],
) {
    let row_counts = node.row_counts;
    let coarse = columns.map(|column| &column.coarse[..row_counts.len()]);
    each(node.rows, |row| {
        let counts = row_counts[row as usize];
        let indices = coarse.map(|coarse| usize::from(coarse[row as usize]) & mask);
        for (bins, index) in bins.iter_mut().zip(indices) {
            bins[index] = bins[index] + counts;
        }
    });
}

/// Scores the threshold after each of these rows, which are in order and make up whole bins.
#[inline(never)]
fn sweep(rows: &[u32], histogram: &FeatureHistogram, node: &Node, best: &mut BestSplit) {
    let ranks = &node.drawn[histogram.feature].keys[..];
    let (mut left, mut last_bin) = (PackedCounts::default(), usize::MAX);
    for (group, chunk) in rows.chunks(4).enumerate() {
        let mut lefts = [PackedCounts::default(); 4];
        for (slot, &row) in lefts.iter_mut().zip(chunk) {
            let bin = (ranks[row as usize] >> histogram.shift) as usize;
            left = select(bin == last_bin, left, histogram.before[bin])
                + node.row_counts[row as usize];
            (*slot, last_bin) = (left, bin);
        }
        let (lower, higher, sizes) = PackedCounts::fields(lefts);
        let scores = best.scores(lower, higher) & best.allows(sizes, sizes);
        for lane in set_bits(reaching(scores, best.floor)) {
            let (score, threshold) = (scores.as_array()[lane], ranks[chunk[lane] as usize]);
            if rows.get(4 * group + lane + 1).is_none_or(|&next| ranks[next as usize] != threshold)
            {
                best.offer(SplitCandidate {
                    score,
                    feature: histogram.feature,
                    threshold,
                    left: lefts[lane],
                });
            }
        }
    }
}
