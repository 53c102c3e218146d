//! The memory that a worker needs for a table, besides the file itself.

use table::{ColumnType, Description, limits};

use crate::scoring::memory;

/// A worker does not keep the typed columns of a table with more cells beside its dataset.
const LARGE_CELLS: usize = 8_000_000;
/// A label or a replacement, apart from its text.
const LABEL_BYTES: f64 = 2.0 * size_of::<String>() as f64;
/// For each row while one column is typed: its place in the file, hash tables and spellings.
const TYPING_BYTES: f64 = 32.0 * size_of::<usize>() as f64;
/// A column's description, and the copies of it that go to the page.
const COLUMN_BYTES: f64 = 1500.0;
/// Where a large table's lists wait while its columns are freed: more than any gap between those.
pub const STAGING_BYTES: usize = 16 << 20;
/// The limits on a table keep the reading of any file under this.
const MAX_READING_BYTES: f64 = 7e8;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TableSize {
    /// Those of its dataset.
    pub rows: usize,
    pub features: usize,
    /// Its typed columns.
    pub columns: f64,
    /// Whether they are made again for each task that needs them.
    pub is_large: bool,
    /// What stays in the cache while models are fitted.
    pub held: f64,
    /// The peak while it is read.
    pub reading: f64,
}

impl TableSize {
    /// `is_decoded` if the text is first turned from another encoding into UTF-8.
    pub fn of(table: &Description, is_decoded: bool) -> Self {
        let (layout, features) = (&table.layout, table.features().count());
        let read = layout.rows_read as f64;
        let text = layout.bytes as f64 * read / layout.rows.max(1) as f64;
        let labels: usize = (table.columns.iter())
            .map(|own| {
                own.replacements.len() + if own.kind == ColumnType::Text { own.distinct } else { 0 }
            })
            .sum();
        // No label is longer than a cell's limit.
        let label_text = text.min(labels as f64 * limits::MAX_CELL_BYTES as f64);
        let columns = 8.0 * table.cells() as f64
            + 32.0 * read
            + LABEL_BYTES * labels as f64
            + label_text
            + COLUMN_BYTES * table.columns.len() as f64;
        let dataset = memory::dataset(table.rows, features) + 8.0 * table.rows as f64;
        let decoded = if is_decoded { 2.0 * layout.bytes as f64 } else { 0.0 };
        // The reader's buffer as it doubles, and the copies that look for an unclosed quote.
        let longest_row = 5.0 * layout.longest_row as f64;
        // Each column's text grows by doubling, and is freed once the column is typed.
        let text_or_dataset =
            (2.0 * text + decoded + TYPING_BYTES * read).max(dataset + 0.5 * text);
        let staging = if is_large(table) { STAGING_BYTES as f64 + 32.0 * read } else { 0.0 };
        Self {
            rows: table.rows,
            features,
            columns,
            is_large: is_large(table),
            held: dataset + if is_large(table) { 0.0 } else { columns },
            reading: columns + text_or_dataset + longest_row + staging + 8.0 * layout.rows as f64,
        }
    }

    /// Reading takes about as long as it takes memory.
    pub fn reading_seconds(&self) -> f64 {
        0.002 + 1e-9 * self.reading
    }

    /// Before a file has been read. At worst, each of its bytes ends a cell. Short rows that are
    /// padded can take more, but one worker reads the file first, and the limits bound it.
    pub fn at_most(file_bytes: usize) -> Self {
        let bytes = file_bytes as f64;
        let typing = (40.0 * bytes).min(TYPING_BYTES * 0.5 * limits::MAX_ROWS as f64);
        let reading = (16.0 * bytes + typing).min(MAX_READING_BYTES - bytes);
        Self { reading, held: reading, ..Self::default() }
    }
}

pub fn is_large(table: &Description) -> bool {
    table.cells() > LARGE_CELLS
}
