//! Finds the separator and the header from the first rows of a file.

use csv::StringRecord;

use crate::description::Separator;
use crate::diagnostic::Diagnostic;
use crate::options::ReadOptions;
use crate::records::{LineCounter, RecordReader};
use crate::words::{is_missing, is_placeholder, trim};
use crate::{date, number};

/// On a tie the earlier wins: decimal commas can line up as neatly as the semicolons between them.
const SEPARATORS: [u8; 4] = *b"\t;,|";
const SPACES: [Separator; 3] = [Separator::Spaces, Separator::WideSpaces, Separator::Byte(b' ')];
const MAX_SUBHEADINGS: usize = 3;
const HEAD_RECORDS: usize = 120;
const HEAD_BYTES: usize = 250_000;
/// Enough rows and columns to tell a header from data.
const MIN_RECORDS: usize = 6;
const MAX_SAMPLED_COLUMNS: usize = 200;

pub struct FileHead {
    pub separator: Separator,
    pub header: Option<StringRecord>,
    pub header_line: Option<usize>,
    pub records_above: usize,
    /// R's `write.table` gives its column of row names no header cell.
    pub unnamed_index: bool,
    pub width: usize,
    /// The records below the header that go on describing the columns: units, questions or codes.
    pub subheadings: usize,
}

struct HeadRow {
    line: usize,
    cells: StringRecord,
}

impl HeadRow {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", trim)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !trim(cell).is_empty()).count()
    }

    fn has_values(&self) -> bool {
        self.cells.iter().take(MAX_SAMPLED_COLUMNS).any(|cell| is_value(trim(cell)))
    }
}

pub fn is_value(cell: &str) -> bool {
    number::is_number(cell) || date::is_date(cell)
}

impl FileHead {
    pub fn find(text: &str, options: &ReadOptions, min_width: usize) -> Result<Self, Diagnostic> {
        let declared = declared_separator(text);
        let separator = detect_separator(text, options.separator.or(declared));
        let first_line = options.header_row.unwrap_or(0).max(1 + usize::from(declared.is_some()));
        let mut records = RecordReader::new(text, separator);
        let (skipped, rows) = first_rows(text, &mut records, first_line);
        records.checked()?;
        if rows.is_empty() {
            return Err(match options.header_row {
                Some(1..) => Diagnostic::HeaderPastEnd,
                _ => Diagnostic::EmptyFile,
            });
        }
        let width = modal_width(&rows).0;
        if width < min_width {
            return Err(Diagnostic::OneColumn);
        }
        let top = if matches!(options.header_row, Some(1..)) { 0 } else { top_row(&rows, width) };
        let (first, below) = (&rows[top], &rows[top + 1..]);
        let has_header = options.header_row.map_or_else(|| !is_data(first, below), |row| row > 0);
        let unnamed_index = has_header && first.cells.len() + 1 == width && has_row_names(below);
        let header_width = first.cells.len() + usize::from(unnamed_index);
        Ok(Self {
            separator,
            header: has_header.then(|| first.cells.clone()),
            header_line: has_header.then_some(first.line),
            records_above: skipped + top + usize::from(has_header),
            unnamed_index,
            width: if has_header { header_width } else { width },
            subheadings: (0..below.len().min(MAX_SUBHEADINGS))
                .take_while(|&row| has_header && is_subheading(&below[row], &below[row + 1..]))
                .count(),
        })
    }
}

/// Excel's `sep=;` line.
fn declared_separator(text: &str) -> Option<u8> {
    match text.trim_start_matches(['\u{feff}', '"']).as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, next, ..]
            if separator.is_ascii() && (next == separator || b"\r\n\"".contains(next)) =>
        {
            Some(*separator)
        }
        _ => None,
    }
}

fn detect_separator(text: &str, given: Option<u8>) -> Separator {
    // The one on whose number of cells most rows agree, that share, and the share of values.
    let best = |text: &str, separators: &[Separator]| {
        let scored = separators.iter().rev().map(|&separator| {
            let mut records = RecordReader::new(text, separator);
            let rows = first_rows(text, &mut records, 1).1;
            let cells = || rows.iter().flat_map(|row| row.cells.iter().take(20));
            let values = cells().filter(|cell| is_value(trim(cell))).count();
            let agreement = modal_width(&rows).1 as f64 / rows.len().max(1) as f64;
            // One that gives too many cells is still likelier than one that splits nothing.
            let agreement =
                agreement + if records.checked().is_err() { f64::MIN_POSITIVE } else { 0.0 };
            (separator, agreement, values as f64 / cells().count() as f64)
        });
        scored.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
    };
    // One huge cell of words would be millions of cells.
    let spaces = best(&text[..text.floor_char_boundary(8 * HEAD_BYTES)], &SPACES);
    if let Some(byte) = given {
        return if byte == b' ' { spaces.0 } else { Separator::Byte(byte) };
    }
    let mark = best(text, &SEPARATORS.map(Separator::Byte));
    // Aligned numbers may have decimal commas, or a tab before the last cell.
    let is_aligned = text.as_bytes().windows(2).take(1_000).any(|pair| pair == b"  ");
    let agrees = spaces.1 > mark.1 || (spaces.1 == mark.1 && is_aligned);
    let reads_better = mark.1 < 0.1 || (agrees && spaces.2 > mark.2);
    if spaces.1 > 0.7 && reads_better { spaces.0 } else { mark.0 }
}

