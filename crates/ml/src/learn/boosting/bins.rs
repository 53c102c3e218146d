//! A fold's features as bins, made once for all the fits of a batch.

use super::thresholds::{sample, thresholds};
use crate::learn::Fold;

/// Rows are numbered with the training rows first, and the test rows after them. A slot numbers
/// one bin among those of all features.
pub struct Bins {
    pub train: usize,
    pub rows: usize,
    /// Each row's bin, feature by feature.
    columns: Vec<u8>,
    pub features: Vec<Feature>,
    /// Each training row's slots, without the common ones.
    slots: Vec<u32>,
    /// Where each training row's slots start, and lastly their number.
    starts: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Feature {
    pub first_slot: usize,
    pub bins: u8,
    /// The bin that holds at least half of the training rows, such as a one-hot column's zero.
    pub common: Option<u8>,
}

impl Bins {
    #[inline(never)]
    pub fn new(fold: &Fold, weights: Option<&[f64]>) -> Self {
        let (train, width) = fold.train.dim();
        let rows = train + fold.test.nrows();
        let sample = sample(train, weights, fold.seed);
        let (mut columns, mut features) = (Vec::with_capacity(rows * width), Vec::new());
        let (mut values, mut first_slot, mut uncommon) = (Vec::with_capacity(rows), 0, 0);
        for feature in 0..width {
            values.clear();
            for side in [fold.train.view(), fold.test.view()] {
                values.extend((0..side.nrows()).map(|row| side[[row, feature]]));
            }
            let cuts = match &sample {
                Some(rows) => {
                    thresholds(&rows.iter().map(|&row| values[row]).collect::<Vec<_>>(), None)
                }
                None => thresholds(&values[..train], weights),
            };
            columns.extend(values.iter().map(|&x| cuts.partition_point(|&cut| cut < x) as u8));

            let mut counts = [0; 256];
            columns[feature * rows..][..train]
                .iter()
                .for_each(|&bin| counts[usize::from(bin)] += 1);
            let common = counts.iter().position(|&count| 2 * count >= train);
            uncommon += train - common.map_or(0, |bin| counts[bin]);
            let (bins, common) = (cuts.len() as u8 + 1, common.map(|bin| bin as u8));
            features.push(Feature { first_slot, bins, common });
            first_slot += usize::from(bins);
        }
        let slots = Vec::with_capacity(uncommon);
        let mut bins = Self { train, rows, columns, features, slots, starts: vec![0] };
        bins.list_slots();
        bins
    }

    #[inline(never)]
    fn list_slots(&mut self) {
        let mut listed = vec![0; self.features.len()];
        for row in 0..self.train {
            let mut count = 0;
            for (feature, column) in self.features.iter().zip(self.columns.chunks(self.rows)) {
                listed[count] = feature.first_slot as u32 + u32::from(column[row]);
                count += usize::from(feature.common != Some(column[row]));
            }
            self.slots.extend_from_slice(&listed[..count]);
            self.starts.push(self.slots.len());
        }
    }

    #[inline]
    pub fn column(&self, feature: usize) -> &[u8] {
        &self.columns[feature * self.rows..][..self.rows]
    }

    #[inline]
    pub fn uncommon_slots(&self, row: usize) -> &[u32] {
        &self.slots[self.starts[row]..self.starts[row + 1]]
    }
}
