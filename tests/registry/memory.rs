//! What tasks declare of their memory, against what they allocate.

use std::collections::BTreeMap;
use std::fmt::Write;

use lab::Result;
use lab::tasks::{PendingTask, WorkerCache};
use ml::random::Generator;
use overtune::experiments::{EXPERIMENTS, perform};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::allocation::Meter;
use crate::common::session;
use crate::flaws::Flaws;
use crate::{all_scenes, with};

/// A declaration may be this many times the peak, and this many bytes more.
const SLACK: (f64, f64) = (4.0, 30e6);

/// A worker that gets one kind of task.
struct Worker {
    cache: WorkerCache,
    meter: Meter,
    declared: f64,
}

/// A task starts with its kind, and that with its length.
pub fn kind(task: &PendingTask) -> &str {
    str::from_utf8(&task.task[1..][..task.task[0].into()]).unwrap()
}

/// Runs all scenes, or the tasks that fit in `seconds`, and gives each kind's declared and real peak.
fn measure(
    name: &str,
    settings: &Json,
    files: &WorkerCache,
    mut seconds: f64,
) -> Result<BTreeMap<String, [f64; 2]>> {
    let (mut session, sizes) = (session(name, settings)?, files.files().sizes());
    session.set_files(sizes);
    session.show(all_scenes(session.experiment(), true));
    let mut workers: BTreeMap<String, Worker> = BTreeMap::new();
    let mut is_stuck = false;
    while !std::mem::replace(&mut is_stuck, true) {
        for task in session.advance()?.1.pending {
            if seconds < 0.0 && workers.contains_key(kind(&task)) {
                continue;
            }
            let worker = workers.entry(kind(&task).into()).or_insert_with(|| Worker {
                cache: WorkerCache::of(files.files().clone().into()),
                meter: Meter::default(),
                declared: 0.0,
            });
            assert!(task.shared_bytes <= task.bytes);
            worker.declared = worker.declared.max(task.bytes - sizes.total());
            let mut outcome = None;
            worker.meter.measure(|| outcome = Some(perform(&task.task, &worker.cache)));
            session.deliver(task.id, outcome.clone().unwrap());
            worker.meter.measure(|| drop(outcome));
            (seconds, is_stuck) = (seconds - task.seconds, false);
        }
    }
    Ok(workers.into_iter().map(|(kind, own)| (kind, [own.declared, own.meter.peak])).collect())
}

/// Columns of digits, then of so many labels each, then a target. Every 50th target is blank.
pub fn table(rows: usize, digits: usize, labels: &[u64], classes: u64) -> Vec<u8> {
    let mut random = Generator::new(rows as u64);
    let mut text: String = (0..digits + labels.len()).map(|at| format!("x{at},")).collect();
    text += "target\n";
    for row in 1..=rows {
        (0..digits).for_each(|_| text.extend([(b'0' + random.integer(10) as u8) as char, ',']));
        labels.iter().for_each(|&count| write!(text, "kind{},", random.integer(count)).unwrap());
        match classes {
            _ if row % 50 == 0 => text += "\n",
            0 => writeln!(text, "{}", random.random()).unwrap(),
            _ => writeln!(text, "class{}", random.integer(classes)).unwrap(),
        }
    }
    text.into()
}

