//! The file's rows that are not blank, and the lines that they are on.

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::words::trim;

pub struct RecordReader<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    pub record: StringRecord,
    /// Where the record starts in the text.
    pub start: usize,
    /// A row of bare separators or spaces has been passed.
    pub saw_blank: bool,
}

impl<'a> RecordReader<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self { text, reader, record: StringRecord::new(), start: 0, saw_blank: false }
    }

    /// Moves to the next record, if there is one.
    pub fn advance(&mut self) -> bool {
        loop {
            let end = self.end();
            // Valid text in memory, with rows of any length, leaves the reader no way to fail.
            if !self.reader.read_record(&mut self.record).unwrap_or(false) {
                return false;
            }
            if self.record.iter().any(|cell| !trim(cell).is_empty()) {
                let rest = self.text.as_bytes()[end..].iter();
                self.start = end + rest.take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
                return true;
            }
            self.saw_blank = true;
        }
    }

    pub fn end(&self) -> usize {
        self.reader.position().byte() as usize
    }

    /// The position of a cell whose opening quote was never closed, so that it spans rows.
    pub fn unclosed_quote(&self) -> Option<usize> {
        let has_break =
            |text: &str| text.bytes().fold(false, |any, byte| any | matches!(byte, b'\r' | b'\n'));
        if !has_break(self.record.as_slice()) {
            return None;
        }
        let mut written = self.text.get(self.start..self.end())?;
        self.record.iter().position(|cell| {
            has_break(cell) && {
                let closed = format!("\"{}\"", cell.replace('"', "\"\""));
                written.split_once(&closed).map(|(_, rest)| written = rest).is_none()
            }
        })
    }
}

/// Counts line ends of any kind. It has no branches, so that it is vectorised.
pub fn line_ends(text: &[u8]) -> usize {
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    let inner: u32 = pairs
        .map(|(&byte, &next)| u32::from((byte == b'\n') | (byte == b'\r') & (next != b'\n')))
        .sum();
    inner as usize + usize::from(matches!(text.last(), Some(b'\r' | b'\n')))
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
