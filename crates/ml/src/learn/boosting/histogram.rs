//! A node's sums of gradients and hessians in each bin. Only bins that hold something are listed,
//! so a small node costs little.

use std::mem::take;

use wide::f64x2;

use super::bins::{Bins, CommonSlot};
use super::thresholds::MAX_BINS;
use crate::stats;

pub const BIN_BYTES: f64 = size_of::<Bin>() as f64;

/// A gradient and a hessian, or their sums.
pub type Pair = [f64; 2];

#[derive(Clone, Copy, Default)]
pub struct Bin {
    pub sums: Pair,
    pub count: u32,
    pub slot: u32,
}

impl Bin {
    /// A subtraction can leave rounding error in a bin without rows. It stays, because it decides
    /// where scikit-learn cuts a gap between two rows.
    #[inline]
    fn is_used(&self) -> bool {
        (self.count != 0) | f64x2::from(self.sums).simd_ne(f64x2::ZERO).any()
    }
}

#[derive(Default)]
pub struct Histogram {
    /// In the order of their slots.
    bins: Vec<Bin>,
    /// How many of them each feature has.
    lengths: Vec<u8>,
}

impl Histogram {
    pub fn features(&self) -> impl Iterator<Item = &[Bin]> {
        let mut rest = &self.bins[..];
        self.lengths.iter().map(move |&length| rest.split_off(..length.into()).unwrap_or_default())
    }

    pub fn bytes(&self) -> usize {
        self.bins.capacity() * size_of::<Bin>() + self.lengths.len()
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
    dense: Vec<Bin>,
    listed: Vec<Bin>,
}

impl<'a> HistogramBuilder<'a> {
    pub fn new(bins: &'a Bins) -> Self {
        let dense = vec![Bin::default(); bins.slot_count()];
        Self { bins, listed: dense.clone(), dense }
    }

    pub fn build(&mut self, rows: &[u32], gradients: &[Pair]) -> Histogram {
        self.accumulate(rows, gradients);
        let (mut lengths, mut end) = (Vec::with_capacity(self.bins.features), 0);
        for slots in self.bins.first_slots.windows(2) {
            let start = end;
            for slot in slots[0]..slots[1] {
                let bin = take(&mut self.dense[slot as usize]);
                self.listed[end] = Bin { slot, ..bin };
                end += usize::from(bin.count != 0);
            }
            lengths.push((end - start) as u8);
        }
        Histogram { bins: self.listed[..end].to_vec(), lengths }
    }

    /// Takes some of a node's rows out of its histogram, and returns theirs.
    #[inline(never)]
    pub fn split_off(
        &mut self,
        parent: &mut Histogram,
        rows: &[u32],
        gradients: &[Pair],
    ) -> Histogram {
        self.accumulate(rows, gradients);
        let mut lengths = Vec::with_capacity(self.bins.features);
        let (mut read, mut kept, mut end) = (0, 0, 0);
        let (bins, dense, listed) =
            (&mut parent.bins[..], &mut self.dense[..], &mut self.listed[..]);
        for length in &mut parent.lengths {
            let (kept_start, start) = (kept, end);
            for position in read..read + usize::from(*length) {
                let Bin { sums, count, slot } = bins[position];
                let part = take(&mut dense[slot as usize]);
                listed[end] = Bin { slot, ..part };
                end += usize::from(part.count != 0);
                let sums = (f64x2::from(sums) - f64x2::from(part.sums)).to_array();
                let rest = Bin { sums, count: count - part.count, slot };
                bins[kept] = rest;
                kept += usize::from(rest.is_used());
            }
            read += usize::from(*length);
            *length = (kept - kept_start) as u8;
            lengths.push((end - start) as u8);
        }
        parent.bins.truncate(kept);
        Histogram { bins: self.listed[..end].to_vec(), lengths }
    }

    /// Adds the rows to the dense bins. If no sum can be rounded, the order of additions does not
    /// matter, and a common slot is what the other slots of its feature leave of the total.
    #[inline(never)]
    fn accumulate(&mut self, rows: &[u32], gradients: &[Pair]) {
        let total = if self.bins.common.is_empty() { None } else { exact_total(rows, gradients) };
        let dense = &mut self.dense[..];
        for &row in rows {
            let pair = f64x2::from(gradients[row as usize]);
            for &slot in self.bins.slots(row as usize, total.is_none()) {
                let bin = &mut dense[slot as usize];
                bin.sums = (f64x2::from(bin.sums) + pair).to_array();
                bin.count += 1;
            }
        }
        let Some(total) = total else { return };
        for &CommonSlot { feature, slot } in &self.bins.common {
            let (mut sums, mut count) = (total, rows.len() as u32);
            let slots = &self.bins.first_slots[feature..];
            for bin in &dense[slots[0] as usize..slots[1] as usize] {
                sums -= f64x2::from(bin.sums);
                count -= bin.count;
            }
            dense[slot] = Bin { sums: sums.to_array(), count, slot: 0 };
        }
    }
}

/// The rows' sums, if every partial sum is exact. The terms have the 24 bits of an `f32`, so an
/// `f64` has room for 2²⁹ times the smallest.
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
