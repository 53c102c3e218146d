//! A winner's refit on an outer fold, where its predictions are wanted as well as its score.

use std::rc::Rc;

use lab::tasks::{Task, WorkerCache};
use ml::Result;
use ml::data::Target;
use ml::learn::{Config, Prediction};
use ml::split::Splitter;
use serde::{Deserialize, Serialize};
use tuning::gaussian_process::{Observation, Optimiser, UnitPoint};
use tuning::{Model, Scorer, SplitPath, SplitSizes, SplitStep};

use super::plan::TuningPlan;
use crate::scoring::{FitCost, PooledScorer, Source};

/// Takes the first repeat's outer scores from the tasks that make its predictions, so that no
/// winner is fitted twice. Of several learners, only the chosen one's predictions are wanted.
pub struct RefitScorer<'a> {
    pub pooled: PooledScorer<'a>,
    pub plan: &'a TuningPlan,
}

impl Scorer for RefitScorer<'_> {
    fn model(&self) -> &Model {
        self.pooled.model()
    }

    fn propose(
        &self,
        optimiser: &Optimiser,
        seen: &[Observation],
        count: usize,
    ) -> Option<Vec<UnitPoint>> {
        self.pooled.propose(optimiser, seen, count)
    }

    fn sizes(&self, within: &[SplitStep], splitter: Splitter) -> Option<Result<SplitSizes>> {
        self.pooled.sizes(within, splitter)
    }

    fn scores(
        &self,
        paths: &[SplitPath],
        configs: &[Config],
        sizes: &SplitSizes,
    ) -> Vec<Vec<Option<Result<f64>>>> {
        let (PooledScorer { source, model, jobs }, plan) = (&self.pooled, self.plan);
        if let ([path], [config], [_]) = (paths, configs, plan.workflows.as_slice())
            && let [step] = path.steps[..]
            && step.0 == plan.outer[0]
        {
            let outcome = jobs.ask(&PredictFoldTask::new(source, plan, *model, step, config));
            let score = outcome.map(|fold| Rc::unwrap_or_clone(fold)?.score.clone());
            return vec![vec![score]];
        }
        self.pooled.scores(paths, configs, sizes)
    }
}

/// One outer fold's test rows.
#[derive(Serialize, Deserialize)]
pub struct FoldPredictions {
    /// Positions among the rows that are used.
    pub rows: Vec<usize>,
    pub truth: Target,
    pub prediction: Prediction,
    score: Result<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct PredictFoldTask {
    source: Source,
    model: Model,
    step: SplitStep,
    config: Config,
    #[serde(skip)]
    cost: FitCost,
}

impl PredictFoldTask {
    pub fn new(
        source: &Source,
        plan: &TuningPlan,
        model: Model,
        step: SplitStep,
        config: &Config,
    ) -> Self {
        let cost = FitCost::of_prediction(&model, config, plan.outer_shape());
        Self { source: source.clone(), model, step, config: config.clone(), cost }
    }
}

impl Task for PredictFoldTask {
    const KIND: &'static str = "predict-fold";
    type Outcome = Result<Rc<FoldPredictions>>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let sample = self.source.load(cache)?;
        let path = SplitPath::fold(&[], self.step.0, self.step.1);
        let rows = sample.split(&path)?.test;
        let prepared = self.model.prepare(&sample, &path)?;
        let prediction = self.model.predict_probabilities(&prepared, &self.config)?;
        let score = self.model.metric.score(&prepared.truth, &prediction, self.model.positive);
        Ok(Rc::new(FoldPredictions { rows, truth: prepared.truth, prediction, score }))
    }

    fn seconds(&self) -> f64 {
        self.cost.seconds
    }

    fn bytes(&self) -> f64 {
        self.source.bytes(self.cost.bytes)
    }

    fn shared_bytes(&self) -> f64 {
        self.source.shared_bytes()
    }
}
