//! Which rows are used, in which order and in which groups.

use std::collections::HashSet;

use foldhash::fast::FixedState;
use ml::data::pick;
use ml::stats;

use crate::description::{ColumnRole, ColumnType};
use crate::diagnostic::Diagnostic;
use crate::distribution::are_years;
use crate::typed::{TypedTable, codes};

impl TypedTable {
    /// `order` is the column that the options name as giving the time.
    pub(crate) fn choose_rows(
        &mut self,
        target: usize,
        order: Option<usize>,
    ) -> Result<(), Diagnostic> {
        let read = self.numbers.len();
        self.rows = (0..read).filter(|&row| !self.values[target][row].is_nan()).collect();
        self.description.unlabelled = read - self.rows.len();
        let order = if self.options.in_time_order { self.time_column(order) } else { Ok(None) };
        self.description.order = order.clone().unwrap_or_default();
        let groups = self.description.position(ColumnRole::Groups);
        for key in groups.into_iter().chain(self.description.order) {
            self.rows.retain(|&row| !self.values[key][row].is_nan());
        }
        self.description.dropped = read - self.description.unlabelled - self.rows.len();
        if self.options.drop_repeats {
            let firsts = self.first_occurrences();
            self.description.dropped_repeats = self.rows.len() - firsts.len();
            self.rows = firsts;
        }
        if let Some(column) = self.description.order {
            self.rows = self.sorted_by(column);
        }
        self.groups = groups.map(|column| self.group_codes(column));
        let last_group = self.groups.iter().flatten().max();
        self.description.groups = last_group.map_or(0, |&last| last as usize + 1);
        self.description.rows = self.rows.len();
        order.map(drop)
    }

    fn sorted_by(&self, column: usize) -> Vec<usize> {
        stats::argsort(&self.values(column)).into_iter().map(|place| self.rows[place]).collect()
    }

    fn time_column(&self, named: Option<usize>) -> Result<Option<usize>, Diagnostic> {
        let columns = &self.description.columns;
        if let Some(position) = named {
            // "2024Q1" sorts as time does, but "April" does not.
            let has_year =
                |label: &String| label.get(..4).is_some_and(|year| year.parse::<u16>().is_ok());
            let sorts = columns[position].kind != ColumnType::Text
                || self.labels[position].iter().all(has_year);
            let column = columns[position].name.clone();
            return if sorts { Ok(named) } else { Err(Diagnostic::OrderIsText { column }) };
        }
        let varied = || {
            // A date that few rows have, such as that of a death, is not the rows' own.
            let is_full = |at: usize| 5 * columns[at].missing <= self.numbers.len();
            (0..columns.len()).filter(move |&at| columns[at].distinct > 1 && is_full(at))
        };
        let mut dates: Vec<usize> =
            varied().filter(|&at| matches!(columns[at].kind, ColumnType::Date { .. })).collect();
        // One that no row lacks is the better guide.
        let fullest = stats::argmax(dates.iter().map(|&at| -(columns[at].missing as f64)));
        let Some(first) = fullest.map(|place| dates.remove(place)) else {
            return Ok(varied().find(|&position| runs_back_in_time(&self.values(position))));
        };
        let sorted = self.sorted_by(first);
        let timed = || sorted.iter().filter(|&&row| !self.values[first][row].is_nan());
        let disagrees = |&other: &usize| {
            !timed().map(|&row| self.values[other][row]).filter(|day| !day.is_nan()).is_sorted()
        };
        match dates.into_iter().find(disagrees) {
            Some(other) => Err(Diagnostic::AmbiguousOrder {
                columns: [first, other].map(|position| columns[position].name.clone()),
            }),
            None => Ok(Some(first)),
        }
    }

    fn group_codes(&self, column: usize) -> Vec<u32> {
        let mut values = pick(&self.values[column], &self.rows);
        let (labels, parts) = (&self.labels[column], self.options.group_stem);
        if parts > 0 && labels.is_empty() {
            let unit = (0..parts).fold(1.0, |unit, _| 10.0 * unit);
            values.iter_mut().for_each(|value| *value = (*value / unit).floor());
        } else if parts > 0 {
            let coded = crate::labels::stem_codes(labels, parts);
            values.iter_mut().for_each(|value| *value = coded[*value as usize]);
        }
        codes(&values).0
    }

    /// The rows that equal no earlier one in the columns that are used. Rows are compared by hash.
    fn first_occurrences(&self) -> Vec<usize> {
        let mut hashes = vec![0_u64; self.rows.len()];
        for (column, values) in self.description.columns.iter().zip(&self.values) {
            if !column.is_used() {
                continue;
            }
            for (hash, &row) in hashes.iter_mut().zip(&self.rows) {
                let bits = (values[row] + 0.0).to_bits();
                let mixed = (*hash ^ bits ^ (bits >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                *hash = mixed ^ (mixed >> 32);
            }
        }
        let mut seen = HashSet::with_capacity_and_hasher(hashes.len(), FixedState::default());
        let firsts = self.rows.iter().zip(hashes).filter(|&(_, hash)| seen.insert(hash));
        firsts.map(|(&row, _)| row).collect()
    }
}

/// Whether the numbers are years, dates such as 20240131 or Unix times, and fall through the file.
fn runs_back_in_time(values: &[f64]) -> bool {
    [1.0, 1e2, 1e4, 1e6, 1e9].iter().any(|&unit| are_years(values, unit))
        && values.iter().rev().is_sorted()
}
