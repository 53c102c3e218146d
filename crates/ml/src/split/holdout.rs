//! Hold-outs: one split, with a given share set aside for testing.

use super::rows::{Split, rows_by_key};
use crate::data::Target;
use crate::random::RandomState;
use crate::{Error, Result, stats};

pub fn plain(rows: usize, share: f64, seed: u32) -> Result<Split> {
    let size = checked_size(rows, share, "row")?;
    let mut test = RandomState::new(seed).permutation(rows);
    Ok(Split { train: test.split_off(size), test })
}

pub fn stratified(y: &Target, share: f64, seed: u32) -> Result<Split> {
    let test_rows = checked_size(y.rows(), share, "row")?;
    let train_rows = y.rows() - test_rows;
    let classes = rows_by_key(y.labels());
    if let Some(rows) = classes.iter().find(|rows| rows.len() < 2) {
        return Err(Error::Data(format!(
            "A stratified hold-out needs at least 2 rows of every class, but \"{}\" has only 1.",
            y.class_names()[y.labels()[rows[0]] as usize]
        )));
    }
    if train_rows.min(test_rows) < classes.len() {
        return Err(Error::Data(format!(
            "A stratified hold-out needs room for all {} on each side, but it would train on {} \
             and test on {}.",
            text::plural(classes.len(), "class"),
            text::plural(train_rows, "row"),
            text::count(test_rows),
        )));
    }
    let mut random = RandomState::new(seed);
    let sizes: Vec<usize> = classes.iter().map(Vec::len).collect();
    let train_sizes = apportion(&sizes, train_rows, &mut random);
    let left: Vec<usize> = sizes.iter().zip(&train_sizes).map(|(all, used)| all - used).collect();
    // This can only give back `left`, but rounding can make it draw, which moves the stream on.
    apportion(&left, test_rows, &mut random);
    let mut split = Split { train: Vec::new(), test: Vec::new() };
    for (mut rows, size) in classes.into_iter().zip(train_sizes) {
        random.shuffle(&mut rows);
        split.train.extend(&rows[..size]);
        split.test.extend(&rows[size..]);
    }
    random.shuffle(&mut split.train);
    random.shuffle(&mut split.test);
    Ok(split)
}

/// The share is of the groups, not of the rows.
pub fn grouped(groups: &[u32], share: f64, seed: u32) -> Result<Split> {
    let by_group = rows_by_key(groups);
    let size = checked_size(by_group.len(), share, "group")?;
    let mut is_test = vec![false; groups.len()];
    for &group in &RandomState::new(seed).permutation(by_group.len())[..size] {
        for &row in &by_group[group] {
            is_test[row] = true;
        }
    }
    Ok(Split::testing(groups.len(), |row| is_test[row]))
}

pub fn time_ordered(rows: usize, share: f64) -> Result<Split> {
    let start = rows - checked_size(rows, share, "row")?;
    Ok(Split::testing(rows, |row| row >= start))
}

pub fn test_size(total: usize, share: f64) -> usize {
    total.min((share * total as f64).ceil() as usize)
}

fn checked_size(total: usize, share: f64, unit: &str) -> Result<usize> {
    if !(share > 0.0 && share < 1.0) {
        let problem = format!("must be above 0 and below 1, not {}", text::short(share));
        return Err(Error::argument("test_share", problem));
    }
    let size = test_size(total, share);
    if size == total {
        return Err(Error::Data(format!(
            "Holding out {} of {} leaves nothing to train on.",
            text::percent(share, 0),
            text::plural(total, unit),
        )));
    }
    Ok(size)
}

/// Divides `count` in proportion to `sizes` by largest remainder, breaking ties at random.
fn apportion(sizes: &[usize], count: usize, random: &mut RandomState) -> Vec<usize> {
    let total = sizes.iter().sum::<usize>() as f64;
    let quotas = sizes.iter().map(|&size| size as f64 / total * count as f64);
    let (mut shares, shortfalls): (Vec<usize>, Vec<f64>) =
        quotas.map(|quota| (quota as usize, quota.floor() - quota)).unzip();
    let mut remaining = count.saturating_sub(shares.iter().sum());
    let mut queue = stats::argsort(&shortfalls);
    for equals in queue.chunk_by_mut(|&one, &next| shortfalls[one] == shortfalls[next]) {
        if remaining == 0 {
            break;
        }
        random.shuffle(equals);
        for &class in equals.iter().take(remaining) {
            shares[class] += 1;
        }
        remaining = remaining.saturating_sub(equals.len());
    }
    shares
}
