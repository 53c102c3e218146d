//! Infers each column's decimal mark and date order: from its own cells if they show it, and
//! otherwise from the rest of the file.

use crate::description::{Column, ColumnType, FileLayout, Separator};
use crate::diagnostic::CellProblem;
use crate::options::{DateOrder, Decimal, ReadOptions};
use crate::text_column::TextColumn;
use crate::words::is_placeholder;
use crate::{date, number};

/// Cells from each end of a column that suggest its type.
const SAMPLED_CELLS: usize = 12;
/// The number of unambiguous cells after which a column's convention is clear.
const MAX_VOTES: usize = 15;

/// The type that is worth trying for a column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TypeGuess {
    Number(Decimal),
    Date(DateOrder),
    Time,
    Text,
}

pub struct Convention {
    pub guess: TypeGuess,
    /// A row that the other convention would read differently, if nothing settles which is meant.
    pub problem: Option<(CellProblem, usize)>,
}

/// Cells that only the first convention can read, and that only the second can.
#[derive(Clone, Copy, Default)]
struct Votes {
    counts: [usize; 2],
    /// The first row that both read, and differently.
    ambiguous: Option<usize>,
}

impl Votes {
    fn take(cells: &TextColumn, read: &dyn Fn(&str) -> [Option<f64>; 2]) -> Self {
        let mut votes = Self::default();
        for (row, cell) in cells.iter().enumerate() {
            match read(cell) {
                [Some(_), None] => votes.counts[0] += 1,
                [None, Some(_)] => votes.counts[1] += 1,
                [one, other] if one != other => votes.ambiguous = votes.ambiguous.or(Some(row)),
                _ => {}
            }
            if votes.counts[0] + votes.counts[1] == MAX_VOTES {
                break;
            }
        }
        votes
    }

    fn winner(&self) -> Option<usize> {
        (self.counts != [0, 0]).then_some(usize::from(self.counts[1] > self.counts[0]))
    }
}

const DECIMALS: [Decimal; 2] = [Decimal::Point, Decimal::Comma];
const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];

/// A convention for each column.
pub fn infer(
    columns: &[TextColumn],
    separator: Separator,
    options: &ReadOptions,
) -> Vec<Convention> {
    let votes_by_column: Vec<(TypeGuess, Votes)> = columns.iter().map(count_votes).collect();
    // Which conventions some column of that type has plainly chosen.
    let chosen = |kind: TypeGuess| {
        [0, 1].map(|side| {
            votes_by_column
                .iter()
                .any(|(guess, votes)| *guess == kind && votes.winner() == Some(side))
        })
    };
    let (decimals, orders) =
        (chosen(TypeGuess::Number(DECIMALS[0])), chosen(TypeGuess::Date(ORDERS[0])));
    let resolve = |(&(guess, votes), cells): (&(TypeGuess, Votes), &TextColumn)| {
        let ambiguous = votes.ambiguous.map_or("", |row| cells.get(row));
        let (guess, problem) = match guess {
            _ if votes.winner().is_none() && votes.ambiguous.is_none() => (guess, None),
            TypeGuess::Number(_) => {
                let voted = votes.winner().map(|side| DECIMALS[side]);
                let default = || default_decimal(ambiguous, decimals, separator);
                let decimal = voted.or(options.decimal).or_else(default);
                (
                    TypeGuess::Number(decimal.unwrap_or_default()),
                    decimal.is_none().then_some(CellProblem::AmbiguousDecimal),
                )
            }
            TypeGuess::Date(_) => {
                let voted = votes.winner().map(|side| ORDERS[side]);
                let order = voted.or(options.dates).or_else(|| default_order(ambiguous, orders));
                (
                    TypeGuess::Date(order.unwrap_or(ORDERS[0])),
                    order.is_none().then_some(CellProblem::AmbiguousDateOrder),
                )
            }
            _ => (guess, None),
        };
        Convention { guess, problem: problem.zip(votes.ambiguous) }
    };
    votes_by_column.iter().zip(columns).map(resolve).collect()
}

