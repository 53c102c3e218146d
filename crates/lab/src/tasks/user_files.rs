//! The user's files, as a worker holds them.

/// Delimited text: a whole file, or one sheet of a workbook.
#[derive(Debug, Clone)]
pub struct Sheet {
    /// Only a workbook's sheets have names. They are UTF-8, with commas between cells.
    pub name: Option<String>,
    pub text: Vec<u8>,
}

/// Each file as its sheets that hold data. A file that was not given has none.
#[derive(Debug, Clone, Default)]
pub struct UserFiles {
    pub table: Vec<Sheet>,
    /// Rows for the final model to predict.
    pub new_rows: Vec<Sheet>,
}
