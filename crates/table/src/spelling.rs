//! The ways in which people write the same word, or nothing at all.

/// No value, in any column and any letter case.
const MISSING: &[&str] = &[
    "", "na", "n/a", "n.a.", "n.a", "nan", "-nan", "nat", "null", "(null)", "<na>", "\\n", "?",
    "#n/a", "#na", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!",
];

/// No value among numbers or dates, but perhaps a label among words.
const PLACEHOLDERS: &[&str] =
    &["none", "nil", "missing", "unknown", "undefined", "-", "--", "---", "–", "—", ".", "..", "*"];

/// Combining accents, with the letters that take them and the single characters for the two.
const ACCENTS: [(char, &str, &str); 8] = [
    ('\u{300}', "aeiouAEIOU", "àèìòùÀÈÌÒÙ"),
    ('\u{301}', "aeiouycnszAEIOUYCNSZ", "áéíóúýćńśźÁÉÍÓÚÝĆŃŚŹ"),
    ('\u{302}', "aeiouAEIOU", "âêîôûÂÊÎÔÛ"),
    ('\u{303}', "anoANO", "ãñõÃÑÕ"),
    ('\u{308}', "aeiouyAEIOU", "äëïöüÿÄËÏÖÜ"),
    ('\u{30a}', "auAU", "åůÅŮ"),
    ('\u{30c}', "cenrszCENRSZ", "čěňřšžČĚŇŘŠŽ"),
    ('\u{327}', "csCS", "çşÇŞ"),
];

pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|own| own.eq_ignore_ascii_case(word))
}

pub fn is_missing(cell: &str) -> bool {
    is_among(cell, MISSING)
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

/// The text with single spaces, nothing invisible, accents joined to their letters, and East Asian
/// full-width forms at the usual width.
pub fn tidy(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{200b}' | '\u{feff}');
    let mut tidy = String::with_capacity(text.len());
    for word in text.split(is_gap).filter(|word| !word.is_empty()) {
        if !tidy.is_empty() {
            tidy.push(' ');
        }
        if word.is_ascii() {
            tidy.push_str(word);
        } else {
            word.chars().for_each(|character| push_composed(&mut tidy, character));
        }
    }
    tidy
}

fn push_composed(text: &mut String, character: char) {
    if let '！'..='～' = character {
        return text.push(char::from((u32::from(character) - 0xfee0) as u8));
    }
    let accent = ACCENTS.iter().find(|accent| accent.0 == character);
    let composed = accent.and_then(|(_, letters, composed)| {
        composed.chars().nth(letters.find(text.chars().next_back()?)?)
    });
    if composed.is_some() {
        text.pop();
    }
    text.push(composed.unwrap_or(character));
}

/// Equal for texts that differ only in letter case, spacing or a closing full stop.
pub fn fold(text: &str) -> String {
    let tidy = tidy(text);
    let bare = tidy.strip_suffix('.').filter(|bare| bare.ends_with(char::is_alphanumeric));
    bare.unwrap_or(&tidy).chars().flat_map(char::to_lowercase).collect()
}

/// Like [`fold`], and also equal for "body_mass", "Body mass" and "bodyMass".
pub fn fold_name(name: &str) -> String {
    fold(name).chars().filter(|character| !matches!(character, ' ' | '_')).collect()
}

/// The user's text as a message quotes it.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
