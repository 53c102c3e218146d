//! The whole procedure on one dataset, with every inner score kept for the replay.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::data::Classification;
use crate::lab::Settings;
use crate::learn::Config;
use crate::search::{Direct, Model, Objective, Part, Sample, Search, Space, Tuner, Values, design};
use crate::split::Splitter;
use crate::stats::{self, Estimate};
use crate::work::{Bench, Task};

const FRESH_ROWS: usize = 2000;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Procedure {
    pub rows: usize,
    pub outer_folds: usize,
    pub folds: usize,
    pub grid_size: usize,
    seed: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Inner {
    /// Each candidate's score in each inner fold.
    pub scores: Vec<Vec<f64>>,
    pub winner: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    /// One for each outer fold, then the final search on all rows.
    pub searches: Vec<Inner>,
    pub outer: Vec<f64>,
    /// The final winner, cross-validated again on the outer folds.
    pub again: f64,
    pub truth: f64,
    pub fits: usize,
}

impl Inner {
    pub fn selected(&self) -> f64 {
        stats::mean(&self.scores[self.winner])
    }

    fn of(search: &Search) -> Self {
        Self {
            scores: search.trials().map(|trial| trial.folds.clone()).collect(),
            winner: search.winner_place().unwrap_or(0),
        }
    }
}

impl Run {
    pub fn nested(&self) -> Estimate {
        Estimate::of(&self.outer)
    }

    pub fn last(&self) -> &Inner {
        &self.searches[self.outer.len()]
    }
}

impl Procedure {
    pub fn new(settings: &Settings, repetition: u32) -> Self {
        let [rows, outer_folds, folds, grid_size] =
            ["rows", "outer-folds", "folds", "grid-size"].map(|name| settings.whole(name));
        Self { rows, outer_folds, folds, grid_size, seed: settings.seed() + repetition }
    }

    /// Powers of ten around C = 1 and gamma = 0.01.
    pub fn grid(&self) -> Part {
        let below = ((self.grid_size - 1) / 2) as f64;
        let decades = |centre: f64| {
            Values::of(
                (0..self.grid_size)
                    .map(|step| design::tidy(centre * libm::exp10(step as f64 - below))),
            )
        };
        Part::new([("C", decades(1.0)), ("gamma", decades(0.01))])
    }

    pub fn configs(&self) -> Vec<Config> {
        Space::from(self.grid()).grid().unwrap_or_default()
    }

    /// The rows arrive shuffled, so consecutive folds are random ones, and easy to see.
    pub fn splitters(&self) -> [Splitter; 2] {
        [self.outer_folds, self.folds].map(|folds| Splitter::Plain { folds, shuffle: None })
    }
}

impl Task for Procedure {
    const KIND: &'static str = "nested-cv";
    type Outcome = Result<Run>;

    fn run(&self, bench: &Bench) -> Result<Run> {
        let recipe = Classification {
            rows: self.rows,
            features: 20,
            informative: 4,
            redundant: 2,
            classes: 2,
            seed: self.seed,
        };
        let (own, fresh) = recipe.draw_with_fresh(FRESH_ROWS)?;
        let scorer = Direct {
            sample: &Sample::with_fresh(own, &fresh),
            model: Model::classifier("svc", 0)?,
            bench,
        };
        let [outer, inner] = self.splitters();
        let tuner = Tuner::grid(self.grid(), inner);
        let (nested, last) = (tuner.nest(&scorer, outer)?.checked()?, tuner.search(&scorer, &[])?);
        let winner: Vec<Config> =
            last.winner().map(|trial| trial.config.clone()).into_iter().collect();
        let again =
            Objective::new(&scorer, &[], outer)?.map(|folds| folds.round(winner)).transpose()?;
        Ok(Run {
            searches: nested
                .folds
                .iter()
                .map(|fold| &fold.search)
                .chain([&last])
                .map(Inner::of)
                .collect(),
            outer: nested.scores(),
            again: again.map_or(f64::NAN, |round| round.trials[0].mean()),
            truth: tuner.true_score(&scorer, &last)?,
            fits: nested.fits() + last.fits(),
        })
    }

    fn seconds(&self) -> f64 {
        let (rows, fits) = (
            self.rows as f64,
            (self.outer_folds + 1) * self.folds * self.grid_size * self.grid_size,
        );
        0.002 + fits as f64 * rows * (1e-7 + 1e-9 * rows)
    }

    fn bytes(&self) -> f64 {
        12.0 * self.rows as f64 * self.rows as f64
    }
}
