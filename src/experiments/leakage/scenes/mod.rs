//! The scenes: how a pitfall works on one dataset, and what it does to the scores of many.

mod gauge;
mod groups;
mod mechanism;
mod rare_class;
mod scaling;
mod scores;
mod selection;
mod stage;
mod time;

use lab::Scene;

use super::settings::Settings;

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("mechanism", "How the mistake works", mechanism::view)
        .controls(&[Settings::pitfall]),
    Scene::new("scores", "Wrong, right and true", scores::view)
        .controls(&[Settings::pitfall, Settings::features, Settings::blur, Settings::missing])
        .asks(),
];
