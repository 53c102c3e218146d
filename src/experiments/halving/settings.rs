use chart::Role;
use lab::{Choice, Range, Setting, settings};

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

impl SearchKind {
    pub fn is_halving(self) -> bool {
        self.role() == Role::Halving
    }

    pub fn role(self) -> Role {
        match self {
            Self::Random => Role::Random,
            Self::Smallest | Self::Exhaust | Self::Chosen => Role::Halving,
            Self::Hyperband => Role::Hyperband,
        }
    }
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
            Self::Random => "Random search",
            Self::Smallest => "Halving, small start",
            Self::Exhaust => "Halving, large start",
            Self::Hyperband => "Hyperband",
            Self::Chosen => "Halving, your start",
        }
    }
}

settings! {
    pub struct Settings {
        first_rung: Option<usize> = Setting::number("First rung", FIRST_RUNG, "")
            .help("Adds a successive halving search, \"chosen\", whose first rung has this many rows."),
        factor: f64 = parts::factor(),
        searches: Vec<SearchKind> =
            Setting::choices("Searches", "random,smallest,exhaust,hyperband")
                .help("Which searches the tables compare."),
        trials: usize = Setting::number("Candidates", Range::whole(1, 1000).slider(3.0, 81.0), "27")
            .help("How many candidates are drawn.")
            .more(),
        rows: usize = Setting::number("Rows", ROWS, "3200")
            .help("A quarter of them are the test set.")
            .more(),
        trees: usize = Setting::number("Trees", Range::whole(1, 1000).slider(1.0, 100.0), "40")
            .help("The size of each forest.")
            .more(),
        folds: usize = parts::folds("Folds", "3")
            .help("The folds that score each candidate on each rung.")
            .more(),
        repetitions: usize = parts::repetitions(50, 30.0, "1")
            .help("Datasets over which to count how often successive halving misses the best candidate."),
        seed: u32 = Setting::seed(),
    }
}

impl Settings {
    /// The searches that the tables compare, in their order.
    pub fn listed(&self) -> Vec<SearchKind> {
        use SearchKind::{Chosen, Exhaust, Hyperband, Random, Smallest};
        let is_listed = |kind: &SearchKind| match kind {
            Chosen => self.first_rung.is_some(),
            _ => self.searches.contains(kind),
        };
        [Random, Smallest, Exhaust, Chosen, Hyperband].into_iter().filter(is_listed).collect()
    }
}
