//! Compares the searches over many repetitions: reported scores against true ones.

use std::rc::Rc;

use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Question, Stat, Table, row};
use ml::stats::Estimate;

use super::problem::Problem;
use super::search::{SearchMethod, SearchOutcome, SearchRunTask};
use super::trace::OptimiserParams;
use crate::experiments::parts;

/// With fewer, the standard error is itself too rough to judge a gap by.
const MIN_REPETITIONS: usize = 10;
const GRID: usize = 0;
const RANDOM: usize = 1;
const BAYESIAN: usize = 3;
/// Sets a reported score beside its true one, so that their error bars do not overlap.
const X_OFFSET: f64 = 0.2;

pub struct StrategyComparison {
    problem: Problem,
    searches: [SearchMethod; 4],
    /// The repetitions that every search has finished.
    repetitions: Vec<[Rc<SearchOutcome>; 4]>,
    is_final: bool,
}

impl StrategyComparison {
    pub fn gather(
        problem: Problem,
        params: OptimiserParams,
        repetitions: usize,
        jobs: Jobs,
    ) -> Self {
        let searches = [
            SearchMethod::Grid,
            SearchMethod::Random,
            SearchMethod::Sobol,
            SearchMethod::Bayesian(params),
        ];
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
            stat(Role::Bayesian, "Gain over random", self.gain(BAYESIAN)),
            stat(Role::Reported, "Mean optimism", self.optimism(BAYESIAN)),
        ]
    }

    pub fn takeaway(&self) -> String {
        if self.repetitions.len() < MIN_REPETITIONS {
            return format!("It takes at least {MIN_REPETITIONS} races to compare the searches.");
        }
        let (gain, optimism) = (self.gain(BAYESIAN), self.optimism(BAYESIAN));
        // A gap counts if it is past two standard errors and shows in three decimals.
        let threshold = |estimate: Estimate| (2.0 * estimate.se).max(0.0005);
        let size = |estimate: Estimate| text::fixed(estimate.mean.abs(), 3);
        let gain_text = match gain.mean {
            mean if mean > threshold(gain) => {
                format!("truly beats random search by {}", size(gain))
            }
            mean if mean < -threshold(gain) => {
                format!("truly loses to random search by {}", size(gain))
            }
            _ => "does not measurably beat random search".into(),
        };
        let optimism_text = match optimism.mean > threshold(optimism) {
            true => {
                format!(". It flatters itself too, reporting {} more than it gets", size(optimism))
            }
            false => String::new(),
        };
        let size = text::plural(self.problem.dimensions, "hyperparameter");
        format!(
            "Over {} races on {size}, Bayesian search {gain_text}{optimism_text}.",
            self.repetitions.len()
        )
    }

    pub fn progress(&self) -> Figure {
        let title =
            format!("The race on {}", text::plural(self.problem.dimensions, "hyperparameter"));
        let x = Axis::linear("Trials")
            .format(Format::Whole)
            .range(0.0, 1.04 * self.problem.trials as f64);
        let y = Axis::linear("True score of the pick").format(Format::Fixed(3));
        let (mut bands, mut lines) = (Vec::new(), Vec::new());
        for (search, (_, label, role)) in
            self.searches.map(SearchMethod::identity).into_iter().enumerate()
        {
            let after = |trial: usize| {
                let Estimate { mean, se } =
                    self.estimate(&|outcomes| outcomes[search].truths[trial]);
                ([trial as f64 + 1.0, mean - se, mean + se], [trial as f64 + 1.0, mean])
            };
            if search == GRID {
                // A grid has no order, so only its end means anything.
                let Estimate { mean, se } = self.truth(GRID);
                lines.push(
                    Mark::new(role, Shape::Means(vec![[self.trials_used(GRID) as f64, mean, se]]))
                        .named(label),
                );
                continue;
            }
            let (band, line) = (0..self.trials_used(search)).map(after).unzip();
            let line = Mark::new(role, Shape::Line(line)).named(label);
            bands.push(Mark::new(role, Shape::Band(band)).faint());
            lines.push(if search == BAYESIAN { line.strong() } else { line });
        }
        let ends = self.describe_each(&|search| text::fixed(self.truth(search).mean, 3));
        let summary =
            format!("The mean true score of each search's pick so far, ending at: {ends}.");
        Figure::new("race", title, x, y).half().marks(bands).marks(lines).summary(summary)
    }

    pub fn picks(&self) -> Figure {
        let x = Axis::bands("", self.searches.map(|search| search.identity().1));
        let y = Axis::linear("Score of the pick").format(Format::Fixed(3));
        let means = |estimate: fn(&Self, usize) -> Estimate, offset: f64| {
            let estimates = (0..self.searches.len()).map(|search| (search, estimate(self, search)));
            estimates
                .map(|(search, estimate)| [search as f64 - offset, estimate.mean, estimate.se])
                .collect::<Vec<_>>()
        };
        let (reported, truth) = (means(Self::reported, X_OFFSET), means(Self::truth, 0.0));
        let gaps =
            reported.iter().zip(&truth).map(|(top, foot)| [top[0], top[1], foot[0], foot[1]]);
        let pairs = self.describe_each(&|search| {
            format!(
                "reports {} for a true {}",
                text::fixed(reported[search][1], 3),
                text::fixed(truth[search][1], 3)
            )
        });
        Figure::new("picks", "What each reports, and what it gets", x, y)
            .half()
            .marks([
                Mark::new(Role::Neutral, Shape::Segments(gaps.collect())).faint(),
                Mark::new(Role::Reported, Shape::Means(reported)).named("Reported").given(),
                Mark::new(Role::Truth, Shape::Means(truth)).named("True"),
            ])
            .summary(format!("{pairs}."))
    }

    pub fn question(&self) -> Question {
        let answer = |search| if self.is_final { self.truth(search).mean } else { f64::NAN };
        let reports = (0..self.searches.len()).map(|search| self.reported(search).mean);
        let (low, high) =
            reports.fold((0.8, 0.8), |(low, high), score| (score.min(low), score.max(high)));
        let margin = 0.05 + 2.0 * self.problem.function.noise();
        Question {
            prompt: "Each search reports the best score that it saw. What is each one's pick \
                     really worth?"
                .into(),
            figure: "picks",
            at: (0..self.searches.len()).map(|search| search as f64).collect(),
            answer: (0..self.searches.len()).map(answer).collect(),
            range: (((low - margin) * 50.0).floor() / 50.0, ((high + 0.01) * 50.0).ceil() / 50.0),
        }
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

    fn reported(&self, search: usize) -> Estimate {
        self.estimate(&|outcomes| outcomes[search].reported)
    }

    fn truth(&self, search: usize) -> Estimate {
        self.estimate(&|outcomes| outcomes[search].truth())
    }

    fn optimism(&self, search: usize) -> Estimate {
        self.estimate(&|outcomes| outcomes[search].reported - outcomes[search].truth())
    }

    /// Paired by repetition, since each has its own objective.
    fn gain(&self, search: usize) -> Estimate {
        self.estimate(&|outcomes| outcomes[search].truth() - outcomes[RANDOM].truth())
    }

    fn estimate(&self, of: &dyn Fn(&[Rc<SearchOutcome>; 4]) -> f64) -> Estimate {
        Estimate::of(&self.repetitions.iter().map(of).collect::<Vec<_>>())
    }

    fn describe_each(&self, describe: &dyn Fn(usize) -> String) -> String {
        let searches = self.searches.iter().enumerate();
        let parts =
            searches.map(|(index, search)| format!("{} {}", search.identity().1, describe(index)));
        parts.collect::<Vec<_>>().join("; ")
    }
}
