/// One indicator column for each category of one column that the fitted rows hold, in the order of
/// their codes. "Missing" is a category too, and comes last.
#[derive(Debug, Clone, PartialEq)]
pub struct OneHot {
    column: usize,
    /// The indicator of each code that has one.
    slots: Vec<Option<usize>>,
    missing: Option<usize>,
    width: usize,
}

impl OneHot {
    pub fn fit(column: usize, codes: impl Iterator<Item = f64>) -> Self {
        let (mut seen, mut any_missing) = (Vec::new(), false);
        for code in codes {
            if code.is_nan() {
                any_missing = true;
            } else {
                if code as usize >= seen.len() {
                    seen.resize(code as usize + 1, false);
                }
                seen[code as usize] = true;
            }
        }
        let mut width = 0;
        let mut slot = |is_seen: bool| {
            width += usize::from(is_seen);
            is_seen.then(|| width - 1)
        };
        let slots = seen.into_iter().map(&mut slot).collect();
        Self { column, slots, missing: slot(any_missing), width }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Which indicator the row sets; none for a category that the fit never saw.
    #[inline]
    pub fn slot(&self, row: &[f64]) -> Option<usize> {
        let code = row[self.column];
        if code.is_nan() { self.missing } else { self.slots.get(code as usize).copied().flatten() }
    }
}
