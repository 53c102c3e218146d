use lab::{Range, Setting, settings};

use super::design::SplitDesign;
use crate::experiments::parts;

const ROWS: Range = Range::whole(40, 100_000);

settings! {
    pub struct Settings {
        rows: Vec<usize> = Setting::numbers("Rows", ROWS, 8, "300,1200,5000")
            .help("The dataset sizes at which a forest is tuned."),
        dataset_rows: Option<usize> = Setting::number("Rows in each dataset", ROWS.log().slider(60.0, 1000.0), "")
            .help("The size of the many datasets for nearest neighbours; the forest's first size if not given."),
        trees: usize = Setting::number("Trees", Range::whole(1, 1000).slider(1.0, 200.0), "100")
            .help("The number of trees in each forest."),
        folds: usize = parts::folds("Inner folds", "4")
            .help("The folds that choose each winner.")
            .more(),
        outer_folds: usize = parts::folds("Outer folds", "4")
            .help("The folds of nested CV's outer loop.")
            .more(),
        repetitions: usize = parts::repetitions(1000, 200.0, "40")
            .help("How many datasets show the error of each estimate, with nearest neighbours as the model."),
        seed: u32 = Setting::seed(),
    }
}

impl Settings {
    /// The rows in each of the many datasets.
    pub fn many_rows(&self) -> usize {
        self.dataset_rows.unwrap_or(self.rows[0])
    }

    pub fn design(&self, rows: usize, repetition: u32) -> SplitDesign {
        let Self { folds, outer_folds, seed, .. } = *self;
        SplitDesign { rows, folds, outer_folds, seed: seed + repetition }
    }
}
