//! Cuts the text into columns of cells, leaving out the rows that are not data.

use csv::StringRecord;
use ml::random::RandomState;

use super::cells::{Cells, Dealer};
use super::layout::Head;
use super::records::{Lines, Records, line_ends};
use super::spelling::{is_among, quoted, trim};
use super::{Layout, Obstacle, Options, Ragged, Skip, Skipped, limits};

const TOTALS: &[&str] = &["total", "totals", "grand total", "sum", "mean", "average"];
/// Totals and notes are looked for in this many records at the end.
const FOOTER_RECORDS: usize = 5;

/// Where each row starts in the file.
pub struct Places<'a> {
    file: &'a [u8],
    starts: Vec<usize>,
}

impl Places<'_> {
    pub fn line(&self, row: usize) -> usize {
        Lines::new(self.file).at(self.starts[row])
    }
}

pub struct Sheet<'a> {
    pub layout: Layout,
    pub names: Vec<String>,
    pub columns: Vec<Cells>,
    pub places: Places<'a>,
}

impl<'a> Sheet<'a> {
    pub fn cut(file: &'a [u8], options: &Options) -> Result<Self, Obstacle> {
        let text = str::from_utf8(file).map_err(|error| {
            Obstacle::new(format!(
                "Row {} is not UTF-8 text: the file has another encoding, or is a workbook. Save \
                 it as \"CSV UTF-8\" and try again.",
                Lines::new(file).at(error.valid_up_to())
            ))
        })?;
        let head = Head::find(text, options)?;
        limits::check_columns(head.width, options.preview)?;
        let (names, renamed) = head.names();
        let body = Body { text, head: &head, names: &names, options };
        let (room, chosen) = body.plan()?;
        let (mut dealer, mut starts) = (Dealer::new(head.width, room), Vec::with_capacity(room));
        let mut layout = body.walk(usize::MAX, &mut |row, records| {
            if chosen.get(row) != Some(&false) {
                starts.push(records.start);
                dealer.push(&records.record);
            }
        })?;
        let (columns, padded) = dealer.finish();
        if starts.is_empty() {
            return Err(Obstacle::new("The file has a header but no rows of data."));
        }
        layout.renamed = renamed;
        layout.untidy |= padded || head.unnamed_index;
        Ok(Self { layout, names, columns, places: Places { file, starts } })
    }
}

/// The records below the header.
struct Body<'a> {
    text: &'a str,
    head: &'a Head,
    names: &'a [String],
    options: &'a Options,
}

