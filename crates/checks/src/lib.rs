//! Finds what makes a cross-validated score misleading, by fitting three fixed models with and
//! without the suspected cause. No check sees a column's name.

mod cells;
mod finding;
mod grouping;
mod leak;
mod order;
mod probe;
mod repeats;
mod sample;
mod skill;
mod study;
mod subjects;

pub use cells::is_code_like;
pub use finding::{Finding, FindingKind};
pub use probe::probes;
pub use sample::{MAX_WIDTH, row_budget};
pub use study::{ColumnKind, Folds, Study, StudyColumn};
pub use subjects::MAX_GROUPS_AS_FEATURE;

use self::probe::Probe;

/// With fewer rows, chance explains any result.
pub const MIN_ROWS: usize = 20;
/// Subjects in runs explain the effect of the file's order if they lose this share of its skill.
const EXPLAINED_SHARE: f64 = 0.5;

/// The findings, in the order in which they are best dealt with.
pub fn run(study: &Study) -> Vec<Finding> {
    if study.target.rows() < MIN_ROWS {
        return Vec::new();
    }
    let probe = Probe::new(study);
    let mut subjects = subjects::find(&probe);
    let mut order = match &subjects {
        Some((finding, ..)) if finding.is_serious => None,
        other => order::find(&probe, other.as_ref().is_none_or(|entry| entry.2.is_in_runs)),
    };
    if let (Some((finding, gap, _)), Some((of_order, order_gap))) = (&mut subjects, &order)
        && of_order.column.is_none()
        && *gap >= EXPLAINED_SHARE * order_gap
    {
        finding.is_serious = of_order.is_serious;
        order = None;
    }
    // A column that merely identifies subjects would otherwise seem to decide the target.
    let serious = subjects.as_ref().filter(|(finding, ..)| finding.is_serious);
    let groups = serious.map(|(.., grouping)| grouping.keys.as_slice()).or(study.groups());
    let mut findings = leak::find(&probe, groups);
    findings.extend(cells::find(&probe, groups));
    findings.extend(subjects.map(|(finding, ..)| finding));
    findings.extend(order.map(|(finding, _)| finding));
    findings.extend(subjects::cost_of_groups(&probe));
    findings
}
