use lab::{Range, Setting, settings};

use crate::experiments::parts;

settings! {
    pub struct Settings {
        rows: Vec<usize> = Setting::numbers("Rows", Range::whole(40, 100_000), 8, "300,1200,5000")
            .help("The dataset sizes to compare. The many datasets have the first size."),
        trees: usize = Setting::number("Trees", Range::whole(1, 1000).slider(1.0, 200.0), "100")
            .help("The size of each forest."),
        folds: usize = parts::folds("Inner folds", "4")
            .help("The folds that choose each winner.")
            .more(),
        outer_folds: usize = parts::folds("Outer folds", "4")
            .help("The folds of nested CV's outer loop.")
            .more(),
        repetitions: usize = parts::repetitions(1000, 200.0, "40")
            .help("Datasets on which a quick learner shows each estimate's bias and spread."),
        seed: u32 = Setting::seed(),
    }
}
