use lab::{Kind, Place, Range, Setting, choices, settings};

use crate::experiments::parts::{self, scenario::Lesson};
use crate::learners::LearnerChoice;

pub const MAX_GRID_SIZE: usize = 6;

choices! {
    pub enum Tuned {
        Gamma = ("gamma", "gamma"),
        Both = ("both", "C and gamma"),
    }
}

settings! {
    pub struct Settings {
        rows: usize = Setting::number("Rows", Range::whole(24, 5000).slider(24.0, 400.0), "80")
            .help("The size of the dataset."),
        outer_folds: usize =
            Setting::number("Outer folds", Range::whole(2, 10).slider(2.0, 6.0), "5")
                .help("The folds that test the whole search."),
        folds: usize = Setting::number("Inner folds", Range::whole(2, 10).slider(2.0, 5.0), "4")
            .help("The folds that choose each winner."),
        tune: Tuned = Setting::choice("Hyperparameters")
            .help("What the search tunes: gamma alone, with C = 1, or both.")
            .more(),
        grid_size: usize =
            Setting::number("Values of each", Range::whole(1, MAX_GRID_SIZE), "4")
                .help("The grid has this many values on each axis.")
                .more(),
        learner: Option<LearnerChoice> = Setting::choice("Learner")
            .help(parts::LEARNER_HELP)
            .resets(&[Self::space])
            .more(),
        space: Option<String> = Setting::new("Grid", Kind::Space, "")
            .help(
                "The values to try, shaped like scikit-learn's param_grid. By default, a few \
                 values of the learner's main hyperparameter.",
            )
            .more(),
        noise: f64 = Setting::number("Noise", Range::real(0.0, 5.0, 0.05).slider(0.0, 1.5), "0.35")
            .help(
                "How far the rows are scattered around the two bands.",
            )
            .more(),
        follow: Option<usize> = Setting::number("Follow row", Range::whole(1, 5000), "")
            .help("A row to follow through both loops.")
            .more(),
        brief: bool = Setting::toggle("Brief", false)
            .help("In the procedure, each outer fold after the second takes one step, not three.")
            .place(Place::Nowhere),
        repetitions: usize = parts::repetitions(500, 100.0, "12").help(
            "Datasets on which the estimates are compared with the truth. The first is the one \
             shown.",
        ),
        seed: u32 = Setting::seed(),
    }
}

impl Lesson for Settings {
    const SIMULATED: &'static [&'static str] = &[Self::rows, Self::noise, Self::tune];
    const QUIET: &'static [&'static str] = &[Self::learner, Self::space];

    fn learner(&self) -> Option<LearnerChoice> {
        self.learner
    }
}
