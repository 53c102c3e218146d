use lab::{Range, Setting, settings};

use crate::experiments::parts;

const ROWS: Range = Range::whole(10, 2000).slider(20.0, 1000.0).log();

settings! {
    pub struct Settings {
        trials: usize = Setting::number("Trials", Range::whole(1, 1000).slider(1.0, 300.0).log(), "100")
            .help("How many decision trees each search tries."),
        validation_rows: usize = Setting::number("Validation rows", ROWS, "50")
            .help("Every tree of a search is scored on the same validation rows."),
        label_noise: f64 = Setting::number("Label noise", Range::real(0.0, 1.0, 0.05), "0.2")
            .help("The share of the labels that are replaced by coin flips.")
            .more(),
        repetitions: usize = parts::repetitions(1000, 400.0, "200"),
        seed: u32 = Setting::seed(),
    }
}
