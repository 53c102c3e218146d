//! Columns of words, and codes for their sorted labels.

use std::collections::BTreeMap;

use ml::stats;

use crate::description::{Column, ColumnRole, ColumnType};
use crate::parsed::ParsedColumn;
use crate::text_column::TextColumn;
use crate::words::{Positions, fold, is_among, is_missing, is_placeholder, normalise};

pub fn parse(name: String, cells: &TextColumn, exact: bool) -> ParsedColumn {
    // Each distinct cell text, with its count, in order of appearance.
    let (mut positions, mut variants) = (Positions::default(), Vec::<(&str, usize)>::new());
    let mut values = Vec::with_capacity(cells.count());
    for cell in cells.iter() {
        let position = *positions.entry(cell).or_insert(variants.len());
        if position == variants.len() {
            variants.push((cell, 0));
        }
        variants[position].1 += 1;
        values.push(position as f64);
    }
    let has = |word| variants.iter().any(|(cell, _)| boolean_word(cell) == Some(word));
    let is_boolean =
        variants.iter().all(|(cell, _)| is_placeholder(cell) || boolean_word(cell).is_some())
            && has("false")
            && has("true")
            && !exact;
    let canonical = if is_boolean {
        variants.iter().map(|(cell, _)| boolean_word(cell).map(String::from)).collect()
    } else {
        canonical_labels(&variants, exact)
    };
    let mut codes: BTreeMap<&str, usize> = BTreeMap::new();
    canonical.iter().flatten().for_each(|label| _ = codes.insert(label, 0));
    codes.values_mut().enumerate().for_each(|(position, code)| *code = position);
    let (mut missing, mut replacements, mut coded) = (0, Vec::new(), Vec::new());
    for (&(cell, count), label) in variants.iter().zip(&canonical) {
        coded.push(label.as_deref().map_or(f64::NAN, |label| codes[label] as f64));
        missing += if label.is_none() { count } else { 0 };
        let is_unchanged =
            if is_boolean { label.is_some() } else { label.as_deref() == Some(cell) };
        if !cell.is_empty() && !is_unchanged {
            replacements.push((cell.into(), label.clone()));
        }
    }
    values.iter_mut().for_each(|value| *value = coded[*value as usize]);
    let kind = if is_boolean { ColumnType::Boolean } else { ColumnType::Text };
    let role = if is_boolean { ColumnRole::Quantity } else { ColumnRole::Category };
    let column = Column { name, kind, role, missing, distinct: codes.len(), replacements };
    ParsedColumn {
        column,
        values,
        labels: codes.into_keys().map(String::from).collect(),
        problem: None,
    }
}

fn boolean_word(cell: &str) -> Option<&'static str> {
    ["false", "true"].into_iter().find(|word| is_among(cell, &[word]))
}

/// The label that each variant stands for: the commonest of those that differ from it only in
/// letter case or spacing.
fn canonical_labels(variants: &[(&str, usize)], exact: bool) -> Vec<Option<String>> {
    let present = |cell: &&str| !is_missing(cell);
    if exact {
        return variants.iter().map(|&(cell, _)| (!cell.is_empty()).then(|| cell.into())).collect();
    }
    let keys: Vec<String> = variants.iter().map(|(cell, _)| fold(cell)).collect();
    let mut commonest = Positions::default();
    for (position, key) in keys.iter().enumerate() {
        let best = commonest.entry(key).or_insert(position);
        if variants[position].1 > variants[*best].1 {
            *best = position;
        }
    }
    let label = |key: &str| normalise(variants[commonest[key]].0);
    keys.iter().map(|key| Some(key.as_str()).filter(present).map(label)).collect()
}

/// Where a column of categories has no other missing value, a dash or "None" is taken for one.
/// Nothing is lost if it was a label, because "missing" is a category too.
pub fn blank_placeholder(column: &mut Column, values: &mut [f64], labels: &[String]) {
    let is_blank = |label: &String| ["None", "-", "--", "–", "—", "."].contains(&label.as_str());
    let Some(code) = labels.iter().position(is_blank).filter(|_| column.missing == 0) else {
        return;
    };
    for value in values.iter_mut().filter(|value| **value == code as f64) {
        *value = f64::NAN;
        column.missing += 1;
    }
    values.iter_mut().filter(|value| **value > code as f64).for_each(|value| *value -= 1.0);
    column.distinct -= 1;
    for (_, replacement) in &mut column.replacements {
        replacement.take_if(|label| *label == labels[code]);
    }
    column.replacements.push((labels[code].clone(), None));
}

/// Each value's position among the distinct values, and those values in order. NaN stays NaN.
pub fn rank(values: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let (mut ranks, mut levels) = (vec![f64::NAN; values.len()], Vec::new());
    for row in stats::argsort(values).into_iter().filter(|&row| !values[row].is_nan()) {
        if levels.last() != Some(&values[row]) {
            levels.push(values[row]);
        }
        ranks[row] = (levels.len() - 1) as f64;
    }
    (ranks, levels)
}

/// Like [`rank`], for values of which none is missing.
pub fn codes(values: &[f64]) -> (Vec<u32>, Vec<f64>) {
    let (ranks, levels) = rank(values);
    (ranks.into_iter().map(|rank| rank as u32).collect(), levels)
}
