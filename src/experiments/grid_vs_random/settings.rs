use lab::{Range, Setting, settings};

use crate::experiments::parts;

const WIDTH: Range = Range::real(1e-6, 10.0, 0.0001).slider(0.0005, 0.2).log();
const WEIGHT: Range = Range::real(0.0, 10.0, 0.01).slider(0.0, 0.5);

settings! {
    pub struct Settings {
        values_per_axis: usize =
            Setting::number("Values per axis", Range::whole(2, 1000).slider(2.0, 12.0), "3").help(
                "How many values the grid tries for each hyperparameter. Random search gets the \
                 same number of trials as the grid.",
            ),
        peak: f64 = Setting::number("Peak", Range::real(0.0, 1.0, 0.005), "0.37")
            .help("The best value of x₀, the hyperparameter that matters."),
        dimensions: usize = Setting::number("Dimensions", Range::whole(2, 20).slider(2.0, 6.0), "5")
            .help("How many hyperparameters are searched."),
        width: f64 = Setting::number("Peak width", WIDTH, "0.005")
            .help("The score falls as exp(−(x₀ − peak)² / width).")
            .more(),
        minor: f64 = Setting::number("Weight of the others", WEIGHT, "0.05")
            .help("Each other hyperparameter x adds this weight times cos 6x to the score.")
            .more(),
        sobol: bool = Setting::toggle("Sobol design", false)
            .help("Also try a scrambled Sobol sequence: points that are spread more evenly than random ones.")
            .more(),
        latin: bool = Setting::toggle("Latin hypercube", false)
            .help("Also try a Latin hypercube: each axis is cut into equal parts, with one point in each.")
            .more(),
        repetitions: usize = parts::repetitions(2000, 200.0, "40"),
        seed: u32 = Setting::seed(),
    }
}
