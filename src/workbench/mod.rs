//! Tunes a model on the reader's table, and estimates how well it will do on new rows.

mod baseline;
mod choices;
mod examination;
mod findings;
mod hints;
mod plan;
mod python;
mod ready;
mod results;
mod settings;

use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Preset, Result, View};

use self::baseline::BaselineTask;
use self::choices::EstimateName;
pub use self::examination::examine;
use self::plan::TuningPlan;
use self::results::TuningResults;
pub use self::settings::SearchSettings;
use self::settings::Settings;
use crate::experiments::parts::SelectionRule;
use crate::scoring::{Fits, FoldSizes, Propose};
use crate::user_table::{self, DescribeTask, LoadedTable, Refusal, overview};

pub static EXPERIMENT: Experiment = Experiment {
    name: "workbench",
    title: "Tune a model on your own table",
    presets: &[
        Preset { label: "A random forest", settings: &[(SearchSettings::learner, "forest")] },
        Preset {
            label: "The simplest good model",
            settings: &[(SearchSettings::selection, SelectionRule::OneSe.word())],
        },
        Preset {
            label: "A single hold-out",
            settings: &[(SearchSettings::estimate, EstimateName::Holdout.word())],
        },
    ],
    tasks: &[
        Runner::of::<DescribeTask>(),
        Runner::of::<user_table::DescribeNewRows>(),
        Runner::of::<BaselineTask>(),
        Runner::of::<FoldSizes>(),
        Runner::of::<Fits>(),
        Runner::of::<Propose>(),
    ],
    handlers: &Handlers::<Settings> { view, scenes: &[], python: python::script },
    reads_file: true,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let Some(loaded) = LoadedTable::ask(
        &settings.table,
        plan::preferred_task(&settings.search),
        plan::in_time_order(&settings.search),
        jobs,
    ) else {
        return Ok(View {
            takeaway: "Reading the table…".into(),
            progress: Some(0.0),
            ..View::default()
        });
    };
    let mut view = overview::view(&loaded, &settings.table);
    view.hints = [
        user_table::hints(&loaded, &settings.table),
        hints::hints(loaded.table(), &settings.search),
    ]
    .concat();
    let Err(refusal) = tune(&mut view, &loaded, settings, jobs) else { return Ok(view) };
    if !jobs.awaits_run() {
        return Err(refusal.error);
    }
    // Before a run, the reader needs the columns and the controls to put it right.
    view.takeaway = "Correct the problem below, and then this table can be run.".into();
    view.figures.clear();
    view.notes.insert(0, refusal.into_note());
    Ok(view)
}

/// Adds what a run would take, and then what it has found.
fn tune(
    view: &mut View,
    loaded: &LoadedTable,
    settings: &Settings,
    jobs: Jobs,
) -> std::result::Result<(), Refusal> {
    let table = loaded.usable().map_err(|diagnostic| Refusal::of(diagnostic, &settings.table))?;
    let plan = TuningPlan::new(table, &settings.search)?;
    let fits = plan.checked_fits(table)?;
    // Quick, and it finds out before any fit whether these folds can be made and scored at all.
    let baseline = jobs.ask(&BaselineTask::new(loaded, table, &plan));
    let baseline = baseline.map_or(Ok(Vec::new()), |scores| (*scores).clone())?;
    let results = TuningResults::ask(loaded, &plan, baseline, jobs.on_demand())?;
    view.notes.splice(..0, findings::notes(table, &plan, &results, &settings.search));
    if jobs.awaits_run() && !results.finished() {
        ready::describe_run(view, table, &plan, fits);
        view.figures.extend(settings.predict.then(|| results.figure(&plan)));
    } else {
        results.show(view, &plan, fits);
    }
    view.question = results.question(&plan);
    Ok(())
}
