use lab::{Kind, Place, Range, Setting, choices, settings};
use ml::data::Bundled;
use ml::learn::LearnerKind;

use crate::experiments::parts::scenario::{Lesson, OwnTable};
use crate::experiments::parts::{self, SelectionRule};
use crate::learners::LearnerChoice;

pub const MAX_REFINEMENTS: usize = 6;
/// Wide enough to show underfitting and overfitting on either side of the ridge.
const SVC_GRID: &str =
    r#"{"C": {"geomspace": [0.01, 1000, 6]}, "gamma": {"geomspace": [0.01, 100, 5]}}"#;
/// A smaller step needs more trees.
const BOOSTING_GRID: &str =
    r#"{"learning_rate": [0.01, 0.03, 0.1, 0.3, 1.0], "max_iter": [3, 10, 30, 100, 300]}"#;
/// Every gamma in it is too large.
pub const SHORT_GRID: &str = r#"{"C": [0.1, 1, 10], "gamma": [10, 30, 100]}"#;
pub const THREE_KERNELS: &str = concat!(
    r#"[{"kernel": ["linear"]}, {"kernel": ["rbf"], "gamma": [0.1, 0.3, 1]}, "#,
    r#"{"kernel": ["poly"], "gamma": [0.1, 0.3, 1], "degree": [2, 3, 5]}]"#,
);

choices! {
    pub enum DatasetName {
        Moons = ("moons", "Two moons"),
        Iris = ("iris", "Iris"),
        Wine = ("wine", "Wine"),
    }
}

impl DatasetName {
    /// `None` for a dataset that is generated.
    pub fn bundled(self) -> Option<&'static Bundled> {
        Bundled::named(self.word())
    }
}

settings! {
    pub struct Settings {
        rows: usize = Setting::number("Rows", Range::whole(20, 10_000).slider(40.0, 600.0), "100")
            .help("The size of the dataset.")
            .only_with(Self::dataset, &[DatasetName::Moons]),
        noise: f64 = Setting::number("Noise", Range::real(0.0, 5.0, 0.01).slider(0.0, 0.6), "0.3")
            .help("The standard deviation of the noise that is added to each row.")
            .only_with(Self::dataset, &[DatasetName::Moons]),
        learner: Option<LearnerChoice> = Setting::choice("Learner")
            .help(parts::LEARNER_HELP)
            .resets(&[Self::space, Self::cell, Self::refinements]),
        selection: SelectionRule = Setting::choice("Winner")
            .help("The cell with the best mean score, or the simplest cell within one standard error of it."),
        space: Option<String> = Setting::new("Grid", Kind::Space, "")
            .help(
                "The values to try, shaped like scikit-learn's param_grid. Each learner has a \
                 default.",
            )
            .resets(&[Self::cell])
            .more(),
        refinements: usize = Setting::number("Refinements", Range::whole(0, MAX_REFINEMENTS), "0")
            .help("How many more grids are searched, each around the winner of the one before.")
            .resets(&[Self::cell])
            .more(),
        dataset: DatasetName = Setting::choice("Dataset")
            .help("For real data, 40% of the rows are kept apart, to measure the true scores.")
            .more(),
        folds: usize = parts::folds("Folds", "5").help("How many folds of cross-validation score each cell.").more(),
        cell: Option<usize> = Setting::number("Chosen cell", Range::whole(1, 100_000), "")
            .help(
                "The row of the candidates table whose folds and boundary are shown; the winner \
                 if not given.",
            )
            .place(Place::Nowhere),
        seed: u32 = Setting::seed(),
    }
}

impl Settings {
    /// The grid that is given, or else the learner's own.
    pub fn space_json(&self, learner: LearnerChoice, table: Option<&OwnTable>) -> &str {
        self.space.as_deref().unwrap_or(match (learner.0, table) {
            (LearnerKind::Svc, None) => SVC_GRID,
            (LearnerKind::Boosting, None) => BOOSTING_GRID,
            _ => learner.default_grid(),
        })
    }
}

impl Lesson for Settings {
    const SIMULATED: &'static [&'static str] = &[Self::rows, Self::noise, Self::dataset];
    const QUIET: &'static [&'static str] = &[];

    fn learner(&self) -> Option<LearnerChoice> {
        self.learner
    }

    fn set_aside_seed(&self) -> Option<u32> {
        Some(self.seed)
    }
}
