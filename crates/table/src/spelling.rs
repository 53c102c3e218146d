//! Decides which spellings in a column are one label, and whether "NA" is a label at all.

use crate::words::{Positions, bare, fold, is_among, is_missing, normalise};

/// A cell's text, and the number of cells that have it.
pub type Variant<'a> = (&'a str, usize);

/// Each variant's label, and two spellings that could be one label or two. Letter case is
/// overlooked in words and in stray cells, but not in codes such as "Aa" or "hId".
pub fn labels<'a>(
    variants: &[Variant<'a>],
    join: bool,
) -> (Vec<Option<String>>, Option<(&'a str, &'a str)>) {
    let (spaced, cased) = (commonest(variants, bare), commonest(variants, fold));
    let present = || (0..variants.len()).filter(|&at| !is_missing(variants[at].0));
    let rarer = present().filter(|&at| spaced[at] == at && spaced[cased[at]] != at);
    let pairs: Vec<_> = rarer.map(|at| (variants[at], variants[cased[at]])).collect();
    let frequent = || pairs.iter().filter(|(rare, usual)| rare.1 > (usual.1 / 20).max(2));
    let has_words = pairs.iter().any(|(rare, usual)| is_word(rare.0) && is_word(usual.0));
    let has_codes = frequent().any(|(rare, usual)| is_code(rare.0) || is_code(usual.0));
    let would_be_constant = present().filter(|&at| cased[at] == at).count() == 1;
    let is_apart = !has_words && (has_codes || would_be_constant);
    let is_doubtful = !join && !is_apart && has_words == has_codes;
    let doubt = frequent().next().filter(|_| is_doubtful).map(|(rare, usual)| (rare.0, usual.0));
    let chosen = if (is_apart && !join) || doubt.is_some() { spaced } else { cased };
    let label = |at: usize| Some(normalise(variants[at].0)).filter(|label| !is_missing(label));
    (chosen.into_iter().map(label).collect(), doubt)
}

/// For each variant, the position of the commonest that has its key.
fn commonest(variants: &[Variant], key: fn(&str) -> String) -> Vec<usize> {
    let keys: Vec<String> = variants.iter().map(|(cell, _)| key(cell)).collect();
    let mut commonest = Positions::default();
    for (position, key) in keys.iter().enumerate() {
        let best = commonest.entry(key).or_insert(position);
        if variants[position].1 > variants[*best].1 {
            *best = position;
        }
    }
    keys.iter().map(|key| commonest[key.as_str()]).collect()
}

fn letters(cell: &str) -> Vec<char> {
    cell.chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// Its capitals are where no way of writing a word puts them.
fn is_code(cell: &str) -> bool {
    let letters = letters(cell);
    let is_allele =
        matches!(letters[..], [one, other, ..] if one != other && one.eq_ignore_ascii_case(&other));
    let rises = |pair: &[char]| pair[0].is_lowercase() && pair[1].is_uppercase();
    is_allele || (letters.len() < 5 && letters.windows(2).any(rises))
}

fn is_word(cell: &str) -> bool {
    let is_long =
        matches!(letters(cell)[..], [one, other, _, ..] if !one.eq_ignore_ascii_case(&other));
    (is_long && !is_code(cell)) || is_among(cell, &["no"])
}

/// A word for "missing" that is as common as a label, or is one two-letter code among others.
pub fn doubtful_missing<'a>(variants: &[Variant<'a>]) -> Option<&'a str> {
    let rows: usize = variants.iter().map(|variant| variant.1).sum();
    let labels = || variants.iter().map(|variant| variant.0).filter(|cell| !is_missing(cell));
    let capitals = |cell: &str| cell.bytes().filter(u8::is_ascii_uppercase).count();
    let is_doubtful = |&&(cell, count): &&Variant| {
        let is_alike = |label: &str| {
            label.len() <= 5
                && capitals(label) >= capitals(cell)
                && !is_among(label, &["yes", "no"])
        };
        let is_code = cell.len() == 2
            && labels().filter(|label| label.len() > 1 && is_alike(label)).count() * 2
                >= labels().count();
        is_among(cell, &["na", "nat", "null"])
            && labels().next().is_some()
            && (is_code || 6 * count > rows)
    };
    variants
        .iter()
        .filter(|variant| is_missing(variant.0))
        .find(is_doubtful)
        .map(|variant| variant.0)
}
