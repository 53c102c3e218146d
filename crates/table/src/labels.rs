//! Columns of words, and codes for their sorted labels.

use std::collections::BTreeMap;

use crate::boolean;
use crate::column::ParsedColumn;
use crate::description::{Column, ColumnType};
use crate::diagnostic::CellProblem;
use crate::options::ColumnOverride;
use crate::overrides::OverrideSet;
use crate::spelling::{self, Variant};
use crate::text_column::TextColumn;
use crate::words::{Positions, bare, fold, is_missing, is_placeholder};

/// Each cell's position among the distinct texts, and those in order of appearance.
pub fn tally(cells: &TextColumn) -> (Vec<f64>, Vec<Variant<'_>>) {
    let (mut positions, mut variants) = (Positions::default(), Vec::<Variant>::new());
    let values = cells.iter().map(|cell| {
        let position = *positions.entry(cell).or_insert(variants.len());
        if position == variants.len() {
            variants.push((cell, 0));
        }
        variants[position].1 += 1;
        position as f64
    });
    (values.collect(), variants)
}

pub fn parse(name: &str, cells: &TextColumn, overrides: OverrideSet) -> ParsedColumn {
    let (values, variants) = tally(cells);
    let (mut kind, mut doubts) = (ColumnType::Text, (None, None));
    let has = |word| variants.iter().any(|(cell, _)| boolean::word(cell) == Some(word));
    let is_boolean = |&(cell, _): &Variant| is_placeholder(cell) || boolean::word(cell).is_some();
    let labels: Vec<Option<String>> = if overrides.has(ColumnOverride::ExactLabels) {
        variants.iter().map(|&(cell, _)| (!cell.is_empty()).then(|| cell.into())).collect()
    } else if variants.iter().all(is_boolean) && has("false") && has("true") {
        kind = ColumnType::Boolean;
        variants.iter().map(|(cell, _)| boolean::word(cell).map(String::from)).collect()
    } else {
        let is_tick = |&(cell, _): &Variant| cell.is_empty() || boolean::tick(cell) == Some(1.0);
        let are_ticks = variants.iter().all(is_tick) && cells.iter().any(str::is_empty);
        let (labels, pair) =
            spelling::labels(&variants, are_ticks || overrides.has(ColumnOverride::JoinLabels));
        doubts = (pair, spelling::doubtful_missing(&variants));
        labels
    };
    let (codes, sorted) = sorted_codes(&labels);
    let mut parsed = coded(name, kind, values, &variants, labels, &codes, sorted);
    let row = |text: &str| cells.iter().position(|cell| cell == text);
    parsed.problem = doubts.0.and_then(|(cell, other)| {
        Some((CellProblem::AmbiguousCase { other: other.into() }, row(cell)?))
    });
    parsed.doubtful_missing = doubts.1.and_then(row);
    parsed
}

/// Reads new rows with the codes of the `known` labels. Any other label gets the next code.
pub fn parse_like(
    cells: &TextColumn,
    like: &Column,
    known: &[String],
    overrides: OverrideSet,
) -> ParsedColumn {
    let (values, variants) = tally(cells);
    let exact = overrides.has(ColumnOverride::ExactLabels);
    // Where letter case tells any two labels apart, it is not overlooked.
    let mut keys: Vec<Option<String>> = known.iter().map(|label| Some(fold(label))).collect();
    let key = if sorted_codes(&keys).1.len() == known.len() { fold } else { bare };
    keys = known.iter().map(|label| Some(key(label))).collect();
    let mut positions = Positions::default();
    positions.extend(keys.iter().flatten().map(String::as_str).zip(0..).filter(|_| !exact));
    positions.extend(known.iter().map(String::as_str).zip(0..));
    let read = |&(cell, _): &Variant| {
        let was_blanked =
            like.replacements.iter().any(|(text, label)| text == cell && label.is_none());
        let code =
            positions.get(cell).or_else(|| positions.get(key(cell).as_str()).filter(|_| !exact));
        match code {
            _ if cell.is_empty() || was_blanked || (is_missing(cell) && !exact) => (None, f64::NAN),
            Some(&code) => (Some(known[code].clone()), code as f64),
            None => (Some(cell.into()), known.len() as f64),
        }
    };
    let (labels, codes): (Vec<_>, Vec<_>) = variants.iter().map(read).unzip();
    coded(&like.name, ColumnType::Text, values, &variants, labels, &codes, Vec::new())
}

/// `values` are positions among the variants, each of which has a label and a code.
fn coded(
    name: &str,
    kind: ColumnType,
    mut values: Vec<f64>,
    variants: &[Variant],
    labels: Vec<Option<String>>,
    codes: &[f64],
    sorted: Vec<String>,
) -> ParsedColumn {
    values.iter_mut().for_each(|value| *value = codes[*value as usize]);
    let mut parsed = ParsedColumn::new(name, kind, values, sorted);
    let is_boolean = parsed.column.kind == ColumnType::Boolean;
    for (&(cell, _), label) in variants.iter().zip(labels) {
        if !cell.is_empty() && (is_boolean || label.as_deref() != Some(cell)) {
            parsed.column.replacements.push((cell.into(), label));
        }
    }
    parsed
}

/// Each label's position among the distinct ones, or NaN; and those in sorted order.
pub fn sorted_codes(labels: &[Option<String>]) -> (Vec<f64>, Vec<String>) {
    let mut codes: BTreeMap<&str, usize> = BTreeMap::new();
    labels.iter().flatten().for_each(|label| _ = codes.insert(label, 0));
    codes.values_mut().enumerate().for_each(|(position, code)| *code = position);
    let code =
        |label: &Option<String>| label.as_deref().map_or(f64::NAN, |label| codes[label] as f64);
    (labels.iter().map(code).collect(), codes.into_keys().map(String::from).collect())
}

/// The position of each label's [`stem`](crate::stem) among the stems, in sorted order.
pub fn stem_codes(labels: &[String], parts: usize) -> Vec<f64> {
    let stem = |label: &String| Some(crate::stem(label, parts).into());
    sorted_codes(&labels.iter().map(stem).collect::<Vec<_>>()).0
}

/// Where a column of categories has no other missing value, a dash or "None" is taken for one.
/// Nothing is lost if it was a label, because "missing" is a category too.
pub fn blank_placeholder(column: &mut Column, values: &mut [f64], labels: &mut Vec<String>) {
    let is_blank = |label: &String| ["None", "-", "--", "–", "—", "."].contains(&label.as_str());
    let Some(code) = labels.iter().position(is_blank).filter(|_| column.missing == 0) else {
        return;
    };
    for value in values.iter_mut().filter(|value| **value >= code as f64) {
        column.missing += usize::from(*value == code as f64);
        *value = if *value == code as f64 { f64::NAN } else { *value - 1.0 };
    }
    column.distinct -= 1;
    for (_, replacement) in &mut column.replacements {
        replacement.take_if(|label| *label == labels[code]);
    }
    column.replacements.push((labels.remove(code), None));
}
