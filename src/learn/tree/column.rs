//! A fold's features as whole-number keys, prepared once for every tree.

use std::cell::{OnceCell, RefCell};

use ndarray::{ArrayView1, ArrayView2};

use super::sort::{Entry, Sorter};
use crate::learn::Fold;

/// Neighbouring values this close, in f32 arithmetic, are never separated.
const RESOLUTION: f32 = 1e-7;

fn apart(lower: f32, higher: f32) -> bool {
    higher > lower + RESOLUTION
}

/// Turns a float's bits into a whole number that sorts as the float does.
fn sortable(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

fn from_sortable(key: u32) -> f32 {
    f32::from_bits(key ^ ((!key as i32 >> 31) as u32 | 1 << 31))
}

/// How much a feature varies among a node's rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    None,
    TooSmall,
    Enough,
}

pub struct Column {
    /// For each training row, the rank of its value among `levels`; if the column is not ranked,
    /// the value's sortable bits.
    pub keys: Vec<u32>,
    /// The width of a key.
    pub bits: u32,
    /// The top eight bits of each rank, which take less room in the cache.
    pub coarse: Vec<u8>,
    /// The distinct training values, ascending; empty if the column is not ranked.
    pub levels: Vec<f32>,
    /// Whether two different values may be too close to separate.
    blurred: bool,
    pub test: Vec<f32>,
}

impl Column {
    fn unranked(train: ArrayView1<f64>, test: ArrayView1<f64>) -> Self {
        Self {
            keys: (0..train.len()).map(|row| sortable(train[row] as f32)).collect(),
            bits: u32::BITS,
            coarse: Vec::new(),
            levels: Vec::new(),
            blurred: true,
            test: (0..test.len()).map(|row| test[row] as f32).collect(),
        }
    }

    fn rank(&mut self, sorter: &mut Sorter) {
        // Small whole numbers and flags end in zero bits, which need no sorting.
        let differing = self.keys.iter().fold(0, |bits, key| bits | (key ^ self.keys[0]));
        let idle = differing.trailing_zeros() % u32::BITS;
        sorter.entries.clear();
        let entry = |(row, key): (usize, &u32)| Entry::new((key & differing) >> idle, row as u32);
        sorter.entries.extend(self.keys.iter().enumerate().map(entry));
        sorter.sort(u32::BITS - (differing >> idle).leading_zeros());

        let mut levels = vec![0.0; self.keys.len()];
        let (mut rank, mut previous) = (0, sorter.entries[0].key());
        for entry in &sorter.entries {
            rank += u32::from(entry.key() != previous);
            previous = entry.key();
            levels[rank as usize] =
                from_sortable(std::mem::replace(&mut self.keys[entry.row()], rank));
        }
        self.levels = levels[..=rank as usize].to_vec();
        self.blurred = self.levels.windows(2).any(|pair| !apart(pair[0], pair[1]));
        self.bits = u32::BITS - rank.leading_zeros();
        let shift = self.coarse_shift();
        self.coarse = self.keys.iter().map(|rank| (rank >> shift) as u8).collect();
    }

    /// The low bits of a rank that `coarse` lacks.
    pub fn coarse_shift(&self) -> u32 {
        self.bits.saturating_sub(u8::BITS)
    }

    fn value(&self, key: u32) -> f32 {
        self.levels.get(key as usize).copied().unwrap_or_else(|| from_sortable(key))
    }

    /// Whether a threshold may lie between two keys that are neighbours in a node.
    #[inline]
    pub fn separates(&self, lower: u32, higher: u32) -> bool {
        lower != higher && (!self.blurred || apart(self.value(lower), self.value(higher)))
    }

    pub fn threshold(&self, lower: u32, higher: u32) -> f64 {
        f64::from(self.value(lower)) / 2.0 + f64::from(self.value(higher)) / 2.0
    }

    pub fn spread(&self, rows: &[u32]) -> Spread {
        let first = self.keys[rows[0] as usize];
        let (mut lowest, mut highest) = (first, first);
        for &row in &rows[1..] {
            let key = self.keys[row as usize];
            if key != first {
                (lowest, highest) = (lowest.min(key), highest.max(key));
                if self.separates(lowest, highest) {
                    return Spread::Enough;
                }
            }
        }
        if lowest == highest { Spread::None } else { Spread::TooSmall }
    }
}

/// Prepares each column when it is first drawn: a small tree on a wide table draws few.
pub struct Columns<'a> {
    train: ArrayView2<'a, f64>,
    test: ArrayView2<'a, f64>,
    ranked: bool,
    prepared: Vec<OnceCell<Column>>,
    sorter: RefCell<Sorter>,
}

impl<'a> Columns<'a> {
    pub fn new(fold: &'a Fold, ranked: bool) -> Self {
        let prepared = (0..fold.train.ncols()).map(|_| OnceCell::new()).collect();
        let (train, test) = (fold.train.view(), fold.test.view());
        Self { train, test, ranked, prepared, sorter: RefCell::default() }
    }

    pub fn count(&self) -> usize {
        self.prepared.len()
    }

    #[inline]
    pub fn get(&self, feature: usize) -> &Column {
        self.prepared[feature].get_or_init(|| {
            let (train, test) = (self.train.column(feature), self.test.column(feature));
            let mut column = Column::unranked(train, test);
            if self.ranked {
                column.rank(&mut self.sorter.borrow_mut());
            }
            column
        })
    }
}
