//! The experiments, and the registry that lists them.

mod bayesian;
mod by_hand;
mod cost;
mod cross_validation;
mod grid_search;
mod grid_vs_random;
mod halving;
mod leakage;
mod log_scale;
mod nested_cv;
mod nested_vs_holdout;
mod no_signal;
mod optimism;
mod overtuning;
pub(crate) mod parts;

use lab::tasks::WorkerCache;
use lab::{Error, Experiment, Result, tasks};

pub static EXPERIMENTS: &[&Experiment] = &[
    &cross_validation::EXPERIMENT,
    &by_hand::EXPERIMENT,
    &optimism::EXPERIMENT,
    &grid_vs_random::EXPERIMENT,
    &no_signal::EXPERIMENT,
    &grid_search::EXPERIMENT,
    &nested_cv::EXPERIMENT,
    &cost::EXPERIMENT,
    &log_scale::EXPERIMENT,
    &halving::EXPERIMENT,
    &bayesian::EXPERIMENT,
    &overtuning::EXPERIMENT,
    &nested_vs_holdout::EXPERIMENT,
    &leakage::EXPERIMENT,
    &crate::workbench::EXPERIMENT,
];

pub fn experiment(name: &str) -> Result<&'static Experiment> {
    EXPERIMENTS.iter().copied().find(|experiment| experiment.name == name).ok_or_else(|| {
        let names: Vec<&str> = EXPERIMENTS.iter().map(|experiment| experiment.name).collect();
        Error::setting(
            "experiment",
            format!("must be {}, not \"{name}\"", text::list(&names, "or")),
        )
    })
}

/// Runs one encoded task of any experiment: all that a worker does.
pub fn perform(task: &[u8], cache: &WorkerCache) -> Vec<u8> {
    let runners = EXPERIMENTS.iter().flat_map(|experiment| experiment.tasks);
    tasks::perform(task, runners.chain(parts::scenario::TASKS), cache)
}
