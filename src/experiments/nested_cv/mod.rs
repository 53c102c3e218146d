//! Nested cross-validation, step by step, on a real search.

mod estimators;
mod grid;
mod scenes;
mod settings;
mod task;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Hint, Note, Preset, Result, Stat, Table, View, row};
use ml::data::TaskType;
use ml::learn::LearnerKind;
use ml::stats;

use self::estimators::ESTIMATORS;
use self::settings::Settings;
use self::task::{NestedRun, NestedTask, Procedure};
use super::parts::boundaries::Boundaries;
use super::parts::scenario::{self, MODEL_SELECTION, OwnTable, SET_ASIDE};
use super::parts::{self, surface};
use crate::learners::Estimator;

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
    handlers: &scenario::handlers!(view, scenes::SCENES, python),
    reads_file: true,
};

fn python(settings: &Settings, table: Option<&OwnTable>, _: Jobs) -> Result<String> {
    let Procedure { grid, task, .. } = Procedure::new(settings, table)?;
    let fill = |template: &str, prefix| {
        python::script(template, settings, &[("grid", python::space(&grid.space, prefix))])
    };
    if let Some(table) = table {
        let splitters = [("outer_folds", task.outer), ("inner_folds", task.inner)];
        let names = ["GridSearchCV", "cross_val_score", "cross_validate"];
        let body = fill(include_str!("table.py"), "model__");
        return Ok(table.script(
            &task.model,
            &splitters,
            &names.map(|name| (MODEL_SELECTION, name)),
            &body,
        ));
    }
    let estimator = grid.learner.estimator(TaskType::Classification, settings.seed);
    let Estimator { module, class, call } = estimator.expect("every learner classifies");
    let template = include_str!("script.py")
        .replace("SVC()", &call)
        .replace("from sklearn.svm import SVC", &format!("from {module} import {class}"));
    Ok(fill(&template, ""))
}

fn hints(settings: &Settings, procedure: &Procedure) -> Vec<Hint> {
    let (grid, has_space) = (&procedure.grid, settings.space.is_some());
    let hide = |setting, hidden| Hint { hidden, ..Hint::on(setting) };
    vec![
        Hint { max: Some(procedure.row_count() as f64), ..Hint::on(Settings::follow) },
        parts::learner_hint(scenario::default_learner(procedure.table)),
        parts::space_hint(grid.automatic.clone(), grid.learner.learner()),
        hide(Settings::grid_size, has_space),
        hide(Settings::tune, has_space || grid.learner.0 != LearnerKind::Svc),
    ]
}

fn view(settings: &Settings, table: Option<&OwnTable>, jobs: Jobs) -> Result<View> {
    let procedure = Procedure::new(settings, table)?;
    let (run, runs) = (procedure.ask(jobs)?, procedure.gather(jobs)?);
    let hints = hints(settings, &procedure);
    let Some(run) = run else { return Ok(View { hints, ..View::default() }) };

    let winner = procedure.grid.describe(run.last().winner);
    let [nested, own, truth] =
        [run.nested().mean, run.last().selected(), run.truth].map(|score| text::fixed(score, 3));
    let takeaway = format!(
        "The inner loop chooses, and the outer loop tests. Use the final model, with {winner}, and report the nested estimate, {nested}."
    );
    let mut stats = vec![
        Stat::new(Role::Honest, "Report this: nested CV", nested, "the mean of the outer scores"),
        Stat::new(Role::Reported, "Not this: winner's own score", own, "it only serves to choose"),
    ];
    let of_model = format!("of the final model, {winner}");
    stats.extend(table.is_none().then(|| Stat::new(Role::Truth, "True score", truth, of_model)));
    let followed =
        settings.follow.map(|row| describe_row(&procedure, row.min(procedure.row_count()) - 1));
    let stand_in = table.map(|_| {
        format!(
            "For real data, the true score is not known. So each repetition sets {} of the {} aside, runs the whole procedure on the rest, and tests its final model on them.",
            text::percent(SET_ASIDE, 0),
            if table.is_some_and(OwnTable::has_groups) { "groups" } else { "rows" }
        )
    });
    let notes = followed.transpose()?.into_iter().chain(stand_in).chain(biases(&runs, noun(table)));
    Ok(View {
        stats,
        takeaway,
        notes: notes.map(Note::info).collect(),
        tables: tables(&procedure, &run, &runs),
        hints,
        completion: Some(Completion {
            done: runs.len(),
            total: settings.repetitions,
            noun: noun(table),
        }),
        ..View::default()
    })
}

/// What each repetition is run on.
fn noun(table: Option<&OwnTable>) -> &'static str {
    if table.is_some() { "split" } else { "dataset" }
}

/// All that happens to one row.
fn describe_row(procedure: &Procedure, row: usize) -> Result<String> {
    let tested_in = procedure.outer_splits()?.iter().position(|split| split.test.contains(&row));
    Ok(format!(
        "Row {} is a test row once, in outer fold {}, where the search never sees it. In every other outer fold it is a validation row once, and otherwise a training row.",
        row + 1,
        tested_in.unwrap_or_default() + 1
    ))
}

fn biases(runs: &[NestedRun], noun: &str) -> Option<String> {
    let [nested, selected, ..] = ESTIMATORS.each_ref().map(|estimator| {
        let bias = estimator.bias(runs);
        format!("{} {}", text::signed(bias.mean, 3), parts::plus_minus(bias.se, 3))
    });
    (runs.len() > 1).then(|| {
        format!(
            "On one {noun} any estimate can miss. Over {} {noun}s, the mean error of the winner's own score is {selected}, and that of nested CV is {nested}. Nested CV tends to be a little low, because its models train on fewer rows than the final model.",
            runs.len()
        )
    })
}

fn tables(procedure: &Procedure, run: &NestedRun, runs: &[NestedRun]) -> Vec<Table> {
    let (names, configs) = (procedure.grid.space.names(), &procedure.grid.configs);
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
