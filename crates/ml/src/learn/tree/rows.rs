//! Choosing among row numbers without a branch, which would be mispredicted half of the time.

use wide::{u8x16, u32x4};

/// For each set of four lanes, the byte shuffle that packs them at the front.
static PACKINGS: [[u8; 16]; 16] = {
    let mut packings = [[0; 16]; 16];
    let mut lanes = 0;
    while lanes < 16 {
        let (mut byte, mut filled) = (0, 0);
        while byte < 16 {
            packings[lanes][filled] = byte;
            filled += lanes >> (byte / 4) & 1;
            byte += 1;
        }
        lanes += 1;
    }
    packings
};

/// Writes the rows of these lanes to the front of `to`, and anything to the rest of its first four.
#[inline(always)]
fn pack(rows: [u32; 4], lanes: u32, to: &mut [u32]) {
    let bytes = u8x16::from_array(u32x4::from_array(rows).to_ne_bytes());
    let packed = bytes.shuffle(u8x16::from_array(PACKINGS[lanes as usize % 16]));
    to[..4].copy_from_slice(u32x4::from_ne_bytes(packed.to_array()).as_array());
}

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

/// Moves the rows with keys up to `threshold` to the front, keeping both sides in order. Returns
/// how many they are, and the lowest key of the others if there are any.
#[inline(never)]
pub fn partition(
    rows: &mut [u32],
    spare: &mut [u32],
    keys: &[u32],
    threshold: u32,
) -> (usize, u32) {
    // The distance from `past` wraps round for a key on the left, which so is never the nearest.
    let past = threshold + 1;
    let (mut left, mut next, mut nearest) = (0, 0, u32x4::MAX);
    while let Some(&group) = rows[next..].first_chunk::<4>() {
        let keys = u32x4::from_array(group.map(|row| keys[row as usize]));
        let lanes = keys.min(u32x4::splat(threshold)).simd_eq(keys).to_bitmask();
        nearest = nearest.min(keys - u32x4::splat(past));
        pack(group, lanes, &mut rows[left..]);
        pack(group, !lanes, &mut spare[next - left..]);
        (left, next) = (left + lanes.count_ones() as usize, next + 4);
    }
    let mut nearest = nearest.reduce_min();
    for next in next..rows.len() {
        let row = rows[next];
        (rows[left], spare[next - left]) = (row, row);
        nearest = nearest.min(keys[row as usize].wrapping_sub(past));
        left += usize::from(keys[row as usize] <= threshold);
    }
    let right = &mut rows[left..];
    right.copy_from_slice(&spare[..right.len()]);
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
