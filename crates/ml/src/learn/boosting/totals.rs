//! Adding up the gradients of a node's rows in each bin, one feature after another.

use wide::{f64x2, u64x2};

use super::bins::{BLOCK, Bins, STRIDE};
use super::histogram::Pair;
use crate::learn::tree::rows::each;

/// An array this long takes any bin as its index without a check.
pub const BINS: usize = 1 << u8::BITS;

/// One feature's totals by bin. Whoever reads them leaves them at zero.
pub struct FeatureTotals<'a> {
    pub sums: &'a mut [f64x2; BINS],
    pub counts: &'a mut [u32; BINS],
}

pub struct Totals<'a> {
    bins: &'a Bins,
    /// By slot.
    sums: Vec<f64x2>,
    counts: Vec<u32>,
    /// The node's gradients, in the order of its rows.
    gathered: Vec<Pair>,
}

impl<'a> Totals<'a> {
    pub fn new(bins: &'a Bins) -> Self {
        let last = bins.features.iter().map(|feature| feature.first_slot);
        let slots = last.fold(BLOCK * STRIDE, usize::max) + BINS;
        let gathered = Vec::with_capacity(bins.train);
        Self { bins, sums: vec![f64x2::ZERO; slots], counts: vec![0; slots], gathered }
    }

    /// Gives `take` each feature's totals in turn. The rows are counted only if `COUNTS`.
    #[inline]
    pub fn add_up<const COUNTS: bool>(
        &mut self,
        rows: &[u32],
        gradients: &[Pair],
        mut take: impl FnMut(usize, FeatureTotals),
    ) {
        let Self { bins, sums, counts, gathered } = self;
        let pairs = gather(rows, gradients, gathered);
        if let Some((starts, slots)) = bins.uncommon_slots() {
            add_uncommon::<COUNTS>(sums, counts, starts, slots, rows, pairs);
        }
        let (mut blocks, mut total) = (bins.blocks.iter(), None);
        for (index, feature) in bins.features.iter().enumerate() {
            if feature.first_slot == 0 {
                let block = blocks.next().expect("the first lane starts a block");
                add_block::<COUNTS>(sums, counts, block, rows, pairs);
            }
            let own = FeatureTotals {
                sums: sums[feature.first_slot..].first_chunk_mut().expect("spare slots"),
                counts: counts[feature.first_slot..].first_chunk_mut().expect("spare slots"),
            };
            // A common bin holds what the other bins leave of the total. That gives the same sums
            // as adding up its rows only if nothing is rounded.
            if let Some(common) = feature.common {
                let (bin, length) = (usize::from(common), feature.counts.len());
                own.sums[bin] = match *total.get_or_insert_with(|| exact_total(pairs)) {
                    Some(total) => own.sums[..length].iter().fold(total, |rest, &sums| rest - sums),
                    None => sum_in_bin(rows, pairs, bins.column(index), common),
                };
                if COUNTS {
                    own.counts[bin] = rows.len() as u32 - own.counts[..length].iter().sum::<u32>();
                }
            }
            take(index, own);
        }
        // Nobody takes the spare lanes of the last block.
        if !bins.blocks.is_empty() {
            sums[STRIDE..BLOCK * STRIDE].fill(f64x2::ZERO);
            counts[STRIDE..BLOCK * STRIDE].fill(0);
        }
    }
}

#[inline(never)]
fn gather<'a>(rows: &[u32], gradients: &'a [Pair], gathered: &'a mut Vec<Pair>) -> &'a [Pair] {
    if rows.len() == gradients.len() {
        return gradients;
    }
    gathered.clear();
    gathered.extend(rows.iter().map(|&row| gradients[row as usize]));
    gathered
}

#[inline(never)]
fn add_block<const COUNTS: bool>(
    sums: &mut [f64x2],
    counts: &mut [u32],
    block: &[[u8; BLOCK]],
    rows: &[u32],
    pairs: &[Pair],
) {
    let (sums, counts) = (&mut sums[..BLOCK * STRIDE], &mut counts[..BLOCK * STRIDE]);
    for (&row, &pair) in rows.iter().zip(pairs) {
        let pair = f64x2::from(pair);
        for (lane, &bin) in block[row as usize].iter().enumerate() {
            let slot = lane * STRIDE + usize::from(bin);
            sums[slot] += pair;
            counts[slot] += u32::from(COUNTS);
        }
    }
}

#[inline(never)]
fn add_uncommon<const COUNTS: bool>(
    sums: &mut [f64x2],
    counts: &mut [u32],
    starts: &[usize],
    slots: &[u32],
    rows: &[u32],
    pairs: &[Pair],
) {
    let counts = &mut counts[..sums.len()];
    for (&row, &pair) in rows.iter().zip(pairs) {
        let pair = f64x2::from(pair);
        each(&slots[starts[row as usize]..starts[row as usize + 1]], |slot| {
            sums[slot as usize] += pair;
            counts[slot as usize] += u32::from(COUNTS);
        });
    }
}

/// The total, if no sum of any of the terms is rounded. That is so if each term is a multiple of the
/// last place of the largest such sum, which takes all the terms of one sign.
#[inline(never)]
fn exact_total(pairs: &[Pair]) -> Option<f64x2> {
    let (mut total, mut size) = (f64x2::ZERO, f64x2::ZERO);
    each(pairs, |pair| {
        total += f64x2::from(pair);
        size += f64x2::from(pair).abs();
    });
    // The bits of infinity keep a number's exponent, which gives a power of two with its last place.
    let power = ((size + total.abs()) * 0.500_001) & f64x2::splat(f64::INFINITY);
    let mut rounded = f64x2::ZERO;
    each(pairs, |pair| {
        let term = f64x2::from(pair);
        rounded |= (power + term.abs() - power).simd_ne(term.abs());
    });
    rounded.none().then_some(total)
}

#[inline(never)]
fn sum_in_bin(rows: &[u32], pairs: &[Pair], column: &[u8], bin: u8) -> f64x2 {
    let mut sums = f64x2::ZERO;
    for (&row, &pair) in rows.iter().zip(pairs) {
        let mask = u64x2::splat(u64::from(column[row as usize] == bin).wrapping_neg());
        sums += f64x2::from(pair) & f64x2::from_bits(mask);
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::exact_total;
    use crate::random::Generator;

    #[test]
    fn a_total_is_called_exact_only_if_order_cannot_change_it() {
        let (mut random, mut accepted) = (Generator::new(0), 0);
        for doublings in (0..40).cycle().take(400) {
            let mut term = |_| {
                let size = f64::from(1 << random.integer(doublings / 2 + 1)).powi(2);
                f64::from(((random.random() - 0.5) / size) as f32)
            };
            let pairs: Vec<_> = (0..50).map(|_| [0, 1].map(&mut term)).collect();
            let Some(total) = exact_total(&pairs) else { continue };
            accepted += 1;
            // The terms of one sign make the largest partial sums, and whole numbers round nothing.
            let whole = |value: f64| (value * 2_f64.powi(100)) as i128;
            for (side, total) in total.to_array().into_iter().enumerate() {
                let mut terms: Vec<f64> = pairs.iter().map(|pair| pair[side]).collect();
                terms.sort_by(f64::total_cmp);
                assert_eq!(whole(total), terms.iter().copied().map(whole).sum());
                assert_eq!(total, terms.iter().sum());
            }
        }
        assert!((100..350).contains(&accepted), "{accepted} totals were called exact");
    }
}
