//! The designs that are compared, their common budget, and their repeated searches.

use std::rc::Rc;

use lab::tasks::Jobs;
use lab::{Error, Result};
use ml::stats::Estimate;
use simulation::{BestSoFar, Design, PeakFunction};

use super::settings::Settings;
use super::tasks::{SOBOL_BUDGET, SearchTask};

const MAX_BUDGET: f64 = 2e6;

pub struct Comparison {
    pub landscape: PeakFunction,
    pub values: usize,
    pub budget: usize,
    pub seed: u32,
    pub repetitions: usize,
    /// Random search, then any other designs.
    pub sampled: Vec<Design>,
}

impl Comparison {
    pub fn new(settings: &Settings) -> Result<Self> {
        let Settings { peak, width, minor, dimensions, repetitions, seed, .. } = *settings;
        let landscape = PeakFunction { peak, width, minor, dimensions };
        let values = settings.values_per_axis;
        let limit = if settings.sobol { SOBOL_BUDGET } else { MAX_BUDGET };
        if landscape.cells(values) > limit {
            return Err(Error::Limit(format!(
                "\"{}\" to the power of \"{}\" must be at most {}{}, not {}.",
                Settings::values_per_axis,
                Settings::dimensions,
                text::whole(limit),
                if settings.sobol { " with a Sobol design" } else { "" },
                text::short(landscape.cells(values))
            )));
        }
        let designs = [
            (Design::Random, true),
            (Design::Sobol, settings.sobol),
            (Design::Latin, settings.latin),
        ];
        let sampled = designs.into_iter().filter_map(|(design, on)| on.then_some(design)).collect();
        let budget = landscape.cells(values) as usize;
        Ok(Self { landscape, values, budget, seed, repetitions, sampled })
    }

    /// The same comparison on a smaller or a larger grid.
    pub fn resized(&self, values: usize, dimensions: usize) -> Self {
        let landscape = PeakFunction { dimensions, ..self.landscape };
        let budget = landscape.cells(values) as usize;
        Self { landscape, values, budget, sampled: self.sampled.clone(), ..*self }
    }

    /// The grid, then the sampled designs.
    pub fn designs(&self) -> Vec<Design> {
        [&[Design::Grid(self.values)], &self.sampled[..]].concat()
    }

    pub fn runs(&self, design: Design, jobs: Jobs) -> DesignRuns {
        let Self { landscape, budget, seed, .. } = *self;
        let search = |offset| SearchTask { landscape, design, budget, seed: seed + offset };
        DesignRuns { design, searches: jobs.gather((0..self.repetitions as u32).map(search)) }
    }

    /// For when most random searches do not beat it.
    pub fn why_the_grid_wins(&self) -> String {
        let share = self.landscape.grid_share(self.values);
        let reached = text::percent(share, 0);
        match (share >= 0.9, self.landscape.minor > 0.0) {
            (true, _) => format!(
                "[The grid](grid) is lucky: one of its values reaches {reached} of the peak."
            ),
            (false, true) => format!(
                "[The grid](grid) reaches only {reached} of the peak, but it has the best value on every other axis."
            ),
            (false, false) => format!(
                "[The grid](grid) reaches only {reached} of the peak, but most random searches come no closer."
            ),
        }
    }
}

/// One design's searches, as far as they have come in.
pub struct DesignRuns {
    pub design: Design,
    searches: Vec<Rc<BestSoFar>>,
}

impl DesignRuns {
    pub fn count(&self) -> usize {
        self.searches.len()
    }

    pub fn bests(&self, budget: usize) -> Vec<f64> {
        self.searches.iter().map(|search| search.best(budget)).collect()
    }

    pub fn estimate(&self, budget: usize) -> Estimate {
        Estimate::of(&self.bests(budget))
    }

    /// How many of them beat this score.
    pub fn wins(&self, budget: usize, reference: f64) -> usize {
        self.bests(budget).into_iter().filter(|&best| best > reference).count()
    }
}
