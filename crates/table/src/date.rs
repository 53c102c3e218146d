//! Dates and times of day in their common formats, as days since 30 December 1899.

use jiff::civil;

use crate::options::DateOrder;
use crate::words::is_among;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const EPOCH: civil::Date = civil::date(1899, 12, 30);
const SECONDS_PER_DAY: f64 = 86_400.0;
/// Two-digit years stand for the hundred years from this one, as in POSIX.
pub const FIRST_YEAR: usize = 1969;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ParsedDate {
    pub days: f64,
    /// The day and the month are both numbers, and come before the year.
    pub needs_order: bool,
    /// The year, if it is written with two digits.
    pub short_year: Option<usize>,
}

#[derive(Clone, Copy)]
enum DateToken {
    Short(u32),
    Year(u32),
    Month(u32),
}

pub fn is_date(cell: &str) -> bool {
    let reads = |order| parse(cell, order, FIRST_YEAR).is_some();
    reads(DateOrder::DayFirst) || reads(DateOrder::MonthFirst)
}

pub fn parse(cell: &str, order: DateOrder, first_year: usize) -> Option<ParsedDate> {
    let (day, seconds) = match cell.find(':') {
        Some(colon) => {
            let day = cell[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
            (day.strip_suffix(['T', ' '])?, parse_time(&cell[day.len()..])?)
        }
        None => (cell, 0.0),
    };
    let date = parse_day(day, order, first_year)?;
    Some(ParsedDate { days: (date.days * SECONDS_PER_DAY + seconds) / SECONDS_PER_DAY, ..date })
}

/// A better first year, if the two-digit years that are `seen` run across the usual one.
pub fn other_first_year(seen: &[bool; 100]) -> Option<usize> {
    let is_seen = |year: usize| seen[year % 100];
    let gap_before = |year: usize| (1..100).take_while(|back| !is_seen(year - back)).count();
    let lowest = (FIRST_YEAR..FIRST_YEAR + 100).find(|&year| is_seen(year))?;
    let years = (FIRST_YEAR - 68..FIRST_YEAR).filter(|&year| is_seen(year));
    let best = years.max_by_key(|&year| gap_before(year))?;
    (gap_before(lowest) < 10 && gap_before(best) > gap_before(lowest)).then_some(best)
}

/// A time of day with no date, as a share of the day.
pub fn time(cell: &str) -> Option<f64> {
    parse_time(cell).map(|seconds| seconds.rem_euclid(SECONDS_PER_DAY) / SECONDS_PER_DAY)
}

fn parse_day(text: &str, order: DateOrder, first_year: usize) -> Option<ParsedDate> {
    use DateToken::{Month, Short, Year};
    let (mut tokens, mut count) = ([Short(0); 3], 0);
    // Stata and SAS write 31jan2024.
    let day_digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let joined = text.get(day_digits..day_digits + 3).filter(|month| {
        day_digits > 0
            && month.starts_with(char::is_alphabetic)
            && find_name(month, &MONTHS).is_some()
    });
    let parts = joined
        .map_or([text, "", ""], |month| [&text[..day_digits], month, &text[day_digits + 3..]]);
    let words = parts.iter().flat_map(|part| part.split(['-', '/', '.', ',', ' ']));
    let words = words.filter(|word| !word.is_empty());
    for word in words.filter(|word| find_name(word, &WEEKDAYS).is_none()) {
        *tokens.get_mut(count)? = token(word)?;
        count += 1;
    }
    let (year, month, day, needs_order) = match tokens[..count] {
        [year @ Year(_), Short(month) | Month(month), Short(day)] => (year, month, day, false),
        [Short(day), Month(month), year] | [Month(month), Short(day), year] => {
            (year, month, day, false)
        }
        // "1.2.10" is more often a version than a date.
        [Short(_), Short(_), Short(_)] if text.contains('.') && text.len() < 8 => return None,
        [Short(day), Short(month), year] if order == DateOrder::DayFirst => {
            (year, month, day, true)
        }
        [Short(month), Short(day), year] => (year, month, day, true),
        [Month(month), year @ Year(_)] => (year, month, 1, false),
        [year @ Year(_), Short(month)] if text.len() == 7 && text.contains('-') => {
            (year, month, 1, false)
        }
        _ => return None,
    };
    let (year, short_year) = match year {
        Year(year) => (year as usize, None),
        Short(year) => {
            (first_year + (year as usize + 100 - first_year % 100) % 100, Some(year as usize))
        }
        Month(_) => return None,
    };
    if year < 1000 {
        return None;
    }
    let date = civil::Date::new(year as i16, month as i8, day as i8).ok()?;
    let days = date.duration_since(EPOCH).as_secs_f64() / SECONDS_PER_DAY;
    Some(ParsedDate { days, needs_order, short_year })
}

fn token(word: &str) -> Option<DateToken> {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    match digits.len() {
        0 => find_name(word, &MONTHS).map(|position| DateToken::Month(position as u32 + 1)),
        1 | 2 if is_among(rest, &["", "st", "nd", "rd", "th"]) => {
            digits.parse().ok().map(DateToken::Short)
        }
        4 => word.parse().ok().map(DateToken::Year),
        _ => None,
    }
}

/// The position of the name that the word equals or abbreviates.
fn find_name(word: &str, names: &[&str]) -> Option<usize> {
    let length = if word.eq_ignore_ascii_case("sept") { 4 } else { 3 };
    names.iter().position(|name| is_among(word, &[name, name.get(..length).unwrap_or(name)]))
}

/// Seconds after midnight in UTC.
fn parse_time(text: &str) -> Option<f64> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != ':' && c != '.');
    let (digits, rest) = text.split_at(end.unwrap_or(text.len()));
    let (hours, digits) = digits.split_once(':')?;
    let (minutes, seconds) = digits.split_once(':').unwrap_or((digits, "0"));
    let mut hours: u8 = hours.parse().ok()?;
    let minutes: u8 = minutes.parse().ok().filter(|_| minutes.len() == 2)?;
    let seconds = seconds.parse::<f64>().ok()?;
    let mut rest = rest.trim_start();
    if let Some(half) = rest.get(..2).filter(|half| is_among(half, &["am", "pm"])) {
        let afternoon = if half.starts_with(['p', 'P']) { 12 } else { 0 };
        hours = (hours <= 12).then_some(hours % 12 + afternoon)?;
        rest = rest[2..].trim_start();
    }
    let local = 3600.0 * f64::from(hours) + 60.0 * f64::from(minutes) + seconds;
    (hours < 24 && minutes < 60 && seconds < 60.0).then_some(local - offset(rest)?)
}

/// Seconds ahead of UTC.
fn offset(zone: &str) -> Option<f64> {
    let named = zone.get(..3).filter(|name| is_among(name, &["utc", "gmt"]));
    let zone = &zone[named.map_or(0, str::len)..];
    if is_among(zone, &["", "z"]) {
        return Some(0.0);
    }
    let digits = zone.strip_prefix(['+', '-'])?;
    let joined = || digits.split_at_checked(digits.len().min(2));
    let (hours, minutes) = digits.split_once(':').or_else(joined)?;
    let minutes: u8 = if minutes.is_empty() { 0 } else { minutes.parse().ok()? };
    let seconds = 3600.0 * f64::from(hours.parse::<u8>().ok()?) + 60.0 * f64::from(minutes);
    Some(if zone.starts_with('-') { -seconds } else { seconds })
}
