//! The searches of one seed, all on the same rows and, but for Hyperband, the same candidates.

use chart::Role;
use lab::Result;
use lab::tasks::Jobs;
use ml::data::Classification;
use ml::learn::LearnerKind;
use ml::split::Splitter;
use tuning::{Finding, FirstRung, Model, SearchResult, Strategy, SubSpace, Trial, Tuner, Values};

use super::settings::{SearchKind, Settings};
use crate::scoring::{PooledScorer, Source};

/// Hyperband's R.
const HYPERBAND_RATIO: f64 = 81.0;

pub struct SearchRun {
    pub kind: SearchKind,
    pub role: Role,
    /// False for a random search that runs only to tell which candidate is best.
    pub is_listed: bool,
    pub search: SearchResult,
    pub test: f64,
    pub findings: Vec<Finding>,
    /// Why it could not be run.
    pub failure: Option<ml::Error>,
}

impl SearchRun {
    pub fn is_halving(&self) -> bool {
        self.role == Role::Halving
    }

    /// Fits and training rows; NaN until the search is over.
    pub fn cost(&self) -> (f64, f64) {
        let counted = |_| (self.search.fits() as f64, self.search.training_rows());
        self.search.winner().map_or((f64::NAN, f64::NAN), counted)
    }
}

pub struct SeedRuns {
    pub runs: Vec<SearchRun>,
}

impl SeedRuns {
    /// Repetitions after the first only ask whether halving kept the best, so they skip Hyperband.
    pub fn run(settings: &Settings, jobs: Jobs, repetition: u32) -> Result<Self> {
        let seed = settings.seed + repetition;
        let params = Classification {
            rows: settings.rows,
            features: 25,
            informative: 10,
            redundant: 2,
            classes: 2,
            seed,
        };
        let source = Source::Classification { params, fresh: 0 };
        let scorer =
            PooledScorer { source, model: Model::classifier(LearnerKind::Forest, seed), jobs };
        let space = SubSpace::new([
            ("max_depth", Values::RandInt(2, 20)),
            ("max_features", Values::LogUniform(0.05, 1.0)),
            ("min_samples_leaf", Values::RandInt(1, 40)),
            ("n_estimators", Values::of([settings.trees])),
        ]);
        let base = Tuner {
            seed,
            ..Tuner::grid(space, Splitter::Stratified { folds: settings.folds, shuffle: None })
        };
        let holdout = Splitter::Holdout { test_share: 0.25, stratified: true, seed };

        let (trials, factor) = (settings.trials, settings.factor);
        let halving = |first| Strategy::Halving { trials, factor, first };
        let chosen = settings.first_rung.map(FirstRung::Rows);
        let listed = |kind| match kind {
            SearchKind::Chosen => chosen.is_some(),
            _ => settings.searches.contains(&kind),
        };
        let wanted = |kind| match kind {
            SearchKind::Random => listed(kind) || settings.repetitions > 1,
            SearchKind::Hyperband => listed(kind) && repetition == 0,
            SearchKind::Smallest | SearchKind::Exhaust | SearchKind::Chosen => listed(kind),
        };
        // The quick searches are asked for first, so that their rungs are the first thing drawn.
        let searches = [
            (SearchKind::Smallest, Role::Halving, halving(FirstRung::Smallest)),
            (SearchKind::Exhaust, Role::Halving, halving(FirstRung::Exhaust)),
            (SearchKind::Chosen, Role::Halving, halving(chosen.unwrap_or(FirstRung::Exhaust))),
            (
                SearchKind::Hyperband,
                Role::Hyperband,
                Strategy::Hyperband { factor, ratio: HYPERBAND_RATIO },
            ),
            (SearchKind::Random, Role::Random, Strategy::Random { trials }),
        ];
        let run_search = |(kind, role, strategy)| {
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
            SearchRun {
                kind,
                role,
                is_listed: listed(kind),
                search,
                test,
                findings,
                failure: outcome.err(),
            }
        };
        let mut runs: Vec<SearchRun> =
            searches.into_iter().filter(|entry| wanted(entry.0)).map(run_search).collect();
        runs.rotate_right(usize::from(wanted(SearchKind::Random)));
        Ok(Self { runs })
    }

    pub fn finished(&self) -> bool {
        self.runs.iter().all(|run| run.failure.is_some() || !run.test.is_nan())
    }

    pub fn random(&self) -> Option<&SearchRun> {
        self.runs.iter().find(|run| run.kind == SearchKind::Random)
    }

    /// The candidate that is best on the full data.
    pub fn best(&self) -> Option<&Trial> {
        self.random()?.search.winner()
    }

    /// How much worse than the best this search's winner is, both scored on the full data.
    pub fn regret(&self, run: &SearchRun) -> Option<f64> {
        let winner = &run.search.winner()?.config;
        let on_full_data = self.random()?.search.trials().find(|trial| trial.config == *winner)?;
        Some(self.best()?.signed_score - on_full_data.signed_score)
    }
}

/// One search's regret on each seed for which it is known.
pub fn regrets(all_seeds: &[SeedRuns], kind: SearchKind) -> Vec<f64> {
    let regret = |seed_runs: &SeedRuns| {
        seed_runs.regret(seed_runs.runs.iter().find(|run| run.kind == kind)?)
    };
    all_seeds.iter().filter_map(regret).collect()
}
