use lab::{PredictSettings, Range, Setting, settings};

use super::pitfall::Pitfall;
use crate::experiments::parts;

const FEATURES: Range = Range::whole(1, 50_000).log();
const BLUR: Range = Range::real(0.0, 100.0, 0.05).slider(0.0, 3.0);

settings! {
    pub struct Settings {
        pitfall: Pitfall = Setting::choice("Pitfall")
            .help("Which mistake to make.")
            .resets(&[PredictSettings::guess]),
        features: usize = Setting::number("Features", FEATURES.slider(10.0, 10_000.0), "5000")
            .help("Columns of pure noise to select from.")
            .only_with(Self::pitfall, &[Pitfall::Selection]),
        keep_features: usize = Setting::number("Features kept", FEATURES.slider(1.0, 1000.0), "100")
            .help("How many are kept, by their F scores.")
            .only_with(Self::pitfall, &[Pitfall::Selection]),
        blur: f64 = Setting::number("Noise within a subject", BLUR, "0.3")
            .help("The SD of a subject's rows about its centre; the centres have SD 1.")
            .only_with(Self::pitfall, &[Pitfall::Groups]),
        missing: f64 = Setting::number("Missing share", Range::real(0.0, 0.6, 0.01), "0")
            .help("The share of cells that are blanked, to be imputed along with the scaling.")
            .only_with(Self::pitfall, &[Pitfall::Scaling]),
        repetitions: Option<usize> = parts::repetitions(5000, 500.0, "")
            .help("How many datasets are drawn. Each pitfall has its own default."),
        seed: u32 = Setting::seed(),
    }
}
