//! The file's rows that are not blank, and the lines that they are on.

use std::hash::BuildHasher;

use csv::{Reader, ReaderBuilder, StringRecord};
use foldhash::fast::FixedState;
use memchr::{memchr2, memchr2_iter};

use crate::description::Separator;
use crate::diagnostic::Diagnostic;
use crate::limits::{self, MAX_CELL_BYTES, MAX_ROW_CELLS};
use crate::row_guard::RowGuard;
use crate::words::trim;

/// A record keeps its largest buffer, and so does each clone of it. One that has held more bytes
/// than this is not used again.
const REUSED_BYTES: usize = 1 << 16;

pub struct RecordReader<'a> {
    text: &'a str,
    separator: Separator,
    reader: Reader<RowGuard<'a>>,
    pub record: StringRecord,
    /// Where the record starts and ends in the text.
    pub start: usize,
    pub end: usize,
    /// The position of a cell whose opening quote was never closed, so that it spans rows.
    pub unclosed_quote: Option<usize>,
    /// A row of bare separators or spaces has been passed.
    pub saw_blank: bool,
    pub saw_long_cell: bool,
    /// A cell that spans lines has been passed.
    pub saw_line_break: bool,
}

impl<'a> RecordReader<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let byte = if let Separator::Byte(byte) = separator { byte } else { b' ' };
        let reader = ReaderBuilder::new()
            .delimiter(byte)
            .has_headers(false)
            .flexible(true)
            .from_reader(RowGuard::new(text.as_bytes(), byte));
        let record = StringRecord::new();
        Self {
            text,
            separator,
            reader,
            record,
            start: 0,
            end: 0,
            unclosed_quote: None,
            saw_blank: false,
            saw_long_cell: false,
            saw_line_break: false,
        }
    }

    /// Moves to the next record, if there is one.
    pub fn advance(&mut self) -> bool {
        loop {
            if self.end - self.start > REUSED_BYTES {
                self.record = StringRecord::new();
            }
            let rest = self.text.as_bytes()[self.end..].iter();
            self.start = self.end + rest.take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
            if !self.read() || self.checked().is_err() {
                return false;
            }
            if self.record.iter().any(|cell| !trim(cell).is_empty()) {
                self.unclosed_quote = self.find_unclosed_quote();
                self.cut_long_cells();
                return true;
            }
            self.saw_blank = true;
        }
    }

    /// Fails if the records ended early, at one that is past the limits.
    pub fn checked(&self) -> Result<(), Diagnostic> {
        self.reader.get_ref().refusal.clone().map_or(Ok(()), Err)
    }

    fn read(&mut self) -> bool {
        if let Separator::Byte(_) = self.separator {
            self.reader.get_mut().row_start = Some(self.start);
            // Valid text in memory, with rows of any length, leaves the reader no way to fail.
            let is_read = self.reader.read_record(&mut self.record).unwrap_or(false);
            self.end = self.reader.position().byte() as usize;
            return is_read;
        }
        let line = self.text[self.start..].split(['\r', '\n']).next().unwrap_or_default();
        self.end = self.start + line.len();
        self.record.clear();
        let is_wide = self.separator == Separator::WideSpaces;
        let mut rest = line.trim_start_matches('\u{feff}').trim_ascii();
        let mut cells = 0;
        while !rest.is_empty() {
            let quoted = rest.strip_prefix('"').and_then(|inner| inner.split_once('"'));
            let is_closed = |(_, after): &(&str, &str)| {
                !is_wide && after.bytes().next().is_none_or(|next| next <= b' ')
            };
            let (cell, after) = quoted.filter(is_closed).unwrap_or_else(|| {
                let is_gap = |pair: &[u8]| {
                    pair[0] == b'\t' || pair[0] == b' ' && (!is_wide || pair[1] <= b' ')
                };
                rest.split_at(rest.as_bytes().windows(2).position(is_gap).unwrap_or(rest.len()))
            });
            cells += 1;
            if cells <= MAX_ROW_CELLS && line.len() <= limits::MAX_BYTES {
                self.record.push_field(cell);
            }
            rest = after.trim_ascii_start();
        }
        self.reader.get_mut().refusal = limits::check_row(cells, line.len()).err();
        !line.is_empty()
    }

    fn find_unclosed_quote(&mut self) -> Option<usize> {
        let has_break = |text: &str| memchr2(b'\r', b'\n', text.as_bytes()).is_some();
        if !has_break(self.record.as_slice()) {
            return None;
        }
        self.saw_line_break = true;
        let mut written = self.text.get(self.start..self.end)?;
        self.record.iter().position(|cell| {
            has_break(cell) && {
                let closed = format!("\"{}\"", cell.replace('"', "\"\""));
                written.split_once(&closed).map(|(_, rest)| written = rest).is_none()
            }
        })
    }

    fn cut_long_cells(&mut self) {
        let is_long = |cell: &str| cell.len() > MAX_CELL_BYTES;
        if !is_long(self.record.as_slice()) || !self.record.iter().any(is_long) {
            return;
        }
        let mut record = StringRecord::new();
        for cell in self.record.iter().map(trim) {
            if is_long(cell) {
                let start = &cell[..cell.floor_char_boundary(MAX_CELL_BYTES)];
                record.push_field(&format!("{start}…{}", FixedState::default().hash_one(cell)));
            } else {
                record.push_field(cell);
            }
        }
        (self.record, self.saw_long_cell) = (record, true);
    }
}

/// Counts line ends of any kind.
pub fn line_ends(text: &[u8]) -> usize {
    memchr2_iter(b'\r', b'\n', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count()
}

/// Gives the line of each byte offset. Offsets must be asked for in rising order.
pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> usize {
        self.line += line_ends(&self.text[self.offset..offset]);
        self.offset = offset;
        self.line
    }
}
