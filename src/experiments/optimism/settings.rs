use lab::{Range, Setting, choices, settings};

use crate::experiments::parts;

pub const MAX_CANDIDATES: usize = 100_000;
/// The end of the noise slider. The axes are sized for it, so they hold still while it moves.
pub const SLIDER_NOISE: f64 = 0.02;

const SD: Range = Range::real(0.0, 1.0, 0.0005).slider(0.0, SLIDER_NOISE);
const ROWS: Range = Range::whole(1, 1_000_000).slider(160.0, 10_000.0).log();
const SCORE: Range = Range::real(0.0, 1.0, 0.01).slider(0.5, 0.95);

choices! {
    pub enum NoiseModel {
        Normal = ("normal", "Normal"),
        Binomial = ("binomial", "Binomial"),
    }
}

settings! {
    pub struct Settings {
        candidates: usize =
            Setting::number("Grid size m", Range::whole(1, MAX_CANDIDATES).log(), "100")
                .help("How many candidates are scored before the best is picked."),
        noise: f64 = Setting::number("Noise σ", SD, "0.01")
            .help("The SD of a measured score about the true one.")
            .only_with(Self::noise_model, &[NoiseModel::Normal]),
        validation_rows: usize = Setting::number("Validation rows", ROWS, "500")
            .help("Each score is the share of this many rows that the candidate gets right.")
            .only_with(Self::noise_model, &[NoiseModel::Binomial]),
        noise_model: NoiseModel = Setting::choice("Noise model")
            .help("Normal noise of a chosen size, or the noise of counting right answers.")
            .more(),
        true_score: f64 = Setting::number("True score", SCORE, "0.7")
            .help("How good the candidates really are, on average.")
            .more(),
        spread: f64 = Setting::number("Real spread τ", SD, "0")
            .help("The SD of the true scores. At 0 all candidates are equally good.")
            .only_with(Self::noise_model, &[NoiseModel::Normal])
            .more(),
        correlation: f64 = Setting::number("Correlation ρ", Range::real(0.0, 1.0, 0.01), "0")
            .help("The share of the noise variance that all candidates have in common.")
            .only_with(Self::noise_model, &[NoiseModel::Normal])
            .more(),
        repetitions: usize = parts::repetitions(20_000, 5000.0, "2000"),
        seed: u32 = Setting::seed(),
    }
}

/// 1, 2, 5, 10, 20, 50 and so on, up to the largest grid.
pub fn round_sizes() -> impl DoubleEndedIterator<Item = usize> {
    (0..6)
        .flat_map(|power| [1, 2, 5].map(|lead| lead * 10usize.pow(power)))
        .filter(|&size| size <= MAX_CANDIDATES)
}
