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
    short_decimal(cell).or_else(|| cell.parse().ok().filter(|value: &f64| value.is_finite()))
}

/// Most cells, such as -12.5, several times faster than the standard parser. The digits and the
/// power of ten are both exact, so their quotient is correctly rounded.
fn short_decimal(cell: &str) -> Option<f64> {
    const POWERS: [f64; 15] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let signs = usize::from(*cell.as_bytes().first()? == b'-');
    let bytes = &cell.as_bytes()[signs..];
    if bytes.len() > POWERS.len() || !bytes.last()?.is_ascii_digit() {
        return None;
    }
    let (mut digits, mut decimals) = (0_i64, 0);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = 10 * digits + i64::from(byte - b'0'),
            b'.' if decimals == 0 => decimals = bytes.len() - at - 1,
            _ => return None,
        }
    }
    Some(digits as f64 / POWERS[decimals] * [1.0, -1.0][signs])
}

pub fn is_number(cell: &str) -> bool {
    parse(cell, Decimal::Point).or_else(|| parse(cell, Decimal::Comma)).is_some()
}

pub fn is_currency(unit: &str) -> bool {
    (unit.ends_with(CURRENCY_SIGNS) && unit.chars().count() <= 3) || CURRENCY_CODES.contains(&unit)
}

/// The value and its unit, which may be empty. A percentage is a share of one.
pub fn parse(cell: &str, decimal: Decimal) -> Option<(f64, &str)> {
    if let Some(value) = short_decimal(cell).filter(|_| decimal == Decimal::Point) {
        return Some((value, ""));
    }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(testing::seeded(3000))]

        #[test]
        fn a_plain_number_is_the_standard_parsers(
            cell in prop_oneof!["-?[0-9]{0,10}\\.?[0-9]{0,10}", "[-+.e019]{0,5}"],
        ) {
            let expected = cell.parse::<f64>().ok().filter(|value| value.is_finite());
            prop_assert_eq!(super::plain(&cell).map(f64::to_bits), expected.map(f64::to_bits));
        }
    }
}
