use lab::{Range, Setting, settings};

use crate::experiments::parts;

const WIDTH: Range = Range::real(1e-6, 10.0, 0.0001).slider(0.0005, 0.2).log();
const WEIGHT: Range = Range::real(0.0, 10.0, 0.01).slider(0.0, 0.5);

settings! {
    pub struct Settings {
        values_per_axis: usize =
            Setting::number("Values per axis", Range::whole(2, 1000).slider(2.0, 12.0), "3").help(
                "The grid's resolution. Random search gets as many evaluations as the grid has \
                 cells.",
            ),
        peak: f64 = Setting::number("Peak", Range::real(0.0, 1.0, 0.005), "0.37")
            .help("The best value of x₀, the parameter that matters."),
        dimensions: usize = Setting::number("Dimensions", Range::whole(2, 20).slider(2.0, 6.0), "5")
            .help("How many parameters are searched."),
        width: f64 = Setting::number("Peak width", WIDTH, "0.005")
            .help("The score falls as exp(−(x₀ − peak)² / width).")
            .more(),
        minor: f64 = Setting::number("Weight of the others", WEIGHT, "0.05")
            .help("Each other parameter adds this times cos 6x.")
            .more(),
        sobol: bool = Setting::toggle("Sobol design", false)
            .help("Also run a scrambled Sobol sequence.")
            .more(),
        latin: bool = Setting::toggle("Latin hypercube", false)
            .help("Also run a Latin hypercube.")
            .more(),
        repetitions: usize = parts::repetitions(2000, 200.0, "40"),
        seed: u32 = Setting::seed(),
    }
}
