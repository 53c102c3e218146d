//! Runs the plan on the baseline before any fit. That finds fold counts and a first rung that the
//! table can support, names what it cannot, and gives the baseline's scores.

use lab::Error;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::learn::Metric;
use ml::split::Splitter;
use serde::{Deserialize, Serialize};
use table::{Description, quoted};
use tuning::{BaselineScorer, Model, Space, SubSpace, Tuner, Values};

use super::choices::EstimateName;
use super::plan::TuningPlan;
use super::settings::SearchSettings;
use super::{defaults, limits};
use crate::scoring::{FitCost, Source, memory};
use crate::user_table::{LoadedTable, Refusal};

/// R² on fewer test rows than this is mostly noise.
const MIN_TEST_ROWS: usize = 4;

/// A plan that can be run, and the baseline's score on each of its outer folds.
pub struct Rehearsed {
    pub plan: TuningPlan,
    pub baseline: Vec<f64>,
}

/// `None` while a rehearsal is pending.
pub fn plan(
    loaded: &LoadedTable,
    table: &Description,
    settings: &SearchSettings,
    jobs: Jobs,
) -> Result<Option<Rehearsed>, Refusal> {
    let mut failure = None;
    for settings in with_fold_counts(table, settings) {
        let plan = TuningPlan::new(table, &settings)?;
        limits::check(loaded, table, &plan, jobs)?;
        let nothing = Space::from(SubSpace::new(Vec::<(String, Values)>::new()));
        let tuners = vec![Tuner::grid(nothing, plan.tuner().folds)];
        match jobs.ask(&RehearsalTask::new(loaded, &plan, tuners)).as_deref() {
            None => return Ok(None),
            Some(Err(error)) => failure = Some(error.clone()),
            Some(Ok(baseline)) => {
                let plan = match settings.strategy.inputs().first_rung {
                    true => with_first_rung(loaded, table, &settings, jobs)?,
                    false => Some(plan),
                };
                return Ok(plan.map(|plan| Rehearsed { plan, baseline: baseline.clone() }));
            }
        }
    }
    Err(explain(failure.expect("some fold counts were tried"), table, settings))
}

/// The settings with each pair of fold counts that they allow, the most folds first.
fn with_fold_counts(table: &Description, settings: &SearchSettings) -> Vec<SearchSettings> {
    let most = match table.classes.len() {
        0 => (table.rows / MIN_TEST_ROWS).clamp(2, defaults::FOLDS),
        _ => defaults::FOLDS,
    };
    let counts = |given: Option<usize>| given.map_or(2..=most, |count| count..=count).rev();
    let is_holdout = settings.estimate == EstimateName::Holdout;
    let outer = counts(settings.outer_folds.or(is_holdout.then_some(most)));
    let pairs = outer.flat_map(|outer| counts(settings.folds).map(move |inner| (outer, inner)));
    let with = |(outer, inner)| SearchSettings {
        outer_folds: Some(outer),
        folds: Some(inner),
        ..settings.clone()
    };
    pairs.map(with).collect()
}

/// A rung's subsample is not stratified, so a small one can lack a class. An automatic first rung
/// is then raised.
fn with_first_rung(
    loaded: &LoadedTable,
    table: &Description,
    settings: &SearchSettings,
    jobs: Jobs,
) -> Result<Option<TuningPlan>, Refusal> {
    let raised = [16, 8, 4, 2].map(|share| Some(table.rows / share));
    let raised = raised.into_iter().filter(|_| settings.first_rung.is_none());
    let mut failure = None;
    for first_rung in [settings.first_rung].into_iter().chain(raised) {
        let plan = TuningPlan::new(table, &SearchSettings { first_rung, ..settings.clone() })?;
        let tuners = plan.workflows.iter().map(|workflow| workflow.tuner.clone()).collect();
        match jobs.ask(&RehearsalTask::new(loaded, &plan, tuners)).as_deref() {
            None => return Ok(None),
            Some(Ok(_)) => return Ok(Some(plan)),
            Some(Err(error)) => _ = failure.get_or_insert(error.clone()),
        }
    }
    let failure = failure.expect("some first rung was tried");
    let refusal = Refusal::from(Error::Data(format!(
        "{failure} Raise the first rung, or use another strategy."
    )));
    Err(refusal.action("Use a grid search", SearchSettings::strategy, ""))
}

/// Names the class that is too rare, and offers what would work with it.
fn explain(failure: ml::Error, table: &Description, settings: &SearchSettings) -> Refusal {
    let rarest = table.classes.iter().min_by_key(|class| class.rows);
    let cause = rarest.map_or(String::new(), |class| {
        format!(
            " The rarest class is {}, with {}.",
            quoted(&class.name),
            text::plural(class.rows, "row")
        )
    });
    let mut refusal = Refusal::from(Error::Data(format!("{failure}{cause}")));
    if settings.folds.or(settings.outer_folds).is_some() {
        let unset = [(SearchSettings::folds, ""), (SearchSettings::outer_folds, "")];
        refusal.actions.push(lab::Action::new("Choose folds that fit", &unset));
    }
    match settings.metric.map_or(defaults::metric(table), |metric| metric.value()) {
        Metric::RocAuc | Metric::F1 => refusal.action(
            "Use balanced accuracy",
            SearchSettings::metric,
            Metric::BalancedAccuracy.name(),
        ),
        Metric::R2 => refusal.action("Use RMSE", SearchSettings::metric, Metric::Rmse.name()),
        _ => refusal,
    }
}

#[derive(Serialize, Deserialize)]
pub struct RehearsalTask {
    source: Source,
    /// For its metric.
    model: Model,
    tuners: Vec<Tuner>,
    outer: Vec<Splitter>,
    #[serde(skip)]
    cost: FitCost,
}

impl RehearsalTask {
    fn new(loaded: &LoadedTable, plan: &TuningPlan, tuners: Vec<Tuner>) -> Self {
        let (source, outer) = (loaded.source.clone(), plan.outer.clone());
        let fits = |tuner: &Tuner| tuner.fits(source.size().0, plan.shape.classes).unwrap_or(0);
        let most = tuners.iter().map(fits).max().unwrap_or(0) * (plan.outer_folds() + 1);
        let folds = plan.tuner().folds.count();
        let splits = (plan.repeats() * plan.outer_folds() + 1) * (folds + 1);
        let seconds = 3e-8 * splits as f64 * source.size().0 as f64;
        let cost = FitCost { seconds, bytes: memory::trials(most / folds, folds) };
        Self { source, model: plan.linear, tuners, outer, cost }
    }
}

impl Task for RehearsalTask {
    const KIND: &'static str = "rehearsal";
    /// The baseline's score on each outer fold.
    type Outcome = ml::Result<Vec<f64>>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let scorer = BaselineScorer { sample: &*self.source.sample(cache)?, model: self.model };
        let mut scores = Vec::new();
        for tuner in &self.tuners {
            scores.clear();
            for &outer in &self.outer {
                scores.extend(tuner.nested_cv(&scorer, outer)?.checked()?.scores());
            }
            tuner.search(&scorer, &[])?;
        }
        Ok(scores)
    }

    fn seconds(&self) -> f64 {
        self.cost.seconds
    }

    fn bytes(&self) -> f64 {
        self.source.bytes(memory::splits(self.source.size().0) + self.cost.bytes)
    }

    fn shared_bytes(&self) -> f64 {
        self.source.shared_bytes()
    }
}
