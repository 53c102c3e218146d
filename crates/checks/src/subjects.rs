//! Whether the score collapses when the rows of each subject are kept in one fold.

use ml::data::pick;
use ml::stats;

use crate::finding::{Finding, FindingKind};
use crate::grouping::{self, Grouping, are_of_like_size};
use crate::probe::{Models, Probe};
use crate::repeats;
use crate::sample::{code_count, ties};
use crate::skill::Measure;
use crate::study::{ColumnKind, Folds};

/// The loss of skill that earns a note, and its least number of standard errors.
const NOTABLE: (f64, f64) = (0.05, 2.5);
/// A loss is serious from this size, or from a third of the skill.
const SERIOUS_GAP: f64 = 0.15;
/// Few groups, or a column of numbers that is not in runs, must take this share of the skill.
const COLLAPSE_SHARE: f64 = 0.4;
const MANY_GROUPS: usize = 20;
/// Fewer categories than this are worth no note.
const SOME_GROUPS: usize = 10;
/// A finer grouping is named if it takes this share of what the worst takes.
const NEARLY_AS_BAD: f64 = 0.85;
/// A column with more groups is not tried as a feature.
pub const MAX_GROUPS_AS_FEATURE: usize = 200;
const MAX_CROSSED_COLUMNS: usize = 100;

/// The same models with the run's folds, and with folds that keep a grouping together.
struct Comparison {
    as_run: Measure,
    grouped: Measure,
}

impl Comparison {
    /// `None` unless the grouped folds clearly do worse.
    fn new(
        probe: &Probe,
        rows: &[usize],
        columns: &[usize],
        as_run: Option<&[f64]>,
        keys: &[f64],
    ) -> Option<Self> {
        let data = probe.dataset(rows, columns);
        let measure =
            |groups| Some(probe.measure(&data, &probe.folds(rows, groups)?, Models::Best));
        let as_run = measure(as_run).filter(|measure| measure.skill >= NOTABLE.0)?;
        let both = Self { as_run, grouped: measure(Some(keys))? };
        let is_worse = both.gap() >= NOTABLE.0
            && both.as_run.lead_over(&both.grouped) >= NOTABLE.1
            && probe.study.is_better(both.as_run.score, both.grouped.score);
        is_worse.then_some(both)
    }

    fn gap(&self) -> f64 {
        self.as_run.skill - self.grouped.skill
    }

    fn is_serious(&self, must_collapse: bool) -> bool {
        let (gap, skill) = (self.gap(), self.as_run.skill);
        if must_collapse {
            gap >= SERIOUS_GAP.max(COLLAPSE_SHARE * skill)
        } else {
            gap >= SERIOUS_GAP.min(skill / 3.0)
        }
    }
}

/// The subjects or copies that matter most, with the skill that grouped folds lose.
pub fn find(probe: &Probe) -> Option<(Finding, f64, Grouping)> {
    let mut found = Vec::new();
    for grouping in grouping::candidates(probe).into_iter().chain(repeats::grouping(probe)) {
        found.extend(judge(probe, &grouping).map(|(finding, gap)| (finding, gap, grouping)));
    }
    let is_serious = found.iter().any(|entry| entry.0.is_serious);
    found.retain(|entry| entry.0.is_serious == is_serious);
    let (_, worst_gap, worst) = &found[stats::argmax(found.iter().map(|entry| entry.1))?];
    // An attribute of the subjects can do more harm than they do, since its values are new too.
    let is_cause = |grouping: &Grouping| {
        grouping.is_in_runs && !worst.is_in_runs && refines(&grouping.keys, &worst.keys)
    };
    // A hospital keeps its patients together too, but the patients are the cause.
    let finest = stats::argmax(found.iter().map(|(_, gap, grouping)| {
        let is_eligible = *gap >= NEARLY_AS_BAD * worst_gap || is_cause(grouping);
        if is_eligible { grouping.count as f64 * grouping.weight } else { 0.0 }
    }))?;
    let (mut finding, gap, grouping) = found.swap_remove(finest);
    // Folds in time order ask about later rows of the subjects that are known.
    finding.is_serious &= !matches!(probe.study.folds, Folds::Time);
    Some((finding, gap, grouping))
}

