//! A bounded store of kernel rows, in which the oldest is evicted first.

use super::basis::WIDTH;

const ABSENT: usize = usize::MAX;

/// Each row is padded to whole panels with finite values that mean nothing.
#[derive(Default)]
pub struct RowCache {
    cells: Vec<f32>,
    cell_limit: usize,
    stride: usize,
    slot_of_row: Vec<usize>,
    row_in_slot: Vec<usize>,
    oldest: usize,
    /// The slot asked for last, which the next request must not evict: the solver uses two rows.
    latest: usize,
}

impl RowCache {
    /// A cache for a square matrix, which takes memory only once it is reset.
    pub fn new(size: usize, bytes: usize) -> Self {
        let stride = size.next_multiple_of(WIDTH);
        Self {
            cells: Vec::new(),
            cell_limit: (bytes / size_of::<f32>() / stride).clamp(2, stride) * stride,
            stride,
            slot_of_row: vec![ABSENT; size],
            row_in_slot: Vec::new(),
            oldest: 0,
            latest: ABSENT,
        }
    }

    /// Forgets every row. New ones will have this length.
    pub fn reset(&mut self, length: usize) {
        self.cells.reserve_exact(self.cell_limit - self.cells.len());
        self.stride = length.next_multiple_of(WIDTH);
        self.slot_of_row.fill(ABSENT);
        self.row_in_slot.clear();
        self.oldest = 0;
    }

    pub fn rows_held(&self) -> usize {
        self.row_in_slot.len()
    }

    /// Whether the row is held. If it is, it survives the next insertion.
    #[inline]
    pub fn touch(&mut self, row: usize) -> bool {
        let slot = self.slot_of_row[row];
        if slot != ABSENT {
            self.latest = slot;
        }
        slot != ABSENT
    }

    #[inline]
    pub fn get(&self, row: usize) -> &[f32] {
        &self.cells[self.slot_of_row[row] * self.stride..][..self.stride]
    }

    /// Room for a row that is not held.
    pub fn insert(&mut self, row: usize) -> &mut [f32] {
        let held = self.rows_held();
        let end = (held + 1) * self.stride;
        if end <= self.cell_limit {
            self.cells.resize(end.max(self.cells.len()), 0.0);
            self.row_in_slot.push(row);
            self.latest = held;
        } else {
            let slot = (self.oldest + usize::from(self.oldest == self.latest)) % held;
            self.slot_of_row[self.row_in_slot[slot]] = ABSENT;
            self.row_in_slot[slot] = row;
            (self.latest, self.oldest) = (slot, (slot + 1) % held);
        }
        self.slot_of_row[row] = self.latest;
        &mut self.cells[self.latest * self.stride..][..self.stride]
    }

    /// Room for all rows in order, and for the padding below them. There must be that much.
    pub fn insert_all(&mut self) -> &mut [f32] {
        self.row_in_slot = (0..self.slot_of_row.len()).collect();
        self.slot_of_row.copy_from_slice(&self.row_in_slot);
        self.cells.resize(self.stride * self.stride, 0.0);
        &mut self.cells
    }

    /// Moves cells within each row, as (to, from), then cuts the rows to a shorter length.
    pub fn shorten(&mut self, moves: &[(usize, usize)], length: usize) {
        let stride = length.next_multiple_of(WIDTH);
        for slot in 0..self.rows_held() {
            let start = slot * self.stride;
            for &(to, from) in moves {
                self.cells[start + to] = self.cells[start + from];
            }
            if stride < self.stride {
                self.cells.copy_within(start..start + stride, slot * stride);
            }
        }
        self.stride = stride;
    }
}
