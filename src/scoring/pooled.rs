//! Scoring by way of tasks, so that one search uses every worker.

use std::rc::Rc;

use lab::tasks::{Jobs, Task, WorkerCache};
use ml::Result;
use ml::learn::{Config, FitShape};
use ml::split::Splitter;
use serde::{Deserialize, Serialize};
use tuning::gaussian_process::{Observation, Optimiser, UnitPoint};
use tuning::{Model, Scorer, SplitPath, SplitSizes, SplitStep};

use super::batches::{batches, shape};
use super::{FitCost, Propose, Source};

/// An experiment that uses it lists [`FoldSizes`] and [`Fits`] among its tasks, and [`Propose`]
/// for Bayesian search.
pub struct PooledScorer<'a> {
    pub source: Source,
    pub model: Model,
    pub jobs: Jobs<'a>,
}

impl Scorer for PooledScorer<'_> {
    fn model(&self) -> &Model {
        &self.model
    }

    fn propose(
        &self,
        optimiser: &Optimiser,
        seen: &[Observation],
        count: usize,
    ) -> Option<Vec<UnitPoint>> {
        let task = Propose { optimiser: optimiser.clone(), observations: seen.to_vec(), count };
        self.jobs.ask(&task).map(Rc::unwrap_or_clone)
    }

    fn sizes(&self, within: &[SplitStep], splitter: Splitter) -> Option<Result<SplitSizes>> {
        let task = FoldSizes { source: self.source.clone(), within: within.to_vec(), splitter };
        self.jobs.ask(&task).map(Rc::unwrap_or_clone)
    }

    fn scores(
        &self,
        paths: &[SplitPath],
        configs: &[Config],
        sizes: &SplitSizes,
    ) -> Vec<Vec<Option<Result<f64>>>> {
        let Some(first) = paths.first() else { return Vec::new() };
        let shape = shape(first, sizes);
        let mut tasks: Vec<(Vec<usize>, Fits)> = (batches(&self.model, configs, shape).into_iter())
            .map(|(indices, configs)| {
                let (source, model) = (self.source.clone(), self.model);
                (indices, Fits { source, model, path: first.clone(), configs, shape: Some(shape) })
            })
            .collect();
        let score_path = |path: &SplitPath| {
            let mut scores = vec![None; configs.len()];
            for (indices, task) in &mut tasks {
                task.path.clone_from(path);
                for (&index, score) in
                    indices.iter().zip(self.jobs.ask(task).iter().flat_map(|all| all.iter()))
                {
                    scores[index] = Some(score.clone());
                }
            }
            scores
        };
        paths.iter().map(score_path).collect()
    }
}

/// Counts the rows of each fold.
#[derive(Serialize, Deserialize)]
pub struct FoldSizes {
    source: Source,
    within: Vec<SplitStep>,
    splitter: Splitter,
}

impl Task for FoldSizes {
    const KIND: &'static str = "fold-sizes";
    type Outcome = Result<SplitSizes>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        self.source.sample(cache)?.sizes(&self.within, self.splitter)
    }

    fn seconds(&self) -> f64 {
        0.001
    }

    fn bytes(&self) -> f64 {
        self.source.bytes(0.0)
    }

    fn shared_bytes(&self) -> f64 {
        self.source.shared_bytes()
    }
}

/// Scores a batch of configurations on one split.
#[derive(Serialize, Deserialize)]
pub struct Fits {
    source: Source,
    model: Model,
    path: SplitPath,
    configs: Vec<Config>,
    /// Not sent to workers: it is only for scheduling.
    #[serde(skip)]
    shape: Option<FitShape>,
}

impl Task for Fits {
    const KIND: &'static str = "fits";
    type Outcome = Vec<Result<f64>>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        self.model.score(&self.source.prepare(cache, &self.model, &self.path), &self.configs)
    }

    fn seconds(&self) -> f64 {
        self.shape.map_or(0.0, |shape| FitCost::of(&self.model, &self.configs, shape).seconds)
    }

    fn bytes(&self) -> f64 {
        let fits = |shape| self.source.fitting_bytes(self.model.learner, self.configs.len(), shape);
        self.shape.map_or(0.0, fits)
    }

    fn shared_bytes(&self) -> f64 {
        self.source.shared_bytes()
    }
}
