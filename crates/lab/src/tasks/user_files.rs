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

impl UserFiles {
    pub fn sizes(&self) -> FileSizes {
        let size = |sheets: &[Sheet]| {
            (!sheets.is_empty()).then(|| sheets.iter().map(|sheet| sheet.text.len()).sum())
        };
        FileSizes { table: size(&self.table), new_rows: size(&self.new_rows) }
    }
}

/// All that the page knows of the files: the bytes of each one that was given.
#[derive(Debug, Clone, Copy, Default)]
pub struct FileSizes {
    pub table: Option<usize>,
    pub new_rows: Option<usize>,
}

impl FileSizes {
    pub fn total(self) -> f64 {
        (self.table.unwrap_or(0) + self.new_rows.unwrap_or(0)) as f64
    }
}
