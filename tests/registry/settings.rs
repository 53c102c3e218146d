//! Presets, extreme values and bad values.

use lab::tasks::WorkerCache;
use lab::{Experiment, Kind, Result, STEP, Session, Setting};
use overtune::experiments::{EXPERIMENTS, perform};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::common::{refusal, session};
use crate::flaws::Flaws;
use crate::{all_scenes, given, quick, with};

/// Of a scene with more steps than this, only the first few and the last are checked here.
const FIRST_STEPS: usize = 3;

/// Runs tasks until they are done or about `seconds` are spent, and checks the first view and the
/// last.
fn run_for(session: &mut Session, mut seconds: f64, flaws: &Flaws) -> Result<()> {
    let cache = WorkerCache::default();
    for wave in 0.. {
        let (view, status) = session.advance()?;
        // The workbench can refuse nothing until it has read its table and tried its folds.
        let is_reading = session.experiment().name == "workbench"
            && view.tables.iter().all(|table| table.name != "summary");
        let affordable: Vec<_> = (status.pending.iter())
            .take_while(|task| {
                seconds -= if is_reading { 0.0 } else { task.seconds };
                seconds > 0.0
            })
            .collect();
        if wave == 0 || affordable.is_empty() {
            flaws.check(session, &view, status.pending.is_empty());
        }
        if affordable.is_empty() {
            break;
        }
        affordable.iter().for_each(|task| session.deliver(task.id, perform(&task.task, &cache)));
    }
    Ok(())
}

/// The largest jobs take minutes, so the tables and then the scenes get as far as a short budget
/// allows. The scenes must not panic even where the tables are refused.
fn try_out(experiment: &Experiment, settings: &Json, flaws: &Flaws) -> Result<()> {
    let mut session = session(experiment.name, settings)
        .unwrap_or_else(|error| panic!("{} {settings}: {error}", experiment.name));
    let tables = run_for(&mut session, 0.1, flaws).and_then(|()| session.python().map(drop));
    session.show(all_scenes(experiment, true));
    tables.and(run_for(&mut session, 0.03, flaws))?;
    let last = session.scenes().iter().map(|scene| scene.view.steps.last).max().unwrap_or(0);
    session.show(all_scenes(experiment, false));
    for step in 0..last.min(FIRST_STEPS) {
        session.configure(&given(&with(settings.clone(), STEP, json!(step))))?;
        let (view, status) = session.advance()?;
        for scene in session.scenes().iter().filter(|scene| step < scene.view.steps.last) {
            flaws.check_scene(experiment, scene, &view, status.scenes_done);
        }
    }
    Ok(())
}

#[test]
fn presets_run() {
    let flaws = Flaws::default();
    EXPERIMENTS.par_iter().for_each(|experiment| {
        for preset in experiment.presets {
            let settings = preset
                .settings
                .iter()
                .fold(quick(experiment), |all, (name, value)| with(all, name, json!(value)));
            if let Err(error) = try_out(experiment, &settings, &flaws) {
                flaws.add(experiment.name, format!("refuses \"{}\": {error}", preset.label));
            }
        }
    });
    flaws.assert_none();
}

fn extremes(setting: &Setting) -> Vec<String> {
    match &setting.kind {
        Kind::Number { range }
        | Kind::Seed { range }
        | Kind::Step { range }
        | Kind::Numbers { range, .. } => {
            vec![range.min.to_string(), range.max.to_string()]
        }
        Kind::Choice { options } | Kind::Choices { options } => {
            options.iter().map(|option| option.0.into()).collect()
        }
        Kind::Toggle => vec![(setting.default == "false").to_string()],
        Kind::Name | Kind::Names | Kind::Space => vec!["{}".into()],
    }
}

