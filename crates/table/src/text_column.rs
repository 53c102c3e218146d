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

    pub fn pop(&mut self) {
        self.ends.pop();
    }

    /// Empties the cells that pass the test, and gives each of their texts once.
    pub fn blank(&mut self, test: &dyn Fn(&str) -> bool) -> Vec<String> {
        let (mut kept, mut texts) = (Self { text: String::new(), ends: Vec::new() }, Vec::new());
        for cell in self.iter() {
            if cell.is_empty() || !test(cell) {
                kept.text.push_str(cell);
            } else if !texts.iter().any(|text| text == cell) {
                texts.push(cell.to_string());
            }
            kept.ends.push(kept.text.len() as u32);
        }
        *self = kept;
        texts
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        (0..self.count()).map(|row| self.get(row))
    }
}

/// Turns rows into columns.
pub struct Transposer {
    columns: Vec<TextColumn>,
    block: Vec<StringRecord>,
    padding: Padding,
}

/// The most that was trimmed from any cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Padding {
    None,
    LeadingSpaces,
    Other,
}

impl Transposer {
    pub fn new(width: usize, rows: usize) -> Self {
        let empty = |_| TextColumn { text: String::new(), ends: Vec::with_capacity(rows) };
        Self { columns: (0..width).map(empty).collect(), block: Vec::new(), padding: Padding::None }
    }

    pub fn push(&mut self, record: &StringRecord) {
        self.block.push(record.clone());
        if self.block.len() == BLOCK_ROWS {
            self.flush();
        }
    }

    pub fn finish(mut self) -> (Vec<TextColumn>, Padding) {
        self.flush();
        (self.columns, self.padding)
    }

    fn flush(&mut self) {
        for (position, column) in self.columns.iter_mut().enumerate() {
            for record in &self.block {
                let written = record.get(position).unwrap_or_default();
                let cell = trim(written);
                if cell.len() < written.len() && self.padding != Padding::Other {
                    let only_leads = written.trim_start_matches(' ') == cell;
                    self.padding = if only_leads { Padding::LeadingSpaces } else { Padding::Other };
                }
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
