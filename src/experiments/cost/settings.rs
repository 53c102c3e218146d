use lab::{Range, Setting, settings};

use crate::experiments::parts;

const SECONDS: Range = Range::real(1e-6, 1e6, 0.001).slider(0.01, 3600.0).log();
const DRAWS: Range = Range::whole(1, 100_000).slider(1.0, 1000.0).log();
const TOP_SHARE: Range = Range::real(1e-4, 1.0, 0.001).slider(0.005, 0.3);
const ROWS: Range = Range::whole(100, 1_000_000_000).slider(100.0, 1e6).log();

settings! {
    pub struct Settings {
        values_per_axis: usize =
            Setting::number("Values per axis", Range::whole(1, 1000).slider(1.0, 12.0), "10")
                .help("How many values each parameter takes."),
        axes: usize = Setting::number("Axes", Range::whole(1, 20).slider(1.0, 8.0), "2")
            .help("How many parameters are tuned."),
        seconds_per_fit: f64 = Setting::number("Seconds per fit", SECONDS, "2").help(
            "For a full-size fit. A fit on a share of the rows is taken to need that share of the \
             time.",
        ),
        folds: usize = parts::folds("Inner folds", "5")
            .help("The folds that score each candidate."),
        outer_folds: usize = parts::folds("Outer folds", "5")
            .help("How many times nested CV repeats the search."),
        draws: usize = Setting::number("Random draws", DRAWS, "60")
            .help("The budget of a random search."),
        top: f64 = Setting::number("Top share q", TOP_SHARE, "0.05")
            .help("The best share of the space, by volume, that a random search should hit.")
            .more(),
        rows: usize = Setting::number("Rows", ROWS, "10000")
            .help("The size of the dataset, which limits how many rungs halving can have.")
            .more(),
        factor: f64 = parts::factor().more(),
    }
}
