//! Gives one column its type and its values.

use crate::convention::{Convention, TypeGuess, sample_cells};
use crate::description::{Column, ColumnRole, ColumnType, ExclusionReason};
use crate::diagnostic::CellProblem;
use crate::distribution::Distribution;
use crate::options::{ColumnOverride, DateOrder, Decimal, ReadOptions};
use crate::overrides::OverrideSet;
use crate::text_column::TextColumn;
use crate::words::{Positions, is_placeholder};
use crate::{boolean, date, labels, number};

/// A column whose type is known.
pub struct ParsedColumn {
    pub column: Column,
    /// NaN where there is none. For text, positions in `labels`.
    pub values: Vec<f64>,
    pub labels: Vec<String>,
    pub problem: Option<Problem>,
    /// The row of a cell such as "NA" that was read as missing, but may be a label.
    pub doubtful_missing: Option<usize>,
}

/// With the row of the cell.
pub type Problem = (CellProblem, usize);

impl ParsedColumn {
    pub fn new(name: &str, kind: ColumnType, values: Vec<f64>, labels: Vec<String>) -> Self {
        let role =
            if kind == ColumnType::Text { ColumnRole::Category } else { ColumnRole::Quantity };
        let missing = values.iter().filter(|value| value.is_nan()).count();
        let distinct = if labels.is_empty() { count_distinct(&values) } else { labels.len() };
        let column = Column { kind, role, missing, distinct, ..left_out(name.into()) };
        Self { column, values, labels, problem: None, doubtful_missing: None }
    }
}

/// A column of which only the name is known.
pub fn left_out(name: String) -> Column {
    Column {
        name,
        kind: ColumnType::Text,
        role: ColumnRole::Excluded(ExclusionReason::Ignored),
        missing: 0,
        distinct: 0,
        distribution: Distribution::default(),
        replacements: Vec::new(),
    }
}

pub fn parse(
    name: &str,
    cells: &TextColumn,
    convention: &Convention,
    overrides: OverrideSet,
    options: &ReadOptions,
) -> ParsedColumn {
    let numeric = overrides.has(ColumnOverride::Numeric);
    let typed = match convention.guess {
        TypeGuess::Text if !numeric => None,
        TypeGuess::Text => Some(numbers(cells, options.decimal.unwrap_or_default(), None)),
        guess => Some(quantities(cells, guess, None, options.first_year)),
    };
    let typed = typed.and_then(|typed| {
        let (parsed, unparsed) = finish(name, cells, typed, convention, numeric);
        let are_typos = !overrides.has(ColumnOverride::Categorical)
            && unparsed.are_typos(cells.count() - parsed.column.missing, parsed.column.distinct);
        (unparsed.first_word.is_none() || numeric || are_typos).then_some(parsed)
    });
    let mut parsed = typed.unwrap_or_else(|| labels::parse(name, cells, overrides));
    let Column { distinct, missing, .. } = parsed.column;
    let marked = parsed.values.iter().position(|value| !value.is_nan());
    let is_mark = |row| boolean::tick(cells.get(row)) == Some(1.0);
    if distinct == 1 && missing > 0 && !numeric && marked.is_some_and(is_mark) {
        parsed.values.iter_mut().for_each(|value| *value = f64::from(!value.is_nan()));
        parsed.column.replacements = boolean::spellings(cells);
        let column = &mut parsed.column;
        (column.kind, column.role) = (ColumnType::Tick, ColumnRole::Quantity);
        (column.distinct, column.missing, parsed.labels) = (2, 0, Vec::new());
    }
    parsed
}

/// Reads new rows as the column `like`, which is not text, was read.
pub fn parse_like(
    cells: &TextColumn,
    like: &Column,
    convention: &Convention,
    numeric: bool,
) -> ParsedColumn {
    let typed = match &like.kind {
        ColumnType::Number { unit, .. } => quantities(cells, convention.guess, Some(unit), None),
        ColumnType::Date { first_year, .. } => {
            quantities(cells, convention.guess, None, first_year.or(Some(date::FIRST_YEAR)))
        }
        ColumnType::Boolean | ColumnType::Tick => {
            (like.kind.clone(), read(cells, boolean::tick), None)
        }
        _ => quantities(cells, TypeGuess::Time, None, None),
    };
    let mut parsed = finish(&like.name, cells, typed, convention, numeric).0;
    if like.kind == ColumnType::Tick {
        parsed.values.iter_mut().for_each(|value| *value = value.max(0.0));
    }
    if matches!(like.kind, ColumnType::Boolean | ColumnType::Tick) {
        parsed.column.replacements.extend(boolean::spellings(cells));
    }
    parsed
}

