//! Choosing among row numbers without a branch, which would be mispredicted half of the time.

use std::cell::Cell;

use wide::{u8x16, u32x4};

/// For each set of four lanes, the byte shuffle that puts them first, and the others last in reverse.
static SHUFFLES: [[u8; 16]; 16] = {
    let mut shuffles = [[0; 16]; 16];
    let mut lanes = 0;
    while lanes < 16 {
        let (mut byte, mut first) = (0, 0);
        while byte < 16 {
            let is_first = lanes >> (byte / 4) & 1;
            let last = 3 - (byte - first) / 4;
            shuffles[lanes][if is_first == 1 { first } else { 4 * last + byte % 4 }] = byte as u8;
            (byte, first) = (byte + 1, first + is_first);
        }
        lanes += 1;
    }
    shuffles
};

/// Calls `step` with each row, in a loop that is unrolled by hand because wasm's is not.
#[inline(always)]
pub fn each<T: Copy>(rows: &[T], mut step: impl FnMut(T)) {
    let (groups, rest) = rows.as_chunks::<4>();
    for &[a, b, c, d] in groups {
        step(a);
        step(b);
        step(c);
        step(d);
    }
    rest.iter().copied().for_each(step);
}

/// Copies the wanted rows to the front of `picked`, which must have room for all, and counts them.
#[inline(never)]
pub fn pick(rows: &[u32], picked: &mut [u32], wanted: impl Fn(usize) -> bool) -> usize {
    let mut count = 0;
    each(rows, |row| {
        picked[count] = row;
        count += usize::from(wanted(row as usize));
    });
    count
}

/// Moves the rows with keys up to `threshold` to the front, and reverses the order of the others.
/// Returns how many went to the front, and the lowest key of the others if there are any.
#[inline(never)]
pub fn partition<K: Copy + Into<u32>>(
    rows: &mut [u32],
    spare: &mut [u32],
    keys: &[K],
    threshold: u32,
) -> (usize, u32) {
    // The distance from `past` wraps round for a key on the left, which so is never the nearest.
    let (past, count) = (threshold + 1, rows.len());
    let (cells, spare) = (Cell::from_mut(rows).as_slice_of_cells(), &mut spare[..count]);
    let (groups, rest) = cells.as_chunks::<4>();
    let (mut left, mut right, mut nearest) = (0, count, u32x4::MAX);
    for group in groups {
        let group = group.each_ref().map(Cell::get);
        let keys = u32x4::from_array(group.map(|row| keys[row as usize].into()));
        let lanes = keys.min(u32x4::splat(threshold)).simd_eq(keys).to_bitmask() as usize;
        nearest = nearest.min(keys - u32x4::splat(past));
        let bytes = u8x16::from_array(u32x4::from_array(group).to_ne_bytes());
        let bytes = bytes.shuffle(u8x16::from_array(SHUFFLES[lanes % 16]));
        let group = u32x4::from_ne_bytes(bytes.to_array()).to_array();
        cells[left..left + 4].iter().zip(group).for_each(|(cell, row)| cell.set(row));
        spare[right - 4..right].copy_from_slice(&group);
        let moved = lanes.count_ones() as usize;
        (left, right) = (left + moved, right + moved - 4);
    }
    let mut nearest = nearest.reduce_min();
    for row in rest.iter().map(Cell::get) {
        let key = keys[row as usize].into();
        cells[left].set(row);
        spare[right - 1] = row;
        nearest = nearest.min(key.wrapping_sub(past));
        (left, right) =
            (left + usize::from(key <= threshold), right - usize::from(key > threshold));
    }
    rows[left..].copy_from_slice(&spare[right..]);
    (left, past.wrapping_add(nearest))
}

/// Tells whether a row is in the current node, for searches that go by a column's order.
pub struct NodeMembership {
    /// The number of the last node that each row was in.
    stamps: Vec<u32>,
    current: u32,
}

impl NodeMembership {
    pub fn new(rows: usize) -> Self {
        Self { stamps: vec![0; rows], current: 0 }
    }

    #[inline(never)]
    pub fn replace(&mut self, rows: &[u32]) {
        if self.current == u32::MAX {
            *self = Self::new(self.stamps.len());
        }
        self.current += 1;
        let (stamps, current) = (&mut self.stamps[..], self.current);
        each(rows, |row| stamps[row as usize] = current);
    }

    /// Copies the members among `rows` to the front of `picked`, and counts them.
    pub fn pick(&self, rows: &[u32], picked: &mut [u32]) -> usize {
        let (stamps, current) = (&self.stamps[..], self.current);
        pick(rows, picked, move |row| stamps[row] == current)
    }

    #[inline]
    pub fn has(&self, row: usize) -> bool {
        self.stamps[row] == self.current
    }
}
