//! The searches, and the numbers, figures and tables that come of them.

use std::collections::HashSet;

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Question, Result, Stat, Table, View, row};
use ml::data::TaskType;
use ml::learn::{Metric, Value};
use ml::stats;
use tuning::{NestedCv, SearchResult, Strategy, Trial};

use super::plan::TuningPlan;
use crate::experiments::parts::{self, surface};
use crate::scoring::PooledScorer;
use crate::user_table::LoadedTable;

pub struct TuningResults {
    /// The search on all rows, which gives the final configuration.
    pub search: SearchResult,
    pub nested: NestedCv,
    /// On each outer fold; empty while pending.
    pub baseline: Vec<f64>,
}

/// RMSE is in the target's units, whatever their size.
pub fn score(metric: Metric, value: f64) -> String {
    format(metric).apply(value)
}

/// How much better the first score is than the second.
pub fn improvement(metric: Metric, one: f64, other: f64) -> f64 {
    if metric.is_error() { other - one } else { one - other }
}

fn format(metric: Metric) -> Format {
    if metric.is_error() { Format::Short } else { Format::Fixed(3) }
}

impl TuningResults {
    pub fn ask(
        loaded: &LoadedTable,
        plan: &TuningPlan,
        baseline: Vec<f64>,
        jobs: Jobs,
    ) -> Result<Self> {
        let scorer = PooledScorer { source: loaded.source.clone(), model: plan.model, jobs };
        let search = plan.tuner.search(&scorer, &[])?;
        Ok(Self { search, nested: plan.tuner.nested_cv(&scorer, plan.outer)?.checked()?, baseline })
    }

    pub fn finished(&self) -> bool {
        self.nested.finished() && self.search.winner().is_some()
    }

    pub fn show(&self, view: &mut View, plan: &TuningPlan, planned_fits: usize) {
        let metric = plan.model.metric;
        let (estimate, selected) = (self.nested.estimate().mean, self.search.selected());
        let baseline = stats::mean(&self.baseline);
        let fits = self.nested.fits() + self.search.fits();
        let done = self.nested.fits_done() + self.search.fits_done();
        let (name, spread) = match plan.is_holdout() {
            true => ("Hold-out", "one test set, so noisy".into()),
            false => (
                "Nested",
                format!(
                    "SD {} over {} folds",
                    score(metric, stats::sd(&self.nested.scores())),
                    plan.outer.count()
                ),
            ),
        };
        let winner =
            self.search.winner().map_or(text::UNKNOWN.into(), |trial| trial.config.to_string());
        let baseline_rule = if metric.task_type() == TaskType::Regression {
            "always the mean"
        } else {
            "always the most common class"
        };
        view.stats = vec![
            Stat::new(
                Role::Honest,
                format!("{name} {}", metric.label()),
                score(metric, estimate),
                spread,
            ),
            Stat::new(Role::Neutral, "Baseline", score(metric, baseline), baseline_rule),
            Stat::new(
                Role::Reported,
                "Winner's own score",
                score(metric, selected),
                "do not report this",
            ),
            Stat::new(
                Role::Ink,
                "Final model",
                winner.replace(" = ", "\u{a0}=\u{a0}"),
                format!(
                    "{}, {}",
                    plan.model.learner.name(),
                    text::plural(if self.finished() { fits } else { planned_fits }, "fit")
                ),
            ),
        ];
        view.takeaway = match self.finished() {
            true if improvement(metric, estimate, baseline) <= 0.0 => format!(
                "Do not use this model: its {} {} is {}, and a baseline that ignores every feature \
                 scores {}.",
                name.to_ascii_lowercase(),
                metric.label(),
                score(metric, estimate),
                score(metric, baseline),
            ),
            true => format!(
                "The final model uses {winner}, and is fitted on all rows. Report the {} {} of {}. \
                 A baseline that ignores every feature scores {}.",
                name.to_ascii_lowercase(),
                metric.label(),
                score(metric, estimate),
                score(metric, baseline),
            ),
            false => {
                format!("{} of {} done.", text::count(done), text::plural(planned_fits, "fit"))
            }
        };
        view.progress = Some((done as f64 / planned_fits as f64).min(0.99));
        let surfaces = surface::figures(
            &self.latest_trials(plan),
            self.search.winner(),
            plan.model.learner,
            metric,
        );
        view.figures = [vec![self.figure(plan).summary(&view.takeaway)], surfaces].concat();
        if let [one, other] = view.figures.as_mut_slice() {
            let height = other.height.max(260);
            [*one, *other] =
                [one.clone(), other.clone()].map(|figure| figure.half().height(height));
        }
        let mut summary =
            Table::new("summary", "Summary", &["selected", "nested", "fits", "baseline"]);
        summary.push(row![selected, estimate, fits, baseline]);
        view.tables.splice(..0, [summary, self.outer(plan), self.candidates(plan)]);
        view.open_tables.clear();
    }

