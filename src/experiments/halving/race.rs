//! The searches of one seed, all on the same rows and, but for Hyperband, the same candidates.

use chart::Role;
use lab::SettingValues;
use lab::tasks::Jobs;
use ml::data::Classification;
use ml::split::Splitter;
use ml::{Error, Result};
use tuning::{Finding, FirstRung, Model, SearchResult, Strategy, SubSpace, Trial, Tuner, Values};

use crate::scoring::{PooledScorer, Source};

/// Hyperband's R.
const RATIO: f64 = 81.0;

pub struct Entrant {
    pub name: &'static str,
    pub label: &'static str,
    pub role: Role,
    /// False for a random search that runs only to tell which candidate is best.
    pub is_listed: bool,
    pub search: SearchResult,
    pub test: f64,
    pub findings: Vec<Finding>,
    /// Why it could not be run.
    pub failure: Option<Error>,
}

impl Entrant {
    pub fn is_halving(&self) -> bool {
        self.role == Role::Halving
    }

    /// Fits and training rows; NaN until the search is over.
    pub fn cost(&self) -> (f64, f64) {
        let counted = |_| (self.search.fits() as f64, self.search.training_rows());
        self.search.winner().map_or((f64::NAN, f64::NAN), counted)
    }
}

pub struct Race {
    pub entrants: Vec<Entrant>,
}

impl Race {
    /// Repetitions after the first only ask whether halving kept the best, so they skip Hyperband.
    pub fn run(settings: &SettingValues, jobs: Jobs, repetition: u32) -> Result<Self> {
        let seed = settings.seed() + repetition;
        let recipe = Classification {
            rows: settings.whole("rows"),
            features: 25,
            informative: 10,
            redundant: 2,
            classes: 2,
            seed,
        };
        let source = Source::Classification { recipe, fresh: 0 };
        let scorer = PooledScorer { source, model: Model::classifier("forest", seed)?, jobs };
        let space = SubSpace::new([
            ("max_depth", Values::RandInt(2, 20)),
            ("max_features", Values::LogUniform(0.05, 1.0)),
            ("min_samples_leaf", Values::RandInt(1, 40)),
            ("n_estimators", Values::of([settings.whole("trees")])),
        ]);
        let base = Tuner {
            seed,
            ..Tuner::grid(
                space,
                Splitter::Stratified { folds: settings.whole("folds"), shuffle: None },
            )
        };
        let holdout = Splitter::Holdout { test_share: 0.25, stratified: true, seed };

        let (trials, factor) = (settings.whole("trials"), settings.number("factor"));
        let halving = |first| Strategy::Halving { trials, factor, first };
        let chosen = settings.optional("first-rung").map(|rows| FirstRung::Rows(rows as usize));
        let listed = |name: &str| {
            if name == "chosen" { chosen.is_some() } else { settings.has("searches", name) }
        };
        let wanted = |name: &str| match name {
            "random" => listed(name) || settings.whole("repetitions") > 1,
            "hyperband" => listed(name) && repetition == 0,
            _ => listed(name),
        };
        // The quick searches are asked for first, so that their rungs are the first thing drawn.
        let field = [
            ("smallest", "Small-start halving", Role::Halving, halving(FirstRung::Smallest)),
            ("exhaust", "Large-start halving", Role::Halving, halving(FirstRung::Exhaust)),
            (
                "chosen",
                "Your halving",
                Role::Halving,
                halving(chosen.unwrap_or(FirstRung::Exhaust)),
            ),
            (
                "hyperband",
                "Hyperband",
                Role::Hyperband,
                Strategy::Hyperband { factor, ratio: RATIO },
            ),
            ("random", "Random", Role::Random, Strategy::Random { trials }),
        ];
        let enter = |(name, label, role, strategy)| {
            let tuner = Tuner { strategy, ..base.clone() };
            let outcome = tuner.nested_cv(&scorer, holdout).and_then(|nested| nested.checked());
            let fold = outcome.as_ref().ok().and_then(|nested| nested.folds.first());
            let (search, test) = fold.map_or((SearchResult::default(), f64::NAN), |fold| {
                (fold.search.clone(), fold.score())
            });
            let findings = if repetition == 0 {
                tuner.findings(&search, scorer.model.learner)
            } else {
                Vec::new()
            };
            Entrant {
                name,
                label,
                role,
                is_listed: listed(name),
                search,
                test,
                findings,
                failure: outcome.err(),
            }
        };
        let mut entrants: Vec<Entrant> =
            field.into_iter().filter(|entry| wanted(entry.0)).map(enter).collect();
        entrants.rotate_right(usize::from(wanted("random")));
        Ok(Self { entrants })
    }

    pub fn finished(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.failure.is_some() || !entrant.test.is_nan())
    }

    pub fn random(&self) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.name == "random")
    }

    /// The candidate that is best on the full data.
    pub fn best(&self) -> Option<&Trial> {
        self.random()?.search.winner()
    }

    /// How much worse than the best this search's winner is, both scored on the full data.
    pub fn regret(&self, entrant: &Entrant) -> Option<f64> {
        let winner = &entrant.search.winner()?.config;
        let on_full_data = self.random()?.search.trials().find(|trial| trial.config == *winner)?;
        Some(self.best()?.signed_score - on_full_data.signed_score)
    }
}

/// One search's regret in each race that has told it.
pub fn regrets(races: &[Race], name: &str) -> Vec<f64> {
    let regret =
        |race: &Race| race.regret(race.entrants.iter().find(|entrant| entrant.name == name)?);
    races.iter().filter_map(regret).collect()
}
