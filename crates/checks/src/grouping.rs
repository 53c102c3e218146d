//! The ways in which a table's rows might belong to subjects, and which are worth a fit.

use ml::data::pick;
use ml::stats;

use crate::probe::Probe;
use crate::sample::{code_count, numbers, ties};
use crate::study::{ColumnKind, StudyColumn};

/// Fewer groups than this are categories, whatever happens to the score.
pub const MIN_GROUPS: usize = 6;
const CANDIDATES: usize = 4;
/// How many features the screen compares rows by.
const MARKERS: usize = 12;
const MIN_LIKENESS: f64 = 0.04;
const MAX_STEM_DIGITS: usize = 4;
const MAX_SIZE_VARIATION: f64 = 0.5;
/// The target's mean step from one subject to the next, in mean steps within a subject.
const MIN_JUMP: f64 = 1.5;

pub struct Grouping {
    /// `None` for copies of rows.
    pub column: Option<usize>,
    pub stem: usize,
    /// Each row's group. A row with NaN is alone.
    pub keys: Vec<f64>,
    pub count: usize,
    /// Whether the file lists the groups one after another, as it would list subjects.
    pub is_in_runs: bool,
    /// A little over 1 for a likelier name of a subject, to choose among columns that mark the
    /// same ones.
    pub weight: f64,
}

/// The groupings whose rows are most alike, in the target or in the features.
pub fn candidates(probe: &Probe) -> Vec<Grouping> {
    let (target, mut best) = (numbers(&probe.sampler.target), Vec::new());
    for (position, column) in probe.study.columns.iter().enumerate() {
        if column.kind == ColumnKind::Date || column.distinct < MIN_GROUPS {
            continue;
        }
        let is_whole = column.values.iter().all(|value| value.is_nan() || value.fract() == 0.0);
        let mut consider = |stem: usize, keys: &[f64], count: usize| {
            let present = keys.iter().filter(|key| !key.is_nan()).count();
            if count < MIN_GROUPS || 10 * count > 9 * present || 5 * present < 4 * keys.len() {
                return;
            }
            let is_in_runs = is_whole && is_in_runs(keys, count, &target);
            let is_category = column.kind == ColumnKind::Category;
            let signs = [is_whole, is_category, !column.is_feature, stem == 0, is_in_runs];
            let may_be_smooth = !is_category && !is_in_runs;
            let weight = 1.0 + 0.03 * signs.iter().filter(|&&sign| sign).count() as f64;
            let rank = weight * likeness(probe, &target, position, keys, count, may_be_smooth);
            if rank >= MIN_LIKENESS {
                let (column, keys) = (Some(position), keys.to_vec());
                // A subject's own attributes would otherwise take every place.
                let rank = rank + f64::from(u8::from(is_in_runs));
                best.push((rank, Grouping { column, stem, keys, count, is_in_runs, weight }));
                stats::sort_by_value(&mut best, |entry| -entry.0);
                best.truncate(CANDIDATES);
            }
        };
        consider(0, column.values, column.distinct);
        each_stem(column, is_whole, &mut consider);
    }
    best.into_iter().map(|entry| entry.1).collect()
}

/// Whether each group is one run of rows, the runs are of like size, and the target jumps between
/// them. It does not jump between the years of one series.
fn is_in_runs(keys: &[f64], count: usize, target: &[f64]) -> bool {
    let (mut steps, mut numbers) = ([0.0; 2], [0.0; 2]);
    for (keys, values) in keys.windows(2).zip(target.windows(2)) {
        let side = usize::from(keys[0] != keys[1]);
        steps[side] += (values[0] - values[1]).abs();
        numbers[side] += 1.0;
    }
    numbers[1] < 1.1 * count as f64
        && steps[1] / numbers[1] > MIN_JUMP * steps[0] / numbers[0]
        && are_of_like_size(keys)
}

/// A few subjects have about as many rows each, which categories seldom do.
pub fn are_of_like_size(keys: &[f64]) -> bool {
    let sizes: Vec<f64> = ties(keys).iter().map(|tied| tied.len() as f64).collect();
    stats::sd(&sizes) <= MAX_SIZE_VARIATION * stats::mean(&sizes)
}

