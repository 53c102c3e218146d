//! Gives one column its type and its values.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use crate::convention::{Convention, TypeGuess, sample_cells};
use crate::description::{Column, ColumnRole, ColumnType};
use crate::diagnostic::CellProblem;
use crate::options::{ColumnOverride, DateOrder, Decimal, ReadOptions};
use crate::overrides::OverrideSet;
use crate::parsed::ParsedColumn;
use crate::text_column::TextColumn;
use crate::words::{Positions, is_placeholder};
use crate::{date, labels, number};

pub fn parse(
    name: String,
    cells: &TextColumn,
    convention: &Convention,
    overrides: OverrideSet,
    options: &ReadOptions,
) -> ParsedColumn {
    let numeric = overrides.has(ColumnOverride::Numeric);
    let typed = match convention.guess {
        TypeGuess::Number(decimal) => Some(numbers(cells, decimal)),
        TypeGuess::Date(order) => Some(dates(cells, order)),
        TypeGuess::Time => Some((ColumnType::Time, read(cells, date::time))),
        TypeGuess::Text => numeric.then(|| numbers(cells, options.decimal.unwrap_or_default())),
    };
    let quantities = typed.and_then(|(kind, values)| {
        let unparsed = UnparsedCells::find(cells, &values);
        let distinct = count_distinct(&values);
        let are_typos = !overrides.has(ColumnOverride::Categorical)
            && unparsed.are_typos(values.len() - unparsed.cells, distinct);
        if unparsed.first_word.is_some() && !numeric && !are_typos {
            return None;
        }
        let mismatch = match kind {
            ColumnType::Date { .. } => CellProblem::NotADate,
            ColumnType::Time => CellProblem::NotATime,
            _ => CellProblem::NotANumber,
        };
        let typo = unparsed.first_word.filter(|_| !numeric).map(|row| (mismatch, row));
        let replacements: Vec<_> = unparsed.texts.iter().map(|&cell| (cell.into(), None)).collect();
        let (name, role, missing) = (name.clone(), ColumnRole::Quantity, unparsed.cells);
        let column = Column { name, kind, role, missing, distinct, replacements };
        Some(ParsedColumn {
            column,
            values,
            labels: Vec::new(),
            problem: convention.problem.or(typo),
        })
    });
    quantities.unwrap_or_else(|| labels::parse(name, cells, options.exact_labels))
}

fn read<'a>(cells: &'a TextColumn, mut value: impl FnMut(&'a str) -> Option<f64>) -> Vec<f64> {
    cells.iter().map(|cell| value(cell).unwrap_or(f64::NAN)).collect()
}

fn numbers(cells: &TextColumn, decimal: Decimal) -> (ColumnType, Vec<f64>) {
    let sample = sample_cells(cells);
    let parsed = sample.iter().filter_map(|cell| number::parse(cell, decimal));
    let units: Vec<&str> = parsed.map(|(_, unit)| unit).collect();
    let is_majority =
        |unit: &&str| 2 * units.iter().filter(|other| other == &unit).count() > units.len();
    let mut unit = units.iter().copied().find(is_majority).unwrap_or_default();
    let starts_plain = decimal == Decimal::Point && unit.is_empty();
    let mut plain = starts_plain;
    let values = read(cells, |cell| {
        if starts_plain && let Some(value) = number::plain(cell) {
            return Some(value);
        }
        let (value, cell_unit) = number::parse(cell, decimal)?;
        if unit.is_empty() && number::is_currency(cell_unit) {
            unit = cell_unit;
        }
        // A bare 12 may be $12, but among percentages or kilograms it could mean anything.
        let fits = cell_unit == unit
            || (cell_unit.is_empty() && (value == 0.0 || number::is_currency(unit)));
        plain &= !fits;
        fits.then_some(value)
    });
    (ColumnType::Number { decimal, unit: unit.into(), plain }, values)
}

fn dates(cells: &TextColumn, order: DateOrder) -> (ColumnType, Vec<f64>) {
    let (mut needs_order, mut short_years) = (false, false);
    let values = read(cells, |cell| {
        let date = date::parse(cell, order)?;
        needs_order |= date.needs_order;
        short_years |= date.short_year;
        Some(date.days)
    });
    (ColumnType::Date { order: needs_order.then_some(order), short_years }, values)
}

fn count_distinct(values: &[f64]) -> usize {
    let mut seen = HashSet::with_hasher(FixedState::default());
    // Small whole numbers fill most large tables, and need no hashing.
    let mut small = [false; 256];
    for &value in values.iter().filter(|value| !value.is_nan()) {
        if f64::from(value as u8) == value {
            small[usize::from(value as u8)] = true;
        } else {
            seen.reserve(values.len() - seen.len());
            seen.insert(value.to_bits());
        }
    }
    seen.len() + small.iter().filter(|&&is_seen| is_seen).count()
}

/// The cells that gave no value.
#[derive(Default)]
struct UnparsedCells<'a> {
    cells: usize,
    /// Each way in which they are written, other than as nothing.
    texts: Vec<&'a str>,
    /// Those that do not say "missing".
    words: usize,
    distinct_words: usize,
    first_word: Option<usize>,
}

impl<'a> UnparsedCells<'a> {
    fn find(cells: &'a TextColumn, values: &[f64]) -> Self {
        let (mut unparsed, mut seen) = (Self::default(), Positions::default());
        for row in (0..values.len()).filter(|&row| values[row].is_nan()) {
            let cell = cells.get(row);
            let is_word = !is_placeholder(cell);
            unparsed.cells += 1;
            unparsed.words += usize::from(is_word);
            unparsed.first_word = unparsed.first_word.or(is_word.then_some(row));
            if !cell.is_empty() && seen.insert(cell, 0).is_none() {
                unparsed.texts.push(cell);
                unparsed.distinct_words += usize::from(is_word);
            }
        }
        unparsed
    }

    /// Whether the words are typos among quantities, and not labels like "3+" among 1 and 2.
    fn are_typos(&self, values: usize, distinct: usize) -> bool {
        let are_rare = (self.words <= 2 && values > 2 * self.words) || 50 * self.words <= values;
        are_rare || (distinct > 10 && distinct >= 5 * self.distinct_words)
    }
}
