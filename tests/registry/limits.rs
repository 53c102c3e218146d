//! Work that would not fit in a tab is refused, with its cause.

use lab::tasks::{MAX_WORKER_BYTES, PendingTask, WorkerCache};
use lab::{Experiment, Kind, Result, Session, Setting};
use ml::random::Generator;
use overtune::experiments::{EXPERIMENTS, perform};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::allocation::Meter;
use crate::common::{finish, notes, refusal, session, try_run};
use crate::flaws::Flaws;
use crate::memory::{kind, table};
use crate::{all_scenes, with};

#[test]
fn more_fits_than_the_page_can_hold_are_refused() {
    let settings = json!({"searches": "random", "trials": 1000, "folds": 20, "repetitions": 50});
    let message = refusal("halving", settings);
    assert!(message.contains("fits, and the limit is 250,000"), "{message}");
}

#[test]
fn a_file_too_large_to_decode_is_refused() {
    let file = b"caf\xe9,1\n".repeat(22_000_000);
    let message = try_run("workbench", json!({"encoding": "windows-1252"}), Some(&file));
    let message = message.unwrap_err().to_string();
    assert!(message.contains("150 MB, which is the limit for encodings"), "{message}");
}

#[test]
fn predictions_that_do_not_fit_are_refused_with_their_cause() {
    let settings =
        |learner| json!({"target": "target", "learner": learner, "task": "classification"});
    let many_classes = table(40_000, 1, &[], 1000);
    let message = try_run("workbench", settings("logistic"), Some(&many_classes)).unwrap_err();
    assert!(message.to_string().starts_with("On this table logistic needs about"), "{message}");

    // The rest of the run stands.
    let settings = with(settings("tree"), "space", json!(r#"{"max_depth": [1]}"#));
    let mut session = session("workbench", &with(settings, "repeats", json!(1))).unwrap();
    session.show(all_scenes(session.experiment(), true));
    let new_rows = table(150_000, 1, &[], 2);
    let cache = WorkerCache::new(Some(table(3000, 1, &[], 150))).with_new_rows(new_rows);
    let view = finish(&mut session, &cache).unwrap();
    assert!(notes(&view).contains("Predicting 150,060 rows needs about"), "{}", notes(&view));
    assert!(view.tables.iter().any(|table| table.name == "predictions"));
}

/// The values at which a setting may cost the most.
fn largest(setting: &Setting) -> Vec<String> {
    match &setting.kind {
        Kind::Number { range } => vec![range.max.to_string()],
        Kind::Numbers { range, .. } => vec![range.max.to_string()],
        Kind::Choice { options } | Kind::Choices { options } => {
            options.iter().map(|option| option.0.into()).collect()
        }
        Kind::Toggle => vec!["true".into()],
        _ => Vec::new(),
    }
}

/// The most that any task declares and the page's peak, as far as small tasks can take the run.
fn plan(session: &mut Session) -> Result<[f64; 2]> {
    let (cache, mut page, mut most) = (WorkerCache::default(), Meter::default(), 0.0_f64);
    for _ in 0..3 {
        let pending = page.measure(|| session.advance())?.1.pending;
        most = pending.iter().map(|task| task.bytes).fold(most, f64::max);
        let leads = |task: &&PendingTask| {
            ["describe", "rehearsal", "fold-sizes"].contains(&kind(task)) && task.bytes < 60e6
        };
        let leading: Vec<_> = pending.iter().filter(leads).take(4).collect();
        if leading.is_empty() {
            break;
        }
        leading.iter().for_each(|task| session.deliver(task.id, perform(&task.task, &cache)));
    }
    Ok([most, page.peak])
}

fn maxima(experiment: &Experiment) -> Vec<Json> {
    let settings = experiment.settings().into_iter().filter(|setting| !setting.about_table);
    let values: Vec<_> = settings.map(|setting| (setting.name, largest(&setting))).collect();
    let mut cases = Vec::new();
    for (name, values) in &values {
        cases.extend(values.iter().map(|value| json!({*name: value})));
    }
    let mut random = Generator::new(0);
    for share in [0.3, 0.5, 0.5, 0.7, 0.7, 1.0] {
        let mut case = json!({});
        for (name, values) in values.iter().filter(|own| !own.1.is_empty()) {
            if random.random() < share {
                case[name] = json!(values[random.integer(values.len() as u64) as usize]);
            }
        }
        cases.push(case);
    }
    cases
}

#[test]
fn the_largest_settings_fit_in_memory_or_are_refused() {
    let cases: Vec<_> = (EXPERIMENTS.iter())
        .flat_map(|&own| maxima(own).into_iter().map(move |settings| (own, settings)))
        .collect();
    let flaws = Flaws::default();
    cases.par_iter().for_each(|(experiment, settings)| {
        let planned = session(experiment.name, settings).and_then(|mut session| {
            session.show(all_scenes(experiment, true));
            plan(&mut session)
        });
        let problem = match planned {
            Ok([worker, page]) if worker > 650e6 || page > 150e6 => {
                format!("takes {worker:.1e} bytes in a worker and {page:.1e} in the page")
            }
            // Simulated rows should fit, or else their own limit should refuse them at once.
            Err(error) if error.to_string().contains("of memory") => error.to_string(),
            _ => return,
        };
        flaws.add(experiment.name, format!("{settings} {problem}"));
    });
    flaws.assert_none();
}

#[test]
fn work_that_needs_too_much_memory_is_refused_before_it_starts() {
    // The folds' sizes are those of a real run, so that no large dataset need be drawn.
    let most = |features: usize| {
        let settings = json!({"rows": 100_000, "features": features, "folds": 2});
        let mut session = session("log-scale", &settings)?;
        let sizes = tuning::SplitSizes {
            rows: 100_000,
            fresh_rows: 2000,
            columns: features,
            zeros: 0,
            classes: 2,
            folds: vec![(50_000, 50_000); 2],
        };
        for task in session.advance()?.1.pending {
            session.deliver(task.id, postcard::to_allocvec(&ml::Result::Ok(&sizes)).unwrap());
        }
        Result::Ok(session.advance()?.1.pending.iter().map(|task| task.bytes).fold(0.0, f64::max))
    };
    assert!((2.0 * 8.0 * 450e5..MAX_WORKER_BYTES).contains(&most(450).unwrap()));
    let message = most(490).unwrap_err().to_string();
    assert!(message.contains("of memory, and the limit in a web page is 800 MB"), "{message}");
}
