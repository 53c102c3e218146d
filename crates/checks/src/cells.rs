//! Whether a few cells, or a number that stands for "missing", cause most of the error.

use ml::data::{Target, pick};
use ml::stats;

use crate::finding::{Finding, FindingKind};
use crate::probe::{Models, Probe};
use crate::sample::ties;
use crate::skill::Measure;
use crate::study::ColumnKind;

const CANDIDATES: usize = 8;
/// The most distinct values that are suspected at each end of a column.
const MAX_VALUES: usize = 5;
/// So many distinct values at each end tell as much as all of them would.
const END: usize = 3 * MAX_VALUES;
/// A value that this many rows share may be a code.
const CODE_ROWS: usize = 3;
/// The gap before a code, as a share of the range of the other values.
const CODE_GAP: f64 = 0.15;
/// Cells that are not codes must hold this share of their column's variance.
const MIN_VARIANCE_SHARE: f64 = 0.2;
/// The gain in skill that a column's cells must bring, and that all must bring to earn a note.
const USEFUL_GAIN: f64 = 0.01;
const NOTABLE_GAIN: f64 = 0.03;
/// A gain is serious from this size, or if it is notable and halves the error.
const SERIOUS_GAIN: f64 = 0.15;
/// Rows times gain, which is about a chi-square with one degree of freedom if nothing is gained.
const MIN_EVIDENCE: f64 = 10.0;
const SHOWN_ROWS: usize = 5;

/// Cells that stand apart from the rest of their column.
struct Suspect {
    /// `None` for the target.
    column: Option<usize>,
    values: Vec<f64>,
    rows: Vec<usize>,
    /// The gap that parts them from the other values, as a share of the range of those.
    gap: f64,
    /// Whether they look like a code even if no score depends on them.
    is_far_code: bool,
}

pub fn find(probe: &Probe, groups: Option<&[f64]>) -> Vec<Finding> {
    let (study, mut rows) = (probe.study, probe.sampler.any());
    let mut suspects = Vec::new();
    if let Target::Values(values) = study.target {
        suspects.extend(suspect(None, values, &rows));
    }
    for &position in &probe.features {
        let column = &study.columns[position];
        if column.kind == ColumnKind::Quantity {
            suspects.extend(suspect(Some(position), column.values, &rows));
        }
    }
    if suspects.is_empty() {
        return Vec::new();
    }
    stats::sort_by_value(&mut suspects, |suspect| -suspect.gap);
    suspects.truncate(CANDIDATES);
    for &row in suspects.iter().flat_map(|suspect| suspect.rows.iter().take(SHOWN_ROWS)) {
        if !rows.contains(&row) && probe.sampler.may_use(row) {
            rows.push(row);
        }
    }
    let measure = |suspects: &[Suspect]| measure_without(probe, &rows, groups, suspects);
    let (Some(as_run), Some(mut cleaned)) = (measure(&[]), measure(&suspects)) else {
        return Vec::new();
    };
    // One wrong cell hides the harm of another, so all are removed and then each is put back.
    for at in (0..suspects.len()).rev() {
        let suspect = suspects.remove(at);
        let needed = if suspect.is_far_code { -USEFUL_GAIN } else { USEFUL_GAIN };
        match measure(&suspects) {
            Some(kept) if cleaned.skill - kept.skill < needed => cleaned = kept,
            _ => suspects.insert(at, suspect),
        }
    }
    let gain = cleaned.skill - as_run.skill;
    let is_notable = gain >= NOTABLE_GAIN
        && gain / cleaned.error() * rows.len() as f64 >= MIN_EVIDENCE
        && study.is_better(cleaned.score, as_run.score);
    if !is_notable {
        suspects.retain(|suspect| suspect.is_far_code);
        let Some(codes_only) = measure(&suspects) else { return Vec::new() };
        cleaned = codes_only;
    }
    let finding = |Suspect { column, values, rows: cells, .. }| Finding {
        kind: FindingKind::Cells {
            values,
            count: cells.len(),
            rows: cells[..cells.len().min(SHOWN_ROWS)].to_vec(),
        },
        column,
        is_serious: is_notable && gain >= SERIOUS_GAIN.min(cleaned.error()),
        score: as_run.score,
        other_score: cleaned.score,
        rows: rows.len(),
    };
    suspects.into_iter().map(finding).collect()
}

/// The linear model with these cells missing. A forest would hardly notice them.
fn measure_without(
    probe: &Probe,
    rows: &[usize],
    groups: Option<&[f64]>,
    suspects: &[Suspect],
) -> Option<Measure> {
    let holds = |suspect: &Suspect, row: &usize| suspect.rows.binary_search(row).is_ok();
    let mut rows = rows.to_vec();
    rows.retain(|row| !suspects.iter().any(|one| one.column.is_none() && holds(one, row)));
    let mut data = probe.dataset(&rows, &probe.features);
    for suspect in suspects {
        let Some(place) = probe.features.iter().position(|&at| Some(at) == suspect.column) else {
            continue;
        };
        for at in (0..rows.len()).filter(|&at| holds(suspect, &rows[at])) {
            data.x[[at, place]] = f64::NAN;
        }
    }
    Some(probe.measure(&data, &probe.folds(&rows, groups)?, Models::Linear))
}

