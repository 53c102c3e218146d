//! What the product knows of each search strategy: its label, its settings and its Python.

use lab::{Choice, choices};
use tuning::{FirstRung, Strategy, Tuner};

/// Halving and Hyperband keep one candidate in this many.
const FACTOR: f64 = 3.0;
/// Hyperband's smallest rung has one row in this many, unless a first rung is given.
const HYPERBAND_RATIO: usize = 27;

choices! {
    /// The value of a `strategy` setting.
    pub enum StrategyKind {
        Grid = ("grid", "Grid"),
        Refine = ("refine", "Grid, then finer"),
        Random = ("random", "Random"),
        Sobol = ("sobol", "Sobol"),
        Halving = ("halving", "Successive halving"),
        Hyperband = ("hyperband", "Hyperband"),
        Bayesian = ("bayesian", "Bayesian"),
    }
}

/// What a strategy needs from the other settings.
pub struct Inputs {
    /// Every axis of the space must be a list.
    pub grid: bool,
    pub trials: bool,
    pub first_rung: bool,
}

impl StrategyKind {
    pub fn inputs(self) -> Inputs {
        let none = Inputs { grid: false, trials: false, first_rung: false };
        match self {
            Self::Grid | Self::Refine => Inputs { grid: true, ..none },
            Self::Random | Self::Sobol | Self::Bayesian => Inputs { trials: true, ..none },
            Self::Halving => Inputs { trials: true, first_rung: true, ..none },
            Self::Hyperband => Inputs { first_rung: true, ..none },
        }
    }

    /// The strategies that use an input.
    pub fn using(input: fn(Inputs) -> bool) -> Vec<Self> {
        Self::all().into_iter().filter(|kind| input(kind.inputs())).collect()
    }

    /// The strategy for a table with this many rows.
    pub fn build(self, trials: usize, first_rung: Option<usize>, rows: usize) -> Strategy {
        match self {
            Self::Grid => Strategy::Grid,
            Self::Refine => Strategy::Refine { refinements: 1 },
            Self::Random => Strategy::Random { trials },
            Self::Sobol => Strategy::Sobol { trials },
            Self::Halving => {
                let first = first_rung.map_or(FirstRung::Exhaust, FirstRung::Rows);
                Strategy::Halving { trials, factor: FACTOR, first }
            }
            Self::Hyperband => {
                let ratio =
                    first_rung.map_or(HYPERBAND_RATIO as f64, |first| rows as f64 / first as f64);
                Strategy::Hyperband { factor: FACTOR, ratio }
            }
            Self::Bayesian => Strategy::bayesian(trials),
        }
    }
}

/// The search of `sklearn.model_selection` that is closest to a strategy.
pub struct SearchCv {
    pub class: &'static str,
    pub arguments: Vec<String>,
    /// If the two differ, what ours is called and what the script runs in its place.
    pub substitution: Option<(&'static str, &'static str)>,
}

impl SearchCv {
    pub fn of(tuner: &Tuner) -> Self {
        let seed = format!("random_state={}", tuner.seed);
        // scikit-learn warns when it is asked for more candidates than there are.
        let at_most =
            |trials: usize| tuner.space.size().map_or(trials, |size| trials.min(size as usize));
        let exact = |class, arguments| Self { class, arguments, substitution: None };
        let grid = || exact("GridSearchCV", Vec::new());
        let random = |trials| {
            exact("RandomizedSearchCV", vec![format!("n_iter={}", at_most(trials)), seed.clone()])
        };
        let halving = |trials: usize, factor: f64, first| {
            let first = match first {
                FirstRung::Smallest => "\"smallest\"".into(),
                FirstRung::Exhaust => "\"exhaust\"".into(),
                FirstRung::Rows(rows) => rows.to_string(),
            };
            let arguments = vec![
                format!("n_candidates={}", at_most(trials)),
                format!("min_resources={first}"),
                format!("factor={factor}"),
                seed.clone(),
            ];
            exact("HalvingRandomSearchCV", arguments)
        };
        match tuner.strategy {
            Strategy::Grid => grid(),
            Strategy::Refine { .. } => grid().replacing("Refinement", "the first grid alone"),
            Strategy::Random { trials } => random(trials),
            Strategy::Sobol { trials } => {
                random(trials).replacing("Sobol search", "a random search")
            }
            Strategy::Halving { trials, factor, first } => halving(trials, factor, first),
            Strategy::Hyperband { factor, .. } => {
                halving(HYPERBAND_RATIO, factor, FirstRung::Exhaust)
                    .replacing("Hyperband", "one round of successive halving")
            }
            Strategy::Bayesian { trials, .. } => {
                random(trials).replacing("Bayesian search", "a random search")
            }
        }
    }

    fn replacing(self, ours: &'static str, theirs: &'static str) -> Self {
        Self { substitution: Some((ours, theirs)), ..self }
    }
}
