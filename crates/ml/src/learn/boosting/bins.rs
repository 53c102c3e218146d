//! A fold's features as bins, made once for all the fits of a batch.

use ndarray::ArrayView2;

use super::thresholds::{MAX_BINS, sample, thresholds};
use crate::learn::Fold;
use crate::learn::bits::set_bits;

/// How many features are added up in one pass over a node's rows. Their sums fit in the first cache.
pub const BLOCK: usize = 4;
/// The slots of one feature of a block. The spare ones keep equal bins off the same cache sets.
pub const STRIDE: usize = 264;
/// Reading this many neighbouring columns takes little longer than reading one.
pub const READ_AT_ONCE: usize = 8;
/// A feature with so few bins is kept out of the blocks, where additions to one bin would wait for
/// each other.
const FEW_BINS: usize = 8;

/// Rows are numbered with the training rows first, and the test rows after them.
///
/// A slot is the place where a bin is added up. Features with a common bin have slots of their own,
/// and the others take turns in the first slots, a block at a time.
pub struct Bins {
    pub train: usize,
    pub rows: usize,
    /// Each row's bin, feature by feature.
    columns: Vec<u8>,
    pub features: Vec<Feature>,
    /// For each block, the bins of each training row.
    pub blocks: Vec<Vec<[u8; BLOCK]>>,
    /// Each training row's slots in the features that have a common bin, without the common ones.
    slots: Vec<u32>,
    /// Where each training row's slots start, and lastly their number.
    starts: Vec<usize>,
}

pub struct Feature {
    pub first_slot: usize,
    /// The training rows in each bin.
    pub counts: Vec<u32>,
    /// A bin whose rows are not visited, such as a one-hot column's zero.
    pub common: Option<u8>,
}

impl Bins {
    #[inline(never)]
    pub fn new(fold: &Fold, weights: Option<&[f64]>) -> Self {
        let (train, width) = fold.train.dim();
        let rows = train + fold.test.nrows();
        let sample = sample(train, weights, fold.seed);
        let mut bins = Self {
            train,
            rows,
            columns: Vec::with_capacity(rows * width),
            features: Vec::with_capacity(width),
            blocks: Vec::new(),
            slots: Vec::new(),
            starts: vec![0; train + 1],
        };
        let (mut read, mut lane, mut next_slot) = (Vec::new(), 0, BLOCK * STRIDE);
        for first in (0..width).step_by(READ_AT_ONCE) {
            read.resize(READ_AT_ONCE.min(width - first) * rows, 0.0);
            read_columns(fold.train, first, &mut read, rows, 0);
            read_columns(fold.test, first, &mut read, rows, train);
            for values in read.chunks_exact(rows) {
                let cuts = match &sample {
                    Some(rows) => {
                        thresholds(&rows.iter().map(|&row| values[row]).collect::<Vec<_>>(), None)
                    }
                    None => thresholds(&values[..train], weights),
                };
                let mut feature = bins.push_column(values, &cuts);
                if feature.common.is_some() {
                    feature.first_slot = next_slot;
                    next_slot += feature.counts.len();
                } else {
                    feature.first_slot = lane * STRIDE;
                    bins.copy_to_block(lane);
                    lane = (lane + 1) % BLOCK;
                }
                bins.features.push(feature);
            }
        }
        bins.list_slots();
        bins
    }

    #[inline(never)]
    fn push_column(&mut self, values: &[f64], cuts: &[f64]) -> Feature {
        let (start, mut counts) = (self.columns.len(), vec![0; cuts.len() + 1]);
        match *cuts {
            [cut] => self.columns.extend(values.iter().map(|&x| u8::from(cut < x))),
            _ => {
                // A bisection of a fixed length has no branch.
                let mut padded = [f64::INFINITY; MAX_BINS];
                padded[..cuts.len()].copy_from_slice(cuts);
                let bin = |&x: &f64| {
                    let past = |bin: usize, step: usize| {
                        bin + step * usize::from(padded[bin + step - 1] < x)
                    };
                    [128, 64, 32, 16, 8, 4, 2, 1].into_iter().fold(0, past) as u8
                };
                self.columns.extend(values.iter().map(bin));
            }
        }
        self.columns[start..][..self.train].iter().for_each(|&bin| counts[usize::from(bin)] += 1);
        Feature { first_slot: 0, common: common_bin(&counts, self.train), counts }
    }

    /// Copies the latest column. A lane that stays spare has varied bins, so that none waits.
    fn copy_to_block(&mut self, lane: usize) {
        if lane == 0 {
            self.blocks.push((0..self.train).map(|row| [row as u8; BLOCK]).collect());
        }
        let column = &self.columns[self.columns.len() - self.rows..];
        let block = self.blocks.last_mut().expect("the first lane starts a block");
        block.iter_mut().zip(column).for_each(|(bins, &bin)| bins[lane] = bin);
    }

    #[inline(never)]
    fn list_slots(&mut self) {
        let listed = || {
            let columns = self.features.iter().zip(self.columns.chunks(self.rows));
            columns.filter_map(|(own, column)| Some((own.first_slot, own.common?, column)))
        };
        let ends = &mut self.starts[..self.train];
        for (_, common, column) in listed() {
            ends.iter_mut().zip(column).for_each(|(end, &bin)| *end += usize::from(bin != common));
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        // Each row's list is filled from its end, which leaves the end at its start.
        self.slots = vec![0; total];
        for (first_slot, common, column) in listed() {
            for (group, bins) in column[..self.train].chunks(32).enumerate() {
                let uncommon = |lanes: u32, &bin: &u8| lanes << 1 | u32::from(bin != common);
                for lane in set_bits(bins.iter().rfold(0, uncommon)) {
                    let end = &mut self.starts[32 * group + lane];
                    *end -= 1;
                    self.slots[*end] = first_slot as u32 + u32::from(bins[lane]);
                }
            }
        }
    }

    #[inline]
    pub fn column(&self, feature: usize) -> &[u8] {
        &self.columns[feature * self.rows..][..self.rows]
    }

    /// `None` if no row has any.
    pub fn uncommon_slots(&self) -> Option<(&[usize], &[u32])> {
        (!self.slots.is_empty()).then_some((&self.starts, &self.slots))
    }
}

fn common_bin(counts: &[u32], rows: usize) -> Option<u8> {
    // If all one-hot columns leave out their zeros, the loop over a row's slots has one length.
    if counts.len() == 2 && 8 * counts[0] as usize >= rows {
        return Some(0);
    }
    let (count, bin) = counts.iter().zip(0..).max()?;
    (2 * *count as usize >= rows || counts.len() <= FEW_BINS).then_some(bin)
}

/// Fills the part from `top` of each column of `read`, starting with the matrix's column `first`.
#[inline(never)]
fn read_columns(matrix: ArrayView2<f64>, first: usize, read: &mut [f64], rows: usize, top: usize) {
    const TILE: usize = 64;
    let (cells, width) = (matrix.to_slice().expect("a row-major matrix"), matrix.ncols());
    for (tile, top) in cells.chunks(TILE * width).zip((top..).step_by(TILE)) {
        for (column, feature) in read.chunks_exact_mut(rows).zip(first..) {
            let own = column[top..].iter_mut().zip(tile.chunks_exact(width));
            own.for_each(|(value, row)| *value = row[feature]);
        }
    }
}
