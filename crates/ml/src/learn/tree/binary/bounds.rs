//! One feature's histogram in a node, and how well a threshold in each of its bins could do.
//!
//! No threshold inside a bin scores more than sending all of the bin's one class left and all of
//! its other class right.

use wide::f32x4;

use super::best_split::{BestSplit, PackedCounts, SplitCandidate, largest, mask, reaching};
use crate::learn::bits::set_bits;
use crate::learn::tree::column::FeatureColumn;

pub const MAX_BINS: usize = 1 << u8::BITS;

/// Each bin is at the lowest coarse rank that it covers.
pub type Bins = [PackedCounts; MAX_BINS];

pub struct FeatureHistogram {
    /// The index of its column among those drawn.
    pub feature: usize,
    /// A rank's bin is what is left of it after this shift.
    pub shift: u32,
    /// The same for a coarse rank.
    pub coarse_shift: u32,
    /// Bins are handled in fours.
    groups: usize,
    /// The counts of all bins before each one.
    pub before: [PackedCounts; MAX_BINS + 1],
    /// The most that a threshold inside or just after each bin could score.
    pub bounds: [[f32; 4]; MAX_BINS / 4],
    pub top_bound: f32,
}

impl FeatureHistogram {
    pub const EMPTY: Self = Self {
        feature: 0,
        shift: 0,
        coarse_shift: 0,
        groups: 0,
        before: [PackedCounts::ZERO; _],
        bounds: [[0.0; 4]; _],
        top_bound: 0.0,
    };

    /// Takes over the counts of at most 2^`bin_bits` bins, and leaves `bins` empty.
    #[inline(never)]
    pub fn fill(&mut self, column: &FeatureColumn, bin_bits: u32, bins: &mut Bins) {
        let bin_bits = bin_bits.min(column.bits);
        (self.shift, self.coarse_shift) = (column.bits - bin_bits, u8::BITS - bin_bits);
        self.groups = ((column.levels.len() - 1) >> self.shift) / 4 + 1;
        let (mut sum, mut source, stride) = (PackedCounts::default(), 0, 1 << self.coarse_shift);
        for group in 0..self.groups.min(MAX_BINS / 4) {
            for after in 4 * group + 1..4 * group + 5 {
                sum = sum + std::mem::take(&mut bins[source % MAX_BINS]);
                source += stride;
                self.before[after] = sum;
            }
        }
    }

    /// Works out the bounds, and tells `best` what the edges between bins already achieve.
    #[inline(never)]
    pub fn bound(&mut self, best: &mut BestSplit) {
        let (mut top_edge, mut top_bound) = (f32x4::ZERO, f32x4::ZERO);
        for group in 0..self.groups.min(MAX_BINS / 4) {
            let fields = |end: usize| {
                PackedCounts::fields(std::array::from_fn(|lane| {
                    self.before[4 * group + end + lane]
                }))
            };
            let ((lower_before, higher_before, before), (lower, higher, after)) =
                (fields(0), fields(1));
            let edges = best.scores(lower, higher) & best.allows(after, after);
            let bounds = if self.shift == 0 {
                edges
            } else {
                let corners =
                    [best.scores(lower_before, higher), best.scores(lower, higher_before)];
                corners[0].fast_max(corners[1]) & best.allows(before + 1, after)
            };
            let bounds = bounds & mask(after.simd_gt(before));
            self.bounds[group] = bounds.to_array();
            (top_edge, top_bound) = (top_edge.fast_max(edges), top_bound.fast_max(bounds));
        }
        best.raise_floor(largest(top_edge));
        self.top_bound = largest(top_bound);
    }

    /// Lists the bins whose bounds reach the floor.
    pub fn candidate_bins(&self, floor: f32, found: &mut Vec<usize>) {
        found.clear();
        for (word, groups) in self.bounds[..self.groups].chunks(16).enumerate() {
            let lanes = |group: &[f32; 4]| reaching(f32x4::from_array(*group), floor);
            let bins = groups.iter().rev().fold(0, |bins, group| bins << 4 | lanes(group));
            found.extend(set_bits(bins).map(|bit| 64 * word + bit));
        }
    }

    /// With one rank to a bin, the bounds are the scores themselves.
    pub fn edge(&self, bin: usize) -> SplitCandidate {
        let score = self.bounds.as_flattened()[bin];
        SplitCandidate {
            score,
            feature: self.feature,
            threshold: bin as u32,
            left: self.before[bin + 1],
        }
    }
}
