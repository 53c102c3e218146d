//! A stable sort of rows by whole-number keys that hardly branches on the data.

use wide::i32x4;

use super::rows::each;

/// A row with its key.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entry(u64);

impl Entry {
    pub fn new(key: u32, row: u32) -> Self {
        Self(u64::from(key) << 32 | u64::from(row))
    }

    pub fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn row(self) -> usize {
        self.0 as u32 as usize
    }
}

const FEW_BITS: u32 = 5;
/// Up to this many entries, comparing every pair beats a radix sort.
const FEW: usize = 1 << FEW_BITS;
const WIDEST_DIGIT: u32 = 11;

#[derive(Default)]
pub struct Sorter {
    pub entries: Vec<Entry>,
    spare: Vec<Entry>,
    starts: Vec<u32>,
    picked: Vec<u32>,
}

impl Sorter {
    /// Loads the rows, in their order.
    #[inline(never)]
    pub fn load(&mut self, keys: &[u32], rows: &[u32]) {
        self.entries.clear();
        self.entries.extend(rows.iter().map(|&row| Entry::new(keys[row as usize], row)));
    }

    /// Loads the rows that `pick` chooses, when given room for `most`.
    pub fn load_some(&mut self, keys: &[u32], most: usize, pick: impl Fn(&mut [u32]) -> usize) {
        let mut picked = std::mem::take(&mut self.picked);
        picked.resize(most.max(picked.len()), 0);
        let count = pick(&mut picked);
        self.load(keys, &picked[..count]);
        self.picked = picked;
    }

    /// Writes the rows back, in their present order.
    pub fn unload(&self, rows: &mut [u32]) {
        rows.iter_mut().zip(&self.entries).for_each(|(row, entry)| *row = entry.row() as u32);
    }

    /// Sorts entries whose keys have at most `bits` bits.
    pub fn sort(&mut self, bits: u32) {
        let count = self.entries.len();
        if count <= FEW {
            return sort_few(&mut self.entries, bits);
        }
        let passes = bits.div_ceil((count.ilog2() + 2).min(WIDEST_DIGIT));
        self.spare.resize(count, Entry::default());
        for pass in 0..passes {
            let width = bits.div_ceil(passes);
            self.starts.clear();
            self.starts.resize(1 << width, 0);
            distribute(&self.entries, &mut self.spare, &mut self.starts, pass * width);
            std::mem::swap(&mut self.entries, &mut self.spare);
        }
    }
}

/// One counting pass over the digit that starts at bit `shift`.
#[inline(never)]
fn distribute(from: &[Entry], to: &mut [Entry], starts: &mut [u32], shift: u32) {
    let Some(mask) = starts.len().checked_sub(1) else { return };
    let digit = |entry: Entry| (entry.key() >> shift) as usize & mask;
    each(from, |entry| starts[digit(entry)] += 1);
    let mut total = 0;
    for start in starts.iter_mut() {
        total += std::mem::replace(start, total);
    }
    each(from, |entry| {
        let place = &mut starts[digit(entry)];
        to[*place as usize] = entry;
        *place += 1;
    });
}

/// An entry's place is the number of entries that come before it.
pub fn sort_few(entries: &mut [Entry], bits: u32) {
    if entries.len() <= 3 || bits + FEW_BITS >= i32::BITS {
        return insert_each(entries);
    }
    let mut keys = [0; FEW];
    let mut unsorted = [Entry::default(); FEW];
    for (index, entry) in entries.iter().enumerate().take(FEW) {
        keys[index] = (entry.key() << FEW_BITS) as i32 | index as i32;
        unsorted[index] = *entry;
    }
    let count = entries.len();
    for (own, sources) in keys.as_chunks::<8>().0.iter().zip(unsorted[..count].chunks(8)) {
        let halves = own.as_chunks::<4>().0;
        let own = [i32x4::from_array(halves[0]), i32x4::from_array(halves[1])];
        let places = keys[..count].iter().fold([i32x4::ZERO; 2], |[low, high], &other| {
            let other = i32x4::splat(other);
            [low - own[0].simd_gt(other), high - own[1].simd_gt(other)]
        });
        for (source, &place) in sources.iter().zip(places.map(i32x4::to_array).as_flattened()) {
            entries[place as usize] = *source;
        }
    }
}

fn insert_each(entries: &mut [Entry]) {
    for next in 1..entries.len() {
        let (entry, mut place) = (entries[next], next);
        while place > 0 && entries[place - 1].key() > entry.key() {
            entries[place] = entries[place - 1];
            place -= 1;
        }
        entries[place] = entry;
    }
}
