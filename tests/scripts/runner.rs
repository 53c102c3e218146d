//! Runs exported scripts in real Python, and compares their tables with ours.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use lab::View;
use lab::tasks::WorkerCache;
use ml::learn::Value;
use rayon::prelude::*;
use serde_json::Value as Json;
use testing::items;

use crate::common::{finish, session, table};

/// Sums differ in their order, nothing more: one prediction in a million would show.
const TOLERANCE: f64 = 1e-9;

pub static PINNED: Python = Python::named_by("PYTHON");
pub static OLDER: Python = Python::named_by("OLDER_PYTHON");

/// Processes of one interpreter. They are used again, since importing takes longer than a script.
pub struct Python {
    variable: &'static str,
    idle: Mutex<Vec<Child>>,
}

impl Python {
    const fn named_by(variable: &'static str) -> Self {
        Self { variable, idle: Mutex::new(Vec::new()) }
    }

    /// The process ends when its input is closed, at the end of the tests.
    fn start(&self) -> Child {
        let program =
            std::env::var(self.variable).unwrap_or_else(|_| panic!("set {}", self.variable));
        Command::new(program)
            .arg(tests().join("oracle/run_script.py"))
            .envs([("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Those of the view's tables that the folder's script defines.
    fn tables(&self, folder: &Path, view: &View) -> Result<Json, String> {
        let idle = self.idle.lock().unwrap().pop();
        let mut process = idle.unwrap_or_else(|| self.start());
        let names = view.tables.iter().map(|table| table.name);
        let request: Json = folder.to_str().into_iter().chain(names).collect();
        writeln!(process.stdin.as_mut().unwrap(), "{request}").unwrap();
        let mut answer = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        self.idle.lock().unwrap().push(process);
        match serde_json::from_str(&answer).expect("Python is still running") {
            Json::String(error) => Err(error),
            tables => Ok(tables),
        }
    }
}

pub fn tests() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

pub fn file(name: &str) -> Vec<u8> {
    fs::read(tests().join("tables").join(name)).unwrap()
}

pub struct Case {
    pub experiment: &'static str,
    pub settings: Json,
    /// The name in a failure's message.
    pub label: String,
    pub file: Option<Vec<u8>>,
    pub new_rows: Option<Vec<u8>>,
    /// The script must define each of these tables that we have.
    pub tables: &'static [&'static str],
    pub is_pinned_only: bool,
}

impl Case {
    pub fn new(experiment: &'static str, settings: Json) -> Self {
        let label = experiment.into();
        Self {
            experiment,
            settings,
            label,
            file: None,
            new_rows: None,
            tables: &[],
            is_pinned_only: true,
        }
    }

    /// Runs the script that the settings export, in a folder that holds the user's files.
    fn check(&self, folder: &Path) -> Result<(), String> {
        fs::create_dir_all(folder).unwrap();
        for (name, contents) in [("table.csv", &self.file), ("new.csv", &self.new_rows)] {
            contents.iter().for_each(|contents| fs::write(folder.join(name), contents).unwrap());
        }
        let mut cache = WorkerCache::new(self.file.clone());
        if let Some(rows) = &self.new_rows {
            cache = cache.with_new_rows(rows.clone());
        }
        let mut session =
            session(self.experiment, &self.settings).map_err(|error| error.to_string())?;
        let view = finish(&mut session, &cache).map_err(|error| error.to_string())?;
        let script = session.python().map_err(|error| error.to_string())?;
        fs::write(folder.join("script.py"), &script).unwrap();

        let ours = |name: &&&str| view.tables.iter().any(|table| table.name == **name);
        let wanted: Vec<_> = self.tables.iter().filter(ours).collect();
        let pythons = if self.is_pinned_only { &[&PINNED][..] } else { &[&PINNED, &OLDER] };
        for python in pythons {
            let compare = |tables: Json| {
                let is_whole = |name: &str| {
                    tables[name].as_array().map(Vec::len) == Some(table(&view, name).rows.len())
                };
                match wanted.iter().find(|name| !is_whole(name)) {
                    Some(name) => Err(format!("the script lacks all or part of {name}")),
                    None if python.variable == OLDER.variable
                        && script.contains("an older version") =>
                    {
                        Ok(())
                    }
                    None => agreement(&view, &tables),
                }
            };
            let outcome = python.tables(folder, &view).and_then(compare);
            outcome.map_err(|problem| format!("with {}: {problem}", python.variable))?;
        }
        Ok(())
    }
}

/// Reports every case that fails. Each script stays in its folder, beside what it printed.
pub fn check_scripts(group: &str, cases: &[Case]) {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(group);
    let check = |(index, case): (usize, &Case)| {
        let folder = root.join(index.to_string());
        let problem = case.check(&folder).err()?;
        Some(format!("{} {} in {}\n{problem}", case.label, case.settings, folder.display()))
    };
    let failures: Vec<String> =
        cases.par_iter().with_max_len(1).enumerate().filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    println!("{group}: {} scripts agree", cases.len());
}

/// Compares every cell that Python gives. Its rows are matched to ours by their label, if they have one.
pub fn agreement(view: &View, tables: &Json) -> Result<(), String> {
    let mut compared = 0;
    for (name, rows) in tables.as_object().unwrap() {
        let ours = table(view, name);
        for (place, row) in items(rows).iter().enumerate() {
            let label =
                row[&ours.columns[0].0].as_str().filter(|_| items(rows).len() != ours.rows.len());
            let place = label.map_or(place, |label| {
                ours.rows.iter().position(|own| own[0] == label.into()).unwrap()
            });
            for (column, expected) in row.as_object().unwrap() {
                let actual = ours.column(column).ok_or(format!("{name} lacks {column}"))?[place];
                if !is_same(actual, expected) {
                    return Err(format!(
                        "{name}[{place}].{column} is {actual:?}, but Python gives {expected}"
                    ));
                }
                compared += 1;
            }
        }
    }
    if compared == 0 { Err("the script gave no table".into()) } else { Ok(()) }
}

fn is_same(actual: &Value, expected: &Json) -> bool {
    match (actual.number(), expected) {
        (own, Json::Null) => *actual == Value::None || own.is_some_and(f64::is_nan),
        (Some(own), Json::Number(other)) => {
            let other = other.as_f64().unwrap();
            (own - other).abs() <= TOLERANCE * other.abs().max(1.0)
        }
        (_, Json::Bool(other)) => *actual == Value::Bool(*other),
        (_, Json::String(other)) => *other == actual.to_string(),
        // Our classes are text, even if they are numbered.
        (_, other) => *actual == other.to_string().into(),
    }
}
