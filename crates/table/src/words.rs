//! Cells as words: missing-value markers, normalisation, and quoting for messages.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use unicode_normalization::char::{canonical_combining_class, compose, decompose_canonical};

pub type Positions<'a> = HashMap<&'a str, usize, FixedState>;

/// No value, in any column and any letter case.
const MISSING: &[&str] = &[
    "", "na", "n/a", "n.a.", "n.a", "nan", "-nan", "nat", "null", "(null)", "<na>", "\\n", "?",
    "#n/a", "#na", "#nv",
];

/// No value among numbers or dates, but perhaps a label among words.
const PLACEHOLDERS: &[&str] =
    &["none", "nil", "missing", "unknown", "undefined", "-", "--", "---", "–", "—", ".", "..", "*"];

pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn is_missing(cell: &str) -> bool {
    // A spreadsheet's errors, in any language: #DIV/0!, #NAME?, #N/D, #ÜBERLAUF!, ####.
    let is_error = |error: &str| {
        (error.ends_with(['!', '?', '#']) || error.contains('/'))
            && !error.contains(char::is_lowercase)
    };
    is_among(cell, MISSING) || cell.strip_prefix('#').is_some_and(is_error)
}

pub fn is_placeholder(cell: &str) -> bool {
    is_missing(cell) || is_among(cell, PLACEHOLDERS)
}

/// The cell without the spaces around it, or the quotes that a leading space hid from the parser.
#[inline]
pub fn trim(cell: &str) -> &str {
    let bytes = cell.as_bytes();
    if bytes.first().is_none_or(u8::is_ascii_graphic)
        && bytes.last().is_none_or(u8::is_ascii_graphic)
    {
        return cell;
    }
    let trimmed = cell.trim();
    let inner = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|_| cell.starts_with(' ')).map_or(trimmed, str::trim)
}

/// The text in NFC, with single spaces, no invisible characters and no full-width forms.
pub fn normalise(text: &str) -> String {
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{200b}' | '\u{feff}');
    let mut normalised = String::with_capacity(text.len());
    for word in text.split(is_space).filter(|word| !word.is_empty()) {
        if !normalised.is_empty() {
            normalised.push(' ');
        }
        if word.is_ascii() {
            normalised.push_str(word);
        } else {
            normalised += &composed(word.chars().map(to_ascii_width));
        }
    }
    normalised
}

/// The word with its accents in order and joined to their letters. The library's `nfc` also links
/// its tables for NFKC, which would delay every first chart.
fn composed(word: impl Iterator<Item = char>) -> String {
    let mut parts: Vec<char> = Vec::new();
    let mut add = |part: char| {
        let class = canonical_combining_class(part);
        let comes_later = |other: &&char| class > 0 && canonical_combining_class(**other) > class;
        parts.insert(parts.len() - parts.iter().rev().take_while(comes_later).count(), part);
    };
    word.for_each(|letter| decompose_canonical(letter, &mut add));
    let mut text = String::new();
    for part in parts {
        let joined = text.chars().next_back().and_then(|last| compose(last, part));
        if joined.is_some() {
            text.pop();
        }
        text.push(joined.unwrap_or(part));
    }
    text
}

/// The full-width forms are printable ASCII at a fixed offset. NFKC would map them too, but it
/// would also turn "m²" into "m2".
fn to_ascii_width(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// Equal for texts that differ only in spacing or a closing full stop.
pub fn bare(text: &str) -> String {
    let mut normalised = normalise(text);
    if normalised.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphanumeric)) {
        normalised.pop();
    }
    normalised
}

/// Equal for texts that differ only in letter case, spacing or a closing full stop.
pub fn fold(text: &str) -> String {
    bare(text).chars().flat_map(char::to_lowercase).collect()
}

/// Like [`fold`], and also equal for "body_mass", "Body mass" and "bodyMass".
pub fn fold_name(name: &str) -> String {
    fold(name).chars().filter(|character| !matches!(character, ' ' | '_')).collect()
}

/// The label without its last `parts` runs of digits or of letters, and the marks around them:
/// "rec_S01_2" without one part is "rec_S01".
pub fn stem(label: &str, parts: usize) -> &str {
    let is_mark = |c: char| !c.is_alphanumeric();
    (0..parts).fold(label, |label, _| {
        let rest = label.trim_end_matches(is_mark);
        let are_digits = rest.ends_with(|c: char| c.is_ascii_digit());
        rest.trim_end_matches(|c: char| !is_mark(c) && c.is_ascii_digit() == are_digits)
            .trim_end_matches(is_mark)
    })
}

/// At most a line of the user's text.
pub fn shortened(text: &str) -> String {
    text.char_indices().nth(60).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// The user's text as a message quotes it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// The first few names as a message lists them, and a count of the rest.
pub fn list_columns(names: &[String]) -> String {
    const MAX_LISTED: usize = 12;
    let mut listed: Vec<String> = names.iter().take(MAX_LISTED).map(|name| quoted(name)).collect();
    if names.len() > MAX_LISTED {
        listed.push(text::plural(names.len() - MAX_LISTED, "other"));
    }
    text::list(&listed, "and")
}
