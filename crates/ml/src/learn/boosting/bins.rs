//! A fold's features as bins, made once for all the fits of a batch.

use super::thresholds::{sample, thresholds};
use crate::learn::Fold;

/// Rows are numbered with the training rows first, and the test rows after them. A slot numbers
/// one bin among those of all features.
pub struct Bins {
    pub train: usize,
    pub rows: usize,
    pub features: usize,
    /// Each row's bin, feature by feature.
    columns: Vec<u8>,
    /// The slot of each feature's first bin, and lastly the number of slots.
    pub first_slots: Vec<u32>,
    /// The slots that hold at least half of the training rows, such as a one-hot column's zero.
    pub common: Vec<CommonSlot>,
    /// Each training row's slots, with the common ones last.
    slots: Vec<u32>,
    /// How many of each training row's slots are not common.
    uncommon: Vec<u32>,
}

pub struct CommonSlot {
    pub feature: usize,
    pub slot: usize,
}

impl Bins {
    #[inline(never)]
    pub fn new(fold: &Fold, weights: Option<&[f64]>) -> Self {
        let (train, features) = fold.train.dim();
        let rows = train + fold.test.nrows();
        let mut bins = Self {
            train,
            rows,
            features,
            columns: Vec::with_capacity(rows * features),
            first_slots: vec![0],
            common: Vec::new(),
            slots: vec![0; train * features],
            uncommon: vec![0; train],
        };
        let sample = sample(train, weights, fold.seed);
        let mut values = Vec::with_capacity(rows);
        for feature in 0..features {
            values.clear();
            for side in [fold.train.view(), fold.test.view()] {
                values.extend((0..side.nrows()).map(|row| side[[row, feature]]));
            }
            bins.push(
                &values,
                &match &sample {
                    Some(rows) => {
                        thresholds(&rows.iter().map(|&row| values[row]).collect::<Vec<_>>(), None)
                    }
                    None => thresholds(&values[..train], weights),
                },
            );
        }
        bins
    }

    fn push(&mut self, values: &[f64], thresholds: &[f64]) {
        let feature = self.first_slots.len() - 1;
        let first = self.first_slots[feature];
        self.first_slots.push(first + thresholds.len() as u32 + 1);
        let bin = |&value: &f64| thresholds.partition_point(|&upper| upper < value) as u8;
        self.columns.extend(values.iter().map(bin));

        let column = &self.columns[feature * self.rows..][..self.train];
        let mut counts = [0; 256];
        column.iter().for_each(|&bin| counts[usize::from(bin)] += 1);
        let common = counts.iter().position(|&count| 2 * count >= self.train);
        if let Some(bin) = common {
            self.common.push(CommonSlot { feature, slot: first as usize + bin });
        }
        let rows = self.slots.chunks_exact_mut(self.features).zip(&mut self.uncommon);
        for ((slots, uncommon), &bin) in rows.zip(column) {
            let slot = first + u32::from(bin);
            if common == Some(bin.into()) {
                slots[self.features - 1 - (feature - *uncommon as usize)] = slot;
            } else {
                slots[*uncommon as usize] = slot;
                *uncommon += 1;
            }
        }
    }

    pub fn slot_count(&self) -> usize {
        self.first_slots[self.features] as usize
    }

    pub fn column(&self, feature: usize) -> &[u8] {
        &self.columns[feature * self.rows..][..self.rows]
    }

    #[inline]
    pub fn slots(&self, row: usize, with_common: bool) -> &[u32] {
        let count = if with_common { self.features } else { self.uncommon[row] as usize };
        &self.slots[row * self.features..][..count]
    }
}
