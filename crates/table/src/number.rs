//! Formatted numbers: removes signs, thousands marks and units, then calls the standard parser.

use crate::options::Decimal;
use crate::words::normalise;

const CURRENCY_SIGNS: [char; 10] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪', '￥'];
const CURRENCY_CODES: [&str; 9] = ["USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD"];
const MAX_UNIT_BYTES: usize = 8;
/// A longer run of digits is a code, not a quantity.
const MAX_DIGITS: usize = 64;

/// A finite number as a program writes it.
pub fn plain(cell: &str) -> Option<f64> {
    cell.parse::<f64>().ok().filter(|value: &f64| value.is_finite())
}

pub fn is_number(cell: &str) -> bool {
    parse(cell, Decimal::Point).or_else(|| parse(cell, Decimal::Comma)).is_some()
}

pub fn is_currency(unit: &str) -> bool {
    (unit.ends_with(CURRENCY_SIGNS) && unit.chars().count() <= 3) || CURRENCY_CODES.contains(&unit)
}

/// The value and its unit, which may be empty. A percentage is a share of one.
pub fn parse(cell: &str, decimal: Decimal) -> Option<(f64, &str)> {
    if cell.starts_with(|first| matches!(first, '－' | '０'..='９')) {
        return parse(&normalise(cell), decimal)
            .and_then(|(value, unit)| unit.is_empty().then_some((value, "")));
    }
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let mut signs = Signs { count: u8::from(bracketed.is_some()), negative: bracketed.is_some() };
    let cell = bracketed.unwrap_or(cell);
    let mark = if decimal == Decimal::Point { b'.' } else { b',' };
    let start = cell.bytes().position(|byte| byte.is_ascii_digit() || byte == mark)?;
    let (before, rest) = cell.split_at(start);
    let (mut digits, after) = split_number(rest, mark)?;
    let (before, after) = (signs.strip(before, true), signs.strip(after, false));
    let unit = match (before, after) {
        ("", "") => "",
        (unit, "") if is_currency(unit) => unit,
        ("", unit) if is_unit(unit) => unit,
        _ => return None,
    };
    if unit == "%" {
        // Dividing by 100 would round twice: "12.3%" must equal "0.123" exactly.
        digits.push_str("e-2");
    }
    let value = plain(&digits).filter(|_| digits.len() <= MAX_DIGITS)?;
    (signs.count <= 1).then_some((if signs.negative { -value } else { value }, unit))
}

fn is_unit(unit: &str) -> bool {
    let is_part = |c: char| c.is_ascii_alphabetic() || "%°µ²³/℃".contains(c);
    is_currency(unit) || (unit.len() <= MAX_UNIT_BYTES && unit.chars().all(is_part))
}

struct Signs {
    count: u8,
    negative: bool,
}

impl Signs {
    /// What is left beside the digits once signs are taken. A plus may only lead: "3+" is a label.
    fn strip<'a>(&mut self, mut text: &'a str, leads: bool) -> &'a str {
        if text.is_empty() {
            return text;
        }
        let is_sign = |c: char| matches!(c, '-' | '−' | '–') || (leads && c == '+');
        text = text.trim();
        let Some(rest) = text.strip_prefix(is_sign).or_else(|| text.strip_suffix(is_sign)) else {
            return text;
        };
        self.count += 1;
        self.negative = !text.contains('+');
        rest.trim()
    }
}

/// The leading ASCII digits, and the rest.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The unsigned number that starts the text, in the standard parser's syntax, and the rest.
fn split_number(text: &str, decimal_mark: u8) -> Option<(String, &str)> {
    let other_mark = if decimal_mark == b'.' { ',' } else { '.' };
    let is_thousands_mark = |c: char| c == other_mark || " '’\u{a0}\u{202f}\u{2009}".contains(c);
    let starts_with_digit = |text: &&str| text.starts_with(|c: char| c.is_ascii_digit());
    let (mut group, mut rest) = split_digits(text);
    let mut number = String::with_capacity(text.len());
    number.push_str(group);
    let mut grouped = false;
    while let Some(next) = rest.strip_prefix(is_thousands_mark).filter(starts_with_digit) {
        // In India, groups before the last have two digits.
        let fits = if grouped { 2..=3 } else { 1..=3 }.contains(&group.len());
        if !fits || text.starts_with('0') {
            return None;
        }
        (group, rest) = split_digits(next);
        number.push_str(group);
        grouped = true;
    }
    if grouped && group.len() != 3 {
        return None;
    }
    if let Some(fraction) = rest.strip_prefix(char::from(decimal_mark)) {
        (group, rest) = split_digits(fraction);
        number.extend([".", group]);
    }
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        let unsigned = exponent.strip_prefix(['+', '-', '−']).unwrap_or(exponent);
        if starts_with_digit(&unsigned) {
            (group, rest) = split_digits(unsigned);
            number.extend([if exponent.starts_with(['-', '−']) { "e-" } else { "e+" }, group]);
        }
    }
    Some((number, rest))
}
