//! Columns of words, and codes for their sorted labels.

use std::collections::{BTreeMap, HashMap};

use foldhash::fast::FixedState;
use ml::stats;

use super::cells::Cells;
use super::column::Parsed;
use super::spelling::{fold, is_among, is_missing, is_placeholder, tidy};
use super::{Column, Kind, Use};

pub type Positions<'a> = HashMap<&'a str, usize, FixedState>;

pub fn parse(name: String, cells: &Cells, exact: bool) -> Parsed {
    // Each spelling, with its count, in order of appearance.
    let (mut positions, mut spellings) = (Positions::default(), Vec::<(&str, usize)>::new());
    let mut values = Vec::with_capacity(cells.count());
    for cell in cells.iter() {
        let position = *positions.entry(cell).or_insert(spellings.len());
        if position == spellings.len() {
            spellings.push((cell, 0));
        }
        spellings[position].1 += 1;
        values.push(position as f64);
    }
    let has = |word| spellings.iter().any(|(cell, _)| truth(cell) == Some(word));
    let is_boolean =
        spellings.iter().all(|(cell, _)| is_placeholder(cell) || truth(cell).is_some())
            && has("false")
            && has("true")
            && !exact;
    let meanings = if is_boolean {
        spellings.iter().map(|(cell, _)| truth(cell).map(String::from)).collect::<Vec<_>>()
    } else {
        meanings(&spellings, exact)
    };
    let mut codes: BTreeMap<&str, usize> = BTreeMap::new();
    meanings.iter().flatten().for_each(|label| _ = codes.insert(label, 0));
    codes.values_mut().enumerate().for_each(|(position, code)| *code = position);
    let (mut missing, mut respelled, mut coded) = (0, Vec::new(), Vec::new());
    for (&(cell, count), meaning) in spellings.iter().zip(&meanings) {
        coded.push(meaning.as_deref().map_or(f64::NAN, |label| codes[label] as f64));
        missing += if meaning.is_none() { count } else { 0 };
        let is_itself =
            if is_boolean { meaning.is_some() } else { meaning.as_deref() == Some(cell) };
        if !cell.is_empty() && !is_itself {
            respelled.push((cell.into(), meaning.clone()));
        }
    }
    values.iter_mut().for_each(|value| *value = coded[*value as usize]);
    let kind = if is_boolean { Kind::Boolean } else { Kind::Text };
    let used = if is_boolean { Use::Quantity } else { Use::Category };
    let column = Column { name, kind, used, missing, distinct: codes.len(), respelled };
    Parsed { column, values, labels: codes.into_keys().map(String::from).collect(), doubt: None }
}

fn truth(cell: &str) -> Option<&'static str> {
    ["false", "true"].into_iter().find(|word| is_among(cell, &[word]))
}

/// The label that each spelling stands for: the commonest of those that differ from it only in
/// letter case or spacing.
fn meanings(spellings: &[(&str, usize)], exact: bool) -> Vec<Option<String>> {
    let present = |cell: &&str| !is_missing(cell);
    if exact {
        return spellings
            .iter()
            .map(|&(cell, _)| (!cell.is_empty()).then(|| cell.into()))
            .collect::<Vec<_>>();
    }
    let keys: Vec<String> = spellings.iter().map(|(cell, _)| fold(cell)).collect();
    let mut commonest = Positions::default();
    for (position, key) in keys.iter().enumerate() {
        let best = commonest.entry(key).or_insert(position);
        if spellings[position].1 > spellings[*best].1 {
            *best = position;
        }
    }
    let label = |key: &str| tidy(spellings[commonest[key]].0);
    keys.iter().map(|key| Some(key.as_str()).filter(present).map(label)).collect()
}

/// Where a column of categories has no other gaps, a dash or Python's `None` is taken for one.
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
    for (_, meaning) in &mut column.respelled {
        meaning.take_if(|label| *label == labels[code]);
    }
    column.respelled.push((labels[code].clone(), None));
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
