//! Settings and choices that several experiments declare.

use lab::{Choice, Range, Setting, choices};
use ml::learn::{LEARNERS, Learner};
use tuning::Selection;

pub fn repetitions(max: usize, slider_max: f64, default: &'static str) -> Setting {
    Setting::number("Repetitions", Range::whole(1, max).slider(2.0, slider_max), default)
        .help("How many times the whole experiment is repeated, each time with the next seed.")
        .more()
}

pub fn folds(label: &'static str, default: &'static str) -> Setting {
    Setting::number(label, Range::whole(2, 20).slider(2.0, 10.0), default)
}

pub fn factor() -> Setting {
    Setting::number("Factor", Range::real(1.1, 100.0, 0.5).slider(1.5, 6.0), "3")
        .help("Each rung keeps one candidate in this many, and gives it this many times the rows.")
}

choices! {
    pub enum SelectionRule: Selection {
        Best = ("best", "Best mean") => Selection::Best,
        OneSe = ("one-se", "Simplest within 1 SE") => Selection::OneSe,
    }
}

/// Any registered learner.
#[derive(Clone, Copy)]
pub struct LearnerChoice(pub &'static dyn Learner);

const LEARNER_LABELS: [(&str, &str); 6] = [
    ("svc", "SVM"),
    ("logistic", "Logistic"),
    ("ridge", "Ridge"),
    ("knn", "Nearest neighbours"),
    ("tree", "Decision tree"),
    ("forest", "Random forest"),
];

impl Choice for LearnerChoice {
    fn all() -> Vec<Self> {
        LEARNERS.iter().copied().map(Self).collect()
    }

    fn word(self) -> &'static str {
        self.0.name()
    }

    fn label(self) -> &'static str {
        LEARNER_LABELS.iter().find(|entry| entry.0 == self.word()).expect("a labelled learner").1
    }
}
