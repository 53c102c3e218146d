use lab::{Error, Range, Result, Setting, choices, settings};
use simulation::Noise;

use crate::experiments::parts;

pub const MAX_CANDIDATES: usize = 100_000;
/// The end of the noise slider. The opening's axes are sized for it, and hold still while it moves.
pub const SLIDER_NOISE: f64 = 0.025;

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
            Setting::number("Grid size: models tried", Range::whole(1, MAX_CANDIDATES).log(), "100")
                .help("How many models are scored before the best is picked."),
        noise: f64 = Setting::number("Noise in each score, σ", SD, "0.01")
            .help("The standard deviation of a measured score around the true score.")
            .only_with(Self::noise_model, &[NoiseModel::Normal]),
        validation_rows: usize = Setting::number("Validation rows", ROWS, "500")
            .help("Each score is the share of this many rows that the model gets right.")
            .only_with(Self::noise_model, &[NoiseModel::Binomial]),
        noise_model: NoiseModel = Setting::choice("Noise model")
            .help("Normal noise of a chosen size, or the noise of counting right answers.")
            .more(),
        true_score: f64 = Setting::number("True score", SCORE, "0.7")
            .help("How good the models really are, on average.")
            .more(),
        spread: f64 = Setting::number("Real differences, τ", SD, "0")
            .help("The standard deviation of the true scores. At 0 all models are equally good.")
            .only_with(Self::noise_model, &[NoiseModel::Normal])
            .more(),
        correlation: f64 = Setting::number("Correlation, ρ", Range::real(0.0, 1.0, 0.01), "0")
            .help("The share of the noise variance that all models have in common.")
            .only_with(Self::noise_model, &[NoiseModel::Normal])
            .more(),
        repetitions: usize = parts::repetitions(20_000, 5000.0, "2000"),
        seed: u32 = Setting::seed(),
    }
}

/// 1, 2, 5, 10, 20, 50 and so on, up to the largest grid.
pub fn round_sizes() -> impl DoubleEndedIterator<Item = usize> {
    parts::round_sizes().filter(|&size| size <= MAX_CANDIDATES)
}

impl Settings {
    pub fn score_noise(&self) -> Result<Noise> {
        let Self { true_score: truth, noise: sd, correlation, spread, .. } = *self;
        match self.noise_model {
            NoiseModel::Normal => Ok(Noise::Normal { truth, sd, correlation, spread }),
            NoiseModel::Binomial if truth == 0.0 || truth == 1.0 => Err(Error::setting(
                Self::true_score,
                "must be above 0 and below 1 for binomial noise",
            )),
            NoiseModel::Binomial => Ok(Noise::Binomial { truth, rows: self.validation_rows }),
        }
    }
}
