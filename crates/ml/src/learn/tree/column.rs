//! One feature of a fold as whole-number keys, prepared once for every tree.

use std::ops::Range;

use super::rows::{NodeMembership, pick};
use super::sort::{Entry, Sorter};

/// Neighbouring values this close, in f32 arithmetic, are never separated.
const RESOLUTION: f32 = 1e-7;

/// Columns with ranks this narrow are only ever counted, so they keep no order.
pub const FEW_RANK_BITS: u32 = 4;

/// Sorting a row takes as long as passing over this many in a column's order.
const SORT_COST: usize = 4;

fn apart(lower: f32, higher: f32) -> bool {
    higher > lower + RESOLUTION
}

/// Turns a float's bits into a whole number that sorts as the float does.
pub fn sortable(value: f32) -> u32 {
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

pub struct FeatureColumn {
    /// For each training row, the rank of its value among `levels`; if the column is not ranked,
    /// the value's sortable bits.
    pub keys: Vec<u32>,
    /// The width of a key.
    pub bits: u32,
    /// Each rank scaled to eight bits, which take less room in the cache.
    pub coarse: Vec<u8>,
    /// The rank that most rows have, if one does, as in a one-hot column or a count of rare events.
    pub common: Option<u32>,
    /// The rows by ascending rank; empty if there are only a few ranks and none is `common`.
    order: Vec<u32>,
    /// The part of `order` that has the common rank.
    common_rows: Range<usize>,
    /// Where in `order` each coarse rank starts.
    starts: Vec<u32>,
    /// The distinct training values, ascending; empty if the column is not ranked.
    pub levels: Vec<f32>,
    /// Whether two different values may be too close to separate.
    has_close_values: bool,
    /// The sortable bits of each test row's value.
    pub test: Vec<u32>,
}

impl FeatureColumn {
    /// Takes the sortable bits of the values.
    pub fn unranked(train: Vec<u32>, test: Vec<u32>) -> Self {
        Self {
            keys: train,
            bits: u32::BITS,
            coarse: Vec::new(),
            common: None,
            order: Vec::new(),
            common_rows: 0..0,
            starts: Vec::new(),
            levels: Vec::new(),
            has_close_values: true,
            test,
        }
    }

    pub fn rank(&mut self, sorter: &mut Sorter) {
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
        self.has_close_values = self.levels.windows(2).any(|pair| !apart(pair[0], pair[1]));
        self.bits = u32::BITS - rank.leading_zeros();
        let (up, down) = (8u32.saturating_sub(self.bits), self.bits.saturating_sub(8));
        self.coarse = self.keys.iter().map(|rank| (rank << up >> down) as u8).collect();
        self.keep_order(sorter);
    }

    fn keep_order(&mut self, sorter: &Sorter) {
        let entries = &sorter.entries[..];
        let middle = entries[entries.len() / 2];
        let run = entries.partition_point(|entry| entry.key() < middle.key())
            ..entries.partition_point(|entry| entry.key() <= middle.key());
        if 2 * run.len() >= entries.len() {
            (self.common, self.common_rows) = (Some(self.keys[middle.row()]), run);
        }
        if self.bits > FEW_RANK_BITS || self.common.is_some() {
            self.order = vec![0; self.keys.len()];
            sorter.unload(&mut self.order);
        }
        if self.bits > FEW_RANK_BITS {
            self.starts = vec![0; 257];
            self.coarse.iter().for_each(|&coarse| self.starts[usize::from(coarse) + 1] += 1);
            (0..256).for_each(|coarse| self.starts[coarse + 1] += self.starts[coarse]);
        }
    }

    /// The rows whose coarse ranks are at least `from` and below `to`, in order.
    pub fn rows_between(&self, from: usize, to: usize) -> &[u32] {
        &self.order[self.starts[from] as usize..self.starts[to] as usize]
    }

    /// The rows that rank below the common rank and above it; all rows if there is none.
    fn uncommon(&self) -> [&[u32]; 2] {
        [&self.order[..self.common_rows.start], &self.order[self.common_rows.end..]]
    }

    fn uncommon_count(&self) -> usize {
        self.keys.len() - self.common_rows.len()
    }

    /// Whether nearly all rows have the common rank.
    pub fn is_sparse(&self) -> bool {
        self.uncommon_count() <= self.keys.len() / 8
    }

    /// Leaves a node's rows in the sorter by ascending key, bar those that have the common rank.
    /// Ties are in no particular order.
    pub fn arrange(&self, rows: &[u32], membership: &NodeMembership, sorter: &mut Sorter) {
        let (keys, uncommon) = (&self.keys[..], self.uncommon_count());
        let sorted = (rows.len() as u64 * uncommon as u64 / keys.len() as u64) as usize;
        if !self.order.is_empty() && uncommon <= rows.len() + SORT_COST * sorted {
            let keep_members = |picked: &mut [u32]| {
                let parts = self.uncommon().into_iter();
                parts.fold(0, |count, part| count + membership.pick(part, &mut picked[count..]))
            };
            return sorter.load_some(keys, uncommon, keep_members);
        }
        match self.common {
            Some(common) => sorter.load_some(keys, rows.len(), |picked| {
                pick(rows, picked, |row| keys[row] != common)
            }),
            None => sorter.load(keys, rows),
        }
        sorter.sort(self.bits);
    }

    fn value(&self, key: u32) -> f32 {
        self.levels.get(key as usize).copied().unwrap_or_else(|| from_sortable(key))
    }

    /// Whether a threshold may lie between two keys that are neighbours in a node.
    #[inline]
    pub fn separates(&self, lower: u32, higher: u32) -> bool {
        lower != higher && (!self.has_close_values || apart(self.value(lower), self.value(higher)))
    }

    /// The highest test key that does not exceed the midpoint of two training keys' values.
    pub fn test_threshold(&self, lower: u32, higher: u32) -> u32 {
        let midpoint = f64::from(self.value(lower)) / 2.0 + f64::from(self.value(higher)) / 2.0;
        sortable(midpoint as f32) - u32::from(f64::from(midpoint as f32) > midpoint)
    }

    #[inline]
    pub fn spread(&self, rows: &[u32], membership: &NodeMembership) -> Spread {
        let [first, last] = [0, rows.len() - 1].map(|index| self.keys[rows[index] as usize]);
        if self.separates(first.min(last), first.max(last)) {
            Spread::Enough
        } else {
            self.look_for_spread(rows, membership)
        }
    }

    #[inline(never)]
    fn look_for_spread(&self, rows: &[u32], membership: &NodeMembership) -> Spread {
        let first = self.keys[rows[0] as usize];
        if self.common == Some(first)
            && !self.has_close_values
            && self.uncommon_count() < rows.len()
        {
            let has_member = |part: &&[u32]| part.iter().any(|&row| membership.has(row as usize));
            return if self.uncommon().iter().any(has_member) {
                Spread::Enough
            } else {
                Spread::None
            };
        }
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