/// Each extreme value that is refused: the experiment, the setting, the value, and words of the
/// message that name the cause.
const REFUSALS: &[(&str, &str, &str, &str)] = &[
    ("cross-validation", "edits", "{}", "\"edits\" must list changes as"),
    ("cross-validation", "space", "{}", "just one hyperparameter has several values"),
    ("by-hand", "attempts", "{}", "\"attempts\" must list attempts as"),
    ("by-hand", "second-attempts", "{}", "\"second-attempts\" must list attempts as"),
    ("grid-vs-random", "values-per-axis", "1000", "\"values-per-axis\" to the power of"),
    ("grid-vs-random", "dimensions", "20", "\"dimensions\" must be at most"),
    ("no-signal", "rows", "12", "only one class in its 5 rows"),
    ("no-signal", "folds", "20", "need a class with at least 20 rows"),
    ("cost", "axes", "20", "\"axes\" must be at most"),
    ("log-scale", "low", "10000000000", "\"low\" must be below \"high\""),
    ("log-scale", "high", "0.0000000001", "\"low\" must be below \"high\""),
    ("bayesian", "picks", "1000", "\"picks\" must be from 0 to 1"),
    ("workbench", "target", "{}", "\"target\" names \"{}\", which is not a column"),
    ("workbench", "groups", "{}", "\"groups\" names \"{}\", which is not a column"),
    ("workbench", "metric", "roc-auc", "needs two classes"),
    ("workbench", "metric", "rmse", "needs a quantity"),
    ("workbench", "metric", "r2", "needs a quantity"),
    ("workbench", "trials", "10000", "fits, and the limit is 100,000"),
    ("workbench", "first-rung", "2", "Raise the first rung"),
    ("workbench", "first-rung", "250000", "The first rung needs 250,000 rows"),
    ("workbench", "splitter", "group", "\"groups\" must name a column"),
    ("workbench", "splitter", "time", "only the class \"Adelie\" to train on"),
    ("workbench", "splitter", "stratified-group", "\"groups\" must name a column"),
    ("workbench", "task", "regression", "the target \"species\" holds words"),
    ("workbench", "ignore", "{}", "\"ignore\" names \"{}\", which is not a column"),
    ("workbench", "include", "{}", "\"include\" names \"{}\", which is not a column"),
    ("workbench", "categorical", "{}", "\"categorical\" names \"{}\", which is not a column"),
    ("workbench", "numeric", "{}", "\"numeric\" names \"{}\", which is not a column"),
    ("workbench", "order", "{}", "\"order\" names \"{}\", which is not a column"),
    ("workbench", "exact-columns", "{}", "\"exact-columns\" names \"{}\", which is not a column"),
    ("workbench", "join-labels", "{}", "\"join-labels\" names \"{}\", which is not a column"),
    ("workbench", "header-row", "0", "\"bill_length_mm\" is not a finite number"),
    ("workbench", "header-row", "10000", "\"header-row\" is after the end"),
    ("workbench", "separator", "semicolon", "only one column"),
    ("workbench", "separator", "tab", "only one column"),
    ("workbench", "separator", "bar", "only one column"),
    ("workbench", "separator", "space", "only one column"),
];

#[test]
fn extremes_run_or_are_refused_with_their_cause() {
    let mut cases = Vec::new();
    for experiment in EXPERIMENTS {
        // A lesson refuses these without a table. `tables.rs` gives it one.
        let is_lesson = experiment.name != "workbench";
        for setting in
            experiment.settings().into_iter().filter(|own| !(is_lesson && own.about_table))
        {
            let base = setting.only_with.as_ref().map_or(quick(experiment), |(name, values)| {
                with(quick(experiment), name, json!(values[0]))
            });
            for value in extremes(&setting) {
                let settings = with(base.clone(), setting.name, json!(value));
                cases.push((experiment, setting.name, value, settings));
            }
        }
    }
    let flaws = Flaws::default();
    cases.par_iter().for_each(|(experiment, setting, value, settings)| {
        let case = (experiment.name, *setting, value.as_str());
        let cause = REFUSALS.iter().find(|own| (own.0, own.1, own.2) == case).map(|own| own.3);
        let message = try_out(experiment, settings, &flaws).err().map(|error| error.to_string());
        let agree = match (&message, cause) {
            (Some(message), Some(cause)) => message.contains(cause),
            (message, cause) => message.is_none() && cause.is_none(),
        };
        let problem = format!("{setting} = {value} is refused with {message:?}, not {cause:?}");
        flaws.require(agree, experiment.name, problem);
    });
    for &(name, setting, value, _) in REFUSALS {
        let is_tried =
            cases.iter().any(|own| (own.0.name, own.1, &*own.2) == (name, setting, value));
        flaws.require(is_tried, name, format!("{setting} = {value} is not an extreme"));
    }
    flaws.assert_none();
}

#[test]
fn bad_values_are_named_with_their_range() {
    for experiment in EXPERIMENTS {
        assert!(refusal(experiment.name, json!({"sede": 1})).contains("\"sede\" is not a setting"));
        for setting in experiment.all_settings() {
            let bad = match &setting.kind {
                Kind::Number { range } | Kind::Seed { range } => {
                    vec![json!(range.max * 2.0 + 1.0), json!("NaN"), json!("ten"), json!([1, 2])]
                }
                Kind::Name | Kind::Names | Kind::Space => continue,
                _ => vec![json!("?"), json!({"a": 1})],
            };
            for value in bad {
                let message = refusal(experiment.name, json!({setting.name: value}));
                assert!(
                    message.contains(setting.name) && message.contains(&setting.allowed()),
                    "{message}"
                );
            }
        }
    }
}
