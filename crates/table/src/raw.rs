//! Splits the text into columns of cells, leaving out the rows that are not data.

use csv::StringRecord;
use ml::random::RandomState;

use crate::description::{FileLayout, SkipReason, SkippedRow};
use crate::diagnostic::{CellProblem, Diagnostic, Excess};
use crate::head::FileHead;
use crate::options::{Ragged, ReadOptions};
use crate::records::{LineCounter, RecordReader, line_ends};
use crate::text_column::{Padding, TextColumn, Transposer};
use crate::words::{is_missing, trim};
use crate::{format, limits, names, totals};

/// Totals and notes are looked for in this many records at the end.
const FOOTER_RECORDS: usize = 5;

/// Where each row starts in the file.
pub struct RowOffsets<'a> {
    file: &'a [u8],
    starts: Vec<usize>,
}

impl RowOffsets<'_> {
    pub fn diagnostic(
        &self,
        problem: CellProblem,
        row: usize,
        column: &str,
        cells: &TextColumn,
    ) -> Diagnostic {
        let line = LineCounter::new(self.file).at(self.starts[row]);
        Diagnostic::Cell { line, column: column.into(), cell: cells.get(row).into(), problem }
    }
}

pub struct RawTable<'a> {
    pub layout: FileLayout,
    pub names: Vec<String>,
    pub columns: Vec<TextColumn>,
    /// Each row's number among the file's rows of data, from 1.
    pub numbers: Vec<usize>,
    pub offsets: RowOffsets<'a>,
}

impl<'a> RawTable<'a> {
    pub fn split(
        file: &'a [u8],
        options: &ReadOptions,
        min_width: usize,
        max_cells: usize,
    ) -> Result<Self, Diagnostic> {
        let text = format::as_text(file)?;
        let head = FileHead::find(text, options, min_width)?;
        limits::check_columns(head.width, options.preview)?;
        let (names, renamed) = names::of(&head);
        let body = Body { text, head: &head, names: &names, options };
        let (capacity, chosen) = body.choose_rows(max_cells)?;
        let (mut transposer, mut starts) =
            (Transposer::new(head.width, capacity), Vec::with_capacity(capacity));
        let mut numbers = Vec::with_capacity(capacity);
        let mut layout = body.for_each_row(usize::MAX, &mut |row, records| {
            if chosen.get(row) != Some(&false) {
                starts.push(records.start);
                numbers.push(row + 1);
                transposer.push(&records.record);
            }
        })?;
        let (mut columns, padding) = transposer.finish();
        if starts.is_empty() {
            return Err(Diagnostic::NoDataRows);
        }
        if chosen.is_empty() && !options.every_row {
            for _ in 0..totals::count(&columns) {
                columns.iter_mut().for_each(TextColumn::pop);
                layout.rows -= 1;
                let line = LineCounter::new(file).at(starts[layout.rows]);
                let above = layout.skipped.iter().filter(|row| row.line < line).count();
                let (record, reason) = (layout.rows + above, SkipReason::Total);
                layout.skipped.insert(above, SkippedRow { record, line, reason });
            }
        }
        numbers.truncate(layout.rows);
        (layout.renamed, layout.rows_read) = (renamed, numbers.len());
        layout.has_bom = text.starts_with('\u{feff}');
        layout.leading_spaces = padding == Padding::LeadingSpaces;
        layout.irregular |= padding == Padding::Other || head.unnamed_index;
        Ok(Self { layout, names, columns, numbers, offsets: RowOffsets { file, starts } })
    }
}

/// The records below the header.
struct Body<'a> {
    text: &'a str,
    head: &'a FileHead,
    names: &'a [String],
    options: &'a ReadOptions,
}

