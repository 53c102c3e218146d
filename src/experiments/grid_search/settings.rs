use lab::{Kind, Place, Range, Setting, choices, settings};
use ml::data::Bundled;

use crate::experiments::parts::{self, SelectionRule};
use crate::learners::LearnerChoice;

pub const MAX_REFINEMENTS: usize = 6;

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
            .help("The SD of the blur on the two moons.")
            .only_with(Self::dataset, &[DatasetName::Moons]),
        learner: LearnerChoice = Setting::choice("Learner")
            .help("The model whose parameters are tuned.")
            .resets(&[Self::space, Self::cell, Self::refinements]),
        selection: SelectionRule = Setting::choice("Winner")
            .help("The best mean, or the most regularised cell within one standard error of it."),
        space: Option<String> = Setting::new("Grid", Kind::Space, "")
            .help(
                "The values to try, shaped like scikit-learn's param_grid. Each learner has a \
                 default.",
            )
            .resets(&[Self::cell])
            .more(),
        refinements: usize = Setting::number("Refinements", Range::whole(0, MAX_REFINEMENTS), "0")
            .help("How many further grids follow, each around the last one's winner.")
            .resets(&[Self::cell])
            .more(),
        dataset: DatasetName = Setting::choice("Dataset")
            .help("For real data, 40% of the rows are set aside to stand in for the truth.")
            .more(),
        folds: usize = parts::folds("Folds", "5").help("The folds that score each cell.").more(),
        cell: Option<usize> = Setting::number("Chosen cell", Range::whole(1, 100_000), "")
            .help(
                "The row of the candidates table whose folds and boundary are shown; the winner \
                 if not given.",
            )
            .place(Place::Nowhere),
        seed: u32 = Setting::seed(),
    }
}
