//! The settings, and what they ask for.

use lab::{Range, Setting, SettingValues};
use ml::{Error, Result};
use tuning::gaussian_process::{Acquisition, NoiseModel};

use super::problem::{Landscape, Problem};
use super::walk::{Method, Walk};
use crate::experiments::parts;

const MAX_TRIALS: usize = 100;
const SYNTHETIC: &[&str] = &["hills", "jagged"];

pub fn settings() -> Vec<Setting> {
    let objectives = [("hills", "Two hills"), ("jagged", "Jagged"), ("svc", "Real SVC")];
    let acquisitions = [
        ("ei", "Expected improvement"),
        ("pi", "Probability of improvement"),
        ("ucb", "Upper confidence bound"),
    ];
    vec![
        Setting::step("Step")
            .named("step")
            .default("3")
            .help("How many of the model's choices have been tried."),
        lab::untyped::choice("objective", "Objective", &objectives)
            .help(
                "A synthetic score with noise, or an SVC's cross-validated accuracy on two moons.",
            )
            .resets(&["picks"]),
        lab::untyped::choice("acquisition", "Acquisition", &acquisitions)
            .help("The rule that turns the model's beliefs into the next trial."),
        lab::untyped::number(
            "noise",
            "Noise",
            Range::real(0.0, 1.0, 0.001).slider(0.0, 0.05),
            "0.01",
        )
        .help("The SD of a trial's score about the true score.")
        .only_with_words("objective", SYNTHETIC),
        lab::untyped::number(
            "trials",
            "Trials",
            Range::whole(4, MAX_TRIALS).slider(4.0, 64.0),
            "25",
        )
        .help("The budget of each search.")
        .resets(&["picks"]),
        lab::untyped::number("batch", "Batch", Range::whole(1, 8), "1")
            .help("How many trials the model chooses at a time, so that they can run side by side.")
            .more(),
        lab::untyped::number("dimensions", "Hyperparameters in the race", Range::whole(1, 6), "2")
            .help("How many are tuned in the race. The SVC has two, gamma and C.")
            .only_with_words("objective", SYNTHETIC)
            .more(),
        parts::repetitions(500, 200.0, "40"),
        lab::untyped::toggle("fit-noise", "Model the noise", true)
            .help("Off, the model takes every score to be exact.")
            .more(),
        lab::untyped::toggle("show-truth", "Show the true curve", true)
            .help("Off, the true curve stays hidden until the budget is spent.")
            .more(),
        lab::untyped::numbers(
            "picks",
            "Your trials",
            Range::real(0.0, 1000.0, 0.001),
            MAX_TRIALS,
            "",
        )
        .help("The values that you try in place of the model. A click on the chart adds one.")
        .more(),
        Setting::seed().named("seed").resets(&["picks"]),
    ]
}

pub struct Plan {
    /// The first repetition of the race.
    pub race: Problem,
    pub repetitions: usize,
    pub method: Method,
    /// The reader's trials within the budget, on the unit interval.
    pub picks: Vec<f64>,
}

impl Plan {
    pub fn new(settings: &SettingValues) -> Result<Self> {
        let (noise, dimensions) = (settings.number("noise"), settings.whole("dimensions"));
        let (landscape, dimensions) = match settings.word("objective") {
            "hills" => (Landscape::Hills { noise }, dimensions),
            "jagged" => (Landscape::Jagged { noise }, dimensions),
            _ => (Landscape::Svc, 2),
        };
        let acquisition = match settings.word("acquisition") {
            "ei" => Acquisition::ExpectedImprovement,
            "pi" => Acquisition::ProbabilityOfImprovement,
            _ => Acquisition::UpperConfidenceBound,
        };
        let noise =
            if settings.is_on("fit-noise") { NoiseModel::Fitted } else { NoiseModel::Absent };
        let (picks, trials) = (settings.numbers("picks"), settings.whole("trials"));
        let (low, high) = (landscape.value(0.0), landscape.value(1.0));
        if let Some(&pick) = picks.iter().find(|pick| !(low..=high).contains(*pick)) {
            let [low, high, pick] = [low, high, pick].map(text::short);
            let problem = format!("must be from {low} to {high} for this objective, not {pick}");
            return Err(Error::setting("picks", problem));
        }
        Ok(Self {
            race: Problem { landscape, dimensions, trials, seed: settings.seed() },
            repetitions: settings.whole("repetitions"),
            method: Method { acquisition, noise, batch: settings.whole("batch") },
            picks: picks.iter().take(trials).map(|&pick| landscape.unit(pick)).collect(),
        })
    }

    /// The problem that is drawn, which has one hyperparameter.
    pub fn line(&self) -> Problem {
        Problem { dimensions: 1, ..self.race }
    }

    /// The search along it by so many of the reader's picks; with none, the model's own.
    pub fn walk(&self, picks: usize) -> Walk {
        Walk { problem: self.line(), method: self.method, picks: self.picks[..picks].to_vec() }
    }
}
