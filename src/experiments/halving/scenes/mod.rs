//! The scenes, from one run of successive halving to Hyperband and the cost of each search.

mod brackets;
mod cost;
mod first_rung;
mod race;
mod work;

use chart::Figure;
use lab::{Hint, Scene, SceneView};
use tuning::Trial;

use super::searches::SearchRun;
use super::settings::Settings;
use crate::experiments::parts::percent;

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("race", "Successive halving", race::view).controls(&[Settings::factor]),
    Scene::new("first-rung", "How small can you start?", first_rung::view)
        .controls(&[Settings::first_rung])
        .settings(&[(Settings::first_rung, "88")]),
    Scene::new("hyperband", "Hyperband tries every start", brackets::view),
    Scene::new("cost", "Fits and work", cost::view).asks(),
];

/// A scene whose search has no rung yet, or cannot run. That is no error, since others may run.
fn without_rungs(run: &SearchRun) -> SceneView {
    let reason =
        run.failure.as_ref().map_or("The rows are being prepared.".into(), ToString::to_string);
    let figure = Figure::blank("no-rungs", "No rungs", [0.0, 1.0], [0.0, 1.0]).summary(&reason);
    SceneView::new(reason, [figure])
}

fn factor_hint(settings: &Settings) -> Hint {
    Hint::on(Settings::factor)
        .label("Factor: each rung keeps")
        .reading(format!("1 in {}", text::short(settings.factor)))
        .slider(2.0, 5.0)
}

fn tip(trial: &Trial) -> String {
    let score = trial.failure.as_ref().map_or_else(|| percent(trial.mean()), ToString::to_string);
    format!("{}: {score}", trial.config)
}
