//! The workbench as four steps: the table, the question, the answer and the model.

mod answer;
mod model;
mod question;
mod table;

use std::rc::Rc;

use ::table::Description;
use chart::Figure;
use lab::tasks::Jobs;
use lab::{FileSlot, Note, PanelNote, Result, Scene, SceneView};

use super::analysis::{Analysis, Run};
use super::settings::Settings;
use crate::user_table::TableSettings;

const ANSWER: &str = "Answer";

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("table", "Your table", table::view)
        .section("Table")
        .file(FileSlot::Table)
        .controls(&[TableSettings::sample]),
    Scene::new("question", "The question", question::view)
        .section("Question")
        .controls(&[TableSettings::target]),
    Scene::new("answer", "Verdict", answer::verdict).section(ANSWER).needs_run().asks(),
    Scene::new("learners", "Learners", answer::learners).section(ANSWER).needs_run(),
    Scene::new("errors", "Errors", answer::errors).section(ANSWER).needs_run(),
    Scene::new("chance", "Chance", answer::chance).section(ANSWER).needs_run(),
    Scene::new("model", "The final model", model::view)
        .section("Model")
        .file(FileSlot::NewRows)
        .needs_run(),
];

/// The same one for the view and every scene.
pub fn analysis(settings: &Settings, jobs: Jobs) -> Rc<Option<Analysis>> {
    jobs.shared(|| Analysis::ask(settings, jobs))
}

/// Its blank figures tell `hide` which ids there will be. The last is never hidden, since these
/// scenes say more than their figures do.
fn waiting(ids: &[&'static str]) -> SceneView {
    let blank = |&id: &&'static str| Figure::blank(id, "", [0.0, 1.0], [0.0, 1.0]);
    let figures = ids.iter().chain(ids.first().map(|_| &"waiting")).map(blank);
    SceneView { waiting: true, ..SceneView::new("Reading the table…", figures) }
}

/// What a scene of results shows while there is no run, or else what `show` makes of the run.
fn with_run(
    settings: &Settings,
    jobs: Jobs,
    ids: &[&'static str],
    show: &dyn Fn(&Analysis, &Description, &Run) -> SceneView,
) -> Result<SceneView> {
    let analysis = analysis(settings, jobs);
    let Some(analysis) = analysis.as_ref() else { return Ok(waiting(ids)) };
    Ok(match (analysis.table_and_run(), &analysis.refusal) {
        (Some((table, run)), _) => show(analysis, table, run).instant(),
        (None, None) => waiting(ids),
        (None, Some(refusal)) => {
            let view = SceneView::new("Settle this, and then the table can be run.", []);
            with_notes(view.title("No answer yet"), vec![refusal.note()])
        }
    })
}

/// How far an unfinished run has come.
fn progress(run: &Run, jobs: Jobs) -> String {
    match jobs.awaits_run() {
        true => "Press Run to see this.".into(),
        false => format!("This is shown when all {} are done.", text::plural(run.plan.fits, "fit")),
    }
}

fn with_notes(mut view: SceneView, notes: Vec<Note>) -> SceneView {
    view.panel.findings.extend(notes.into_iter().map(PanelNote::from));
    view
}

/// With buttons that go on to run, for a note that follows a run.
fn running(mut note: Note) -> Note {
    note.actions = note.actions.into_iter().map(lab::Action::runs).collect();
    note
}
