//! The search of a histogram for the split with the largest gain.

use super::histogram::{Bin, Histogram, Pair};
use super::params::BoostingParams;

/// The least sum of hessians that a child may have.
const MIN_HESSIAN: f64 = 1e-3;
/// Far more than the relative rounding error of a gain.
const MARGIN: f64 = 1e-6;

#[derive(Clone, Copy, Default)]
pub struct Split {
    pub gain: f64,
    pub feature: usize,
    /// The last slot that goes left.
    pub slot: u32,
    pub left_sums: Pair,
    pub left_count: u32,
}

/// The Newton step for rows with these sums.
pub fn leaf_value([gradient, hessian]: Pair, l2: f64) -> f64 {
    -gradient / (hessian + l2 + 1e-15)
}

/// The first of the best splits of a node, if any has a gain.
pub fn best_split(
    histogram: &Histogram,
    params: &BoostingParams,
    count: usize,
    sums: Pair,
    value: f64,
) -> Option<Split> {
    let mut search = Search {
        sums,
        loss: sums[0] * value,
        l2: params.l2,
        min_count: params.min_leaf as u32,
        max_count: (count - params.min_leaf) as u32,
        best: Split::default(),
        bound: 0.0,
    };
    search.update_bound();
    for (feature, bins) in histogram.features().enumerate() {
        search.scan(feature, bins);
    }
    (search.best.gain > 0.0).then_some(search.best)
}

/// With G the node's gradient, g the left child's, a and b the children's hessians plus `l2`, and
/// S = a + b, a gain is loss + G²/S + (g − a·G/S)²·S/(a·b). So a split can only be the best if
/// (g − a·G/S)² ≥ `bound`·a·b, which is tested without a division.
struct Search {
    sums: Pair,
    loss: f64,
    l2: f64,
    /// The range of rows that the left child may have.
    min_count: u32,
    max_count: u32,
    best: Split,
    bound: f64,
}

impl Search {
    fn weight(&self) -> f64 {
        self.sums[1] + 2.0 * (self.l2 + 1e-15)
    }

    fn update_bound(&mut self) {
        let needed = (self.best.gain - self.loss) * (1.0 - MARGIN);
        self.bound = (needed - self.sums[0] * self.sums[0] / self.weight()) / self.weight();
    }

    #[inline]
    fn scan(&mut self, feature: usize, bins: &[Bin]) {
        let (weight, l2) = (self.weight(), self.l2 + 1e-15);
        let mean = self.sums[0] / weight;
        let (mut gradient, mut hessian, mut count) = (0.0, 0.0, 0);
        for bin in bins {
            gradient += bin.sums[0];
            hessian += bin.sums[1];
            count += bin.count;
            if count < self.min_count {
                continue;
            }
            if count > self.max_count {
                break;
            }
            let left = hessian + l2;
            let excess = gradient - left * mean;
            if excess * excess >= self.bound * left * (weight - left) {
                self.consider(feature, bin.slot, [gradient, hessian], count);
            }
        }
    }

    /// The gain itself is in scikit-learn's arithmetic.
    #[inline]
    fn consider(&mut self, feature: usize, slot: u32, left: Pair, left_count: u32) {
        let right = [self.sums[0] - left[0], self.sums[1] - left[1]];
        let loss = |sums: Pair| sums[0] * leaf_value(sums, self.l2);
        let gain = self.loss - loss(left) - loss(right);
        if gain > self.best.gain && left[1] >= MIN_HESSIAN && right[1] >= MIN_HESSIAN {
            self.best = Split { gain, feature, slot, left_sums: left, left_count };
            self.update_bound();
        }
    }
}