impl Body<'_> {
    /// Checks the limits before any cell is stored. Gives a bound on the rows to be read, and for
    /// a subsample which ones they are.
    fn choose_rows(&self, max_cells: usize) -> Result<(usize, Vec<bool>), Diagnostic> {
        let (width, bytes) = (self.head.width, self.text.len() as f64);
        let limit = limits::max_rows(width, max_cells);
        let mut rows = line_ends(self.text.as_bytes()) + 1;
        let wanted = self.options.subsample.filter(|&wanted| wanted < rows);
        // Lines outnumber rows, so they are counted properly only where it matters.
        if wanted.is_some() {
            rows = self.for_each_row(usize::MAX, &mut |_, _| ())?.rows;
        } else if rows > limit && self.text.len() <= limits::MAX_BYTES {
            rows = self.for_each_row(limit + 1, &mut |_, _| ())?.rows;
        }
        let kept = wanted.unwrap_or(rows).min(rows);
        limits::check_rows(kept, limit, width, bytes * kept as f64 / rows.max(1) as f64)?;
        let mut chosen = Vec::new();
        if kept < rows {
            chosen.resize(rows, false);
            // The rows of pandas's `sample(kept, random_state=0)`.
            RandomState::new(0).permutation(rows)[..kept]
                .iter()
                .for_each(|&row| chosen[row] = true);
        }
        Ok((kept, chosen))
    }

    /// Visits each row of data with its number, up to `limit` of them.
    fn for_each_row(
        &self,
        limit: usize,
        visit: &mut dyn FnMut(usize, &RecordReader),
    ) -> Result<FileLayout, Diagnostic> {
        let FileHead { separator, header_line, records_above, width, .. } = *self.head;
        let bytes = self.text.len();
        let mut layout =
            FileLayout { bytes, separator, header_line, records_above, ..FileLayout::default() };
        let mut records = RecordReader::new(self.text, separator);
        let mut lines = LineCounter::new(self.text.as_bytes());
        for _ in 0..records_above {
            records.advance();
            layout.longest_row = layout.longest_row.max(records.end - records.start);
        }
        let named = self.head.header.iter().flatten().map(trim).enumerate();
        let last_named = named.filter(|(_, name)| !name.is_empty()).last();
        let unnamed_index = usize::from(self.head.unnamed_index);
        let needed = last_named.map_or(width, |(position, _)| position + 1 + unnamed_index);
        let (footer, mut labels) = (self.footer(), Vec::new());
        while layout.rows < limit && records.advance() {
            let (record, position) = (&records.record, layout.rows + layout.skipped.len());
            layout.longest_row = layout.longest_row.max(records.end - records.start);
            if let Some(column) = records.unclosed_quote {
                return Err(Diagnostic::UnclosedQuote {
                    line: lines.at(records.start),
                    column: self.names[column.min(width - 1)].clone(),
                });
            }
            let is_long = record.len() > width && record.iter().skip(width).any(is_filled);
            let is_short = record.len() < needed && self.options.ragged != Some(Ragged::Pad);
            let in_footer = records.start >= footer;
            // A word that also starts a row of data is a label.
            let word = totals::word(record).filter(|word| !labels.contains(word));
            let is_total = word.is_some_and(|word| {
                in_footer && totals::is_plain(word, record, width, &self.text[footer..])
            });
            labels.extend(word.filter(|_| !is_total));
            let reason = self.skip_reason(record, position, in_footer, is_total);
            match reason.or((is_long || is_short).then_some(SkipReason::Ragged)) {
                Some(SkipReason::Ragged) if self.options.ragged != Some(Ragged::Skip) => {
                    return Err(self.ragged(lines.at(records.start), record.len()));
                }
                Some(_) if layout.skipped.len() == limits::MAX_SKIPPED_ROWS => {
                    let excess = Excess::SkippedRows { limit: limits::MAX_SKIPPED_ROWS };
                    return Err(Diagnostic::TooLarge { excess, subsample: None });
                }
                Some(reason) => {
                    let line = lines.at(records.start);
                    layout.skipped.push(SkippedRow { record: position, line, reason });
                }
                None => {
                    layout.irregular |= record.len() != width;
                    visit(layout.rows, &records);
                    layout.rows += 1;
                }
            }
        }
        records.checked()?;
        let skips = records_above > 1 || !layout.skipped.is_empty();
        layout.irregular |=
            records.saw_blank || records.saw_long_cell || (skips && records.saw_line_break);
        layout.long_cells = records.saw_long_cell;
        Ok(layout)
    }

    /// Where the last few lines with anything on them start.
    fn footer(&self) -> usize {
        let lines = self.text.rsplit(['\r', '\n']);
        let mut written = lines.filter(|line| line.contains(|c: char| c.is_ascii_alphanumeric()));
        let first = written.nth(FOOTER_RECORDS - 1).unwrap_or(self.text);
        first.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Why the record is not data, if that is clear.
    fn skip_reason(
        &self,
        record: &StringRecord,
        position: usize,
        in_footer: bool,
        is_total: bool,
    ) -> Option<SkipReason> {
        let has_one_cell = || !record.iter().skip(1).any(is_filled);
        let is_footnote =
            || in_footer && self.head.width > 1 && (record.len() == 1 || record[0].contains(' '));
        if self.options.every_row {
            None
        } else if position < self.head.subheadings {
            Some(SkipReason::Units)
        } else if self.head.header.as_ref().is_some_and(|header| repeats(header, record)) {
            Some(SkipReason::Header)
        } else if is_total {
            Some(SkipReason::Total)
        } else {
            ((record[0].starts_with('#') && !is_missing(&record[0]) || is_footnote())
                && has_one_cell())
            .then_some(SkipReason::Note)
        }
    }

    fn ragged(&self, line: usize, cells: usize) -> Diagnostic {
        let expected = self.head.width;
        match self.names.get(cells).cloned() {
            Some(column) => Diagnostic::ShortRow { line, cells, expected, column },
            None => {
                let column = self.names[expected - 1].clone();
                Diagnostic::LongRow { line, cells, expected, column }
            }
        }
    }
}

fn is_filled(cell: &str) -> bool {
    !trim(cell).is_empty()
}

/// Files that were joined end to end have the header again. One of numbers could be a real row.
fn repeats(header: &StringRecord, record: &StringRecord) -> bool {
    let (header, record) = (header.as_slice(), record.as_slice());
    header.trim_start_matches('\u{feff}') == record.trim_start_matches('\u{feff}')
        && header.contains(char::is_alphabetic)
}
