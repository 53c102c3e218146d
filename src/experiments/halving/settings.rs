use lab::{Choice, PredictSettings, Range, Setting, settings};

use crate::experiments::parts;

const FIRST_RUNG: Range = Range::whole(1, 100_000).slider(12.0, 1200.0).log();
const ROWS: Range = Range::whole(40, 100_000).slider(200.0, 10_000.0).log();

#[derive(Clone, Copy, PartialEq)]
pub enum SearchKind {
    Random,
    Smallest,
    Exhaust,
    Hyperband,
    /// Halving from the first rung that the reader gives. Giving one is what turns it on.
    Chosen,
}

impl Choice for SearchKind {
    fn all() -> Vec<Self> {
        vec![Self::Random, Self::Smallest, Self::Exhaust, Self::Hyperband]
    }

    fn word(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Smallest => "smallest",
            Self::Exhaust => "exhaust",
            Self::Hyperband => "hyperband",
            Self::Chosen => "chosen",
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Smallest => "Small-start halving",
            Self::Exhaust => "Large-start halving",
            Self::Hyperband => "Hyperband",
            Self::Chosen => "Your halving",
        }
    }
}

settings! {
    pub struct Settings {
        first_rung: Option<usize> = Setting::number("Your first rung", FIRST_RUNG, "")
            .help("Adds a halving search, \"chosen\", whose first rung has this many rows."),
        factor: f64 = parts::factor(),
        searches: Vec<SearchKind> =
            Setting::choices("Searches", "random,smallest,exhaust,hyperband")
                .help("Which searches to run.")
                .resets(&[PredictSettings::guess]),
        trials: usize = Setting::number("Candidates", Range::whole(1, 1000).slider(3.0, 81.0), "27")
            .help("How many candidates are drawn.")
            .more(),
        rows: usize = Setting::number("Rows", ROWS, "3200")
            .help("A quarter of them are kept back as the test set.")
            .more(),
        trees: usize = Setting::number("Trees", Range::whole(1, 1000).slider(1.0, 100.0), "40")
            .help("The size of each forest.")
            .more(),
        folds: usize = parts::folds("Folds", "3")
            .help("The folds that score each candidate on each rung.")
            .more(),
        repetitions: usize = parts::repetitions(50, 30.0, "1")
            .help("Seeds over which to count how often halving drops the best candidate."),
        seed: u32 = Setting::seed(),
    }
}
