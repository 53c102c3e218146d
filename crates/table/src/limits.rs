//! How large a table may be.

use crate::description::Description;
use crate::diagnostic::{Diagnostic, Excess};

pub const MAX_BYTES: usize = 64_000_000;
pub const MAX_ROWS: usize = 250_000;
/// Also bounds the columns after one-hot encoding.
pub const MAX_COLUMNS: usize = 10_000;
/// Rows times columns, before and after one-hot encoding.
pub const MAX_CELLS: usize = 30_000_000;
pub const MAX_CLASSES: usize = 1_000;
/// A longer cell is cut here and given its hash, so that it is cheap to copy and stays distinct.
pub const MAX_CELL_BYTES: usize = 1_000;
/// Of the table and its new rows together.
pub const MAX_CELLS_WITH_NEW_ROWS: usize = 32_000_000;
/// The different texts of each column, added up. One that is respelled counts twice.
pub const MAX_LABELS: usize = 8_000_000;
/// Rows that are not data, such as notes.
pub const MAX_SKIPPED_ROWS: usize = 1_000_000;
/// In any one row, with the empty ones at its end.
pub(crate) const MAX_ROW_CELLS: usize = 250_000;
/// For a table that is only described, not fitted.
const MAX_PREVIEW_COLUMNS: usize = 200_000;
/// A smaller subsample is too small to cross-validate.
const MIN_SUBSAMPLE: usize = 20;
/// Every learner accepts this many rows.
const MAX_SUBSAMPLE: usize = 5_000;

/// A round number of rows to suggest when at most `max_rows` fit, unless that is too few to use.
pub fn subsample_size(max_rows: usize) -> Option<usize> {
    (max_rows >= MIN_SUBSAMPLE).then(|| {
        let rows = max_rows.min(MAX_SUBSAMPLE);
        let unit = 10usize.pow(rows.ilog10());
        rows / unit * unit
    })
}

pub(crate) fn check_columns(columns: usize, preview: bool) -> Result<(), Diagnostic> {
    if columns <= if preview { MAX_PREVIEW_COLUMNS } else { MAX_COLUMNS } {
        return Ok(());
    }
    let excess = Excess::Columns { columns, limit: MAX_COLUMNS };
    Err(Diagnostic::TooLarge { excess, subsample: None })
}

pub(crate) fn check_row(cells: usize, bytes: usize) -> Result<(), Diagnostic> {
    let excess = if cells > MAX_ROW_CELLS {
        Excess::Columns { columns: cells, limit: MAX_COLUMNS }
    } else if bytes > MAX_BYTES {
        Excess::RowBytes { limit: MAX_BYTES }
    } else {
        return Ok(());
    };
    Err(Diagnostic::TooLarge { excess, subsample: None })
}

pub(crate) fn check_labels(labels: usize, rows: usize) -> Result<(), Diagnostic> {
    if labels <= MAX_LABELS {
        return Ok(());
    }
    let excess = Excess::Labels { limit: MAX_LABELS };
    Err(Diagnostic::TooLarge { excess, subsample: subsample_size(rows / 8) })
}

/// The most rows that may be read of a table this wide.
pub(crate) fn max_rows(columns: usize, max_cells: usize) -> usize {
    MAX_ROWS.min(max_cells / columns.max(1))
}

/// Checks the rows that are about to be read, which take `bytes` of the file.
pub(crate) fn check_rows(
    rows: usize,
    limit: usize,
    columns: usize,
    bytes: f64,
) -> Result<(), Diagnostic> {
    let excess = if bytes > MAX_BYTES as f64 {
        Excess::Bytes { bytes, limit: MAX_BYTES }
    } else if rows > limit {
        Excess::Rows { columns, limit }
    } else {
        return Ok(());
    };
    // Half of the limit, since the sampled rows may be longer than the average.
    let within_bytes = (0.5 * MAX_BYTES as f64 / bytes * rows as f64) as usize;
    Err(Diagnostic::TooLarge { excess, subsample: subsample_size(limit.min(within_bytes)) })
}

pub(crate) fn check_cells(description: &Description) -> Result<(), Diagnostic> {
    let (rows, columns) = (description.rows, description.width());
    if columns <= MAX_COLUMNS && rows <= max_rows(columns, MAX_CELLS) {
        return Ok(());
    }
    let excess = Excess::OneHot { rows, columns, max_columns: MAX_COLUMNS, max_cells: MAX_CELLS };
    let subsample = subsample_size(max_rows(columns, MAX_CELLS)).filter(|_| columns <= MAX_COLUMNS);
    Err(Diagnostic::TooLarge { excess, subsample })
}
