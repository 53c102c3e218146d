//! Everything that is known so far of one table under one set of settings. The tables, the scenes,
//! the report and the Python are all made from it.

use lab::tasks::Jobs;
use ml::learn::Metric;
use table::Description;
use tuning::{Interval, SearchResult, TestScores, Verdict};

use super::chance::ChanceTest;
use super::checks::{self, Check};
use super::evaluation::Evaluation;
use super::final_model::FinalModel;
use super::out_of_fold::OutOfFold;
use super::plan::TuningPlan;
use super::rehearsal::{self, Rehearsed};
use super::settings::Settings;
use crate::user_table::{LoadedTable, Refusal};

pub struct Analysis {
    pub loaded: LoadedTable,
    /// What stops the run. If it is only the new rows, there is a run as well.
    pub refusal: Option<Refusal>,
    /// `None` if the run is refused, and while its folds are being tried.
    pub run: Option<Run>,
}

/// A plan and whatever has come of it. Before Run is pressed, only the baseline has scores.
pub struct Run {
    pub plan: TuningPlan,
    /// `None` while they are being made. They do not wait for Run.
    pub checks: Option<Vec<Check>>,
    pub evaluation: Evaluation,
    pub final_model: FinalModel,
    pub out_of_fold: Option<OutOfFold>,
    /// If permutations are asked for.
    pub chance: Option<ChanceTest>,
    /// Under F1, what guessing scores. It beats the baseline, so the verdict is against this.
    pub guessing: Option<f64>,
    /// The independent rows or groups that the metric rests on.
    pub units: usize,
}

impl Analysis {
    /// `None` while the table is being read.
    pub fn ask(settings: &Settings, jobs: Jobs) -> Option<Self> {
        let loaded = settings.load(jobs)?;
        let (run, refusal) = match Run::ask(&loaded, settings, jobs) {
            Ok(run) => {
                let unread = loaded.new_rows_problem();
                let unread = unread.map(|problem| Refusal::of_new_rows(problem, &settings.table));
                // A refusal ends the run, so this one waits for the rest of it.
                let finished = run.as_ref().filter(|run| run.is_finished());
                let too_large = finished.and_then(|run| run.final_model.refusal.clone());
                (run, unread.or(too_large.map(Refusal::from)))
            }
            Err(refusal) => (None, Some(refusal)),
        };
        Some(Self { loaded, refusal, run })
    }

    /// The table and its run, if there is one.
    pub fn table_and_run(&self) -> Option<(&Description, &Run)> {
        self.loaded.table().zip(self.run.as_ref())
    }
}

impl Run {
    fn ask(loaded: &LoadedTable, settings: &Settings, jobs: Jobs) -> Result<Option<Self>, Refusal> {
        let table = loaded.usable().map_err(|problem| Refusal::of(problem, &settings.table))?;
        let Some(Rehearsed { plan, baseline }) =
            rehearsal::plan(loaded, table, &settings.search, jobs)?
        else {
            return Ok(None);
        };
        let checks = checks::ask(loaded, table, &plan, settings, jobs);
        let fits = jobs.on_demand();
        let evaluation = Evaluation::ask(&loaded.source, &plan, baseline, fits)?;
        let out_of_fold = OutOfFold::ask(loaded, &plan, &evaluation, fits)?;
        let final_model = FinalModel::ask(loaded, &plan, jobs)?;
        let chance = ChanceTest::ask(&loaded.source, &plan, &evaluation, fits);
        let counts: Vec<usize> = table.classes.iter().map(|class| class.rows).collect();
        let guessing = (plan.metric() == Metric::F1)
            .then(|| tuning::guessing_f1(&counts, plan.linear.positive as usize));
        let rarest = counts.iter().copied().min();
        let rows = rarest.filter(|_| plan.metric() != Metric::Accuracy).unwrap_or(table.rows);
        let tested = plan.outer_folds() * plan.outer[0].sizes(table.rows).1;
        let units = (rows.min(plan.groups.unwrap_or(rows)) * tested).div_ceil(table.rows).max(1);
        Ok(Some(Self {
            plan,
            checks,
            evaluation,
            final_model,
            out_of_fold,
            chance,
            guessing,
            units,
        }))
    }

    /// All but the permutations, and the predictions for new rows.
    pub fn is_finished(&self) -> bool {
        self.checks.is_some()
            && self.evaluation.is_finished
            && self.final_model.chosen.is_some()
            && self.out_of_fold.is_some()
    }

    /// The nested estimate of the whole search.
    pub fn estimate(&self) -> Interval {
        self.interval(&self.evaluation.model)
    }

    pub fn interval(&self, scores: &TestScores) -> Interval {
        scores.score_interval(self.plan.metric(), self.units)
    }

    /// By how much one set of scores beats another, fold by fold. Lower errors count as a gain.
    pub fn gain(&self, scores: &TestScores, other: &TestScores) -> Interval {
        scores.gain_over(other, self.plan.metric())
    }

    /// The scores that the verdict is against.
    pub fn reference(&self) -> TestScores {
        match self.guessing {
            Some(score) => self.evaluation.model.constant(score),
            None => self.evaluation.baseline.clone(),
        }
    }

    /// `None` until the run has finished.
    pub fn verdict(&self) -> Option<Verdict> {
        self.is_finished().then(|| match self.is_suspect() {
            true => Verdict::Suspect,
            false => Verdict::of(&self.evaluation.model, &self.reference(), self.plan.metric()),
        })
    }

    /// Whether a check is open.
    pub fn is_suspect(&self) -> bool {
        self.checks().iter().any(|check| check.is_open)
    }

    /// The open ones come first. Empty while they are being made.
    pub fn checks(&self) -> &[Check] {
        self.checks.as_deref().unwrap_or_default()
    }

    /// The learner whose own nested estimate is best; `None` while any is pending.
    pub fn leader(&self) -> Option<usize> {
        let sign = self.plan.metric().sign();
        let means = self.evaluation.learners.iter().map(|scores| sign * scores.mean());
        ml::stats::argmax(means).filter(|_| self.evaluation.is_finished)
    }

    /// The fits that have been scheduled so far.
    pub fn fits(&self) -> usize {
        self.searches().map(SearchResult::fits).sum()
    }

    pub fn fits_done(&self) -> usize {
        self.searches().map(SearchResult::fits_done).sum()
    }

    pub fn searches(&self) -> impl Iterator<Item = &SearchResult> {
        let outer = self.evaluation.folds.iter().flat_map(|fold| &fold.workflows);
        outer.map(|fold| &fold.search).chain(&self.final_model.searches)
    }
}
