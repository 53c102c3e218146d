//! What holds for every experiment in the registry.

mod common;

use chart::{Plot, Theme};
use common::{finish, refusal, session};
use lab::tasks::WorkerCache;
use lab::{Experiment, Kind, Session, Setting, View, predict};
use ml::random::Generator;
use overtune::experiments::{EXPERIMENTS, perform};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

/// Smaller than the defaults, for the checks that run each experiment many times.
fn quick(experiment: &Experiment) -> Json {
    match experiment.name {
        "optimism" => json!({"repetitions": 250}),
        "no-signal" => json!({"rows": "30,45", "repetitions": 3, "grid-size": 2}),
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

fn render(view: &View) {
    for sentence in view.notes.iter().map(|note| &note.text).chain([&view.takeaway]) {
        let flaws = [" –", " 0 of 0 ", " 1 rows", " 1 cells", " ."];
        assert!(!flaws.iter().any(|flaw| sentence.contains(flaw)), "{sentence}");
    }
    for figure in &view.figures {
        assert_eq!(
            view.figures.iter().filter(|other| other.id == figure.id).count(),
            1,
            "{}",
            figure.id
        );
        let svg = Plot::new(figure, 330.0, figure.height.into(), &Theme::default()).svg();
        assert!(svg.contains("</svg>") && !svg.contains("NaN"), "{}", figure.id);
    }
    for table in &view.tables {
        assert!(table.rows.iter().all(|row| row.len() == table.columns.len()), "{}", table.name);
    }
}

fn digest(view: &View) -> String {
    format!("{:?}", (&view.tables, &view.takeaway, &view.notes, &view.stats, &view.figures))
}

/// Runs tasks until they are done or about `seconds` are spent, rendering every partial view.
fn run_for(session: &mut Session, mut seconds: f64) -> lab::Result<()> {
    let cache = WorkerCache::default();
    for wave in 0.. {
        let (view, status) = session.advance()?;
        let affordable: Vec<_> = (status.pending.iter())
            .take_while(|task| {
                seconds -= task.seconds;
                seconds > 0.0
            })
            .collect();
        if wave < 3 || affordable.is_empty() {
            render(&view);
        }
        if affordable.is_empty() {
            break;
        }
        affordable.iter().for_each(|task| session.deliver(task.id, perform(&task.task, &cache)));
    }
    session.python().map(drop)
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

#[test]
fn defaults_give_a_whole_lesson() {
    for experiment in EXPERIMENTS {
        let mut session = session(experiment.name, &json!({"predict": true})).unwrap();
        let mut view = finish(&mut session, &WorkerCache::default()).unwrap();
        render(&view);
        let name = experiment.name;
        assert!(
            !view.takeaway.is_empty() && !view.stats.is_empty() && !view.tables.is_empty(),
            "{name}"
        );
        assert!(
            view.figures.iter().all(|figure| !figure.summary.is_empty()),
            "{name}: a figure has no summary"
        );
        assert!((2..=3).contains(&experiment.presets.len()), "{name}");
        assert!(
            experiment.all_settings().iter().all(|setting| !setting.help.is_empty()),
            "{name}: a setting has no help"
        );
        assert!(!session.python().unwrap().contains("= ..."), "{name}");
        assert!(
            view.question
                .as_ref()
                .is_some_and(|question| question.answer.iter().all(|value| value.is_finite())),
            "{name}"
        );
        assert!(predict::apply(&mut view, session.settings()).is_some(), "{name}");
        render(&view);
    }
}

#[test]
fn presets_run() {
    for experiment in EXPERIMENTS {
        for preset in experiment.presets {
            let settings = preset
                .settings
                .iter()
                .fold(quick(experiment), |all, (name, value)| with(all, name, json!(value)));
            let outcome = session(experiment.name, &settings)
                .and_then(|mut session| run_for(&mut session, 0.2));
            assert_eq!(outcome, Ok(()), "{}: {}", experiment.name, preset.label);
        }
    }
}

/// Each extreme value that is refused: the experiment, the setting, the value, and words of the
/// message that name the cause.
const REFUSALS: &[(&str, &str, &str, &str)] = &[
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
    ("workbench", "splitter", "time", "only one class to train on"),
    ("workbench", "task", "regression", "the target \"species\" holds words"),
    ("workbench", "ignore", "{}", "\"ignore\" names \"{}\", which is not a column"),
    ("workbench", "include", "{}", "\"include\" names \"{}\", which is not a column"),
    ("workbench", "categorical", "{}", "\"categorical\" names \"{}\", which is not a column"),
    ("workbench", "numeric", "{}", "\"numeric\" names \"{}\", which is not a column"),
    ("workbench", "subsample", "10", "need a class with at least 5 rows"),
    ("workbench", "header-row", "0", "\"bill_length_mm\" is not a finite number"),
    ("workbench", "header-row", "10000", "\"header-row\" is past the end"),
    ("workbench", "separator", "semicolon", "only one column"),
    ("workbench", "separator", "tab", "only one column"),
    ("workbench", "separator", "bar", "only one column"),
    ("workbench", "separator", "space", "only one column"),
];

/// The largest jobs take minutes, so each gets as far as a short budget allows.
#[test]
fn extremes_run_or_are_refused_with_their_cause() {
    let mut cases = Vec::new();
    for experiment in EXPERIMENTS {
        for setting in experiment.all_settings() {
            let base = setting.only_with.as_ref().map_or(quick(experiment), |(name, values)| {
                with(quick(experiment), name, json!(values[0]))
            });
            for value in extremes(&setting) {
                let settings = with(base.clone(), setting.name, json!(value));
                cases.push((experiment.name, setting.name, value, settings));
            }
        }
    }
    let refused: Vec<(&str, &str, &str, String)> = cases
        .par_iter()
        .filter_map(|(name, setting, value, settings)| {
            let mut session = session(name, settings)
                .unwrap_or_else(|error| panic!("{name} {settings}: {error}"));
            let error = run_for(&mut session, 0.1).err()?;
            Some((*name, *setting, value.as_str(), error.to_string()))
        })
        .collect();
    let found: Vec<_> = refused.iter().map(|case| (case.0, case.1, case.2)).collect();
    let expected: Vec<_> = REFUSALS.iter().map(|case| (case.0, case.1, case.2)).collect();
    assert_eq!(found, expected, "{refused:#?}");
    for ((name, setting, value, message), (.., cause)) in refused.iter().zip(REFUSALS) {
        assert!(message.contains(cause), "{name}, {setting} = {value}: {message}");
    }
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

#[test]
fn batch_size_and_completion_order_change_nothing() {
    EXPERIMENTS.par_iter().for_each(|experiment| {
        let start = || session(experiment.name, &quick(experiment)).unwrap();
        let expected = digest(&finish(&mut start(), &WorkerCache::default()).unwrap());
        for (seed, batch) in [(1, 1), (2, 7)] {
            let (mut session, mut random) = (start(), Generator::new(seed));
            let workers = [WorkerCache::default(), WorkerCache::default()];
            let view = loop {
                let (view, status) = session.advance().unwrap();
                if status.pending.is_empty() {
                    break view;
                }
                for place in random.permutation(status.pending.len()).into_iter().take(batch) {
                    let task = &status.pending[place];
                    session.deliver(task.id, perform(&task.task, &workers[place % 2]));
                }
            };
            assert!(digest(&view) == expected, "{} in batches of {batch}", experiment.name);
        }
    });
}

#[test]
fn a_late_outcome_never_reaches_a_newer_run() {
    let cache = WorkerCache::default();
    let settings =
        |seed: u32| [("seed".to_string(), json!(seed)), ("repetitions".to_string(), json!(100))];
    let mut session = session("optimism", &json!({})).unwrap();
    session.configure(&settings(1)).unwrap();
    let stale = session.advance().unwrap().1.pending;
    session.configure(&settings(2)).unwrap();
    session.advance().unwrap();
    stale.iter().for_each(|task| session.deliver(task.id, perform(&task.task, &cache)));
    let expected = common::run("optimism", json!({"seed": 2, "repetitions": 100}));
    assert!(digest(&finish(&mut session, &cache).unwrap()) == digest(&expected));
}

#[test]
fn moving_the_noise_or_shrinking_the_grid_needs_no_new_work() {
    let mut session = session("optimism", &json!({"candidates": 1000})).unwrap();
    finish(&mut session, &WorkerCache::default()).unwrap();
    session.configure(&[("noise".into(), json!(0.02)), ("candidates".into(), json!(37))]).unwrap();
    let (view, status) = session.advance().unwrap();
    assert!(status.pending.is_empty());
    assert!(
        digest(&view) == digest(&common::run("optimism", json!({"noise": 0.02, "candidates": 37})))
    );
}
