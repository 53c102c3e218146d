//! The four ways to choose values of C, and the score curve that they all sample.

use chart::Role;
use lab::tasks::Jobs;
use lab::{Error, Result};
use ml::data::Classification;
use ml::learn::LearnerKind;
use ml::random::design::{geomspace, linspace};
use ml::split::Splitter;
use ml::stats;
use tuning::{Model, SearchResult, Strategy, SubSpace, Trial, Tuner, Values};

use super::settings::Settings;
use crate::scoring::{PooledScorer, Source};

/// Values of C that are scored only to draw the curve where no search has been.
const CURVE_POINTS: usize = 25;

/// One way to choose values of C, and what its search found.
pub struct Run {
    pub name: &'static str,
    pub label: &'static str,
    pub role: Role,
    pub search: SearchResult,
    tuner: Tuner,
}

/// A trial's C and its score.
pub fn point(trial: &Trial) -> [f64; 2] {
    [trial.config.number("C").unwrap_or(f64::NAN), trial.mean()]
}

impl Run {
    pub fn points(&self) -> Vec<[f64; 2]> {
        self.search.trials().map(point).collect()
    }

    pub fn best_c(&self) -> f64 {
        self.search.winner().map_or(f64::NAN, |winner| point(winner)[0])
    }

    pub fn below(&self, limit: f64) -> usize {
        self.points().iter().filter(|at| at[0] < limit).count()
    }

    /// How many trials have the winner's score, the winner included.
    pub fn tied(&self) -> usize {
        self.points().iter().filter(|at| is_tie(at[1], self.search.selected())).count()
    }
}

/// Means this close differ only by the order in which their folds were added.
pub fn is_tie(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-12
}

pub struct Searches<'a> {
    settings: &'a Settings,
    scorer: PooledScorer<'a>,
}

impl<'a> Searches<'a> {
    pub fn new(settings: &'a Settings, jobs: Jobs<'a>) -> Result<Self> {
        let Settings { low, high, rows, features, seed, .. } = *settings;
        if low >= high {
            return Err(Error::setting(
                Settings::low,
                format!("must be below \"{}\", which is {}", Settings::high, text::short(high)),
            ));
        }
        let params =
            Classification { rows, features, informative: 8, redundant: 20, classes: 2, seed };
        let source = Source::Classification { params, fresh: 2000 };
        let model = Model::classifier(LearnerKind::Logistic, seed);
        Ok(Self { settings, scorer: PooledScorer { source, model, jobs } })
    }

    /// Uniform, then log-uniform. They turn the same random numbers into values of C.
    pub fn samplers(&self) -> Result<[Run; 2]> {
        let Settings { low, high, trials, .. } = *self.settings;
        let random = Strategy::Random { trials };
        Ok([
            self.run(["uniform", "Uniform"], Role::Random, random, Values::Uniform(low, high))?,
            self.run(
                ["loguniform", "Log-uniform"],
                Role::Grid,
                random,
                Values::LogUniform(low, high),
            )?,
        ])
    }

    /// Linear, then geometric.
    pub fn grids(&self) -> Result<[Run; 2]> {
        let Settings { low, high, grid_size, .. } = *self.settings;
        let linear = Values::of(linspace(low, high, grid_size));
        Ok([
            self.run(["linear", "Linear grid"], Role::Random, Strategy::Grid, linear)?,
            self.geometric(grid_size)?,
        ])
    }

    /// Values spread over the whole axis. Scenes ask for them first, so the curve appears early.
    pub fn sweep(&self) -> Result<Run> {
        self.geometric(CURVE_POINTS)
    }

    /// Through every value that these runs have scored, so that each of their dots lies on it.
    /// Empty until the sweep has finished.
    pub fn curve(sweep: &Run, runs: &[&Run]) -> Vec<[f64; 2]> {
        if sweep.search.winner().is_none() {
            return Vec::new();
        }
        let all = runs.iter().copied().chain([sweep]);
        let points: Vec<_> = all.flat_map(Run::points).filter(|at| !at[1].is_nan()).collect();
        let order = stats::argsort(&points.iter().map(|at| at[0]).collect::<Vec<_>>());
        order.into_iter().map(|place| points[place]).collect()
    }

    pub fn true_score(&self, run: &Run) -> Result<f64> {
        Ok(run.tuner.true_score(&self.scorer, &run.search)?)
    }

    fn geometric(&self, size: usize) -> Result<Run> {
        let values = Values::of(geomspace(self.settings.low, self.settings.high, size));
        self.run(["geometric", "Geometric grid"], Role::Grid, Strategy::Grid, values)
    }

    fn run(
        &self,
        [name, label]: [&'static str; 2],
        role: Role,
        strategy: Strategy,
        values: Values,
    ) -> Result<Run> {
        let folds = Splitter::Stratified { folds: self.settings.folds, shuffle: None };
        let grid = Tuner::grid(SubSpace::new([("C", values)]), folds);
        let tuner = Tuner { strategy, seed: self.settings.seed, ..grid };
        Ok(Run { name, label, role, search: tuner.search(&self.scorer, &[])?, tuner })
    }
}
