//! What holds for every experiment in the registry, in each of its scenes and steps.

#[path = "../common/mod.rs"]
mod common;

mod allocation;
mod defaults;
mod flaws;
mod forecast;
mod limits;
mod memory;
mod order;
mod settings;
mod snapshots;
mod tables;

use lab::{Experiment, Showing};
use serde_json::{Value as Json, json};

/// Smaller than the defaults, for the checks that run each experiment many times.
fn quick(experiment: &Experiment) -> Json {
    match experiment.name {
        "optimism" => json!({"repetitions": 250}),
        "no-signal" => json!({"rows": "30,45", "repetitions": 3, "grid-size": 2}),
        "workbench" => json!({"learner": "ridge,knn", "repeats": 1}),
        "log-scale" => json!({"rows": 100, "trials": 5}),
        "halving" => json!({"rows": 600, "trees": 2, "trials": 9, "repetitions": 2}),
        "nested-vs-holdout" => json!({"rows": "60,80", "trees": 2, "repetitions": 2}),
        _ if experiment.all_settings().iter().any(|setting| setting.name == "repetitions") => {
            json!({"repetitions": 2})
        }
        _ => json!({}),
    }
}

fn with(mut settings: Json, name: &str, value: Json) -> Json {
    settings[name] = value;
    settings
}

/// All of its scenes: on a sheet at their last step, or else at the step that is given.
fn all_scenes(experiment: &Experiment, sheet: bool) -> Showing {
    Showing { scenes: experiment.scenes().iter().map(|scene| scene.name.into()).collect(), sheet }
}

fn given(settings: &Json) -> Vec<(String, Json)> {
    settings.as_object().unwrap().clone().into_iter().collect()
}
