//! Whether the score depends on having a test row's neighbours, in time or in the file, to train on.

use ml::data::Target;
use ml::split::Splitter;
use ml::stats;

use crate::finding::{Finding, FindingKind};
use crate::probe::{FOLDS, Models, Probe};
use crate::study::{ColumnKind, Folds};

const MIN_ROWS: usize = 40;
const MAX_DATES: usize = 2;
/// The loss of skill that earns a note. A quarter of it will do if the error grows by the ratio.
const NOTABLE_GAP: f64 = 0.08;
const ERROR_RATIO: f64 = 3.0;
const SERIOUS_GAP: f64 = 0.15;
/// The shares of the skill whose loss is serious.
const DATE_SHARE: f64 = 1.0 / 3.0;
const FILE_SHARE: f64 = 0.5;
const SERIES_CORRELATION: f64 = 0.7;
/// The standard errors that show a correlation between neighbouring errors, or a loss of skill.
const LEAD: f64 = 3.5;
/// Those that a loss needs once the correlation has been shown.
const WEAK_LEAD: f64 = 2.0;

/// The date that matters most or, failing that and if asked, the file's order, with the skill that
/// is lost.
pub fn find(probe: &Probe, tries_file: bool) -> Option<(Finding, f64)> {
    let (columns, target) = (probe.study.columns, probe.study.target);
    if matches!(probe.study.folds, Folds::Time) {
        return None;
    }
    let dates = (0..columns.len()).filter(|&column| columns[column].kind == ColumnKind::Date);
    let mut found = Vec::new();
    for column in dates.take(MAX_DATES) {
        let values = columns[column].values;
        let mut order = stats::argsort(values);
        order.retain(|&row| !values[row].is_nan());
        found.extend(judge(probe, order, Some(column)));
    }
    let is_by_target = matches!(target, Target::Values(values) if is_sorted(values, 0.95));
    if found.is_empty() && tries_file && !is_by_target {
        found.extend(judge(probe, (0..target.rows()).collect(), None));
    }
    let worst = stats::argmax(found.iter().map(|entry| entry.1))?;
    Some(found.swap_remove(worst))
}

fn judge(probe: &Probe, order: Vec<usize>, column: Option<usize>) -> Option<(Finding, f64)> {
    let rows = probe.sampler.runs(order);
    let data = probe.dataset(&rows, &probe.features);
    let classes = data.y.class_names().len();
    let is_by_class = classes > 0 && data.y.labels().chunk_by(u32::eq).count() <= 2 * classes;
    if rows.len() < MIN_ROWS || is_by_class {
        return None;
    }
    let shuffled = probe.folds(&rows, probe.study.groups())?;
    // A file that is sorted by a useful column leaves no pattern in a linear model's errors.
    let serial = probe.measure(&data, &shuffled, Models::Linear).serial_correlation();
    let is_serial = serial * (rows.len() as f64).sqrt() >= LEAD;
    if column.is_none() && !is_serial {
        return None;
    }
    let measure = |splitter: Splitter| {
        Some(probe.measure(&data, &splitter.split(&data.y, None).ok()?, Models::Best))
    };
    // Blocks train on as many rows as shuffled folds do, so only the order differs.
    let blocked = measure(match classes {
        0 => Splitter::Plain { folds: FOLDS, shuffle: None },
        _ => Splitter::Stratified { folds: FOLDS, shuffle: None },
    })?;
    let as_run = probe.measure(&data, &shuffled, Models::Best);
    let gap = as_run.skill - blocked.skill;
    let multiplies_error = blocked.error() >= ERROR_RATIO * as_run.error();
    let is_notable = gap >= if multiplies_error { NOTABLE_GAP / 4.0 } else { NOTABLE_GAP };
    if !is_notable || as_run.lead_over(&blocked) < if is_serial { WEAK_LEAD } else { LEAD } {
        return None;
    }
    let (score, other_score) = (as_run.score, measure(Splitter::Time { folds: FOLDS })?.score);
    let share = gap / as_run.skill;
    let is_serious = match column {
        Some(_) => gap >= SERIOUS_GAP || (is_serial && (share >= DATE_SHARE || multiplies_error)),
        // A file's order may mean nothing, unless its rows follow each other as a series does.
        None => {
            gap >= SERIOUS_GAP
                && (share >= FILE_SHARE || serial >= SERIES_CORRELATION)
                && probe.study.is_far_better(score, other_score)
        }
    };
    let finding = Finding {
        kind: FindingKind::Order,
        column,
        is_serious,
        score,
        other_score,
        rows: rows.len(),
    };
    probe.study.is_better(score, other_score).then_some((finding, gap))
}

/// Whether at least this share of the changes from one value to the next go the same way.
pub fn is_sorted(values: &[f64], share: f64) -> bool {
    let rises = values.windows(2).filter(|pair| pair[0] < pair[1]).count();
    let falls = values.windows(2).filter(|pair| pair[0] > pair[1]).count();
    rises.max(falls) as f64 >= share * (rises + falls) as f64
}