    /// Each candidate once, with its score on the most rows that it was given.
    fn latest_trials(&self, plan: &TuningPlan) -> Vec<&Trial> {
        let mut trials: Vec<&Trial> = self.search.trials().collect();
        if plan.tuner.strategy != Strategy::Grid {
            let mut seen = HashSet::new();
            trials.reverse();
            trials.retain(|trial| seen.insert(trial.config.key()));
            trials.reverse();
        }
        trials
    }

    fn candidates(&self, plan: &TuningPlan) -> Table {
        let mut table = surface::candidates(&plan.tuner.space.names(), self.search.trials());
        if matches!(plan.tuner.strategy, Strategy::Halving { .. } | Strategy::Hyperband { .. }) {
            table.columns.push(("rows".into(), Format::Whole));
            let rows =
                self.search.rounds.iter().flat_map(|round| round.trials.iter().map(|_| round.rows));
            table.rows.iter_mut().zip(rows).for_each(|(row, rows)| row.push(rows.into()));
        }
        table
    }

    fn outer(&self, plan: &TuningPlan) -> Table {
        let names = plan.tuner.space.names();
        let mut table = surface::parameter_table(
            "outer",
            "Each outer fold's winner",
            &["fold"],
            &names,
            &["score"],
        );
        for (place, fold) in self.nested.folds.iter().enumerate() {
            let winner =
                fold.search.winner().map(|trial| surface::parameter_cells(&names, &trial.config));
            let cells = winner.unwrap_or_else(|| vec![Value::Float(f64::NAN); names.len()]);
            table.push([row![place + 1], cells, row![fold.score()]].concat());
        }
        table
    }

    /// The baseline, the estimate and the winner's own score, fold by fold.
    pub fn figure(&self, plan: &TuningPlan) -> Figure {
        let (metric, estimate) =
            (plan.model.metric, if plan.is_holdout() { "Hold-out" } else { "Nested CV" });
        let winner_folds = self.search.winner().map_or(Vec::new(), |winner| winner.folds.clone());
        let series = [
            (Role::Neutral, "Baseline", self.baseline.clone()),
            (Role::Honest, estimate, self.nested.scores()),
            (Role::Reported, "Winner's own score", winner_folds),
        ];
        let x = Axis::bands("", series.iter().map(|series| series.1));
        let mut marks = Vec::new();
        for (slot, (role, name, scores)) in series.into_iter().enumerate() {
            let (at, mean) = (slot as f64, stats::mean(&scores));
            let [dots, _] = parts::swarm(role, name, at, 0.25, &scores);
            let tip = |(fold, &value): (usize, &f64)| {
                format!("{name}, fold {}: {}", fold + 1, score(metric, value))
            };
            // No error bar: folds share training rows, so their SD gives no valid standard error.
            let means =
                Mark::new(role, Shape::Means(vec![[at, mean, f64::NAN]])).named(name).unlisted();
            let pair = [dots.tips(scores.iter().enumerate().map(tip).collect()), means];
            marks.extend(pair.map(|mark| mark.given_if(slot == 0)));
            let label = Mark::label(role, [at + 0.12, mean], Anchor::Right, score(metric, mean));
            marks.extend(mean.is_finite().then_some(label));
        }
        let y = Axis::linear(format!("Test {}", metric.label())).format(format(metric));
        Figure::new("scores", "Each fold's score, and the mean", x, y).marks(marks)
    }

    pub fn question(&self, plan: &TuningPlan) -> Option<Question> {
        let (metric, baseline) = (plan.model.metric, stats::mean(&self.baseline));
        let range = match metric {
            Metric::Rmse => (0.0, 1.5 * baseline),
            _ => {
                ((baseline - 0.2).min(0.0).max(if metric == Metric::R2 { -2.0 } else { 0.0 }), 1.0)
            }
        };
        (baseline.is_finite() && range.0 < range.1).then(|| Question {
            prompt: format!(
                "What {} will the tuned model reach on rows that it has never seen?",
                metric.label()
            ),
            figure: "scores",
            at: vec![1.0],
            answer: vec![self.nested.estimate().mean],
            range,
        })
    }
}
