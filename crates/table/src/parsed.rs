//! A column whose type is known.

use crate::description::Column;
use crate::diagnostic::CellProblem;

pub struct ParsedColumn {
    pub column: Column,
    /// NaN where there is none. For text, positions in `labels`.
    pub values: Vec<f64>,
    pub labels: Vec<String>,
    /// With the row of the cell.
    pub problem: Option<(CellProblem, usize)>,
}
