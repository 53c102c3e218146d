//! Decides which spellings in a column are one label, and whether "NA" is a label at all.

use crate::boolean;
use crate::words::{Positions, bare, fold, is_among, is_missing, normalise};

/// A cell's text, and the number of cells that have it.
pub type Variant<'a> = (&'a str, usize);

/// Each variant's label, and two spellings that could be one label or two. Letter case is
/// overlooked in words and in stray cells, but not in codes such as "Aa" or "hId".
pub fn labels<'a>(
    variants: &[Variant<'a>],
    join: bool,
) -> (Vec<Option<String>>, Option<(&'a str, &'a str)>) {
    let cased = commonest(variants, fold);
    let are_distinct = cased.iter().copied().eq(0..cased.len());
    let spaced = if are_distinct { cased.clone() } else { commonest(variants, bare) };
    let present = || (0..variants.len()).filter(|&at| !is_missing(variants[at].0));
    let rarer = present().filter(|&at| spaced[at] == at && spaced[cased[at]] != at);
    let pairs: Vec<_> = rarer.map(|at| (variants[at], variants[cased[at]])).collect();
    let over_one_in =
        |n: usize| pairs.iter().filter(move |(rare, usual)| rare.1 > 2.max(usual.1 / n));
    let has_words = pairs.iter().any(|(rare, usual)| is_word(rare.0) && is_word(usual.0));
    let has_codes = over_one_in(20).any(|(rare, usual)| is_code(rare.0) || is_code(usual.0));
    let would_be_constant = present().filter(|&at| cased[at] == at).count() == 1;
    let is_apart = !has_words && (has_codes || would_be_constant);
    let is_doubtful = !join && !is_apart && has_words == has_codes;
    let doubt =
        over_one_in(10).next().filter(|_| is_doubtful).map(|(rare, usual)| (rare.0, usual.0));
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

/// A word for "missing" that is as common as a label, or is one short code among others.
pub fn doubtful_missing<'a>(variants: &[Variant<'a>]) -> Option<&'a str> {
    let rows: usize = variants.iter().map(|variant| variant.1).sum();
    let &(word, count) =
        variants.iter().find(|(cell, _)| is_among(cell, &["na", "nat", "null"]))?;
    let labels: Vec<&str> =
        variants.iter().map(|variant| variant.0).filter(|cell| !is_missing(cell)).collect();
    let capitals = |cell: &str| cell.bytes().filter(u8::is_ascii_uppercase).count().min(2);
    let is_alike =
        |label: &&&str| (2..=5).contains(&label.len()) && capitals(label) == capitals(word);
    let is_code = word.len() == 2 && 2 * labels.iter().filter(is_alike).count() >= labels.len();
    let is_answer = labels.iter().all(|label| boolean::tick(label).is_some());
    (!is_answer && (is_code || count > 4.max(rows / 6))).then_some(word)
}
