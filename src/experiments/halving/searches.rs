//! The searches of one seed, all on the same rows and, but for Hyperband, the same candidates.

use lab::tasks::Jobs;
use ml::data::Classification;
use ml::learn::{Config, LearnerKind};
use ml::split::Splitter;
use ml::stats::sort_by_value;
use tuning::{
    FirstRung, Model, SearchFinding, SearchResult, Strategy, SubSpace, Trial, Tuner, Values,
};

use super::settings::{SearchKind, Settings};
use crate::scoring::{PooledScorer, Source};

pub const CLASSES: usize = 2;
/// Hyperband's R.
const HYPERBAND_RATIO: f64 = 81.0;
/// Seeds are started a few at a time, so that their results come in one by one.
const SEEDS_AT_ONCE: usize = 3;
/// Of one search in all repetitions. The page holds about 500 bytes for each.
const MAX_FITS: usize = 250_000;

pub struct SearchRun {
    pub kind: SearchKind,
    pub search: SearchResult,
    pub test: f64,
    pub findings: Vec<SearchFinding>,
    /// Why it could not be run.
    pub failure: Option<ml::Error>,
    /// On one core. Only the first repetition's is worked out.
    seconds: f64,
}

impl SearchRun {
    pub fn new(kind: SearchKind, settings: &Settings, jobs: Jobs, repetition: u32) -> Self {
        let Settings { rows, trials, factor, folds, .. } = *settings;
        let seed = settings.seed + repetition;
        let params = Classification {
            rows,
            features: 25,
            informative: 10,
            redundant: 2,
            classes: CLASSES,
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
        let halving = |first| Strategy::Halving { trials, factor, first };
        let strategy = match kind {
            SearchKind::Random => Strategy::Random { trials },
            SearchKind::Smallest => halving(FirstRung::Smallest),
            SearchKind::Exhaust => halving(FirstRung::Exhaust),
            SearchKind::Chosen => {
                halving(settings.first_rung.map_or(FirstRung::Exhaust, FirstRung::Rows))
            }
            SearchKind::Hyperband => Strategy::Hyperband { factor, ratio: HYPERBAND_RATIO },
        };
        let splitter = Splitter::Stratified { folds, shuffle: None };
        let tuner = Tuner { seed, strategy, ..Tuner::grid(space, splitter) };
        let holdout = Splitter::Holdout { test_share: 0.25, stratified: true, seed };

        let times = if kind == SearchKind::Hyperband { 1 } else { settings.repetitions };
        let fits = tuner.fits(holdout.sizes(rows).0, CLASSES).unwrap_or(0).saturating_mul(times);
        let outcome = check_fits(fits).and_then(|()| tuner.nested_cv(&scorer, holdout)?.checked());
        let fold = outcome.as_ref().ok().and_then(|nested| nested.folds.first());
        let (search, test) = fold.map_or((SearchResult::default(), f64::NAN), |fold| {
            (fold.search.clone(), fold.score())
        });
        let (findings, seconds) = match repetition {
            0 => (
                tuner.findings(&search, scorer.model.learner),
                scorer.search_seconds(&tuner, &[(holdout, 0)]),
            ),
            _ => (Vec::new(), 0.0),
        };
        Self { kind, search, test, findings, seconds, failure: outcome.err() }
    }

    pub fn finished(&self) -> bool {
        self.failure.is_some() || !self.test.is_nan()
    }

    /// Fits and training rows; NaN until the search is over.
    pub fn cost(&self) -> (f64, f64) {
        let counted = |_| (self.search.fits() as f64, self.search.training_rows());
        self.search.winner().map_or((f64::NAN, f64::NAN), counted)
    }

    /// A candidate's trial on each rung that it reached.
    pub fn path(&self, config: &Config) -> Vec<&Trial> {
        let rounds = self.search.rounds.iter();
        rounds.map_while(|round| round.trials.iter().find(|own| own.config == *config)).collect()
    }

    /// How far its winner is below random search's, both scored on all rows.
    pub fn regret(&self, random: &Self) -> Option<f64> {
        let on_all_rows = *random.path(&self.search.winner()?.config).first()?;
        Some(random.search.winner()?.signed_score - on_all_rows.signed_score)
    }

    /// How many candidates tie at the first cut, if the tie is large enough to decide most of it.
    pub fn first_cut_tie(&self) -> Option<usize> {
        let [first, second, ..] = self.search.rounds.as_slice() else { return None };
        // The next rung lists the kept candidates from worst to best.
        let cut = self.path(&second.trials[0].config).first()?.signed_score;
        let tied = first.trials.iter().filter(|trial| trial.signed_score == cut).count();
        (tied > second.trials.len().max(2)).then_some(tied)
    }
}

fn check_fits(fits: usize) -> ml::Result<()> {
    if fits <= MAX_FITS {
        return Ok(());
    }
    Err(ml::Error::Limit(format!(
        "This search would take {}, and the limit is {}. Use fewer candidates, folds or repetitions.",
        text::plural(fits, "fit"),
        text::count(MAX_FITS)
    )))
}

/// The searches of one seed, in the order of the tables.
pub struct SeedRuns {
    pub runs: Vec<SearchRun>,
}

impl SeedRuns {
    /// Repetitions after the first only ask whether halving kept the best, so they skip Hyperband.
    pub fn new(kinds: &[SearchKind], settings: &Settings, jobs: Jobs, repetition: u32) -> Self {
        let mut kinds = kinds.to_vec();
        kinds.retain(|&kind| repetition == 0 || kind != SearchKind::Hyperband);
        // The quick searches are asked for first, so that their rungs are the first thing drawn.
        sort_by_value(&mut kinds, |&kind| (kind == SearchKind::Random).into());
        let run = |kind| SearchRun::new(kind, settings, jobs, repetition);
        let mut runs: Vec<SearchRun> = kinds.into_iter().map(run).collect();
        sort_by_value(&mut runs, |run| (run.kind != SearchKind::Random).into());
        Self { runs }
    }

    /// One for each repetition that has started.
    pub fn repeat(kinds: &[SearchKind], settings: &Settings, jobs: Jobs) -> Vec<Self> {
        let mut seeds: Vec<Self> = Vec::new();
        for repetition in 0..settings.repetitions as u32 {
            if seeds.iter().filter(|seed| !seed.finished()).count() < SEEDS_AT_ONCE {
                seeds.push(Self::new(kinds, settings, jobs, repetition));
            }
        }
        seeds
    }

    pub fn finished(&self) -> bool {
        self.runs.iter().all(SearchRun::finished)
    }

    /// Of the first seed: on one core, how long it and the rest of the repetitions take.
    pub fn seconds(&self, repetitions: usize) -> f64 {
        let times = |kind| if kind == SearchKind::Hyperband { 1 } else { repetitions };
        self.runs.iter().map(|run| run.seconds * times(run.kind) as f64).sum()
    }

    pub fn get(&self, kind: SearchKind) -> Option<&SearchRun> {
        self.runs.iter().find(|run| run.kind == kind)
    }

    pub fn regret(&self, kind: SearchKind) -> Option<f64> {
        self.get(kind)?.regret(self.get(SearchKind::Random)?)
    }
}

/// One search's regret on each seed for which it is known.
pub fn regrets(seeds: &[SeedRuns], kind: SearchKind) -> Vec<f64> {
    seeds.iter().filter_map(|seed| seed.regret(kind)).collect()
}
