//! Runs an experiment natively, the way the shell does. Each test program uses part of it.
#![allow(dead_code)]

use lab::tasks::{PendingTask, WorkerCache};
use lab::{Result, SceneView, Session, Showing, Table, View};
use overtune::experiments::{experiment, perform};
use rayon::prelude::*;
use serde_json::Value as Json;

pub fn session(name: &str, settings: &Json) -> Result<Session> {
    let given: Vec<(String, Json)> = settings.as_object().unwrap().clone().into_iter().collect();
    let mut session = Session::new(experiment(name)?);
    session.configure(&given)?;
    session.start();
    Ok(session)
}

pub fn finish(session: &mut Session, cache: &WorkerCache) -> Result<View> {
    session.set_files(cache.files().sizes());
    loop {
        let (view, status) = session.advance()?;
        if status.pending.is_empty() {
            return Ok(view);
        }
        perform_all(session, &status.pending, cache);
    }
}

fn perform_all(session: &mut Session, pending: &[PendingTask], cache: &WorkerCache) {
    let tasks: Vec<(u32, &[u8])> =
        pending.iter().map(|pending| (pending.id, &*pending.task)).collect();
    let outcomes: Vec<_> = tasks.par_iter().map(|(id, task)| (*id, perform(task, cache))).collect();
    outcomes.into_iter().for_each(|(id, outcome)| session.deliver(id, outcome));
}

pub fn try_run(name: &str, settings: Json, file: Option<&[u8]>) -> Result<View> {
    finish(&mut session(name, &settings)?, &WorkerCache::new(file.map(Vec::from)))
}

pub fn run(name: &str, settings: Json) -> View {
    try_run(name, settings, None).unwrap()
}

/// A scene once it has finished, at its last step unless the settings give one.
pub fn scene(name: &str, scene: &str, settings: &Json) -> Result<SceneView> {
    let mut session = session(name, settings)?;
    session.show(Showing { scenes: vec![scene.into()], sheet: true });
    let cache = WorkerCache::default();
    loop {
        // The tables' own tasks are left undone, since they can take far longer.
        let pending = session.prefetch(vec![scene.into()]);
        if pending.is_empty() {
            session.advance()?;
            return Ok(session.scenes()[0].view.clone());
        }
        perform_all(&mut session, &pending, &cache);
    }
}

/// The message with which these settings are refused.
pub fn refusal(name: &str, settings: Json) -> String {
    try_run(name, settings, None).map(|view| view.takeaway).unwrap_err().to_string()
}

pub fn table<'a>(view: &'a View, name: &str) -> &'a Table {
    view.tables.iter().find(|table| table.name == name).unwrap_or_else(|| panic!("no table {name}"))
}

pub fn column(view: &View, table_name: &str, name: &str) -> Vec<f64> {
    let cells = table(view, table_name).column(name).unwrap_or_else(|| panic!("no column {name}"));
    cells.iter().map(|cell| cell.number().unwrap_or(f64::NAN)).collect()
}

/// All of a view's notes as one text.
pub fn notes(view: &View) -> String {
    view.notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join("\n")
}
