//! Choosing among a node's thresholds: by an `f32` score, and in `f64` when two are within
//! rounding.

use std::ops::{Add, Sub};

use wide::{f32x4, i32x4};

use crate::learn::tree::splitter::{NodeStats, improvement};

/// Scores are worked out in `f32`, which must hold sums of weights exactly.
pub const MAX_ROWS: usize = 1 << 21;

/// The weights of the lower and the higher class and the number of distinct rows, packed so that
/// one addition adds all three.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PackedCounts(i32x4);

impl PackedCounts {
    pub const ZERO: Self = Self(i32x4::ZERO);

    pub fn new(lower: i32, higher: i32, rows: i32) -> Self {
        Self(i32x4::from([lower, higher, rows, 0]))
    }

    pub fn of_row(label: u32, weight: u32) -> Self {
        Self::new((weight * (1 - label)) as i32, (weight * label) as i32, 1)
    }

    pub fn lower(self) -> i32 {
        self.0.to_array()[0]
    }

    pub fn higher(self) -> i32 {
        self.0.to_array()[1]
    }

    pub fn rows(self) -> i32 {
        self.0.to_array()[2]
    }

    /// The weights of each class in four counts, and their rows.
    #[inline]
    pub fn fields([a, b, c, d]: [Self; 4]) -> (f32x4, f32x4, i32x4) {
        // `i32x4::transpose` moves one lane at a time in wasm.
        let (even, odd) = (a.0.interleave_low(c.0), b.0.interleave_low(d.0));
        let (lower, higher) = (even.interleave_low(odd), even.interleave_high(odd));
        let rows = a.0.interleave_high(c.0).interleave_low(b.0.interleave_high(d.0));
        (f32x4::from_i32x4(lower), f32x4::from_i32x4(higher), rows)
    }

    pub fn stats(self) -> NodeStats {
        let (lower, higher) = (f64::from(self.lower()), f64::from(self.higher()));
        let stats = NodeStats::gini(lower + higher, lower * lower + higher * higher);
        NodeStats { higher: Some(self.higher()), ..stats }
    }
}

impl Add for PackedCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for PackedCounts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct SplitCandidate {
    pub score: f32,
    /// The index of its column among those drawn.
    pub feature: usize,
    /// The highest rank that goes left.
    pub threshold: u32,
    pub left: PackedCounts,
}

pub struct BestSplit {
    total: PackedCounts,
    lower: f32x4,
    higher: f32x4,
    /// The left side must have more rows than the first and fewer than the second.
    too_few: i32x4,
    too_many: i32x4,
    /// More than rounding can move the difference of two scores, here or in scikit-learn.
    tolerance: f32,
    /// No score below this can win.
    pub floor: f32,
    pub current: Option<SplitCandidate>,
}

impl BestSplit {
    pub fn new(total: PackedCounts, min_leaf: usize) -> Self {
        let (lower, higher) = (total.lower() as f32, total.higher() as f32);
        let tolerance = 2e-6 * lower * higher + 1e-14 * (lower + higher) * (lower + higher);
        Self {
            total,
            lower: f32x4::splat(lower),
            higher: f32x4::splat(higher),
            too_few: i32x4::splat(min_leaf as i32 - 1),
            too_many: i32x4::splat(total.rows() - min_leaf as i32 + 1),
            tolerance,
            floor: f32::MIN_POSITIVE,
            current: None,
        }
    }

    /// The fall in Gini impurity, times a constant of the node, when these class weights go left.
    /// The slack is added twice so that a real threshold scores above zero, which can then stand
    /// for none.
    #[inline]
    pub fn scores(&self, lower: f32x4, higher: f32x4) -> f32x4 {
        let imbalance = higher * self.lower - lower * self.higher;
        let left = lower + higher;
        let sizes = (left * (self.lower + self.higher - left)).fast_max(f32x4::ONE);
        imbalance * imbalance / sizes + f32x4::splat(2.0 * self.tolerance)
    }

    /// A mask of the lanes where a left side of `fewest` to `most` rows can leave both leaves
    /// large enough.
    #[inline]
    pub fn allows(&self, fewest: i32x4, most: i32x4) -> f32x4 {
        mask(most.simd_gt(self.too_few) & self.too_many.simd_gt(fewest))
    }

    /// Notes that some allowed threshold has this score.
    #[inline]
    pub fn raise_floor(&mut self, score: f32) {
        self.floor = larger(self.floor, score - self.tolerance);
    }

    pub fn sides(&self, left: PackedCounts) -> [NodeStats; 2] {
        [left.stats(), (self.total - left).stats()]
    }

    /// Candidates may come in any order.
    #[inline]
    pub fn offer(&mut self, candidate: SplitCandidate) {
        self.raise_floor(candidate.score);
        if self
            .current
            .is_none_or(|current| current.score < self.floor || self.beats(candidate, current))
        {
            self.current = Some(candidate);
        }
    }

    fn beats(&self, one: SplitCandidate, other: SplitCandidate) -> bool {
        let earlier = (one.feature, one.threshold) < (other.feature, other.threshold);
        if one.left == other.left || one.left + other.left == self.total {
            return earlier;
        }
        let [own, others] = [one, other].map(|candidate| improvement(self.sides(candidate.left)));
        own > others || (own == others && earlier)
    }
}

#[inline]
pub fn mask(lanes: i32x4) -> f32x4 {
    f32x4::from_bits(lanes.cast_unsigned())
}

/// Scores are never negative or NaN, so their bits compare as they do, and more quickly in wasm.
#[inline]
pub fn larger(one: f32, other: f32) -> f32 {
    f32::from_bits((one.to_bits() as i32).max(other.to_bits() as i32) as u32)
}

#[inline]
pub fn largest(scores: f32x4) -> f32 {
    f32::from_bits(scores.to_bits().cast_signed().reduce_max() as u32)
}

/// A bit for each lane whose score reaches the floor.
#[inline]
pub fn reaching(scores: f32x4, floor: f32) -> u64 {
    scores.simd_ge(f32x4::splat(floor)).to_bitmask().into()
}
