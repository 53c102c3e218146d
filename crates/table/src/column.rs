//! Gives one column its type and its values.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::cells::Cells;
use super::convention::{Convention, Guess, probes};
use super::obstacle::Doubt;
use super::roles::Wish;
use super::spelling::is_placeholder;
use super::{Column, DateOrder, Decimal, Kind, Options, Use, date, labels, number};

pub struct Parsed {
    pub column: Column,
    /// NaN where there is none. For text, positions in `labels`.
    pub values: Vec<f64>,
    pub labels: Vec<String>,
    pub doubt: Option<(Doubt, usize)>,
}

pub fn parse(
    name: String,
    cells: &Cells,
    convention: &Convention,
    wish: Wish,
    options: &Options,
) -> Parsed {
    let reading = match convention.guess {
        Guess::Number(decimal) => Some(numbers(cells, decimal)),
        Guess::Date(order) => Some(dates(cells, order)),
        Guess::Time => Some((Kind::Time, read(cells, date::time))),
        Guess::Text => wish.numeric.then(|| numbers(cells, options.decimal.unwrap_or_default())),
    };
    let quantities = reading.and_then(|(kind, values)| {
        let gaps = Gaps::find(cells, &values);
        let distinct = count_distinct(&values);
        let is_stray = !wish.categorical && gaps.are_strays(values.len() - gaps.cells, distinct);
        if gaps.first_word.is_some() && !wish.numeric && !is_stray {
            return None;
        }
        let stray = gaps.first_word.filter(|_| !wish.numeric).map(|row| (Doubt::Stray, row));
        let respelled = gaps.spellings.iter().map(|&cell| (cell.into(), None)).collect::<Vec<_>>();
        let (name, used, missing) = (name.clone(), Use::Quantity, gaps.cells);
        let column = Column { name, kind, used, missing, distinct, respelled };
        Some(Parsed { column, values, labels: Vec::new(), doubt: convention.doubt.or(stray) })
    });
    quantities.unwrap_or_else(|| labels::parse(name, cells, options.exact_labels))
}

fn read<'a>(cells: &'a Cells, mut value: impl FnMut(&'a str) -> Option<f64>) -> Vec<f64> {
    cells.iter().map(|cell| value(cell).unwrap_or(f64::NAN)).collect()
}

fn numbers(cells: &Cells, decimal: Decimal) -> (Kind, Vec<f64>) {
    let probes = probes(cells);
    let parsed = probes.iter().filter_map(|cell| number::parse(cell, decimal));
    let units: Vec<&str> = parsed.map(|(_, unit)| unit).collect();
    let is_usual = |unit: &&str| 2 * units.iter().filter(|own| own == &unit).count() > units.len();
    let mut unit = units.iter().copied().find(is_usual).unwrap_or_default();
    let starts_plain = decimal == Decimal::Point && unit.is_empty();
    let mut plain = starts_plain;
    let values = read(cells, |cell| {
        if starts_plain && let Some(value) = number::plain(cell) {
            return Some(value);
        }
        let (value, own) = number::parse(cell, decimal)?;
        if unit.is_empty() && number::is_currency(own) {
            unit = own;
        }
        // A bare 12 may be $12, but among percentages or kilograms it could mean anything.
        let fits = own == unit || (own.is_empty() && (value == 0.0 || number::is_currency(unit)));
        plain &= !fits;
        fits.then_some(value)
    });
    (Kind::Number { decimal, unit: unit.into(), plain }, values)
}

fn dates(cells: &Cells, order: DateOrder) -> (Kind, Vec<f64>) {
    let (mut needs_order, mut short_years) = (false, false);
    let values = read(cells, |cell| {
        let date = date::parse(cell, order)?;
        needs_order |= date.needs_order;
        short_years |= date.short_year;
        Some(date.days)
    });
    (Kind::Date { order: needs_order.then_some(order), short_years }, values)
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
struct Gaps<'a> {
    cells: usize,
    /// Each way in which they are written, other than as nothing.
    spellings: Vec<&'a str>,
    /// Those that do not say "missing".
    words: usize,
    distinct_words: usize,
    first_word: Option<usize>,
}

impl<'a> Gaps<'a> {
    fn find(cells: &'a Cells, values: &[f64]) -> Self {
        let (mut gaps, mut seen) = (Self::default(), labels::Positions::default());
        for row in (0..values.len()).filter(|&row| values[row].is_nan()) {
            let cell = cells.get(row);
            let is_word = !is_placeholder(cell);
            gaps.cells += 1;
            gaps.words += usize::from(is_word);
            gaps.first_word = gaps.first_word.or(is_word.then_some(row));
            if !cell.is_empty() && seen.insert(cell, 0).is_none() {
                gaps.spellings.push(cell);
                gaps.distinct_words += usize::from(is_word);
            }
        }
        gaps
    }

    /// Whether the words look like slips among quantities, rather than labels like "3+" among 1 and 2.
    fn are_strays(&self, values: usize, distinct: usize) -> bool {
        let are_rare = (self.words <= 2 && values > 2 * self.words) || 50 * self.words <= values;
        are_rare || (distinct > 10 && distinct >= 5 * self.distinct_words)
    }
}
