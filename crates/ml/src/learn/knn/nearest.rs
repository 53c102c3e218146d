//! Distances, and the list of the nearest rows found so far.
//!
//! Every way of searching measures with the same arithmetic and breaks ties by the same rule, so
//! the choice between them never shows in a result.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use wide::f64x8;

/// Up to this many columns a tree is searched, which adds a distance's terms from left to right.
pub const KD_TREE_MAX_COLUMNS: usize = 15;

/// Minkowski's p of 1 or 2. Searches leave out the final square root.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Norm {
    Manhattan,
    Euclidean,
}

impl Norm {
    #[inline(always)]
    pub fn term(self, difference: f64) -> f64 {
        if self == Self::Manhattan { difference.abs() } else { difference * difference }
    }

    #[inline(always)]
    pub fn terms(self, differences: f64x8) -> f64x8 {
        if self == Self::Manhattan { differences.abs() } else { differences * differences }
    }

    pub fn between(self, one: &[f64], other: &[f64]) -> f64 {
        let (mut total, mut done) = (0.0, 0);
        if one.len() > KD_TREE_MAX_COLUMNS {
            let mut lanes = f64x8::ZERO;
            for (&a, &b) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
                lanes += self.terms(f64x8::from(a) - f64x8::from(b));
            }
            let [a, b, c, d, e, f, g, h] = lanes.to_array();
            total = ((a + c) + (e + g)) + ((b + d) + (f + h));
            done = one.len() / 8 * 8;
        }
        one[done..].iter().zip(&other[done..]).fold(total, |sum, (a, b)| sum + self.term(a - b))
    }

    /// The true distance for a sum of terms.
    pub fn finish(self, sum: f64) -> f64 {
        if self == Self::Manhattan { sum } else { sum.sqrt() }
    }
}

/// Distances are ranked without this many of their 52 binary places. Otherwise rounding in the
/// scaler would decide between rows that are equally far, and no script could repeat the choice.
const IGNORED_BITS: u32 = 20;

/// Ordered by distance, and at equal distances the earlier training row comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Neighbour {
    /// The bits of a float that is not negative are in the same order as its values.
    bits: u64,
    pub row: usize,
}

impl Neighbour {
    #[inline]
    pub fn new(distance: f64, row: usize) -> Self {
        Self { bits: distance.to_bits(), row }
    }

    #[inline]
    pub fn distance(self) -> f64 {
        f64::from_bits(self.bits)
    }

    /// No distance above this ties with the neighbour's.
    #[inline]
    pub fn reach(self) -> f64 {
        self.distance() * (1.0 + f64::from(1 << IGNORED_BITS) * f64::EPSILON)
    }

    #[inline]
    fn rank(self) -> (u64, usize) {
        ((self.bits + (1 << (IGNORED_BITS - 1))) >> IGNORED_BITS, self.row)
    }
}

impl Ord for Neighbour {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Neighbour {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub struct NeighbourHeap {
    /// Starts full of placeholders that any row beats.
    heap: BinaryHeap<Neighbour>,
    worst: Neighbour,
}

impl NeighbourHeap {
    pub fn new(count: usize) -> Self {
        let worst = Neighbour::new(f64::INFINITY, usize::MAX);
        Self { heap: vec![worst; count].into(), worst }
    }

    /// The one that a row has to beat.
    #[inline]
    pub fn worst(&self) -> Neighbour {
        self.worst
    }

    #[inline]
    pub fn offer(&mut self, candidate: Neighbour) {
        if candidate < self.worst {
            self.replace_worst(candidate);
        }
    }

    fn replace_worst(&mut self, candidate: Neighbour) {
        if let Some(mut worst) = self.heap.peek_mut() {
            *worst = candidate;
        }
        self.worst = self.heap.peek().copied().unwrap_or(candidate);
    }

    pub fn into_sorted(self) -> Vec<Neighbour> {
        self.heap.into_sorted_vec()
    }
}
