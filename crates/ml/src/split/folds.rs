//! Cross-validation: several splits whose test rows never overlap. All but [`time_ordered`] give
//! the fold that tests each row.

use std::ops::Range;

use super::rows::{Split, rows_by_key};
use super::stratified_groups;
use crate::random::RandomState;
use crate::stats::sort_by_value;
use crate::{Error, Result};

pub fn plain(rows: usize, folds: usize, shuffle: Option<u32>) -> Result<Vec<usize>> {
    check(folds, folds, rows, "row")?;
    let mut order: Vec<usize> = (0..rows).collect();
    if let Some(seed) = shuffle {
        RandomState::new(seed).shuffle(&mut order);
    }
    let mut fold_of = vec![0; rows];
    for (row, fold) in order.into_iter().zip(round_robin(0, rows, folds)) {
        fold_of[row] = fold;
    }
    Ok(fold_of)
}

pub fn stratified(labels: &[u32], folds: usize, shuffle: Option<u32>) -> Result<Vec<usize>> {
    check(folds, folds, labels.len(), "row")?;
    let mut classes = rows_by_key(labels);
    check_classes(&classes, folds)?;
    sort_by_value(&mut classes, |rows| rows[0] as f64);
    let mut random = shuffle.map(RandomState::new);
    let mut fold_of = vec![0; labels.len()];
    let mut start = 0;
    for rows in &classes {
        let mut shares = round_robin(start, rows.len(), folds);
        if let Some(random) = &mut random {
            random.shuffle(&mut shares);
        }
        for (&row, fold) in rows.iter().zip(shares) {
            fold_of[row] = fold;
        }
        start += rows.len();
    }
    Ok(fold_of)
}

/// Unshuffled, the folds have about as many rows as each other. Shuffled, they have as many groups.
pub fn grouped(groups: &[u32], folds: usize, shuffle: Option<u32>) -> Result<Vec<usize>> {
    let mut by_group = ordered_groups(groups, folds, shuffle)?;
    let mut fold_of = vec![0; groups.len()];
    let mut assign = |rows: &[usize], fold| rows.iter().for_each(|&row| fold_of[row] = fold);
    if shuffle.is_some() {
        for (rows, fold) in by_group.iter().zip(round_robin(0, by_group.len(), folds)) {
            assign(rows, fold);
        }
    } else {
        sort_by_value(&mut by_group, |rows| rows.len() as f64);
        let mut loads = vec![0; folds];
        for rows in by_group.iter().rev() {
            let lightest = (0..folds).min_by_key(|&fold| loads[fold]).unwrap_or(0);
            loads[lightest] += rows.len();
            assign(rows, lightest);
        }
    }
    Ok(fold_of)
}

pub fn stratified_grouped(
    labels: &[u32],
    groups: &[u32],
    folds: usize,
    shuffle: Option<u32>,
) -> Result<Vec<usize>> {
    let by_group = ordered_groups(groups, folds, shuffle)?;
    check_classes(&rows_by_key(labels), folds)?;
    let fold_of = stratified_groups::assign(labels, by_group, folds);
    if (0..folds).any(|fold| !fold_of.contains(&fold)) {
        return Err(Error::Data(format!(
            "The groups are too few to fill {folds} stratified folds. Use fewer folds."
        )));
    }
    Ok(fold_of)
}

/// Each group's rows, in the order of the groups' numbers or shuffled.
fn ordered_groups(groups: &[u32], folds: usize, shuffle: Option<u32>) -> Result<Vec<Vec<usize>>> {
    let mut by_group = rows_by_key(groups);
    check(folds, folds, by_group.len(), "group")?;
    let Some(seed) = shuffle else { return Ok(by_group) };
    let order = RandomState::new(seed).permutation(by_group.len());
    Ok(order.into_iter().map(|group| std::mem::take(&mut by_group[group])).collect())
}

pub fn time_ordered(rows: usize, folds: usize, wanted: Range<usize>) -> Result<Vec<Split>> {
    check(folds, folds.saturating_add(1), rows, "row")?;
    let size = rows / (folds + 1);
    let starts = wanted.map(|fold| rows - (folds - fold) * size);
    let split =
        |start| Split { train: (0..start).collect(), test: (start..start + size).collect() };
    Ok(starts.map(split).collect())
}

fn check(folds: usize, needed: usize, available: usize, unit: &str) -> Result<()> {
    if folds < 2 {
        return Err(Error::argument("folds", format!("must be at least 2, not {folds}")));
    }
    if available < needed {
        return Err(Error::Data(format!(
            "{} cannot be cut into {}: that takes at least {}.",
            text::plural(available, unit),
            text::plural(folds, "fold"),
            text::count(needed),
        )));
    }
    Ok(())
}

fn check_classes(classes: &[Vec<usize>], folds: usize) -> Result<()> {
    let largest = classes.iter().map(Vec::len).max().unwrap_or(0);
    if largest < folds {
        return Err(Error::Data(format!(
            "{folds} stratified folds need a class with at least {folds} rows, but the largest has \
             {largest}. Use fewer folds, or plain ones."
        )));
    }
    Ok(())
}

/// The fold numbers, sorted, of positions `start..start + count` when position p goes to fold p mod
/// `folds`.
fn round_robin(start: usize, count: usize, folds: usize) -> Vec<usize> {
    let fold_size = |rows: usize, fold| rows / folds + usize::from(fold < rows % folds);
    let mut numbers = Vec::with_capacity(count);
    for fold in 0..folds {
        let size = fold_size(start + count, fold) - fold_size(start, fold);
        numbers.resize(numbers.len() + size, fold);
    }
    numbers
}
