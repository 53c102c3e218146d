//! Uniform against log-uniform sampling: nearly all uniform draws land where C has no effect.

mod scenes;
mod searches;
mod settings;

use crate::python;
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Note, Preset, Result, Stat, Table, View, row};

use self::searches::{Run, Searches};
use self::settings::Settings;
use super::parts;
use crate::scoring::{Fits, FoldSizes};

pub static EXPERIMENT: Experiment = Experiment {
    name: "log-scale",
    title: "Searching on a log scale",
    presets: &[
        Preset { label: "Only five draws", settings: &[(Settings::trials, "5")] },
        Preset { label: "Only 150 rows", settings: &[(Settings::rows, "150")] },
        Preset {
            label: "A narrow range",
            settings: &[(Settings::low, "0.01"), (Settings::high, "0.1")],
        },
    ],
    tasks: &[Runner::of::<FoldSizes>(), Runner::of::<Fits>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let searches = Searches::new(settings, jobs)?;
    let (samplers, grids) = (searches.samplers()?, searches.grids()?);
    let table = |name, title, first, runs: &[Run]| {
        let mut table = Table::new(name, title, &[first, "best-c", "cv", "below-one"]);
        table.rows.extend(
            runs.iter()
                .map(|run| row![run.name, run.best_c(), run.search.selected(), run.below(1.0)]),
        );
        table
    };
    let threshold = settings.threshold();
    let below = format!("below C = {}", text::short(threshold));
    let share = |run: &Run| {
        let count = format!("{} of {}", run.below(threshold), settings.trials);
        Stat::new(run.role, format!("{} draws", run.label), count, &below)
    };
    let mut stats: Vec<Stat> = samplers.iter().map(share).collect();
    for run in &samplers {
        let truth = text::fixed(searches.true_score(run)?, 3);
        stats.push(Stat::new(
            run.role,
            format!("{}: best CV score", run.label),
            text::fixed(run.search.selected(), 4),
            format!("C = {}; true score {truth}", text::short(run.best_c())),
        ));
    }
    let [uniform, log] = &samplers;
    let takeaway = uniform.search.winner().and(log.search.winner()).map(|_| {
        let ties = match uniform.tied() {
            0 | 1 => String::new(),
            tied => format!(" Among the uniform draws, {tied} of them tie for the best score."),
        };
        format!(
            "Of {}, uniform sampling puts {} {below}; log-uniform sampling puts {} there.{ties}",
            text::plural(settings.trials, "draw"),
            uniform.below(threshold),
            log.below(threshold),
        )
    });
    let mut trials = samplers.iter().chain(&grids).flat_map(|run| run.search.trials());
    let failure = trials.find(|trial| trial.failure.is_some());
    Ok(View {
        stats,
        takeaway: takeaway.unwrap_or_default(),
        notes: failure.map(|trial| Note::warning(parts::surface::tip(trial))).into_iter().collect(),
        tables: vec![
            table("summary", "The best draw of each kind", "sampler", &samplers),
            table("grids", "The best value of each grid", "grid", &grids),
        ],
        ..View::default()
    })
}
