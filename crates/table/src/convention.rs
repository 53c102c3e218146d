//! Works out each column's decimal mark and date order: from its own cells if they tell, and
//! otherwise from the rest of the file.

use super::cells::Cells;
use super::obstacle::Doubt;
use super::spelling::is_placeholder;
use super::{DateOrder, Decimal, Options, date, number};

/// Cells from each end of a column that suggest its type.
const PROBES: usize = 12;
/// Telling cells after which a column's convention is clear.
const ENOUGH_VOTES: usize = 15;

/// The type that is worth trying for a column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Guess {
    Number(Decimal),
    Date(DateOrder),
    Time,
    Text,
}

pub struct Convention {
    pub guess: Guess,
    /// A row that the other convention would read differently, if nothing settles which is meant.
    pub doubt: Option<(Doubt, usize)>,
}

/// Cells that only the first convention can read, and that only the second can.
#[derive(Clone, Copy, Default)]
struct Votes {
    counts: [usize; 2],
    /// The first row that both read, and differently.
    open: Option<usize>,
}

impl Votes {
    fn take(cells: &Cells, read: &dyn Fn(&str) -> [Option<f64>; 2]) -> Self {
        let mut votes = Self::default();
        for (row, cell) in cells.iter().enumerate() {
            match read(cell) {
                [Some(_), None] => votes.counts[0] += 1,
                [None, Some(_)] => votes.counts[1] += 1,
                [one, other] if one != other => votes.open = votes.open.or(Some(row)),
                _ => {}
            }
            if votes.counts[0] + votes.counts[1] == ENOUGH_VOTES {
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
pub fn survey(columns: &[Cells], separator: u8, options: &Options) -> Vec<Convention> {
    let polls: Vec<(Guess, Votes)> = columns.iter().map(poll).collect();
    // Which conventions some column of that type has plainly chosen.
    let chosen = |kind: Guess| {
        [0, 1].map(|side| polls.iter().any(|poll| poll.0 == kind && poll.1.winner() == Some(side)))
    };
    let (decimals, orders) = (chosen(Guess::Number(DECIMALS[0])), chosen(Guess::Date(ORDERS[0])));
    let settle = |(&(guess, votes), cells): (&(Guess, Votes), &Cells)| {
        let open = votes.open.map_or("", |row| cells.get(row));
        let (guess, unsettled) = match guess {
            _ if votes.winner().is_none() && votes.open.is_none() => (guess, None),
            Guess::Number(_) => {
                let own = votes.winner().map(|side| DECIMALS[side]);
                let usual = || usual_decimal(open, decimals, separator);
                let decimal = own.or(options.decimal).or_else(usual);
                (
                    Guess::Number(decimal.unwrap_or_default()),
                    decimal.is_none().then_some(Doubt::Decimal),
                )
            }
            Guess::Date(_) => {
                let own = votes.winner().map(|side| ORDERS[side]);
                let order = own.or(options.dates).or_else(|| usual_order(open, orders));
                (
                    Guess::Date(order.unwrap_or(ORDERS[0])),
                    order.is_none().then_some(Doubt::DateOrder),
                )
            }
            _ => (guess, None),
        };
        Convention { guess, doubt: unsettled.zip(votes.open) }
    };
    polls.iter().zip(columns).map(settle).collect()
}

/// For a column in which every mark is followed by three digits, as in `open`.
fn usual_decimal(open: &str, chosen: [bool; 2], separator: u8) -> Option<Decimal> {
    // 1.234 is how programs write, so only a sign of other habits puts it in doubt.
    let is_standard = open.contains('.') && separator != b';';
    match chosen {
        [true, false] => Some(Decimal::Point),
        [false, true] if !(is_standard && separator == b',') => Some(Decimal::Comma),
        [false, false] | [true, true] if is_standard => Some(Decimal::Point),
        _ => None,
    }
}

fn usual_order(open: &str, chosen: [bool; 2]) -> Option<DateOrder> {
    match chosen {
        [true, false] => Some(DateOrder::DayFirst),
        [false, true] => Some(DateOrder::MonthFirst),
        // Where dates are written with dots, the day comes first.
        _ => open.get(..3)?.contains('.').then_some(DateOrder::DayFirst),
    }
}

/// Some cells with a value from each end of the column.
pub fn probes(cells: &Cells) -> Vec<&str> {
    let present = || cells.iter().filter(|cell| !is_placeholder(cell));
    present().take(PROBES).chain(present().rev().take(PROBES)).collect()
}

fn poll(cells: &Cells) -> (Guess, Votes) {
    let probes = probes(cells);
    let count = |test: fn(&str) -> bool| probes.iter().filter(|cell| test(cell)).count();
    let numbers = count(number::is_number);
    let is_most = |test| 2 * numbers <= probes.len() && 2 * count(test) > probes.len();
    if is_most(date::is_date) {
        let read = |cell: &str| {
            let parse = |order| date::parse(cell, order).map(|date| date.days);
            let is_year_first = cell.bytes().take(4).all(|byte| byte.is_ascii_digit());
            if is_year_first { [None; 2] } else { ORDERS.map(parse) }
        };
        (Guess::Date(ORDERS[0]), Votes::take(cells, &read))
    } else if is_most(|cell| date::time(cell).is_some()) {
        (Guess::Time, Votes::default())
    } else if numbers == 0 {
        (Guess::Text, Votes::default())
    } else {
        let has_mark = |text: &str| text.contains('.') || text.contains(',');
        let read = |cell: &str| {
            let parse = |decimal| number::parse(cell, decimal).map(|(value, _)| value);
            if has_mark(cell) { DECIMALS.map(parse) } else { [None; 2] }
        };
        let votes =
            if has_mark(&cells.text) { Votes::take(cells, &read) } else { Votes::default() };
        (Guess::Number(DECIMALS[0]), votes)
    }
}
