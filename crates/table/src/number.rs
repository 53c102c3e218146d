//! Numbers with the signs, marks and units that spreadsheets dress them in.

use super::Decimal;
use super::spelling::tidy;

const CURRENCY_SIGNS: [char; 10] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪', '￥'];
const CURRENCY_CODES: [&str; 9] = ["USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD"];
const LONGEST_UNIT: usize = 8;

/// A finite number as a program writes it.
#[inline]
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
        return parse(&tidy(cell), decimal)
            .and_then(|(value, unit)| unit.is_empty().then_some((value, "")));
    }
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let mut signs = Signs { count: u8::from(bracketed.is_some()), negative: bracketed.is_some() };
    let cell = bracketed.unwrap_or(cell);
    let mark = if decimal == Decimal::Point { b'.' } else { b',' };
    let start = cell.bytes().position(|byte| byte.is_ascii_digit() || byte == mark)?;
    let (before, rest) = cell.split_at(start);
    let mut digits = Digits { bytes: [0; 64], length: 0 };
    let after = digits.read(rest, mark)?;
    let (before, after) = (signs.strip(before, true), signs.strip(after, false));
    let unit = match (before, after) {
        ("", "") => "",
        (unit, "") if is_currency(unit) => unit,
        ("", unit) if is_unit(unit) => unit,
        _ => return None,
    };
    if unit == "%" {
        // Shifting the exponent gives the very number that the share would have been typed as.
        b"e-2".iter().try_for_each(|&byte| digits.push(byte))?;
    }
    let value = plain(str::from_utf8(&digits.bytes[..digits.length]).ok()?)?;
    (signs.count <= 1).then_some((if signs.negative { -value } else { value }, unit))
}

fn is_unit(unit: &str) -> bool {
    let is_part = |c: char| c.is_ascii_alphabetic() || "%°µ²³/℃".contains(c);
    is_currency(unit) || (unit.len() <= LONGEST_UNIT && unit.chars().all(is_part))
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

/// A number respelled for the standard parser.
struct Digits {
    bytes: [u8; 64],
    length: usize,
}

impl Digits {
    fn push(&mut self, byte: u8) -> Option<()> {
        *self.bytes.get_mut(self.length)? = byte;
        self.length += 1;
        Some(())
    }

    /// Takes the leading digits, and gives their count and the rest.
    fn run<'a>(&mut self, text: &'a str) -> Option<(usize, &'a str)> {
        let count = text.bytes().take_while(u8::is_ascii_digit).count();
        text.bytes().take(count).try_for_each(|digit| self.push(digit))?;
        Some((count, &text[count..]))
    }

    /// Takes a whole unsigned number, and gives the rest.
    fn read<'a>(&mut self, text: &'a str, mark: u8) -> Option<&'a str> {
        let other = if mark == b'.' { ',' } else { '.' };
        let is_gap = |c: char| c == other || " '’\u{a0}\u{202f}\u{2009}".contains(c);
        let starts_with_digit = |text: &&str| text.starts_with(|c: char| c.is_ascii_digit());
        let (mut group, mut rest) = self.run(text)?;
        let mut grouped = false;
        while let Some(next) = rest.strip_prefix(is_gap).filter(starts_with_digit) {
            // In India, groups before the last have two digits.
            let fits = if grouped { 2..=3 } else { 1..=3 }.contains(&group);
            if !fits || text.starts_with('0') {
                return None;
            }
            (group, rest) = self.run(next)?;
            grouped = true;
        }
        if grouped && group != 3 {
            return None;
        }
        if let Some(fraction) = rest.strip_prefix(char::from(mark)) {
            self.push(b'.')?;
            rest = self.run(fraction)?.1;
        }
        if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
            let unsigned = exponent.strip_prefix(['+', '-', '−']).unwrap_or(exponent);
            if starts_with_digit(&unsigned) {
                self.push(b'e')?;
                self.push(if exponent.starts_with(['-', '−']) { b'-' } else { b'+' })?;
                rest = self.run(unsigned)?.1;
            }
        }
        Some(rest)
    }
}