fn cases() -> Vec<(&'static str, Json, WorkerCache, f64)> {
    let file = |text| WorkerCache::new(Some(text));
    let (none, all) = (WorkerCache::default, f64::INFINITY);
    let bench = |learner: &str, space: &str| {
        json!({"learner": learner, "space": space, "target": "target", "folds": 2,
               "outer-folds": 2, "repeats": 1})
    };
    let holdout = |settings| with(settings, "estimate", json!("holdout"));
    let shuffled = |settings| with(settings, "permutations", json!(1));
    let lesson = |more: Json| {
        let base = json!({"target": "target", "learner": "ridge", "space": r#"{"alpha": [1, 9]}"#});
        crate::given(&more).into_iter().fold(base, |all, (name, value)| with(all, &name, value))
    };
    let ridge = || bench("ridge", r#"{"alpha": [1]}"#);
    vec![
        ("cross-validation", json!({"rows": 1000}), none(), 0.2),
        ("by-hand", json!({"validation-rows": 2000}), none(), 0.1),
        ("optimism", json!({"candidates": 100_000, "repetitions": 100}), none(), 0.0),
        (
            "grid-vs-random",
            json!({"values-per-axis": 14, "latin": true, "repetitions": 1}),
            none(),
            0.2,
        ),
        (
            "no-signal",
            json!({"rows": 100, "features": 1000, "grid-size": 1, "repetitions": 1}),
            none(),
            0.0,
        ),
        ("no-signal", json!({"rows": 1500, "grid-size": 1, "repetitions": 1}), none(), 0.0),
        (
            "grid-search",
            json!({"rows": 2000, "space": r#"{"C": [1, 2]}"#, "folds": 2}),
            none(),
            0.3,
        ),
        ("grid-search", json!({"dataset": "wine", "learner": "tree"}), none(), 0.3),
        (
            "nested-cv",
            json!({"rows": 1500, "grid-size": 1, "folds": 2, "outer-folds": 2}),
            none(),
            0.0,
        ),
        (
            "log-scale",
            json!({"rows": 10_000, "features": 200, "trials": 1, "folds": 2}),
            none(),
            0.0,
        ),
        (
            "halving",
            json!({"rows": 100_000, "trees": 1, "trials": 1, "folds": 20, "searches": "random"}),
            none(),
            0.1,
        ),
        ("bayesian", json!({"trials": 100, "dimensions": 6, "batch": 8}), none(), 0.0),
        ("bayesian", json!({"objective": "svc", "trials": 8, "repetitions": 1}), none(), all),
        ("overtuning", json!({"trials": 1000, "validation-rows": 2000}), none(), 0.0),
        (
            "nested-vs-holdout",
            json!({"rows": 3000, "trees": 1, "folds": 2, "outer-folds": 2}),
            none(),
            0.0,
        ),
        (
            "bayesian",
            json!({"scene": "race", "step": 0, "trials": 8, "repetitions": 1}),
            none(),
            all,
        ),
        ("overtuning", json!({"scene": "bound", "step": 3, "repetitions": 1}), none(), 0.0),
        ("leakage", json!({"features": 50_000}), none(), 0.0),
        ("leakage", json!({"features": 8000, "keep-features": 8000}), none(), 0.0),
        ("leakage", json!({"pitfall": "rare-class"}), none(), 0.0),
        ("cross-validation", lesson(json!({})), file(table(4000, 100, &[50], 0)), 0.1),
        ("grid-search", lesson(json!({"folds": 2})), file(table(4000, 100, &[], 3)), 0.1),
        (
            "nested-cv",
            lesson(json!({"folds": 2, "outer-folds": 2, "repetitions": 1})),
            file(table(4000, 100, &[], 2)),
            all,
        ),
        // Too large for its typed columns to be kept.
        (
            "workbench",
            holdout(bench("tree", r#"{"max_depth": [1]}"#)),
            file(table(81_000, 99, &[], 2)),
            all,
        ),
        ("workbench", shuffled(ridge()), file(table(100_000, 3, &[90_000], 0)), all),
        (
            "workbench",
            with(ridge(), "keep-features", json!(9)),
            file(table(150, 8000, &[], 2)),
            all,
        ),
        (
            "workbench",
            shuffled(ridge()),
            file(table(12_000, 2, &[40; 3], 2)).with_new_rows(table(20_000, 2, &[40; 3], 2)),
            all,
        ),
        (
            "workbench",
            bench("logistic", r#"{"max_iter": [2]}"#),
            file(table(20_000, 4, &[], 100)),
            all,
        ),
        (
            "workbench",
            bench("knn", r#"{"n_neighbors": [1, 99]}"#),
            file(table(4000, 40, &[9], 5)),
            all,
        ),
        (
            "workbench",
            bench("forest", r#"{"n_estimators": [2]}"#),
            file(table(20_000, 20, &[30], 20)),
            all,
        ),
        (
            "workbench",
            bench("boosting", r#"{"max_iter": [2]}"#),
            file(table(20_000, 40, &[30], 3)),
            all,
        ),
        ("workbench", bench("svc", r#"{"C": [1]}"#), file(table(1200, 40, &[30], 4)), all),
        (
            "workbench",
            json!({"learner": "ridge", "strategy": "bayesian", "repeats": 1, "folds": 2, "outer-folds": 2}),
            none(),
            all,
        ),
    ]
}

#[test]
fn every_kind_of_task_declares_a_close_upper_bound() {
    let flaws = Flaws::default();
    let reached: Vec<String> = (cases().par_iter())
        .flat_map_iter(|(name, settings, files, seconds)| {
            let peaks = measure(name, settings, files, *seconds)
                .unwrap_or_else(|error| panic!("{name} {settings}: {error}"));
            for (kind, &[declared, real]) in &peaks {
                let said =
                    format!("{kind} declares {declared:.2e}, and uses {real:.2e}: {settings}");
                // A file's size says little of its table.
                let is_close = kind.starts_with("describe") || declared <= SLACK.0 * real + SLACK.1;
                flaws.require(real <= declared && is_close, name, said);
            }
            peaks.into_keys()
        })
        .collect();
    for experiment in EXPERIMENTS {
        for kind in experiment.tasks.iter().map(|runner| runner.kind) {
            let is_reached = reached.iter().any(|own| own == kind);
            flaws.require(is_reached, experiment.name, format!("no case runs {kind}"));
        }
    }
    flaws.assert_none();
}

#[test]
fn odd_files_take_memory_in_proportion_to_their_size() {
    const LONG: usize = 2_000_000;
    let rows = String::from_utf8(table(100, 2, &[3], 2)).unwrap();
    let (header, body) = rows.split_once('\n').unwrap();
    let with_row = |row: String| format!("{header}\n{row}\n{body}");
    let with_cell = |cell: String| with_row(format!("1,2,{cell},class0"));
    let cases = [
        (with_cell("x".repeat(LONG)), None),
        (with_cell("a b ".repeat(LONG / 4)), None),
        (with_cell(format!("\"{}\"", "a,\"\";\n|\t".repeat(LONG / 8))), None),
        (format!("{}{rows}", "x".repeat(LONG)), None),
        (with_row(" ".repeat(LONG)), None),
        (with_row(format!("1,2,kind0,class0{}", ",".repeat(LONG / 10))), None),
        (with_row(",".repeat(LONG)), Some("2,000,001 columns")),
        (format!("{rows}{rows}{}", ",".repeat(LONG)), Some("2,000,001 columns")),
        (format!("a,b{}\n1,2\n", ",".repeat(LONG)), Some("2,000,002 columns")),
        ("1,2,".repeat(LONG / 4), Some("1,000,001 columns")),
        (with_cell(format!("\"{}", body.repeat(LONG / body.len()))), Some("is not closed")),
        (format!("{rows}{rows}{}", "#\n".repeat(LONG / 2)), Some("rows that are not data")),
    ];
    let flaws = Flaws::default();
    cases.par_iter().enumerate().for_each(|(case, (text, cause))| {
        let (mut meter, options) = (Meter::default(), table::ReadOptions::default());
        let read = meter.measure(|| table::read(text.as_bytes(), &options));
        let message = read.err().map(|diagnostic| diagnostic.to_string());
        let agree = match (&message, cause) {
            (Some(message), Some(cause)) => message.contains(cause),
            (message, cause) => message.is_none() && cause.is_none(),
        };
        // The list of the rows that are not data has a limit of its own.
        let most = if *cause == Some("rows that are not data") { 26e6 } else { 6.0 * LONG as f64 };
        let said = format!("{case} takes {} bytes, and gives {message:?}", meter.peak);
        flaws.require(agree && meter.peak <= most, "table", said);
    });
    flaws.assert_none();
}

#[test]
fn threads_share_one_reading_of_the_file() {
    let text = table(500, 400, &[], 2);
    let (size, first) = (text.len() as f64, WorkerCache::new(Some(text)));
    let settings = json!({"learner": "ridge", "space": r#"{"alpha": [1]}"#, "repeats": 1});
    let mut session = session("workbench", &settings).unwrap();
    session.set_files(first.files().sizes());
    let mut light = 0;
    while let pending @ [_, ..] = &session.advance().unwrap().1.pending[..] {
        for task in pending {
            let mut meter = Meter::default();
            session.deliver(task.id, meter.measure(|| perform(&task.task, &first.fork())));
            if ["fold-sizes", "row-numbers"].contains(&kind(task)) {
                assert!(meter.peak < size, "{} takes {} bytes", kind(task), meter.peak);
                light += 1;
            }
        }
    }
    assert!(light > 2);
}
