//! The search of a histogram for the split with the largest gain.

use wide::f64x2;

use super::histogram::{Bin, Histogram, Pair};
use super::params::BoostingParams;

/// The least sum of hessians that a child may have.
const MIN_HESSIAN: f64 = 1e-3;
/// Added to a sum of hessians before dividing by it.
const GUARD: f64 = 1e-15;
/// Far more than the relative rounding error of a gain.
const MARGIN: f64 = 1e-6;
/// How many bins are tested for each branch.
const BLOCK: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Split {
    pub gain: f64,
    pub feature: usize,
    /// The last bin that goes left.
    pub last_bin: u8,
    pub left_sums: Pair,
    pub left_count: u32,
}

/// The Newton step for rows with these sums.
pub fn leaf_value([gradient, hessian]: Pair, l2: f64) -> f64 {
    -gradient / (hessian + l2 + GUARD)
}

/// The first of the best splits of a node, if any has a gain.
pub fn best_split(
    histogram: &Histogram,
    params: &BoostingParams,
    count: usize,
    sums: Pair,
    value: f64,
) -> Option<Split> {
    let weight = sums[1] + 2.0 * (params.l2 + GUARD);
    let mut search = Search {
        sums,
        loss: sums[0] * value,
        l2: params.l2,
        min_count: params.min_leaf as u32,
        max_count: (count - params.min_leaf) as u32,
        weight,
        mean: sums[0] / weight,
        bound: 0.0,
        best: Split::default(),
    };
    search.update_bound();
    for (feature, bins) in histogram.features().enumerate() {
        search.scan(feature, bins);
    }
    (search.best.gain > 0.0).then_some(search.best)
}

/// Let G be the node's gradient, g the left child's, a and b the children's hessians plus `l2`, and
/// S = a + b. Then a gain is `loss` + G²/S + (g − a·G/S)²·S/(a·b). So a split can only be the best
/// so far if (g − a·G/S)² ≥ `bound`·a·b, which rules out nearly all without a division.
struct Search {
    sums: Pair,
    loss: f64,
    l2: f64,
    /// The range of rows that the left child may have.
    min_count: u32,
    max_count: u32,
    /// S.
    weight: f64,
    /// G/S.
    mean: f64,
    bound: f64,
    best: Split,
}

impl Search {
    fn update_bound(&mut self) {
        let needed = (self.best.gain - self.loss) * (1.0 - MARGIN);
        self.bound = (needed - self.sums[0] * self.mean) / self.weight;
    }

    /// The test above for two left children, as a mask.
    #[inline(always)]
    fn may_be_best(&self, one: Pair, other: Pair) -> f64x2 {
        let left = f64x2::from([one[1], other[1]]) + (self.l2 + GUARD);
        let excess = f64x2::from([one[0], other[0]]) - left * self.mean;
        (excess * excess).simd_ge(left * self.bound * (self.weight - left))
    }

    /// Passes over the blocks of a feature's bins that hold no better split.
    #[inline]
    fn scan(&mut self, feature: usize, bins: &[Bin]) {
        // The last bin never goes left.
        let (blocks, rest) = bins[..bins.len() - 1].as_chunks::<BLOCK>();
        let (mut sums, mut count) = (f64x2::ZERO, 0);
        for block in blocks {
            let (sums_before, count_before) = (sums, count);
            let mut passed = f64x2::ZERO;
            for [one, other] in block.as_chunks().0 {
                let between = sums + f64x2::from(one.sums);
                sums = between + f64x2::from(other.sums);
                count += one.count + other.count;
                passed |= self.may_be_best(between.to_array(), sums.to_array());
            }
            if passed.any() & (count >= self.min_count) {
                self.scan_each(feature, block, sums_before, count_before);
            }
            if count > self.max_count {
                return;
            }
        }
        self.scan_each(feature, rest, sums, count);
    }

    /// Takes bins one by one, after those with these sums and this count.
    #[inline(always)]
    fn scan_each(&mut self, feature: usize, bins: &[Bin], mut sums: f64x2, mut count: u32) {
        for bin in bins {
            sums += f64x2::from(bin.sums);
            count += bin.count;
            let left = sums.to_array();
            let is_allowed = (count >= self.min_count) & (count <= self.max_count);
            if is_allowed & self.may_be_best(left, left).any() {
                self.consider(feature, bin.number, left, count);
            }
        }
    }

    /// The gain itself is in scikit-learn's arithmetic.
    #[inline]
    fn consider(&mut self, feature: usize, last_bin: u8, left: Pair, left_count: u32) {
        let right = [self.sums[0] - left[0], self.sums[1] - left[1]];
        let loss = |sums: Pair| sums[0] * leaf_value(sums, self.l2);
        let gain = self.loss - loss(left) - loss(right);
        if gain > self.best.gain && left[1] >= MIN_HESSIAN && right[1] >= MIN_HESSIAN {
            self.best = Split { gain, feature, last_bin, left_sums: left, left_count };
            self.update_bound();
        }
    }
}
