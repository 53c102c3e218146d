//! Stops the CSV reader before it stores a row that is past the limits.

use std::io::{self, Read};

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::diagnostic::Diagnostic;
use crate::limits::{self, MAX_ROW_CELLS};

/// The reader's input. A row that is long enough to have too many cells is measured first.
pub struct RowGuard<'a> {
    text: &'a [u8],
    unread: &'a [u8],
    separator: u8,
    /// Where the row that is being read starts, until it has been measured.
    pub row_start: Option<usize>,
    pub refusal: Option<Diagnostic>,
}

impl<'a> RowGuard<'a> {
    pub fn new(text: &'a [u8], separator: u8) -> Self {
        Self { text, unread: text, separator, row_start: None, refusal: None }
    }

    /// Counts the cells and bytes of the row that starts here, and stores nothing.
    fn check(&self, start: usize) -> Result<(), Diagnostic> {
        let mut reader = ReaderBuilder::new().delimiter(self.separator).build();
        let (mut output, mut ends, mut cells, mut bytes) = ([0; 4096], [0; 512], 0, 0);
        loop {
            let (result, read, _, ended) =
                reader.read_record(&self.text[start + bytes..], &mut output, &mut ends);
            (cells, bytes) = (cells + ended, bytes + read);
            if matches!(result, ReadRecordResult::Record | ReadRecordResult::End) {
                return limits::check_row(cells, bytes);
            }
        }
    }
}

impl Read for RowGuard<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let position = self.text.len() - self.unread.len();
        if let Some(start) = self.row_start.take_if(|start| position > *start + MAX_ROW_CELLS) {
            self.refusal = self.check(start).err();
        }
        if self.refusal.is_some() { Ok(0) } else { self.unread.read(buffer) }
    }
}
