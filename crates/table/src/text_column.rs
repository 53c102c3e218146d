//! The text of a table, held by column.

use csv::StringRecord;

use crate::words::trim;

/// A cell of up to this many bytes is copied as one SIMD word, since a call to copy costs far more.
const SHORT: usize = 16;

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
    /// Each column's bytes, with room to spare, and where its cells end.
    columns: Vec<(Vec<u8>, Vec<u32>)>,
    /// The latest row's text, and [`SHORT`] more bytes.
    row: Vec<u8>,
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
        let columns = (0..width).map(|_| (Vec::new(), Vec::with_capacity(rows))).collect();
        Self { columns, row: Vec::new(), padding: Padding::None }
    }

    pub fn push(&mut self, record: &StringRecord) {
        let text = record.as_slice();
        self.row.clear();
        self.row.extend_from_slice(text.as_bytes());
        self.row.extend_from_slice(&[0; SHORT]);
        let mut cells = record.iter();
        for (bytes, ends) in &mut self.columns {
            let written = cells.next().unwrap_or(&text[..0]);
            let cell = trim(written);
            if cell.len() < written.len() && self.padding != Padding::Other {
                let only_leads = written.trim_start_matches(' ') == cell;
                self.padding = if only_leads { Padding::LeadingSpaces } else { Padding::Other };
            }
            let start = ends.last().map_or(0, |&end| end as usize);
            let end = start + cell.len();
            if bytes.len() < end + SHORT {
                bytes.resize(end + end / 2 + 8 * SHORT, 0);
            }
            let source = &self.row[cell.as_ptr().addr() - text.as_ptr().addr()..];
            match (bytes[start..].first_chunk_mut::<SHORT>(), source.first_chunk()) {
                (Some(to), Some(from)) if cell.len() <= SHORT => *to = *from,
                _ => bytes[start..end].copy_from_slice(cell.as_bytes()),
            }
            ends.push(end as u32);
        }
    }

    pub fn finish(self) -> (Vec<TextColumn>, Padding) {
        let column = |(mut bytes, ends): (Vec<u8>, Vec<u32>)| {
            bytes.truncate(ends.last().map_or(0, |&end| end as usize));
            bytes.shrink_to_fit();
            TextColumn { text: String::from_utf8(bytes).expect("whole cells of text"), ends }
        };
        (self.columns.into_iter().map(column).collect(), self.padding)
    }
}
