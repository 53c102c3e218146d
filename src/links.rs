//! Brings the settings of a link in format 1 up to date, so that it shows the numbers that it
//! showed. Format 1 held the settings that differed from the defaults of its time, and no scene.

use lab::{Patch, SCENE, STEP};

/// The defaults that have changed since, by experiment.
const OLD_DEFAULTS: &[(&str, &[(&str, &str)])] = &[
    ("nested-cv", &[("rows", "60"), ("noise", "1"), ("tune", "both")]),
    ("workbench", &[("repeats", "1")]),
];

/// The scene that holds what each experiment's one page showed.
const SCENES: &[(&str, &str)] = &[
    ("optimism", "curve"),
    ("grid-search", "truth"),
    ("log-scale", "curve"),
    ("cost", "fits"),
    ("halving", "cost"),
    ("bayesian", "reported"),
    ("grid-vs-random", "bests"),
    ("no-signal", "scores"),
    ("nested-cv", "verdicts"),
    ("nested-vs-holdout", "errors"),
    ("leakage", "scores"),
];

/// Settings that only one scene shows, by experiment, with that scene.
const OWN_SCENES: &[(&str, &[&str], &str)] = &[("bayesian", &[STEP, "picks"], "posterior")];

pub fn from_format_1(experiment: &str, mut given: Patch) -> Patch {
    let is_given = |given: &Patch, name: &str| given.iter().any(|(own, _)| own == name);
    let is_bare = given.is_empty();
    let old_defaults = OLD_DEFAULTS.iter().filter(|own| own.0 == experiment).flat_map(|own| own.1);
    for &(name, text) in old_defaults {
        if !is_given(&given, name) {
            given.push((name.into(), text.into()));
        }
    }
    if experiment == "workbench" {
        let has = |name| is_given(&given, name);
        let one_learner = (!has("learner")).then_some(("compare", "false"));
        let unstratified = (has("groups") && !has("splitter")).then_some(("splitter", "group"));
        let old = one_learner.into_iter().chain(unstratified);
        given.extend(old.map(|(name, text)| (name.into(), text.into())));
    }
    // With `predict` a widget finds its question's scene itself, and a step belongs to the player's.
    let finds_scene = is_bare || is_given(&given, "predict") || is_given(&given, STEP);
    let scene = SCENES.iter().find(|own| own.0 == experiment && !finds_scene);
    let own_scene = OWN_SCENES.iter().find(|(own, names, _)| {
        *own == experiment
            && !is_given(&given, "predict")
            && names.iter().any(|name| is_given(&given, name))
    });
    let scene = own_scene.map(|own| own.2).or(scene.map(|own| own.1));
    given.extend(scene.map(|name| (SCENE.into(), name.into())));
    given
}
