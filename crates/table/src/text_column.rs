//! The text of a table, held by column.

use csv::StringRecord;

use crate::words::trim;

/// Rows are copied to the columns this many at a time, so that a wide table stays in the cache.
pub const BLOCK_ROWS: usize = 32;

/// One column's cells, end to end.
pub struct TextColumn {
    pub text: String,
    ends: Vec<u32>,
}

impl TextColumn {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        (0..self.count()).map(|row| self.get(row))
    }
}

/// Turns rows into columns.
pub struct Transposer {
    columns: Vec<TextColumn>,
    block: Vec<StringRecord>,
    /// Some cell had spaces around it.
    padded: bool,
}

impl Transposer {
    pub fn new(width: usize, rows: usize) -> Self {
        let empty = |_| TextColumn { text: String::new(), ends: Vec::with_capacity(rows) };
        Self { columns: (0..width).map(empty).collect(), block: Vec::new(), padded: false }
    }

    pub fn push(&mut self, record: &StringRecord) {
        self.block.push(record.clone());
        if self.block.len() == BLOCK_ROWS {
            self.flush();
        }
    }

    /// The columns, and whether any cell had spaces around it.
    pub fn finish(mut self) -> (Vec<TextColumn>, bool) {
        self.flush();
        (self.columns, self.padded)
    }

    fn flush(&mut self) {
        for (position, column) in self.columns.iter_mut().enumerate() {
            for record in &self.block {
                let written = record.get(position).unwrap_or_default();
                let cell = trim(written);
                self.padded |= cell.len() < written.len();
                // The largest tables hold single digits, for which `push` is faster than a copy.
                match *cell.as_bytes() {
                    [byte] => column.text.push(char::from(byte)),
                    _ => column.text.push_str(cell),
                }
                column.ends.push(column.text.len() as u32);
            }
        }
        self.block.clear();
    }
}
