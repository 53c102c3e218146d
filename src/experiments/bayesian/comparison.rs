//! Compares the searches over many repetitions: reported scores against true ones.

use std::rc::Rc;

use chart::Role;
use lab::tasks::Jobs;
use lab::{Stat, Table, row};
use ml::stats::{Estimate, argsort};

use super::problem::Problem;
use super::search::{SearchMethod, SearchOutcome, SearchRunTask};
use super::setup::Setup;
use crate::experiments::parts::{self, points};

/// With fewer, the standard error is itself too rough to judge a gap by.
const MIN_REPETITIONS: usize = 10;
pub const GRID: usize = 0;
const RANDOM: usize = 1;
pub const BAYESIAN: usize = 3;

pub struct StrategyComparison {
    problem: Problem,
    pub searches: [SearchMethod; 4],
    /// The repetitions that every search has finished.
    repetitions: Vec<[Rc<SearchOutcome>; 4]>,
    pub is_final: bool,
}

impl StrategyComparison {
    pub fn gather(&Setup { problem, params, repetitions, .. }: &Setup, jobs: Jobs) -> Self {
        let searches = SearchMethod::all(params);
        let finished = (problem.seed..).take(repetitions).filter_map(|seed| {
            let problem = Problem { seed, ..problem };
            jobs.gather(searches.map(|search| SearchRunTask { problem, search })).try_into().ok()
        });
        let finished: Vec<_> = finished.collect();
        Self { problem, searches, is_final: finished.len() == repetitions, repetitions: finished }
    }

    pub fn stats(&self) -> [Stat; 2] {
        let stat = |role, label, Estimate { mean, se }| {
            let detail = format!(
                "{} in {}",
                parts::plus_minus(se, 3),
                text::plural(self.repetitions.len(), "race")
            );
            Stat::new(role, label, text::signed(mean, 3), detail)
        };
        [
            stat(Role::Bayesian, "Gain over random search", self.gain(BAYESIAN)),
            stat(Role::Reported, "Mean optimism", self.optimism(BAYESIAN)),
        ]
    }

    /// How Bayesian search compares with random search; `None` with too few races to say.
    pub fn verdict(&self) -> Option<String> {
        let gain = self.gain(BAYESIAN);
        self.has_enough_races().then(|| match is_measurable(gain) {
            true if gain.mean > 0.0 => format!("beats random search by {}", points(gain.mean)),
            true => format!("loses to random search by {}", points(gain.mean)),
            false => "is not clearly better or worse than random search".into(),
        })
    }

    /// How much Bayesian search overestimates its winner, if that is beyond chance.
    pub fn overestimate(&self) -> Option<f64> {
        let optimism = self.optimism(BAYESIAN);
        (self.has_enough_races() && optimism.mean > 0.0 && is_measurable(optimism))
            .then_some(optimism.mean)
    }

    pub fn takeaway(&self) -> String {
        let Some(verdict) = self.verdict() else { return too_few_races() };
        let optimism = self.overestimate().map_or(String::new(), |optimism| {
            format!(" Its best score overestimates its true score by {}.", points(optimism))
        });
        format!(
            "Over {} races on {}, Bayesian search {verdict}.{optimism}",
            self.races(),
            text::plural(self.problem.dimensions, "hyperparameter")
        )
    }

    /// The races' seeds, from Bayesian search's worst to its best; none until all have finished.
    pub fn seeds_by_result(&self) -> Vec<u32> {
        let finished = self.repetitions.iter().filter(|_| self.is_final);
        let truths: Vec<f64> = finished.map(|outcomes| outcomes[BAYESIAN].truth()).collect();
        argsort(&truths).into_iter().map(|race| self.problem.seed + race as u32).collect()
    }

    pub fn races(&self) -> usize {
        self.repetitions.len()
    }

    fn has_enough_races(&self) -> bool {
        self.races() >= MIN_REPETITIONS
    }

    pub fn table(&self) -> Table {
        let columns = [
            "search",
            "trials",
            "reported",
            "reported-se",
            "true",
            "true-se",
            "optimism",
            "optimism-se",
            "gain",
            "gain-se",
        ];
        let mut table = Table::new("summary", "The race; the gain is over random search", &columns);
        for (index, search) in self.searches.iter().enumerate() {
            let mut cells = row![search.identity().0, self.trials_used(index)];
            for estimate in [Self::reported, Self::truth, Self::optimism, Self::gain] {
                let Estimate { mean, se } = estimate(self, index);
                cells.extend(row![mean, se]);
            }
            table.push(cells);
        }
        table
    }

    fn trials_used(&self, search: usize) -> usize {
        self.repetitions.first().map_or(0, |outcomes| outcomes[search].truths.len())
    }

    pub fn reported(&self, search: usize) -> Estimate {
        self.estimate(&|outcomes| outcomes[search].reported)
    }

    pub fn truth(&self, search: usize) -> Estimate {
        self.estimate(&|outcomes| outcomes[search].truth())
    }

    pub fn optimism(&self, search: usize) -> Estimate {
        self.estimate(&|outcomes| outcomes[search].reported - outcomes[search].truth())
    }

    /// Paired by repetition, since each has its own objective.
    fn gain(&self, search: usize) -> Estimate {
        self.estimate(&|outcomes| outcomes[search].truth() - outcomes[RANDOM].truth())
    }

    fn estimate(&self, of: &dyn Fn(&[Rc<SearchOutcome>; 4]) -> f64) -> Estimate {
        Estimate::of(&self.repetitions.iter().map(of).collect::<Vec<_>>())
    }

    /// The true score of a search's best trial so far, after each of its trials.
    pub fn progress(&self, search: usize) -> Vec<Estimate> {
        let after = |trial| self.estimate(&|outcomes| outcomes[search].truths[trial]);
        (0..self.trials_used(search)).map(after).collect()
    }
}

pub fn too_few_races() -> String {
    format!("It takes at least {MIN_REPETITIONS} races to compare the searches.")
}

/// A gap counts if it is past two standard errors and at least 0.05 points.
fn is_measurable(gap: Estimate) -> bool {
    gap.mean.abs() > (2.0 * gap.se).max(0.0005)
}
