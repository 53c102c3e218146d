//! Pieces that several experiments share.

mod boxes;
pub mod surface;
mod swarm;

pub use boxes::{Bar, bars, row_axis, strip};
pub use swarm::{histogram, swarm};

use chart::Role;
use lab::{Note, Range, Setting, Stat};
use ml::learn::Learner;
use ml::stats::Estimate;
use tuning::{Finding, SearchResult, Selection, Tuner};

pub fn repetitions(most: usize, slider: f64, default: &'static str) -> Setting {
    lab::untyped::number(
        "repetitions",
        "Repetitions",
        Range::whole(1, most).slider(2.0, slider),
        default,
    )
    .help("How many times the whole experiment is repeated, each time with the next seed.")
    .more()
}

pub fn folds(label: &'static str, default: &'static str) -> Setting {
    Setting::number(label, Range::whole(2, 20).slider(2.0, 10.0), default)
}

pub fn factor() -> Setting {
    lab::untyped::number("factor", "Factor", Range::real(1.1, 100.0, 0.5).slider(1.5, 6.0), "3")
        .help("Each rung keeps one candidate in this many, and gives it this many times the rows.")
}

pub const LEARNERS: &[(&str, &str)] = &[
    ("svc", "SVM"),
    ("logistic", "Logistic"),
    ("ridge", "Ridge"),
    ("knn", "Nearest neighbours"),
    ("tree", "Decision tree"),
    ("forest", "Random forest"),
];

pub fn learner() -> Setting {
    lab::untyped::choice("learner", "Learner", LEARNERS)
        .help("The model whose parameters are tuned.")
}

/// "± 0.012", or nothing if there is no standard error.
pub fn plus_minus(se: f64, decimals: usize) -> String {
    if se.is_finite() { format!("± {}", text::fixed(se, decimals)) } else { String::new() }
}

/// A simulated mean with its Monte Carlo standard error.
pub fn mean_stat(role: Role, label: &str, estimate: Estimate) -> Stat {
    Stat::new(role, label, text::fixed(estimate.mean, 3), plus_minus(estimate.se, 3))
}

/// Under the one-standard-error rule simplicity settles a tie, so there is nothing to say of it.
pub fn findings(tuner: &Tuner, search: &SearchResult, learner: &dyn Learner) -> Vec<Finding> {
    let mut findings = tuner.findings(search, learner);
    findings
        .retain(|own| tuner.selection == Selection::Best || !matches!(own, Finding::Ties { .. }));
    findings
}

pub fn note(finding: &Finding) -> Note {
    Note { warning: finding.is_warning(), ..Note::info(finding.to_string()) }
}

/// About `count` whole numbers from 1 to `last`, evenly spread on a log scale.
pub fn log_steps(last: usize, count: usize) -> Vec<usize> {
    let spread = ml::random::design::geomspace(1.0, last as f64, count);
    let mut steps: Vec<usize> = spread.into_iter().map(|step| step.round() as usize).collect();
    steps.dedup();
    steps
}
