//! How large a table may be. Past these, there is a subsample or the Python export.

use ml::Error;

use super::{Description, Obstacle};

pub const MAX_BYTES: usize = 64_000_000;
pub const MAX_ROWS: usize = 250_000;
/// Also bounds the columns after one-hot encoding.
pub const MAX_COLUMNS: usize = 10_000;
/// Rows times columns, before and after one-hot encoding.
pub const MAX_CELLS: usize = 30_000_000;
pub const MAX_CLASSES: usize = 1_000;
/// The widest table that is still described, so that its Python can be written.
const PREVIEW_COLUMNS: usize = 200_000;
/// The subsample that is offered, if it fits: one that every learner takes.
const OFFERED_ROWS: usize = 5_000;

/// A refusal that offers a subsample of at most `rows`, if that is enough to be of use.
pub fn refusal(excess: &str, rows: usize) -> Obstacle {
    if rows < 20 {
        let message = format!("{excess}. The Python export has no such limit.");
        return Error::Limit(message).into();
    }
    let rows = rows.min(OFFERED_ROWS);
    let round = 10usize.pow(rows.ilog10());
    let rows = rows / round * round;
    let count = text::count(rows);
    let message = format!(
        "{excess}. Set \"subsample\" to use {count} random rows, or run the Python export, which \
         has no such limit."
    );
    let label = format!("Use {count} random rows");
    Obstacle::from(Error::Limit(message)).remedy(&label, "subsample", &rows.to_string())
}

pub(crate) fn check_columns(columns: usize, preview: bool) -> Result<(), Obstacle> {
    if columns <= if preview { PREVIEW_COLUMNS } else { MAX_COLUMNS } {
        return Ok(());
    }
    let (columns, limit) = (text::count(columns), text::count(MAX_COLUMNS));
    Err(refusal(&format!("The table has {columns} columns, and the limit is {limit}"), 0))
}

/// The most rows that may be read of a table this wide.
pub(crate) fn most_rows(columns: usize) -> usize {
    MAX_ROWS.min(MAX_CELLS / columns.max(1))
}

/// Checks the rows that are about to be read, which take `bytes` of the file.
pub(crate) fn check_rows(rows: usize, columns: usize, bytes: f64) -> Result<(), Obstacle> {
    let most = most_rows(columns);
    let excess = if bytes > MAX_BYTES as f64 {
        let megabytes = text::whole((bytes / 1e6).ceil());
        format!("The table takes {megabytes} MB, and the limit is {} MB", MAX_BYTES / 1_000_000)
    } else if rows > most {
        let (most, columns) = (text::count(most), text::plural(columns, "column"));
        format!("The table has more than {most} rows, which is the limit for {columns}")
    } else {
        return Ok(());
    };
    Err(refusal(&excess, most.min((0.5 * MAX_BYTES as f64 / bytes * rows as f64) as usize)))
}

pub(crate) fn check_cells(description: &Description) -> Result<(), Obstacle> {
    let width = description.width();
    if width <= MAX_COLUMNS && description.rows <= most_rows(width) {
        return Ok(());
    }
    let excess = format!(
        "With a column for each category, the table has {} and {}. The limits are {} columns and \
         {} cells",
        text::plural(description.rows, "row"),
        text::plural(width, "column"),
        text::count(MAX_COLUMNS),
        text::count(MAX_CELLS),
    );
    Err(refusal(&excess, if width <= MAX_COLUMNS { most_rows(width) } else { 0 }))
}
