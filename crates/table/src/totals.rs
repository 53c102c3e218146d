//! Tells totals at the foot of a table from data that starts with a word such as "average".

use csv::StringRecord;

use crate::head::is_value;
use crate::number;
use crate::options::Decimal;
use crate::text_column::TextColumn;
use crate::words::{is_among, trim};

const WORDS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
const MAX_TOTALS: usize = 3;

/// The word for a total that the record starts with.
pub fn word(record: &StringRecord) -> Option<&'static str> {
    named(record.iter().map(trim).find(|cell| !cell.is_empty())?)
}

fn named(cell: &str) -> Option<&'static str> {
    let cell = cell.trim_end_matches(':');
    WORDS.into_iter().find(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether it needs no arithmetic: the word is in no other of the last lines, and it says "total"
/// or its row has gaps.
pub fn is_plain(word: &str, record: &StringRecord, width: usize, footer: &str) -> bool {
    let starts = |line: &&str| {
        let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        line.get(..word.len()).is_some_and(|start| is_among(start, &[word]))
    };
    let has_gaps = record.iter().filter(|cell| !trim(cell).is_empty()).count() < width;
    footer.split(['\r', '\n']).filter(starts).count() < 2 && (word.contains("total") || has_gaps)
}

/// The last rows that start with a word of their own, and hold their columns' sums or means.
pub fn count(columns: &[TextColumn]) -> usize {
    let rows = columns[0].count();
    let summarises = |row: usize, above: usize| {
        let label = columns[0].get(row);
        if is_value(label) || columns[0].iter().take(row).any(|cell| cell == label) {
            return false;
        }
        let is_named = named(label).is_some();
        let mut checks =
            columns.iter().take(20).filter_map(|cells| matches(cells, row, above, is_named));
        let equal = checks.try_fold(0, |equal, is_equal| is_equal.then_some(equal + 1));
        // With no such word, one column's sum could be a coincidence.
        equal > Some(usize::from(!is_named)) || (is_named && is_value(columns[0].get(0)))
    };
    let are_totals = |&count: &usize| (rows - count..rows).all(|row| summarises(row, rows - count));
    (1..=MAX_TOTALS.min(rows.saturating_sub(3))).rev().find(are_totals).unwrap_or(0)
}

/// Whether the cell, if it is a number, is the sum of the first rows, or else their mean.
fn matches(cells: &TextColumn, row: usize, above: usize, may_be_mean: bool) -> Option<bool> {
    let fits = |decimal| {
        let value = |cell| Some(number::parse(cell, decimal)?.0);
        let stated = value(cells.get(row))?;
        let (mut sum, mut count, mut largest) = (0.0, 0.0, 0.0_f64);
        for value in cells.iter().take(above).filter_map(value) {
            (sum, count, largest) = (sum + value, count + 1.0, largest.max(value.abs()));
            // A sum is soon passed, which spares reading a long column.
            if !may_be_mean && count == 20.0 && largest >= stated.abs() {
                return Some(false);
            }
        }
        let is_near = |other: f64, share: f64| (stated - other).abs() <= share * other.abs();
        Some(
            (is_near(sum, 1e-3) && stated.abs() > largest)
                || (may_be_mean && is_near(sum / count, 0.01)),
        )
    };
    let point = fits(Decimal::Point);
    if point == Some(true) || !cells.text.contains(',') {
        point
    } else {
        fits(Decimal::Comma).or(point)
    }
}