/// The number of records before `first_line`, and some from there on.
fn first_rows(text: &str, records: &mut RecordReader, first_line: usize) -> (usize, Vec<HeadRow>) {
    let mut lines = LineCounter::new(text.as_bytes());
    let (mut skipped, mut rows, mut bytes) = (0, Vec::new(), 0);
    while rows.len() < HEAD_RECORDS
        && (bytes < HEAD_BYTES || rows.len() < MIN_RECORDS)
        && records.advance()
    {
        let line = lines.at(records.start);
        if line < first_line {
            skipped += 1;
        } else {
            bytes += records.end - records.start;
            rows.push(HeadRow { line, cells: records.record.clone() });
        }
    }
    (skipped, rows)
}

/// The commonest number of cells above one, and how many rows have it.
fn modal_width(rows: &[HeadRow]) -> (usize, usize) {
    let widths = || rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1);
    let counted = widths().map(|width| (widths().filter(|&other| other == width).count(), width));
    counted.max().map_or((1, 0), |(count, width)| (width, count))
}

/// The first row of the table itself, below any title, export details or names of column groups.
fn top_row(rows: &[HeadRow], width: usize) -> usize {
    let fullest = rows.iter().map(HeadRow::filled).max().unwrap_or(0).min(width);
    let is_wide = |row: &HeadRow| 2 * row.filled() > fullest;
    let mut top = rows.iter().position(is_wide).unwrap_or(0);
    // A header with many blank names is still the header, if data comes straight after it.
    if let Some(above) = top.checked_sub(1).map(|above| &rows[above]) {
        let spans = above.cells.len() == width && !above.has_values();
        let is_title = above.filled() == 1 && !above.cell(0).is_empty();
        if spans && !is_title && is_data(&rows[top], &rows[top + 1..]) {
            return top - 1;
        }
    }
    while let [row, next, rest @ ..] = &rows[top..] {
        let is_preamble = row.filled() < next.filled() || row.cell(0).starts_with('#');
        let names_values = !next.has_values() && rest.iter().any(HeadRow::has_values);
        if !is_preamble || !names_values || !is_wide(next) {
            break;
        }
        top += 1;
    }
    top
}

/// How a row's cells compare with the columns below them.
#[derive(Default)]
struct RowSimilarity {
    /// Columns of numbers or dates in which it has one too, and in which it has a word.
    values: usize,
    words: usize,
    /// Columns of recurring labels in which it has one of them, and in which it has another.
    known: usize,
    unknown: usize,
}

fn similarity(row: &HeadRow, below: &[HeadRow]) -> RowSimilarity {
    let (mut similarity, width) = (RowSimilarity::default(), row.cells.len());
    let below: Vec<&HeadRow> = below.iter().filter(|other| other.cells != row.cells).collect();
    for column in (0..width).filter(|column| *column.min(&(width - column)) < MAX_SAMPLED_COLUMNS) {
        let cell = row.cell(column);
        let others = below.iter().map(|other| other.cell(column));
        let others: Vec<&str> = others.filter(|other| !is_placeholder(other)).collect();
        if is_missing(cell) || others.is_empty() {
            continue;
        }
        if 2 * others.iter().filter(|other| is_value(other)).count() > others.len() {
            similarity.values += usize::from(is_value(cell));
            similarity.words += usize::from(!is_value(cell) && !is_placeholder(cell));
        } else if others.contains(&cell) {
            similarity.known += 1;
        } else if others[1..].contains(&others[0]) {
            similarity.unknown += 1;
        }
    }
    similarity
}

fn is_data(row: &HeadRow, below: &[HeadRow]) -> bool {
    let RowSimilarity { values, words, known, unknown } = similarity(row, below);
    // pandas numbers the columns that have no names.
    let names = row.cells.iter().skip_while(|cell| cell.is_empty());
    let is_numbered = names.enumerate().all(|(position, cell)| cell.parse() == Ok(position));
    let is_like = if values > 0 { known > 0 || unknown == 0 } else { known > unknown };
    words == 0 && is_like && !(is_numbered && row.cells.len() > 2)
}

fn is_subheading(row: &HeadRow, below: &[HeadRow]) -> bool {
    let RowSimilarity { values, words, known, unknown } = similarity(row, below);
    let is_rule = row.cells.iter().all(|cell| cell.bytes().all(|byte| b"-: ".contains(&byte)));
    is_rule || (values == 0 && known == 0 && (words > 0 || unknown > 3))
}

fn has_row_names(rows: &[HeadRow]) -> bool {
    let ends_in_separator = rows.iter().all(|row| row.cell(row.cells.len() - 1).is_empty());
    let repeats = |(position, row): (usize, &HeadRow)| {
        rows[..position].iter().any(|earlier| earlier.cell(0) == row.cell(0))
    };
    !ends_in_separator && !rows.iter().enumerate().any(repeats)
}
