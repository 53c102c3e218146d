use lab::{Range, Setting, settings};

use crate::experiments::parts;

const C: Range = Range::real(1e-10, 1e10, 1e-6).log();
const ROWS: Range = Range::whole(40, 100_000).slider(100.0, 5000.0).log();

settings! {
    pub struct Settings {
        trials: usize = Setting::number("Draws", Range::whole(1, 1000).slider(2.0, 60.0), "30")
            .help("How many values of C each random search tries."),
        low: f64 = Setting::number("Lowest C", C.slider(1e-6, 0.01), "0.0001")
            .help("The smallest value of C that can be tried."),
        high: f64 = Setting::number("Highest C", C.slider(0.1, 10_000.0), "100")
            .help("The largest value of C that can be tried."),
        rows: usize = Setting::number("Rows", ROWS, "1500").help("The size of the dataset.").more(),
        features: usize =
            Setting::number("Features", Range::whole(28, 1000).slider(28.0, 200.0), "60").help(
                "Eight columns help to predict the class, twenty are mixtures of those, and the rest are noise.",
            )
            .more(),
        grid_size: usize =
            Setting::number("Grid values", Range::whole(2, 100).slider(2.0, 20.0), "7")
                .help("How many values of C each grid has.")
                .more(),
        folds: usize = parts::folds("Folds", "5").help("How many folds of cross-validation score each value.").more(),
        seed: u32 = Setting::seed(),
    }
}

impl Settings {
    /// Values are counted below this one: 1 if it is inside the range, or else the middle of the
    /// range on a log scale.
    pub fn threshold(&self) -> f64 {
        if self.low < 1.0 && 1.0 < self.high { 1.0 } else { (self.low * self.high).sqrt() }
    }
}
