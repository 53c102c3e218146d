//! Whether one column alone all but decides the target, while the others do not.

use ml::data::{Target, pick};
use ml::stats;

use crate::finding::{Finding, FindingKind};
use crate::order::is_sorted;
use crate::probe::{Models, Probe};
use crate::sample::{numbers, ties};
use crate::skill::{Measure, ranks};
use crate::study::ColumnKind;

const CANDIDATES: usize = 5;
const MIN_SCREEN: f64 = 0.6;
/// The skill of one column that earns a note, and a serious finding.
const CLASS_SKILL: [f64; 2] = [0.75, 0.85];
/// Honest columns often explain nine tenths of a quantity.
const QUANTITY_SKILL: [f64; 2] = [0.95, 0.98];
/// Columns with this skill are left out together, so that two copies cannot excuse each other.
const COPY_SKILL: f64 = 0.98;
/// So are strong columns whose errors have this correlation. Separate measurements err on
/// different rows.
const COPY_CORRELATION: f64 = 0.8;
/// A linear model's skill that earns a note, and a serious finding.
const FORMULA_SKILL: [f64; 2] = [0.995, 0.9999];
/// The other columns must leave this many times the column's own error.
const ERROR_RATIO: f64 = 4.0;
/// The log of the odds against chance that a column must reach, besides that of the columns tried.
const LOG_ODDS: f64 = 7.0;

pub fn find(probe: &Probe, groups: Option<&[f64]>) -> Vec<Finding> {
    let rows = probe.sampler.any();
    let Some(splits) = probe.folds(&rows, groups) else { return Vec::new() };
    let measure =
        |columns: &[usize], models| probe.measure(&probe.dataset(&rows, columns), &splits, models);
    let target = probe.sampler.target.select(&rows);
    let classes = target.class_names().len();
    let [notable, serious] = if classes == 0 { QUANTITY_SKILL } else { CLASS_SKILL };
    let chance = (stats::ln(probe.features.len() as f64) + LOG_ODDS) / information(&target);
    let screened = screen(probe, &rows, &target);

    let mut deciders: Vec<(usize, Measure)> = Vec::new();
    for &(column, _) in screened.iter().take(CANDIDATES).filter(|entry| entry.1 >= MIN_SCREEN) {
        let alone = measure(&[column], Models::BestOnRanks);
        if alone.skill >= notable.max(chance) && !is_trend(probe, column) {
            deciders.push((column, alone));
        }
    }
    let Some(best) = stats::argmax(deciders.iter().map(|(_, alone)| alone.skill)) else {
        let first = screened.first().filter(|_| classes == 0 && screened.len() > 1);
        return first
            .and_then(|first| formula(probe, first.0, rows.len(), &measure))
            .into_iter()
            .collect();
    };
    let strongest = deciders.remove(best);
    deciders.retain(|(_, alone)| {
        alone.skill >= COPY_SKILL || alone.error_correlation(&strongest.1) >= COPY_CORRELATION
    });
    let (best, skill) = (strongest.0, strongest.1.skill);
    deciders.insert(0, strongest);
    let others = probe.features_without(&deciders.iter().map(|one| one.0).collect::<Vec<_>>());
    let (all, rest) =
        (measure(&probe.features, Models::BestOnRanks), measure(&others, Models::BestOnRanks));
    // A few more mistakes on a small table are no evidence.
    let margin = if classes == 0 { 0.01 } else { (20.0 / rows.len() as f64).min(0.1) };
    let exceeds = |share: f64| rest.error() >= share * (ERROR_RATIO * (1.0 - skill) + margin);
    let renames_classes = deciders.iter().any(|(column, alone)| {
        alone.skill >= COPY_SKILL && probe.study.columns[*column].distinct <= classes
    });
    let is_serious = renames_classes || (skill >= serious && exceeds(1.0) && !others.is_empty());
    if !is_serious
        && classes == 0
        && let Some(found) = formula(probe, best, rows.len(), &measure)
    {
        return vec![found];
    }
    if !(is_serious || (exceeds(0.5) && probe.study.is_far_better(all.score, rest.score))) {
        return Vec::new();
    }
    let finding = |(column, alone): &(usize, Measure)| Finding {
        kind: FindingKind::Leak { alone: alone.score },
        column: Some(*column),
        is_serious,
        // Useless columns can hide some of it from a small forest.
        score: if probe.study.is_better(alone.score, all.score) { alone.score } else { all.score },
        other_score: rest.score,
        rows: rows.len(),
    };
    deciders.iter().map(finding).collect()
}

/// A total that is predicted from its parts.
fn formula(
    probe: &Probe,
    column: usize,
    rows: usize,
    measure: &dyn Fn(&[usize], Models) -> Measure,
) -> Option<Finding> {
    let all = measure(&probe.features, Models::Linear);
    // A long tail can make a line look exact, but not on the ranks too.
    let is_formula = all.skill >= FORMULA_SKILL[0]
        && measure(&probe.features, Models::BestOnRanks).skill >= COPY_SKILL
        && measure(&[column], Models::Linear).skill < FORMULA_SKILL[0];
    is_formula.then(|| Finding {
        kind: FindingKind::Formula,
        column: Some(column),
        is_serious: all.skill >= FORMULA_SKILL[1],
        score: all.score,
        other_score: measure(&probe.features_without(&[column]), Models::Best).score,
        rows,
    })
}

/// The features, best first, by how alike the targets of neighbours are once the rows are sorted
/// by each: 1 if they are equal, and about 0 by chance. It suits any shape, and categories too.
fn screen(probe: &Probe, rows: &[usize], target: &Target) -> Vec<(usize, f64)> {
    let (values, is_quantity) = (numbers(target), target.labels().is_empty());
    let values = if is_quantity { ranks(&values, &values) } else { values };
    let roughness = |order: &[usize]| -> f64 {
        let steps = order.windows(2).map(|pair| values[pair[0]] - values[pair[1]]);
        steps.map(|step| if is_quantity { step * step } else { step.abs().min(1.0) }).sum()
    };
    let by_chance = roughness(&(0..rows.len()).collect::<Vec<_>>());
    let smoothness = |&column: &usize| {
        let order = stats::argsort(&pick(probe.study.columns[column].values, rows));
        (column, 1.0 - roughness(&order) / by_chance)
    };
    let mut screened: Vec<(usize, f64)> = probe.features.iter().map(smoothness).collect();
    stats::sort_by_value(&mut screened, |entry| -entry.1);
    screened
}

/// The target's total entropy in nats. A rare class has little, and is easily separated by chance.
fn information(target: &Target) -> f64 {
    let rows = target.rows() as f64;
    let of_tie = |tied: &Vec<usize>| tied.len() as f64 * stats::ln(rows / tied.len() as f64);
    ties(&numbers(target)).iter().map(of_tie).sum()
}

/// Whether the column is the time of a series: the file is in its order, and not in the target's.
fn is_trend(probe: &Probe, column: usize) -> bool {
    let (column, Target::Values(target)) = (&probe.study.columns[column], probe.study.target)
    else {
        return false;
    };
    column.kind == ColumnKind::Date
        || (column.kind == ColumnKind::Quantity
            && is_sorted(column.values, 1.0)
            && !is_sorted(target, 1.0))
}