impl Body<'_> {
    /// Checks the limits before any cell is stored. Gives a bound on the rows to be read, and for
    /// a subsample which ones they are.
    fn plan(&self) -> Result<(usize, Vec<bool>), Obstacle> {
        let (width, bytes) = (self.head.width, self.text.len() as f64);
        let most = limits::most_rows(width);
        let mut rows = line_ends(self.text.as_bytes()) + 1;
        let wanted = self.options.subsample.filter(|&wanted| wanted < rows);
        // Lines outnumber rows, so they are counted properly only where it matters.
        if wanted.is_some() {
            rows = self.walk(usize::MAX, &mut |_, _| ())?.rows;
        } else if rows > most && self.text.len() <= limits::MAX_BYTES {
            rows = self.walk(most + 1, &mut |_, _| ())?.rows;
        }
        let kept = wanted.unwrap_or(rows).min(rows);
        limits::check_rows(kept, width, bytes * kept as f64 / rows.max(1) as f64)?;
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

    /// Visits each row of data with its number, up to `most` of them.
    fn walk(
        &self,
        most: usize,
        visit: &mut dyn FnMut(usize, &Records),
    ) -> Result<Layout, Obstacle> {
        let Head { separator, header_line, records_above, width, .. } = *self.head;
        let bytes = self.text.len();
        let mut layout =
            Layout { bytes, separator, header_line, records_above, ..Layout::default() };
        let mut records = Records::new(self.text, separator);
        let mut lines = Lines::new(self.text.as_bytes());
        (0..records_above).for_each(|_| _ = records.advance());
        let named = self.head.header.iter().flatten().map(trim).enumerate();
        let last_named = named.filter(|(_, name)| !name.is_empty()).last();
        let unnamed_index = usize::from(self.head.unnamed_index);
        let needed = last_named.map_or(width, |(position, _)| position + 1 + unnamed_index);
        let (footer, mut total_is_label) = (self.footer(), false);
        while layout.rows < most && records.advance() {
            let (record, position) = (&records.record, layout.rows + layout.skipped.len());
            if let Some(column) = records.runaway_cell() {
                return Err(Obstacle::new(format!(
                    "Row {}, column {}: a quotation mark opens and is not closed.",
                    lines.at(records.start),
                    quoted(&self.names[column.min(width - 1)])
                )));
            }
            let is_long = record.len() > width && record.iter().skip(width).any(is_filled);
            let is_short = record.len() < needed && self.options.ragged != Some(Ragged::Pad);
            let in_footer = records.start >= footer;
            total_is_label |= !in_footer && is_total(record);
            let aside = self.aside(record, position, in_footer, total_is_label);
            match aside.or((is_long || is_short).then_some(Skip::Ragged)) {
                Some(Skip::Ragged) if self.options.ragged != Some(Ragged::Skip) => {
                    return Err(self.ragged(lines.at(records.start), record.len()));
                }
                Some(why) => {
                    let line = lines.at(records.start);
                    layout.skipped.push(Skipped { record: position, line, why });
                }
                None => {
                    layout.untidy |= record.len() != width;
                    visit(layout.rows, &records);
                    layout.rows += 1;
                }
            }
        }
        layout.untidy |= records.saw_blank;
        Ok(layout)
    }

    /// Where the last few lines with anything on them start.
    fn footer(&self) -> usize {
        let lines = self.text.rsplit(['\r', '\n']);
        let mut written = lines.filter(|line| line.contains(|c: char| c.is_ascii_alphanumeric()));
        let first = written.nth(FOOTER_RECORDS - 1).unwrap_or(self.text);
        first.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// What the record is, if it is plainly not data.
    fn aside(
        &self,
        record: &StringRecord,
        position: usize,
        in_footer: bool,
        total_is_label: bool,
    ) -> Option<Skip> {
        let is_alone = || !record.iter().skip(1).any(is_filled);
        let is_footnote = || in_footer && (record.len() == 1 || record[0].contains(' '));
        if self.options.every_row {
            None
        } else if position == 0 && self.head.has_units {
            Some(Skip::Units)
        } else if self.head.header.as_ref().is_some_and(|header| repeats(header, record)) {
            Some(Skip::Header)
        } else if in_footer && !total_is_label && is_total(record) {
            Some(Skip::Total)
        } else {
            ((record[0].starts_with('#') || is_footnote()) && is_alone()).then_some(Skip::Note)
        }
    }

    fn ragged(&self, line: usize, cells: usize) -> Obstacle {
        let width = self.head.width;
        let (cause, pad) = match self.names.get(cells) {
            Some(name) => (
                format!(
                    "it ends before column {}, and any of its cells may be the missing one",
                    quoted(name)
                ),
                ", or to pad if only their last cells are missing",
            ),
            None => (
                format!(
                    "it runs past column {}, perhaps because a cell holds a separator without \
                     quotes",
                    quoted(&self.names[width - 1])
                ),
                "",
            ),
        };
        let obstacle = Obstacle::new(format!(
            "Row {line} has {} where {} are expected: {cause}. Correct it, or set \"ragged\" to \
             skip such rows{pad}.",
            text::plural(cells, "cell"),
            text::count(width),
        ))
        .remedy("Skip such rows", "ragged", "skip");
        if pad.is_empty() {
            obstacle
        } else {
            obstacle.remedy("Their last cells are missing", "ragged", "pad")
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

fn is_total(record: &StringRecord) -> bool {
    let first = record.iter().map(trim).find(|cell| !cell.is_empty());
    first.is_some_and(|cell| is_among(cell.trim_end_matches(':'), TOTALS))
}
