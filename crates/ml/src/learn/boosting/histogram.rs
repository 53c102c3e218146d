//! A node's sums of gradients and hessians in each bin.
//!
//! The smaller child of a split lists only the bins that hold its rows, so small nodes cost little.
//! The larger child keeps all of its parent's: a subtraction can leave rounding error in a bin
//! without rows, and that decides where scikit-learn cuts the gap between two rows.

use std::mem::take;

use wide::f64x2;

use super::bins::Bins;
use super::thresholds::MAX_BINS;
use super::totals::{BINS, FeatureTotals, Totals};
use crate::stats;

/// A gradient and a hessian, or their sums.
pub type Pair = [f64; 2];

#[derive(Clone, Copy)]
pub struct Bin {
    pub sums: Pair,
    pub count: u32,
    /// Among its feature's bins.
    pub number: u8,
}

#[derive(Default, Clone)]
pub struct Histogram {
    /// In order, feature by feature.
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
            [sums[0][usize::from(bin.number)], sums[1][usize::from(bin.number)]] = bin.sums;
        }
        [stats::sum(&sums[0]), stats::sum(&sums[1])]
    }
}

pub struct HistogramBuilder<'a> {
    totals: Totals<'a>,
    /// The root's counts, which are the same in every tree.
    counted: Histogram,
    listed: Vec<Bin>,
    places: [u8; BINS],
}

impl<'a> HistogramBuilder<'a> {
    pub fn new(bins: &'a Bins) -> Self {
        let mut counted = Histogram::default();
        for feature in &bins.features {
            let start = counted.bins.len();
            for (&count, number) in feature.counts.iter().zip(0..).filter(|(count, _)| **count > 0)
            {
                counted.bins.push(Bin { sums: [0.0; 2], count, number });
            }
            counted.lengths.push((counted.bins.len() - start) as u8);
        }
        counted.bins.shrink_to_fit();
        Self { totals: Totals::new(bins), listed: counted.bins.clone(), counted, places: [0; _] }
    }

    /// Of all training rows.
    #[inline(never)]
    pub fn root(&mut self, rows: &[u32], gradients: &[Pair]) -> Histogram {
        let mut root = self.counted.clone();
        let mut rest = &mut root.bins[..];
        self.totals.add_up::<false>(rows, gradients, |feature, totals| {
            for bin in rest.split_off_mut(..root.lengths[feature].into()).unwrap_or_default() {
                bin.sums = take(&mut totals.sums[usize::from(bin.number)]).to_array();
            }
        });
        root
    }

    pub fn build(&mut self, rows: &[u32], gradients: &[Pair]) -> Histogram {
        self.split_off(&mut self.counted.clone(), rows, gradients)
    }

    /// Takes some of a node's rows out of its histogram, and returns theirs.
    #[inline(never)]
    pub fn split_off(
        &mut self,
        parent: &mut Histogram,
        rows: &[u32],
        gradients: &[Pair],
    ) -> Histogram {
        let mut lengths = Vec::with_capacity(parent.lengths.len());
        let (mut rest, mut end) = (&mut parent.bins[..], 0);
        self.totals.add_up::<true>(rows, gradients, |feature, totals| {
            let bins = rest.split_off_mut(..parent.lengths[feature].into()).unwrap_or_default();
            let places = places_with_rows(bins, totals.counts, &mut self.places);
            subtract(bins, places, totals, &mut self.listed[end..]);
            end += places.len();
            lengths.push(places.len() as u8);
        });
        Histogram { bins: self.listed[..end].to_vec(), lengths }
    }
}

/// The positions of the bins that have a count.
#[inline(never)]
fn places_with_rows<'a>(
    bins: &[Bin],
    counts: &[u32; BINS],
    places: &'a mut [u8; BINS],
) -> &'a [u8] {
    let mut found = 0_u8;
    for (place, bin) in bins.iter().enumerate() {
        places[usize::from(found)] = place as u8;
        found += u8::from(counts[usize::from(bin.number)] != 0);
    }
    &places[..found.into()]
}

/// Moves a part of the rows from some of a feature's bins to `listed`.
#[inline(never)]
fn subtract(bins: &mut [Bin], places: &[u8], part: FeatureTotals, listed: &mut [Bin]) {
    for (&place, listed) in places.iter().zip(listed) {
        let bin = &mut bins[usize::from(place)];
        let sums = take(&mut part.sums[usize::from(bin.number)]);
        let count = take(&mut part.counts[usize::from(bin.number)]);
        *listed = Bin { sums: sums.to_array(), count, number: bin.number };
        bin.sums = (f64x2::from(bin.sums) - sums).to_array();
        bin.count -= count;
    }
}