/// Whether one value dominates, as 0 does among amounts, or hardly any other value repeats.
fn is_lopsided(groups: &[Vec<usize>], rows: usize) -> bool {
    let largest = groups.iter().map(Vec::len).max().unwrap_or(0);
    let (other_rows, others) = (rows - largest, groups.len() - 1);
    3 * largest > rows
        || (10 * largest > rows && largest * others > 10 * other_rows)
        || 10 * others > 9 * other_rows
}

/// Calls `consider` with each number of parts or digits that can be cut off, each row's stem, and
/// the number of stems.
fn each_stem(column: &StudyColumn, is_whole: bool, consider: &mut dyn FnMut(usize, &[f64], usize)) {
    let map = |stem: &dyn Fn(f64) -> f64| -> Vec<f64> {
        let stem = |&value: &f64| if value.is_nan() { value } else { stem(value) };
        column.values.iter().map(stem).collect()
    };
    let mut last = column.distinct;
    for (codes, parts) in column.stems.iter().zip(1..) {
        let count = code_count(codes);
        if count < last {
            consider(parts, &map(&|label| codes[label as usize]), count);
        }
        last = count;
    }
    if column.kind == ColumnKind::Quantity && is_whole && 2 * column.distinct > column.values.len()
    {
        let mut unit = 1.0;
        for digits in 1..=MAX_STEM_DIGITS {
            unit *= 10.0;
            // The last digits of a count or a row number take every value; those of a visit do not.
            let mut is_seen = vec![false; unit as usize + 1];
            let ending = |value: f64| (value - (value / unit).floor() * unit).min(unit) as usize;
            column.values.iter().for_each(|&value| is_seen[ending(value)] = true);
            let endings = is_seen.iter().filter(|&&is_seen| is_seen).count();
            if (endings as f64) < 0.95 * unit && MIN_GROUPS * endings <= column.distinct {
                let keys = map(&|value| (value / unit).floor());
                let count = ties(&keys).iter().filter(|tied| !keys[tied[0]].is_nan()).count();
                consider(digits, &keys, count);
            }
        }
    }
}

/// How much more alike a group's rows are than any two rows: up to 1 for the target, and as much
/// for the features. With `may_be_smooth`, it is 0 if rows with neighbouring numbers are about as
/// alike, as for an age.
fn likeness(
    probe: &Probe,
    target: &[f64],
    column: usize,
    keys: &[f64],
    count: usize,
    may_be_smooth: bool,
) -> f64 {
    let (columns, rows) = (probe.study.columns, probe.sampler.whole_groups(keys, count));
    let groups = ties(&pick(keys, &rows));
    if groups.len() < MIN_GROUPS || is_lopsided(&groups, rows.len()) {
        return 0.0;
    }
    // For each pair in a group: one row, the other, a row of the next group, and any row.
    let mut pairs = Vec::new();
    for (at, group) in groups.iter().enumerate() {
        let next = groups.get(at + 1).unwrap_or_else(|| &groups[at - 1]);
        for (place, pair) in group.windows(2).enumerate() {
            let any = (pair[0] + rows.len() / 2) % rows.len();
            pairs.push([pair[0], pair[1], next[place % next.len()], any].map(|at| rows[at]));
        }
    }
    let of_marker = |values: &[f64], is_category: bool| {
        let mut distances = [0.0; 3];
        for [row, others @ ..] in &pairs {
            for (sum, &other) in distances.iter_mut().zip(others) {
                let distance = (values[*row] - values[other]).abs().max(0.0);
                *sum += if is_category && distance > 0.0 { 1.0 } else { distance };
            }
        }
        let [within, next, any] = distances;
        if any > 0.0 { [1.0 - within / any, (next - within) / any] } else { [0.0; 2] }
    };
    // Classes count as numbers, since they may be grades.
    let [mut alike, mut unlike_next] = of_marker(target, false);
    let markers = probe.features.iter().step_by(probe.features.len().div_ceil(MARKERS).max(1));
    let markers: Vec<usize> = markers.copied().filter(|&marker| marker != column).collect();
    for &marker in &markers {
        let parts = of_marker(columns[marker].values, columns[marker].kind == ColumnKind::Category);
        alike += parts[0] / markers.len() as f64;
        unlike_next += parts[1] / markers.len() as f64;
    }
    let is_smooth = may_be_smooth && unlike_next < alike / 3.0;
    if is_smooth { 0.0 } else { alike * pairs.len() as f64 / rows.len() as f64 }
}
