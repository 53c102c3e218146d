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
                .help("How many values of each hyperparameter are tried."),
        axes: usize = Setting::number("Axes", Range::whole(1, 20).slider(1.0, 8.0), "2")
            .help("How many hyperparameters are tuned. Each is one axis of the grid."),
        seconds_per_fit: f64 = Setting::number("Seconds per fit", SECONDS, "2").help(
            "The time to fit one model on all rows. A fit on half of the rows counts as half of \
             this time.",
        ),
        folds: usize = parts::folds("Inner folds", "5")
            .help("How many folds of cross-validation score each cell."),
        outer_folds: usize = parts::folds("Outer folds", "5")
            .help("How many times nested CV repeats the search."),
        draws: usize = Setting::number("Random draws", DRAWS, "60")
            .help("How many candidates a random search tries."),
        top: f64 = Setting::number("Top share", TOP_SHARE, "0.05")
            .help("The best part of the search space, as a share of its volume.")
            .more(),
        rows: usize = Setting::number("Rows", ROWS, "10000")
            .help("The size of the dataset. It limits the number of rounds in successive halving.")
            .more(),
        factor: f64 = parts::factor().more(),
        seed: u32 = Setting::seed(),
    }
}
