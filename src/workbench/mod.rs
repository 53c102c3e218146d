//! All of the course, on the reader's own table: tune a model, and say honestly how well it will do.

mod baseline;
mod choices;
mod findings;
mod hints;
mod overview;
mod plan;
mod python;
mod reading;
mod results;
mod settings;

use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Note, Preset, View};
use ml::Result;
use table::Obstacle;

use self::baseline::Baseline;
use self::choices::EstimateName;
use self::plan::Plan;
use self::reading::{Describe, Reading};
use self::results::Results;
use self::settings::{Settings, SettingsWithPredict};
use crate::experiments::parts::SelectionRule;
use crate::scoring::{Fits, FoldSizes, Propose};

pub static EXPERIMENT: Experiment = Experiment {
    name: "workbench",
    title: "Tune a model on your own table",
    presets: &[
        Preset { label: "A random forest", settings: &[(Settings::learner, "forest")] },
        Preset {
            label: "The simplest good model",
            settings: &[(Settings::selection, SelectionRule::OneSe.word())],
        },
        Preset {
            label: "One hold-out instead",
            settings: &[(Settings::estimate, EstimateName::Holdout.word())],
        },
    ],
    tasks: &[
        Runner::of::<Describe>(),
        Runner::of::<Baseline>(),
        Runner::of::<FoldSizes>(),
        Runner::of::<Fits>(),
        Runner::of::<Propose>(),
    ],
    handlers: &Handlers::<SettingsWithPredict> {
        view: |all, jobs| view(&all.settings, all.predict, jobs),
        python: |all, jobs| python::script(&all.settings, jobs),
    },
    reads_file: true,
};

fn view(settings: &Settings, predict: bool, jobs: Jobs) -> Result<View> {
    let Some(reading) = Reading::ask(settings, jobs) else {
        return Ok(View {
            takeaway: "Reading the table…".into(),
            progress: Some(0.0),
            ..View::default()
        });
    };
    let mut view = overview::view(&reading, settings);
    view.hints = hints::hints(&reading, settings);
    let Err(obstacle) = tune(&mut view, &reading, settings, predict, jobs) else { return Ok(view) };
    if !jobs.awaits_run() {
        return Err(obstacle.error);
    }
    // Before a run, the reader needs the columns and the controls to put it right.
    view.takeaway = "Something has to be settled before this table can be run.".into();
    view.figures.clear();
    let note = Note::warning(obstacle.error.to_string());
    view.notes.insert(0, obstacle.remedies.iter().fold(note, overview::offer));
    Ok(view)
}

/// Adds what a run would take, and then what it has found.
fn tune(
    view: &mut View,
    reading: &Reading,
    settings: &Settings,
    predict: bool,
    jobs: Jobs,
) -> std::result::Result<(), Obstacle> {
    let table = reading.usable()?;
    let plan = Plan::new(table, settings)?;
    let fits = plan.checked_fits(table)?;
    // Quick, and it finds out before any fit whether these folds can be cut and scored at all.
    let baseline = jobs.ask(&Baseline::new(reading, table, &plan));
    let baseline = baseline.map_or(Ok(Vec::new()), |scores| (*scores).clone())?;
    let results = Results::ask(reading, &plan, baseline, jobs.on_demand())?;
    view.notes.splice(..0, findings::notes(table, &plan, &results, settings));
    if jobs.awaits_run() && !results.finished() {
        overview::announce(view, table, &plan, fits);
        view.figures.extend(predict.then(|| results.figure(&plan)));
    } else {
        results.show(view, &plan, fits);
    }
    view.question = results.question(&plan);
    Ok(())
}
