//! The scenes: the reader searches, then the model does, then four searches race.

mod blind;
mod posterior;
mod race;
mod reported;

use lab::Scene;

use super::settings::Settings;

pub const SCENES: &[Scene<Settings>] = &[
    // With `picks` among its own settings, the reader's trials do not follow them to the next scene.
    Scene::new("blind", "Find the best value", blind::view).settings(&[
        (Settings::trials, "8"),
        (Settings::show_truth, "false"),
        (Settings::picks, ""),
    ]),
    Scene::new("posterior", "A model chooses each trial", posterior::view)
        .controls(&[Settings::acquisition])
        .settings(&[(Settings::step, "0")]),
    Scene::new("race", "Four searches race", race::view).controls(&[Settings::objective]),
    Scene::new("reported", "Reported and true scores", reported::view)
        .controls(&[Settings::noise])
        .asks(),
];
