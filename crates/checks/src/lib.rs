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

pub use finding::{Finding, Kind};
pub use probe::probes;
pub use sample::row_budget;
pub use study::{Column, ColumnKind, Folds, Study};
pub use subjects::MAX_GROUPS_AS_FEATURE;

use self::probe::Probe;

/// With fewer rows, chance explains any result.
pub const MIN_ROWS: usize = 20;

/// The findings, in the order in which they are best dealt with.
pub fn run(study: &Study) -> Vec<Finding> {
    if study.target.rows() < MIN_ROWS {
        return Vec::new();
    }
    let probe = Probe::new(study);
    let subjects = subjects::find(&probe);
    // A column that merely identifies subjects would otherwise seem to decide the target.
    let serious = subjects.as_ref().filter(|(finding, _)| finding.is_serious);
    let groups = serious.map(|(_, keys)| keys.as_slice()).or(study.groups());
    let mut findings = leak::find(&probe, groups);
    findings.extend(cells::find(&probe, groups));
    let order = serious.is_none().then(|| order::find(&probe, subjects.is_none())).flatten();
    findings.extend(subjects.map(|(finding, _)| finding));
    findings.extend(order);
    findings.extend(subjects::cost_of_groups(&probe));
    findings
}
