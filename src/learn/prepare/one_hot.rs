/// One indicator column for each category of one column that the fitted rows hold.
#[derive(Debug, Clone, PartialEq)]
pub struct OneHot {
    column: usize,
    /// Ascending, so that "missing" comes last.
    categories: Vec<u32>,
}

impl OneHot {
    pub fn fit(column: usize, values: impl Iterator<Item = f64>) -> Self {
        let mut categories = Vec::new();
        for category in values.map(category) {
            if let Err(position) = categories.binary_search(&category) {
                categories.insert(position, category);
            }
        }
        Self { column, categories }
    }

    pub fn width(&self) -> usize {
        self.categories.len()
    }

    /// Appends the row's indicators, which are all zero for a category that the fit never saw.
    pub fn push(&self, row: &[f64], cells: &mut Vec<f64>) {
        let start = cells.len();
        cells.resize(start + self.width(), 0.0);
        if let Ok(position) = self.categories.binary_search(&category(row[self.column])) {
            cells[start + position] = 1.0;
        }
    }
}

fn category(code: f64) -> u32 {
    if code.is_nan() { u32::MAX } else { code as u32 }
}
