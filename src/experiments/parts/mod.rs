//! Pieces that several experiments share.

pub mod boundaries;
mod estimates;
pub mod hyperparameter;
pub mod rows;
pub mod scenario;
mod settings;
pub mod surface;
mod words;

pub use estimates::{mean_stat, plus_minus};
pub use settings::{
    LEARNER_HELP, SelectionRule, factor, folds, learner_hint, parse_grid, parse_space, repetitions,
    space_hint,
};
pub use words::{new_seed, percent, points, signed_points, unbroken};

use lab::Note;
use ml::learn::Learner;
use tuning::{SearchFinding, SearchResult, Selection, Tuner};

/// Under the one-standard-error rule simplicity settles a tie, so there is nothing to say of it.
pub fn findings(tuner: &Tuner, search: &SearchResult, learner: &dyn Learner) -> Vec<SearchFinding> {
    let mut findings = tuner.findings(search, learner);
    findings.retain(|finding| {
        tuner.selection == Selection::Best || !matches!(finding, SearchFinding::Ties { .. })
    });
    findings
}

pub fn note(finding: &SearchFinding) -> Note {
    Note { warning: finding.is_warning(), ..Note::info(finding.to_string()) }
}

/// About `count` whole numbers from 1 to `last`, evenly spread on a log scale.
pub fn log_steps(last: usize, count: usize) -> Vec<usize> {
    let spread = ml::random::design::geomspace(1.0, last as f64, count);
    let mut steps: Vec<usize> = spread.into_iter().map(|step| step.round() as usize).collect();
    steps.dedup();
    steps
}

/// 1, 2, 5, 10, 20, 50 and so on, up to 500,000.
pub fn round_sizes() -> impl DoubleEndedIterator<Item = usize> {
    (0..6).flat_map(|power| [1, 2, 5].map(|lead| lead * 10usize.pow(power)))
}