fn suspect(column: Option<usize>, all: &[f64], sample: &[usize]) -> Option<Suspect> {
    // The sample's values, and whatever lies beyond them in the other rows.
    let mut seen = pick(all, sample);
    seen.retain(|value| !value.is_nan());
    let (low, high) =
        seen.iter().fold((f64::MAX, f64::MIN), |(low, high), &one| (low.min(one), high.max(one)));
    seen.extend(all.iter().filter(|&&value| value < low || value > high));
    let mut tally = tally_of_ends(&seen);
    let (mut bounds, mut gap) = ([f64::MAX, f64::MIN], 0.0_f64);
    for bound in &mut bounds {
        if let Some((last_ordinary, size)) = end_gap(&tally, seen.len(), column.is_none()) {
            (*bound, gap) = (last_ordinary, gap.max(size));
        }
        tally.reverse();
    }
    if gap == 0.0 {
        return None;
    }
    let rows: Vec<usize> =
        (0..all.len()).filter(|&row| all[row] > bounds[0] || all[row] < bounds[1]).collect();
    let cells = pick(all, &rows);
    let values: Vec<f64> = ties(&cells).iter().map(|tied| cells[tied[0]]).collect();
    let centre = stats::quantile(&seen, 0.5);
    let squares = |values: &[f64]| -> f64 {
        values.iter().map(|value| ((value - centre) * (value - centre)).max(0.0)).sum()
    };
    let is_code = rows.len() >= CODE_ROWS * values.len();
    let is_far_code = is_code
        && gap >= 1.0
        && 5 * rows.len() <= all.len()
        && values.iter().any(|&value| is_code_like(value));
    let matters = is_code || squares(&cells) >= MIN_VARIANCE_SHARE * squares(all);
    let is_few = values.len() <= 2 * MAX_VALUES;
    (matters && is_few).then_some(Suspect { column, values, rows, gap, is_far_code })
}

/// The lowest and the highest distinct values in order, each with its count.
fn tally_of_ends(values: &[f64]) -> Vec<(f64, usize)> {
    let mut tally: Vec<(f64, usize)> = Vec::new();
    for &value in values {
        if tally.len() == 2 * END && tally[END - 1].0 < value && value < tally[END].0 {
            continue;
        }
        let at = tally.partition_point(|entry| entry.0 < value);
        match tally.get_mut(at) {
            Some(entry) if entry.0 == value => entry.1 += 1,
            _ => tally.insert(at, (value, 1)),
        }
        if tally.len() > 2 * END {
            tally.remove(END);
        }
    }
    tally
}

/// Whether people write this number for "missing": 0, 9, −1 to −9, or of either sign 77, 88, 97 to
/// 99, 99.9, 99.99 and their longer forms.
pub fn is_code_like(value: f64) -> bool {
    let mut is_code = value == 9.0 || ((-9.0..=0.0).contains(&value) && value.fract() == 0.0);
    let mut nines = 9.0;
    while nines < 1e10 {
        nines = 10.0 * nines + 9.0;
        let (ones, size) = (nines / 9.0, value.abs());
        is_code |= [7.0 * ones, 8.0 * ones, nines - 2.0, nines - 1.0, nines].contains(&size);
        // The file may have been saved in single precision.
        is_code |= [0.9, 0.99].iter().any(|decimals| (size - nines - decimals).abs() < 1e-3);
    }
    is_code
}

/// The last ordinary value of a sorted tally, if the few after it stand apart, and by how much.
fn end_gap(tally: &[(f64, usize)], total: usize, is_target: bool) -> Option<(f64, f64)> {
    // The other end may have wrong values too.
    let start = tally.get(MAX_VALUES.min(tally.len() / 5))?.0;
    let (mut cells, mut found) = (0, None);
    for cut in (3..tally.len()).rev().take(MAX_VALUES) {
        let ((value, rows), last, before) = (tally[cut], tally[cut - 1].0, tally[cut - 2].0);
        cells += rows;
        let (step, suspected) = ((value - last).abs(), tally.len() - cut);
        let gap = step / (last - start).abs();
        // Many zeros in a target are usually real.
        let is_code = suspected == 1
            && rows >= CODE_ROWS.max(total / 200)
            && gap >= CODE_GAP
            && !(is_target && 5 * rows > total);
        let is_few = cells <= CODE_ROWS.max(total / 20) || cells >= CODE_ROWS * suspected;
        let is_apart = step > 2.5 * (last - before).abs() && (is_code || (gap >= 1.0 && is_few));
        if is_apart && 5 * cells <= 2 * total {
            found = Some((last, gap));
        }
    }
    found
}
