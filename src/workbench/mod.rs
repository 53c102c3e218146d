//! Tunes a model on the reader's table, and estimates how well it will do on new rows.

mod analysis;
mod answer;
mod chance;
mod checks;
mod choices;
mod defaults;
mod evaluation;
mod examination;
mod figures;
mod final_model;
mod findings;
mod hints;
mod limits;
mod out_of_fold;
mod plan;
mod predictions;
mod python;
mod refit;
mod rehearsal;
mod report;
mod scenes;
mod settings;
mod spaces;
mod suitability;
mod tables;

pub use self::python::pipeline_and_splitters;
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Preset, Result, View, Work};

pub use self::checks::CheckSettings;
use self::choices::EstimateName;
pub use self::examination::examine;
pub use self::report::report;
pub use self::settings::SearchSettings;
use self::settings::Settings;
use crate::experiments::parts::SelectionRule;
use crate::scoring::{Fits, FoldSizes, Propose};
use crate::user_table::{self, DescribeTask, overview};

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
        Runner::of::<rehearsal::RehearsalTask>(),
        Runner::of::<checks::ChecksTask>(),
        Runner::of::<evaluation::JackknifeTask>(),
        Runner::of::<refit::PredictFoldTask>(),
        Runner::of::<out_of_fold::RowNumbersTask>(),
        Runner::of::<user_table::DescribeNewRows>(),
        Runner::of::<final_model::PredictNewTask>(),
        Runner::of::<chance::PermutationTask>(),
        Runner::of::<FoldSizes>(),
        Runner::of::<Fits>(),
        Runner::of::<Propose>(),
    ],
    handlers: &Handlers::<Settings> { view, scenes: scenes::SCENES, python: python::script },
    reads_file: true,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let analysis = scenes::analysis(settings, jobs);
    let Some(analysis) = analysis.as_ref() else {
        return Ok(View {
            takeaway: "Reading the table…".into(),
            work: Work::Unknown,
            ..View::default()
        });
    };
    let mut view = overview::view(&analysis.loaded, &settings.table);
    view.hints = user_table::hints(&analysis.loaded, &settings.table);
    view.hints.extend(hints::hints(analysis, &settings.search));
    match analysis.table_and_run() {
        Some((table, run)) if jobs.awaits_run() && !run.is_finished() => {
            view.takeaway = format!("Ready to run {}.", text::plural(run.plan.fits, "fit"));
            view.notes.splice(..0, findings::about_plan(table, &run.plan, &settings.search));
        }
        Some((table, run)) => {
            view.stats = answer::stats(run);
            view.takeaway = answer::takeaway(table, run);
            view.notes.splice(..0, findings::notes(table, run, &settings.search));
            let is_guessed = settings.table.target.is_none() && !analysis.loaded.is_sample();
            view.notes.splice(..0, findings::guessed_target(table).filter(|_| is_guessed));
            view.tables.splice(..0, tables::tables(table, run));
            // Without its permutations the run is done, and their outcomes are kept for later.
            let is_optional =
                run.is_finished() && run.chance.as_ref().is_some_and(|test| !test.is_finished());
            view.stop = is_optional
                .then(|| lab::Action::new("Stop", &[(SearchSettings::permutations, "")]));
        }
        None => view.work = Work::Unknown,
    }
    if let Some(run) = &analysis.run {
        view.work = Work::Seconds(run.plan.seconds());
        view.notes.splice(..0, run.checks().iter().map(checks::Check::note));
        view.tables.push(checks::table(run.checks(), run.plan.metric()));
    }
    match &analysis.refusal {
        // Before a run, the reader needs the columns and the controls to put it right.
        Some(refusal) if jobs.awaits_run() => {
            if analysis.run.is_none() {
                view.takeaway = "Correct the problem below, and then this table can be run.".into();
            }
            view.notes.insert(0, refusal.note());
        }
        Some(refusal) => return Err(refusal.error.clone()),
        None => {}
    }
    Ok(view)
}
