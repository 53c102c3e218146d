//! A node's sums of gradients and hessians in each bin.
//!
//! The smaller child of a split lists only the bins that hold its rows, so small nodes cost little.
//! The larger child keeps all of its parent's: a subtraction can leave rounding error in a bin
//! without rows, and that decides where scikit-learn cuts the gap between two rows.

use wide::{f64x2, u64x2};

use super::bins::Bins;
use super::thresholds::MAX_BINS;
use crate::stats;

/// A gradient and a hessian, or their sums.
pub type Pair = [f64; 2];

#[derive(Clone, Copy)]
pub struct Bin {
    pub sums: Pair,
    pub count: u32,
    pub slot: u32,
}

#[derive(Default, Clone)]
pub struct Histogram {
    /// In the order of their slots.
    bins: Vec<Bin>,
    /// How many of them each feature has.
    lengths: Vec<u8>,
}

impl Histogram {
    #[inline]
    pub fn features(&self) -> impl Iterator<Item = &[Bin]> {
        let mut rest = &self.bins[..];
        self.lengths.iter().map(move |&length| rest.split_off(..length.into()).unwrap_or_default())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.bins[..]) + self.lengths.len()
    }

    /// The sums over all rows, which NumPy adds up from the first feature's bins.
    pub fn total(&self) -> Pair {
        let mut sums = [[0.0; MAX_BINS + 1]; 2];
        for bin in &self.bins[..self.lengths[0].into()] {
            [sums[0][bin.slot as usize], sums[1][bin.slot as usize]] = bin.sums;
        }
        [stats::sum(&sums[0]), stats::sum(&sums[1])]
    }
}

pub struct HistogramBuilder<'a> {
    bins: &'a Bins,
    /// A bin for every slot, empty between calls.
    dense: Histogram,
    listed: Vec<Bin>,
}

impl<'a> HistogramBuilder<'a> {
    pub fn new(bins: &'a Bins) -> Self {
        let lengths: Vec<u8> = bins.features.iter().map(|feature| feature.bins).collect();
        let slots = lengths.iter().map(|&length| u32::from(length)).sum();
        let empty: Vec<_> = (0..slots).map(|slot| Bin { sums: [0.0; 2], count: 0, slot }).collect();
        Self { bins, listed: empty.clone(), dense: Histogram { bins: empty, lengths } }
    }

    #[inline(never)]
    pub fn build(&mut self, rows: &[u32], gradients: &[Pair]) -> Histogram {
        self.accumulate(rows, gradients);
        let histogram = self.dense.clone();
        self.dense.bins.iter_mut().for_each(|bin| (bin.sums, bin.count) = ([0.0; 2], 0));
        histogram
    }

    /// Takes some of a node's rows out of its histogram, and returns theirs if it is wanted.
    pub fn split_off(
        &mut self,
        parent: &mut Histogram,
        rows: &[u32],
        gradients: &[Pair],
        is_wanted: bool,
    ) -> Histogram {
        self.accumulate(rows, gradients);
        let part = if is_wanted { self.list(parent) } else { Histogram::default() };
        subtract_and_clear(&mut parent.bins, &mut self.dense.bins);
        part
    }

    /// The dense bins that hold rows, all of which the parent lists.
    #[inline(never)]
    fn list(&mut self, parent: &Histogram) -> Histogram {
        let (dense, listed) = (&self.dense.bins[..], &mut self.listed[..]);
        let (mut lengths, mut end) = (parent.lengths.clone(), 0);
        for (bins, length) in parent.features().zip(&mut lengths) {
            let start = end;
            for bin in bins {
                let part = &dense[bin.slot as usize];
                listed[end] = *part;
                end += usize::from(part.count != 0);
            }
            *length = (end - start) as u8;
        }
        Histogram { bins: listed[..end].to_vec(), lengths }
    }

    fn accumulate(&mut self, rows: &[u32], gradients: &[Pair]) {
        add_uncommon(&mut self.dense.bins, self.bins, rows, gradients);
        self.fill_common(rows, gradients);
    }

    /// A common bin holds what its feature's other bins leave of the total. That gives the same
    /// sums as adding up its rows only if nothing is rounded.
    #[inline(never)]
    fn fill_common(&mut self, rows: &[u32], gradients: &[Pair]) {
        let mut total = None;
        for (index, feature) in self.bins.features.iter().enumerate() {
            let Some(common) = feature.common else { continue };
            let total = *total.get_or_insert_with(|| exact_total(rows, gradients));
            let bins = &mut self.dense.bins[feature.first_slot..][..feature.bins.into()];
            let (mut others, mut count) = (f64x2::ZERO, rows.len() as u32);
            for bin in &*bins {
                others += f64x2::from(bin.sums);
                count -= bin.count;
            }
            let sums = match total {
                Some(total) => total - others,
                None => sum_in_bin(rows, gradients, self.bins.column(index), common),
            };
            let bin = &mut bins[usize::from(common)];
            (bin.sums, bin.count) = (sums.to_array(), count);
        }
    }
}

#[inline(never)]
fn add_uncommon(dense: &mut [Bin], bins: &Bins, rows: &[u32], gradients: &[Pair]) {
    for &row in rows {
        let pair = f64x2::from(gradients[row as usize]);
        let add = |&slot: &u32| {
            let bin = &mut dense[slot as usize];
            bin.sums = (f64x2::from(bin.sums) + pair).to_array();
            bin.count += 1;
        };
        bins.uncommon_slots(row as usize).iter().for_each(add);
    }
}

/// The rows' sums, if every partial sum is exact. The terms have the 24 bits of an `f32`, so an
/// `f64` has room for 2²⁹ times the smallest.
#[inline(never)]
fn exact_total(rows: &[u32], gradients: &[Pair]) -> Option<f64x2> {
    let (mut total, mut size, mut smallest) = (f64x2::ZERO, f64x2::ZERO, f64x2::splat(f64::MAX));
    for &row in rows {
        let pair = f64x2::from(gradients[row as usize]);
        total += pair;
        size += pair.abs();
        smallest = smallest.fast_min(pair.abs());
    }
    size.simd_le(smallest * f64::from(1 << 29)).all().then_some(total)
}

#[inline(never)]
fn sum_in_bin(rows: &[u32], gradients: &[Pair], column: &[u8], bin: u8) -> f64x2 {
    let (column, mut sums) = (&column[..gradients.len()], f64x2::ZERO);
    for &row in rows {
        let mask = u64x2::splat(u64::from(column[row as usize] == bin).wrapping_neg());
        sums += f64x2::from(gradients[row as usize]) & f64x2::from_bits(mask);
    }
    sums
}

#[inline(never)]
fn subtract_and_clear(bins: &mut [Bin], dense: &mut [Bin]) {
    for bin in bins {
        let part = &mut dense[bin.slot as usize];
        bin.sums = (f64x2::from(bin.sums) - f64x2::from(part.sums)).to_array();
        bin.count -= part.count;
        (part.sums, part.count) = ([0.0; 2], 0);
    }
}
