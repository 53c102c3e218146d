use lab::{Range, Setting, settings};

use crate::experiments::parts;

const C: Range = Range::real(1e-10, 1e10, 1e-6).log();
const ROWS: Range = Range::whole(40, 100_000).slider(100.0, 5000.0).log();

settings! {
    pub struct Settings {
        trials: usize = Setting::number("Draws", Range::whole(1, 1000).slider(2.0, 60.0), "30")
            .help("Values of C that each sampler draws."),
        low: f64 = Setting::number("Lowest C", C.slider(1e-6, 0.01), "0.0001")
            .help("Where the range of C starts."),
        high: f64 = Setting::number("Highest C", C.slider(0.1, 10_000.0), "100")
            .help("Where the range of C ends."),
        rows: usize = Setting::number("Rows", ROWS, "1500").help("The size of the dataset.").more(),
        features: usize =
            Setting::number("Features", Range::whole(28, 1000).slider(28.0, 200.0), "60").help(
                "Eight are informative, twenty are mixtures of those, and the rest are noise.",
            )
            .more(),
        grid_size: usize =
            Setting::number("Grid values", Range::whole(2, 100).slider(2.0, 20.0), "7")
                .help("Values in the linear and in the geometric grid.")
                .more(),
        folds: usize = parts::folds("Folds", "5").help("The folds that score each value.").more(),
        seed: u32 = Setting::seed(),
    }
}
