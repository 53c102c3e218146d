use lab::{PredictSettings, Range, STEP, Setting, settings};

use super::pitfall::Pitfall;
use crate::experiments::parts;

const FEATURES: Range = Range::whole(1, 50_000).log();
const BLUR: Range = Range::real(0.0, 100.0, 0.05).slider(0.0, 3.0);

settings! {
    pub struct Settings {
        pitfall: Pitfall = Setting::choice("Pitfall")
            .help("Which mistake to make.")
            .resets(&[PredictSettings::guess, STEP]),
        features: usize = Setting::number("Features", FEATURES.slider(10.0, 10_000.0), "5000")
            .help("How many features (columns) of pure noise there are to select from.")
            .only_with(Self::pitfall, &[Pitfall::Selection]),
        keep_features: usize = Setting::number("Features kept", FEATURES.slider(1.0, 1000.0), "100")
            .help("How many features are kept: those that best match the classes, by their F scores.")
            .only_with(Self::pitfall, &[Pitfall::Selection]),
        blur: f64 = Setting::number("Noise within a subject", BLUR, "0.3")
            .help("How much one subject's rows differ, as a standard deviation. Between subjects it is 1.")
            .only_with(Self::pitfall, &[Pitfall::Groups]),
        missing: f64 = Setting::number("Missing values", Range::real(0.0, 0.6, 0.01), "0")
            .help("The share of values that are missing. Each is filled with its feature's mean before scaling.")
            .only_with(Self::pitfall, &[Pitfall::Scaling]),
        repetitions: Option<usize> = parts::repetitions(5000, 500.0, "")
            .help("How many datasets are drawn. Each pitfall has its own default."),
        seed: u32 = Setting::seed(),
    }
}

impl Settings {
    pub fn datasets(&self) -> usize {
        self.repetitions.unwrap_or(self.pitfall.info().repetitions)
    }
}