fn judge(probe: &Probe, grouping: &Grouping) -> Option<(Finding, f64)> {
    let (study, Grouping { keys, count, stem, .. }) = (probe.study, grouping);
    if matches!(study.folds, Folds::Grouped { column, keys } if grouping.column == Some(column)
        && code_count(keys) == *count)
    {
        return None;
    }
    let rows = probe.sampler.whole_groups(keys, *count);
    let compare = |columns: &[usize]| Comparison::new(probe, &rows, columns, study.groups(), keys);
    let both = compare(&probe.features)?;
    let (kind, is_serious) = match grouping.column {
        None => (FindingKind::Repeats { count: keys.len() - count }, both.is_serious(false)),
        Some(position) => {
            let (column, is_many) = (&study.columns[position], *count >= MANY_GROUPS);
            let is_number = column.is_feature && column.kind == ColumnKind::Quantity;
            let must_collapse = (is_number && !grouping.is_in_runs) || !is_many;
            // Any useful category loses its effect when it is new. Subjects are many and small,
            // or measured once at each time, or recognised from the other columns.
            let are_subjects = || {
                !column.is_feature
                    || (is_many && *count >= keys.len() / count && both.is_serious(true))
                    || is_crossed(probe, &rows, keys)
                    || ((is_many || are_of_like_size(&pick(keys, &rows)))
                        && compare(&probe.features_without(&[position]))
                            .is_some_and(|without| without.is_serious(must_collapse)))
            };
            let is_serious = both.is_serious(must_collapse) && are_subjects();
            let is_notable = *count >= SOME_GROUPS
                && (!is_number || grouping.is_in_runs)
                && (!column.is_feature
                    || grouping.is_in_runs
                    || study.is_far_better(both.as_run.score, both.grouped.score));
            if !is_serious && !is_notable {
                return None;
            }
            (FindingKind::Subjects { stem: *stem, count: *count }, is_serious)
        }
    };
    let (score, other_score) = (both.as_run.score, both.grouped.score);
    let (column, rows) = (grouping.column, rows.len());
    Some((Finding { kind, column, is_serious, score, other_score, rows }, both.gap()))
}

/// Whether the rows of each group share one value of `coarser`.
fn refines(keys: &[f64], coarser: &[f64]) -> bool {
    let differ = |pair: &[usize]| (coarser[pair[0]] - coarser[pair[1]]).abs() > 0.0;
    !ties(keys).iter().any(|group| group.windows(2).any(differ))
}

/// Whether some column, such as the year of a panel, hardly ever repeats within a group although
/// chance would often make it.
fn is_crossed(probe: &Probe, rows: &[usize], keys: &[f64]) -> bool {
    let pairs = |values: &[f64]| -> f64 {
        ties(values).iter().map(|tied| (tied.len() * (tied.len() - 1) / 2) as f64).sum()
    };
    let keys = pick(keys, rows);
    let (groups, within) = (ties(&keys), pairs(&keys));
    probe.study.columns.iter().take(MAX_CROSSED_COLUMNS).any(|column| {
        let values = pick(column.values, rows);
        let expected = within * pairs(&values) / (rows.len() * (rows.len() - 1) / 2) as f64;
        let repeated: f64 = groups.iter().map(|group| pairs(&pick(&values, group))).sum();
        expected >= 10.0 && repeated <= expected / 10.0
    })
}

/// What a run with groups would score on new rows of the groups that it knows.
pub fn cost_of_groups(probe: &Probe) -> Option<Finding> {
    let Folds::Grouped { column, keys } = probe.study.folds else { return None };
    let (count, source) = (code_count(keys), &probe.study.columns[column]);
    let mut columns = probe.features_without(&[column]);
    columns.extend((source.distinct == count && count <= MAX_GROUPS_AS_FEATURE).then_some(column));
    let rows = probe.sampler.whole_groups(keys, count);
    let both = Comparison::new(probe, &rows, &columns, None, keys)?;
    both.is_serious(false).then_some(Finding {
        kind: FindingKind::Grouped { count },
        column: Some(column),
        is_serious: false,
        score: both.grouped.score,
        other_score: both.as_run.score,
        rows: rows.len(),
    })
}
