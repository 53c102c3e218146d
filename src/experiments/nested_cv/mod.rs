//! Nested cross-validation, step by step, on a real search.

mod estimators;
mod scenes;
mod settings;
mod task;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Handlers, Hint, Note, Preset, Result, Stat, Table, View, row};
use ml::stats;

use self::estimators::ESTIMATORS;
use self::settings::Settings;
use self::task::{NestedRun, NestedTask};
use super::parts::boundaries::Boundaries;
use super::parts::{self, surface};

pub static EXPERIMENT: Experiment = Experiment {
    name: "nested-cv",
    title: "Nested cross-validation, step by step",
    presets: &[
        Preset { label: "Follow one row", settings: &[(Settings::follow, "20")] },
        Preset {
            label: "Very few rows",
            settings: &[(Settings::rows, "36"), (Settings::grid_size, "6")],
        },
        Preset { label: "Many rows", settings: &[(Settings::rows, "400")] },
    ],
    tasks: &[Runner::of::<NestedTask>(), Runner::of::<Boundaries>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| {
            let grid = python::space(&NestedTask::new(settings, 0).grid().into(), "");
            Ok(python::script(include_str!("script.py"), settings, &[("grid", grid)]))
        },
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let task = NestedTask::new(settings, 0);
    let runs = NestedTask::gather(settings, jobs)?;
    let hints = vec![Hint { max: Some(task.rows as f64), ..Hint::on(Settings::follow) }];
    let Some(run) = task.ask(jobs)? else { return Ok(View { hints, ..View::default() }) };

    let winner = task.describe(run.last().winner);
    let [nested, own, truth] =
        [run.nested().mean, run.last().selected(), run.truth].map(|score| text::fixed(score, 3));
    let takeaway = format!(
        "The inner loop chooses, and the outer loop tests. Use the final model, with {winner}, and report the nested estimate, {nested}."
    );
    let stats = vec![
        Stat::new(Role::Honest, "Report this: nested CV", nested, "the mean of the outer scores"),
        Stat::new(Role::Reported, "Not this: winner's own score", own, "it only serves to choose"),
        Stat::new(Role::Truth, "True score", truth, format!("of the final model, {winner}")),
    ];
    let followed = settings.follow.map(|row| describe_row(&task, row.min(task.rows) - 1));
    Ok(View {
        stats,
        takeaway,
        notes: followed.transpose()?.into_iter().chain(biases(&runs)).map(Note::info).collect(),
        tables: tables(&task, &runs),
        hints,
        completion: Some(Completion {
            done: runs.len(),
            total: settings.repetitions,
            noun: "dataset",
        }),
        ..View::default()
    })
}

/// All that happens to one row.
fn describe_row(task: &NestedTask, row: usize) -> Result<String> {
    let tested_in = task.outer_splits()?.iter().position(|split| split.test.contains(&row));
    Ok(format!(
        "Row {} is a test row once, in outer fold {}, where the search never sees it. In every other outer fold it is a validation row once, and otherwise a training row.",
        row + 1,
        tested_in.unwrap_or_default() + 1
    ))
}

fn biases(runs: &[NestedRun]) -> Option<String> {
    let [nested, selected, ..] = ESTIMATORS.each_ref().map(|estimator| {
        let bias = estimator.bias(runs);
        format!("{} {}", text::signed(bias.mean, 3), parts::plus_minus(bias.se, 3))
    });
    (runs.len() > 1).then(|| {
        format!(
            "On one dataset any estimate can miss. Over {} datasets, the mean error of the winner's own score is {selected}, and that of nested CV is {nested}. Nested CV tends to be a little low, because its models train on fewer rows than the final model.",
            runs.len()
        )
    })
}

fn tables(procedure: &NestedTask, runs: &[NestedRun]) -> Vec<Table> {
    let (run, names, configs) = (&runs[0], ["C", "gamma"], procedure.configs());
    let columns: Vec<&str> =
        ESTIMATORS.iter().map(|estimator| estimator.name).chain(["true", "fits"]).collect();
    let mut summary = Table::new("summary", "This dataset", &columns);
    summary.push(
        [
            ESTIMATORS.map(|estimator| (estimator.of)(run).into()).to_vec(),
            row![run.truth, run.fits],
        ]
        .concat(),
    );
    let mut outer = surface::parameter_table(
        "outer",
        "Each outer fold",
        &["fold"],
        &names,
        &["inner", "score"],
    );
    for (fold, (search, &score)) in run.searches.iter().zip(&run.outer).enumerate() {
        outer.push(
            [
                row![fold + 1],
                surface::parameter_cells(&names, &configs[search.winner]),
                row![search.selected(), score],
            ]
            .concat(),
        );
    }
    let mut bias = Table::new("bias", "Each estimate's bias", &["estimate", "bias", "se"]);
    for estimator in &ESTIMATORS {
        let error = estimator.bias(runs);
        bias.push(row![estimator.name, error.mean, error.se]);
    }
    let root_mean_square = |values: Vec<f64>| {
        stats::mean(&values.iter().map(|own| own * own).collect::<Vec<_>>()).sqrt()
    };
    let mut error = Table::new("error", "Claimed and actual error", &["claimed", "actual"]);
    error.push(row![
        root_mean_square(runs.iter().map(|run| run.nested().se).collect::<Vec<_>>()),
        root_mean_square(ESTIMATORS[0].errors(runs))
    ]);
    vec![summary, outer, bias, error]
}
