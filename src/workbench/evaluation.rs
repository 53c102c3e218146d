//! The nested estimate of the whole search, and what it is compared with on the same folds.

use lab::Result;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::learn::Config;
use serde::{Deserialize, Serialize};
use tuning::{BaselineScorer, Comparison, Model, Scorer, SplitPath, SplitStep, TestScores};

use super::plan::TuningPlan;
use super::refit::RefitScorer;
use crate::scoring::{FitCost, PooledScorer, Source, memory};

pub struct Evaluation {
    /// Each outer fold of each repeat; empty until the rows have been counted.
    pub folds: Vec<Comparison>,
    /// Of the learner and parameters that the inner loop chose in each fold.
    pub model: TestScores,
    /// Of each learner's own search.
    pub learners: Vec<TestScores>,
    /// Of the untuned linear model.
    pub linear: TestScores,
    pub baseline: TestScores,
    pub is_finished: bool,
}

impl Evaluation {
    pub fn ask(source: &Source, plan: &TuningPlan, baseline: Vec<f64>, jobs: Jobs) -> Result<Self> {
        let scorer = |model| PooledScorer { source: source.clone(), model, jobs };
        let refits = |model| RefitScorer { pooled: scorer(model), plan };
        let folds = Comparison::of_folds(&plan.workflows, refits, &plan.outer)?;
        let mut is_finished = !folds.is_empty();
        // `fitted` is the model of a hold-out, once it is known. Without a configuration it is
        // the baseline.
        let mut scores = |mut scores: Vec<f64>, fitted: Option<(Model, Option<Config>)>| {
            scores.resize(plan.repeats() * plan.outer_folds(), f64::NAN);
            let mut jackknife = Vec::new();
            if let Some((model, config)) = fitted.filter(|_| plan.is_holdout()) {
                let (source, step) = (source.clone(), (plan.outer[0], 0));
                let cost = FitCost::of(&model, config.as_slice(), plan.outer_shape());
                let outcome = jobs.ask(&JackknifeTask { source, model, step, config, cost });
                is_finished &= outcome.is_some();
                jackknife = outcome.and_then(|scores| (*scores).clone().ok()).unwrap_or_default();
            }
            TestScores { folds: scores, folds_per_repeat: plan.outer_folds(), jackknife }
        };
        let winner = |at: usize| {
            let winner = folds.first()?.workflows[at].search.winner()?;
            Some((plan.workflows[at].model, Some(winner.config.clone())))
        };
        let own = |at: usize| folds.iter().map(|fold| fold.workflows[at].score()).collect();
        let learners: Vec<TestScores> =
            (0..plan.workflows.len()).map(|at| scores(own(at), winner(at))).collect();
        let chosen = folds.first().and_then(Comparison::chosen).and_then(winner);
        let model = scores(folds.iter().map(Comparison::score).collect(), chosen);
        let untuned: Vec<Option<f64>> =
            folds.iter().map(|fold| untuned_score(&scorer(plan.linear), fold.step)).collect();
        let known = untuned.iter().map(|score| score.unwrap_or(f64::NAN)).collect();
        let linear = scores(known, Some((plan.linear, Some(Config::default()))));
        let baseline = scores(baseline, Some((plan.linear, None)));
        let mut searches = folds.iter().flat_map(|fold| &fold.workflows);
        is_finished &= searches.all(|fold| fold.outcome.is_some()) && !untuned.contains(&None);
        Ok(Self { folds, model, learners, linear, baseline, is_finished })
    }

    /// In how many outer folds the inner loop chose this learner.
    pub fn times_chosen(&self, learner: usize) -> usize {
        self.folds.iter().filter(|fold| fold.chosen() == Some(learner)).count()
    }
}

/// `None` while pending, and NaN if the model cannot be fitted: it is only there for comparison.
fn untuned_score(scorer: &dyn Scorer, (outer, fold): SplitStep) -> Option<f64> {
    let sizes = scorer.sizes(&[], outer)?.ok()?;
    let scores = scorer.scores(&[SplitPath::fold(&[], outer, fold)], &[Config::default()], &sizes);
    Some(scores.concat().pop()??.unwrap_or(f64::NAN))
}

/// [`tuning::jackknife`] of a model, or of the baseline, on a hold-out.
#[derive(Serialize, Deserialize)]
pub struct JackknifeTask {
    source: Source,
    model: Model,
    step: SplitStep,
    config: Option<Config>,
    #[serde(skip)]
    cost: FitCost,
}

impl Task for JackknifeTask {
    const KIND: &'static str = "jackknife";
    type Outcome = ml::Result<Vec<f64>>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let sample = self.source.load(cache)?;
        let path = SplitPath::fold(&[], self.step.0, self.step.1);
        let rows = self.model.prepare(&sample, &path)?;
        let prediction = match &self.config {
            Some(config) => {
                self.model.predict(&rows, std::slice::from_ref(config)).swap_remove(0)?
            }
            None => BaselineScorer::predict(&rows.target, rows.truth.rows()),
        };
        let groups = sample.data.groups_of(&sample.split(&path)?.test);
        let groups = groups.filter(|_| self.step.0.uses_groups());
        tuning::jackknife(&self.model, &rows.truth, &prediction, groups.as_deref())
    }

    fn seconds(&self) -> f64 {
        self.cost.seconds
    }

    fn bytes(&self) -> f64 {
        self.source.bytes(self.cost.bytes + memory::splits(self.source.size().0))
    }

    fn shared_bytes(&self) -> f64 {
        self.source.shared_bytes()
    }
}
