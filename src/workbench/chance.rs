//! The test against chance: the first repeat of the nested estimate, on shuffled targets.

use lab::tasks::{Jobs, Task, WorkerCache};
use ml::data::Dataset;
use ml::learn::Metric;
use ml::stats;
use serde::{Deserialize, Serialize};
use tuning::{Comparison, DirectScorer, Sample, SplitStep, Workflow};

use super::evaluation::Evaluation;
use super::plan::TuningPlan;
use crate::scoring::{FitCost, Source};

pub struct ChanceTest {
    /// The first repeat's estimate on the real targets; NaN while pending.
    pub observed: f64,
    /// The estimate of each permutation that has finished, in order. NaN if it has none.
    pub null: Vec<f64>,
    pub permutations: usize,
    metric: Metric,
}

impl ChanceTest {
    /// `None` if no permutations are asked for.
    pub fn ask(source: &Source, plan: &TuningPlan, real: &Evaluation, jobs: Jobs) -> Option<Self> {
        /// Later permutations are asked for as earlier ones arrive, which keeps each pass short.
        const AHEAD: usize = 32;
        if plan.permutations == 0 {
            return None;
        }
        let (source, workflows) = (source.clone(), plan.workflows.clone());
        let (step, cost) = ((plan.outer[0], 0), search_cost(plan));
        let mut task = PermutationTask { source, workflows, step, seed: 0, cost };
        let (mut null, mut pending) = (Vec::new(), 0);
        for permutation in 0..plan.permutations {
            task.seed = u64::from(plan.linear.seed) + permutation as u64;
            let ask = |fold| {
                task.step.1 = fold;
                jobs.ask(&task).map(|score| *score)
            };
            let scores: Vec<Option<f64>> = (0..plan.outer_folds()).map(ask).collect();
            match scores.into_iter().collect::<Option<Vec<f64>>>() {
                Some(scores) => null.push(stats::mean(&scores)),
                None if pending == AHEAD => break,
                None => pending += 1,
            }
        }
        let observed = stats::mean(&real.model.folds[..plan.outer_folds()]);
        Some(Self { observed, null, permutations: plan.permutations, metric: plan.metric() })
    }

    pub fn is_finished(&self) -> bool {
        self.null.len() == self.permutations && !self.observed.is_nan()
    }

    /// NaN until every permutation has finished.
    pub fn p_value(&self) -> f64 {
        let sign = self.metric.sign();
        let null = self.null.iter().map(|score| sign * score);
        if self.is_finished() { tuning::p_value(sign * self.observed, null) } else { f64::NAN }
    }
}

/// Of every learner's search on one training set.
fn search_cost(plan: &TuningPlan) -> FitCost {
    let bytes = plan.workflows.iter().map(|own| plan.search_bytes(own.model.learner));
    FitCost { seconds: plan.fold_seconds(), bytes: bytes.fold(0.0, f64::max) }
}

/// One outer fold of one permutation. Its searches run in the worker, since the page could not
/// follow the fits of hundreds of them.
#[derive(Serialize, Deserialize)]
pub struct PermutationTask {
    source: Source,
    workflows: Vec<Workflow>,
    step: SplitStep,
    seed: u64,
    #[serde(skip)]
    cost: FitCost,
}

impl PermutationTask {
    fn score(&self, cache: &WorkerCache) -> ml::Result<f64> {
        let real = &self.source.load(cache)?.data;
        let sample = Sample::from(Dataset { y: tuning::permuted(real, self.seed), ..real.clone() });
        let scorer = |model| DirectScorer { sample: &sample, model };
        let sizes = sample.sizes(&[], self.step.0)?;
        Ok(Comparison::of_fold(&self.workflows, scorer, self.step, &sizes)?.score())
    }
}

impl Task for PermutationTask {
    const KIND: &'static str = "permutation";
    /// NaN if the shuffled targets leave a fold that cannot be scored.
    type Outcome = f64;

    fn run(&self, cache: &WorkerCache) -> f64 {
        self.score(cache).unwrap_or(f64::NAN)
    }

    fn seconds(&self) -> f64 {
        self.cost.seconds
    }

    /// The shuffled table is a second copy.
    fn bytes(&self) -> f64 {
        self.source.bytes(self.source.dataset_bytes() + self.cost.bytes)
    }

    fn shared_bytes(&self) -> f64 {
        self.source.shared_bytes()
    }
}