/// For the new rows of the column `like`, from a file with the layout `own`. Its convention holds
/// unless their cells show another.
pub fn like(
    cells: &TextColumn,
    like: &Column,
    separator: Separator,
    own: &FileLayout,
) -> Convention {
    let mut options = ReadOptions::default();
    let guess = match like.kind {
        ColumnType::Number { decimal, .. } => {
            // A file with another separator may have come from another program.
            options.decimal = (separator == own.separator).then_some(decimal);
            TypeGuess::Number(decimal)
        }
        ColumnType::Date { order, .. } => {
            options.dates = order;
            TypeGuess::Date(order.unwrap_or(ORDERS[0]))
        }
        _ => TypeGuess::Time,
    };
    let inferred = infer(std::slice::from_ref(cells), separator, &options).remove(0);
    let is_alike = std::mem::discriminant(&inferred.guess) == std::mem::discriminant(&guess);
    if is_alike { inferred } else { Convention { guess, problem: None } }
}

/// For a column in which every mark is followed by three digits, as in `ambiguous`.
fn default_decimal(ambiguous: &str, chosen: [bool; 2], separator: Separator) -> Option<Decimal> {
    // 1.234 is how programs write, so it is ambiguous only if the file shows another convention.
    let is_standard = ambiguous.contains('.') && separator != Separator::Byte(b';');
    match chosen {
        [true, false] => Some(Decimal::Point),
        [false, true] if !(is_standard && separator == Separator::Byte(b',')) => {
            Some(Decimal::Comma)
        }
        [false, false] | [true, true] if is_standard => Some(Decimal::Point),
        _ => None,
    }
}

fn default_order(ambiguous: &str, chosen: [bool; 2]) -> Option<DateOrder> {
    match chosen {
        [true, false] => Some(DateOrder::DayFirst),
        [false, true] => Some(DateOrder::MonthFirst),
        // Where dates are written with dots, the day comes first.
        _ => ambiguous.get(..3)?.contains('.').then_some(DateOrder::DayFirst),
    }
}

/// Some cells with a value from each end of the column.
pub fn sample_cells(cells: &TextColumn) -> Vec<&str> {
    let present = || cells.iter().filter(|cell| !is_placeholder(cell));
    present().take(SAMPLED_CELLS).chain(present().rev().take(SAMPLED_CELLS)).collect()
}

fn count_votes(cells: &TextColumn) -> (TypeGuess, Votes) {
    let sample = sample_cells(cells);
    let count = |test: fn(&str) -> bool| sample.iter().filter(|cell| test(cell)).count();
    let numbers = count(number::is_number);
    let is_majority = |test| 2 * numbers <= sample.len() && 2 * count(test) > sample.len();
    if is_majority(date::is_date) {
        let read = |cell: &str| {
            let parse = |order| date::parse(cell, order, date::FIRST_YEAR).map(|date| date.days);
            let is_year_first = cell.bytes().take(4).all(|byte| byte.is_ascii_digit());
            if is_year_first { [None; 2] } else { ORDERS.map(parse) }
        };
        (TypeGuess::Date(ORDERS[0]), Votes::take(cells, &read))
    } else if is_majority(|cell| date::time(cell).is_some()) {
        (TypeGuess::Time, Votes::default())
    } else if numbers == 0 {
        (TypeGuess::Text, Votes::default())
    } else {
        let has_mark = |text: &str| text.contains('.') || text.contains(',');
        let read = |cell: &str| {
            let parse = |decimal| number::parse(cell, decimal).map(|(value, _)| value);
            if has_mark(cell) { DECIMALS.map(parse) } else { [None; 2] }
        };
        let votes =
            if has_mark(&cells.text) { Votes::take(cells, &read) } else { Votes::default() };
        (TypeGuess::Number(DECIMALS[0]), votes)
    }
}