/// A column's type, its values, and a doubt about them.
type Typed = (ColumnType, Vec<f64>, Option<Problem>);

fn quantities(
    cells: &TextColumn,
    guess: TypeGuess,
    unit: Option<&str>,
    first_year: Option<usize>,
) -> Typed {
    match guess {
        TypeGuess::Number(decimal) => numbers(cells, decimal, unit),
        TypeGuess::Date(order) => dates(cells, order, first_year),
        _ => (ColumnType::Time, read(cells, date::time), None),
    }
}

/// With `numeric`, a word among the values counts as missing.
fn finish<'a>(
    name: &str,
    cells: &'a TextColumn,
    (kind, values, doubt): Typed,
    convention: &Convention,
    numeric: bool,
) -> (ParsedColumn, UnparsedCells<'a>) {
    let unparsed = UnparsedCells::find(cells, &values);
    let mismatch = match kind {
        ColumnType::Date { .. } => CellProblem::NotADate,
        ColumnType::Time => CellProblem::NotATime,
        _ => CellProblem::NotANumber,
    };
    let typo = unparsed.first_word.filter(|_| !numeric).map(|row| (mismatch, row));
    let mut parsed = ParsedColumn::new(name, kind, values, Vec::new());
    parsed.column.replacements = unparsed.texts.iter().map(|&cell| (cell.into(), None)).collect();
    parsed.problem = convention.problem.clone().or(typo).or(doubt);
    (parsed, unparsed)
}

fn read<'a>(cells: &'a TextColumn, mut value: impl FnMut(&'a str) -> Option<f64>) -> Vec<f64> {
    cells.iter().map(|cell| value(cell).unwrap_or(f64::NAN)).collect()
}

/// `expected` is the unit that the numbers must have, if they have one at all.
fn numbers<'a>(cells: &'a TextColumn, decimal: Decimal, expected: Option<&'a str>) -> Typed {
    let sample = sample_cells(cells);
    let parsed = sample.iter().filter_map(|cell| number::parse(cell, decimal));
    let units: Vec<&str> = parsed.map(|(_, unit)| unit).collect();
    let is_majority =
        |unit: &&str| 2 * units.iter().filter(|other| other == &unit).count() > units.len();
    let mut unit = units.iter().copied().find(is_majority).unwrap_or_default();
    unit = expected.filter(|_| !unit.is_empty()).unwrap_or(unit);
    let starts_plain = unit.is_empty();
    let mut plain = starts_plain;
    let values = read(cells, |cell| {
        let standard = match decimal {
            _ if !starts_plain => None,
            Decimal::Point => number::plain(cell),
            Decimal::Comma if cell.contains('.') => None,
            Decimal::Comma => number::plain(&cell.replace(',', ".")),
        };
        if standard.is_some() {
            return standard;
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
    (ColumnType::Number { decimal, unit: unit.into(), plain }, values, None)
}

fn dates(cells: &TextColumn, order: DateOrder, given: Option<usize>) -> Typed {
    let (first_year, mut needs_order, mut years) =
        (given.unwrap_or(date::FIRST_YEAR), false, [false; 100]);
    let values = read(cells, |cell| {
        let date = date::parse(cell, order, first_year)?;
        needs_order |= date.needs_order;
        date.short_year.inspect(|&year| years[year] = true);
        Some(date.days)
    });
    let doubt = date::other_first_year(&years).filter(|_| given.is_none()).and_then(|other| {
        let differs =
            |cell| date::parse(cell, order, other) != date::parse(cell, order, first_year);
        Some((CellProblem::AmbiguousCentury { first_year: other }, cells.iter().position(differs)?))
    });
    let first_year = years.contains(&true).then_some(first_year);
    (ColumnType::Date { order: needs_order.then_some(order), first_year }, values, doubt)
}

/// By a hash table with linear probing, which is several times faster here than the standard set.
fn count_distinct(values: &[f64]) -> usize {
    let size = (2 * values.len() + 2).next_power_of_two();
    let (mut slots, mut count) = (vec![0_u64; size], 0);
    for value in values.iter().filter(|value| !value.is_nan()) {
        // Only a NaN's key would be zero, which marks an empty slot.
        let key = !(value + 0.0).to_bits();
        let hash = (key ^ (key >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut at = (hash >> (64 - size.ilog2())) as usize;
        while slots[at] != 0 && slots[at] != key {
            at = (at + 1) & (size - 1);
        }
        count += usize::from(slots[at] == 0);
        slots[at] = key;
    }
    count
}

/// The cells that gave no value.
#[derive(Default)]
struct UnparsedCells<'a> {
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
