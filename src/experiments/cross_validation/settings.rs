use lab::{Kind, Place, Range, Setting, settings};

use crate::experiments::parts::{self, scenario::Lesson};
use crate::learners::LearnerChoice;

/// The most values that a `space` may list.
pub const MAX_VALUES: usize = 20;

settings! {
    pub struct Settings {
        smoothness: Option<usize> = Setting::number("Smoothness", Range::whole(0, MAX_VALUES - 1), "")
            .help(
                "Which row of the curve table is shown, from 0: the higher, the simpler the \
                 model. A number past the last row means the last row. If not given, the first \
                 row, or the winner once cross-validation has chosen.",
            ),
        learner: LearnerChoice = Setting::choice("Learner")
            .default("knn")
            .help("The kind of model. The slider sets its main hyperparameter.")
            .resets(&[Self::space]),
        space: Option<String> = Setting::new("Values", Kind::Space, "")
            .help(
                "The slider's values, shaped like scikit-learn's param_grid. Just one \
                 hyperparameter may have several.",
            )
            .more(),
        rows: usize = Setting::number("Rows", Range::whole(20, 1000).slider(30.0, 300.0), "80")
            .help("The size of the dataset. Each row is a dot in the picture.")
            .resets(&[Self::edits]),
        noise: f64 = Setting::number("Noise", Range::real(0.0, 5.0, 0.01).slider(0.0, 0.6), "0.35")
            .help("How far the rows are scattered. With more noise, the classes overlap more."),
        folds: usize = parts::folds("Folds", "5")
            .help("The number of parts into which the rows are split. One part is held out at a time."),
        edits: Vec<String> = Setting::new("Your changes", Kind::Names, "")
            .help(
                "Changes to the rows, each as row_class or row_class_x_y, such as \
                 7_1_0.5_-0.25. The row after the last one is a new row.",
            )
            .place(Place::Nowhere),
        seed: u32 = Setting::seed().resets(&[Self::edits]),
    }
}

impl Lesson for Settings {
    const SIMULATED: &'static [&'static str] = &[Self::rows, Self::noise, Self::edits];
    const QUIET: &'static [&'static str] = &[Self::space];

    fn learner(&self) -> Option<LearnerChoice> {
        Some(self.learner)
    }
}
