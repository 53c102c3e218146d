use lab::{PredictSettings, Range, Setting, settings};

use crate::experiments::parts;

settings! {
    pub struct Settings {
        grid_size: usize =
            Setting::number("Values of C and of gamma", Range::whole(1, 20).slider(1.0, 9.0), "5")
                .help("The grid has this many values on each of its two axes."),
        signal: f64 = Setting::number("Signal", Range::real(0.0, 10.0, 0.1).slider(0.0, 4.0), "0")
            .help(
                "The distance between the two classes on the first feature, in standard \
                 deviations. At 0 there is nothing to learn.",
            ),
        rows: Vec<usize> = Setting::numbers("Rows", Range::whole(12, 5000), 8, "60,120,300")
            .help("The dataset sizes to compare.")
            .resets(&[PredictSettings::guess]),
        features: usize =
            Setting::number("Features", Range::whole(1, 1000).slider(1.0, 100.0), "20")
                .help("How many columns of random numbers each row has.")
                .more(),
        folds: usize = parts::folds("Inner folds", "3")
            .help("The folds that choose the winner.")
            .more(),
        outer_folds: usize = parts::folds("Outer folds", "3")
            .help("The folds with which nested cross-validation tests the whole search.")
            .more(),
        repetitions: usize = parts::repetitions(1000, 100.0, "30"),
        seed: u32 = Setting::seed(),
    }
}
