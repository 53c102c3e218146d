use lab::{Range, Setting, choices, settings};
use tuning::gaussian_process::Acquisition;

use crate::experiments::parts;

const MAX_TRIALS: usize = 100;
const TRIALS: Range = Range::whole(4, MAX_TRIALS).slider(4.0, 64.0);
const NOISE: Range = Range::real(0.0, 1.0, 0.001).slider(0.0, 0.05);
const SYNTHETIC: &[ObjectiveName] = &[ObjectiveName::Hills, ObjectiveName::Jagged];

choices! {
    pub enum ObjectiveName {
        Hills = ("hills", "Two hills"),
        Jagged = ("jagged", "Jagged"),
        Svc = ("svc", "Real SVM"),
    }
}

choices! {
    pub enum AcquisitionName: Acquisition {
        Ei = ("ei", "Expected improvement") => Acquisition::ExpectedImprovement,
        Pi = ("pi", "Probability of improvement") => Acquisition::ProbabilityOfImprovement,
        Ucb = ("ucb", "Upper confidence bound") => Acquisition::UpperConfidenceBound,
    }
}

settings! {
    pub struct Settings {
        step: usize = Setting::step("Step")
            .default("3")
            .help("How many of the model's choices have been tried."),
        objective: ObjectiveName = Setting::choice("Objective")
            .help(
                "A synthetic score with noise, or an SVM's cross-validated accuracy on two moons.",
            )
            .resets(&[Self::picks]),
        acquisition: AcquisitionName = Setting::choice("Acquisition function")
            .help("The rule that chooses the next trial from the model's estimates."),
        noise: f64 = Setting::number("Noise", NOISE, "0.01")
            .help("The standard deviation of a trial's score around the true score.")
            .only_with(Self::objective, SYNTHETIC),
        trials: usize = Setting::number("Trials", TRIALS, "25")
            .help("How many trials each search may use.")
            .resets(&[Self::picks]),
        batch: usize = Setting::number("Batch", Range::whole(1, 8), "1")
            .help("How many trials the model chooses at a time, so that they can run in parallel.")
            .more(),
        dimensions: usize = Setting::number("Hyperparameters in the race", Range::whole(1, 6), "2")
            .help("How many are tuned in the race. The SVM has two, gamma and C.")
            .only_with(Self::objective, SYNTHETIC)
            .more(),
        repetitions: usize = parts::repetitions(500, 200.0, "40"),
        fit_noise: bool = Setting::toggle("Model the noise", true)
            .help("When off, the model assumes that every score is exact.")
            .more(),
        show_truth: bool = Setting::toggle("Show the true curve", true)
            .help("When off, the true curve stays hidden until every trial is used.")
            .more(),
        picks: Vec<f64> =
            Setting::numbers("Your trials", Range::real(0.0, 1000.0, 0.001), MAX_TRIALS, "")
                .help(
                    "The values that you try in place of the model. A click on the chart adds one.",
                )
                .more(),
        seed: u32 = Setting::seed().resets(&[Self::picks]),
    }
}
