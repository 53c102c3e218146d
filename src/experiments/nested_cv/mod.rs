//! Nested cross-validation, step by step, on a real search.

mod figures;
mod playback;
mod settings;
mod strips;
mod task;

use std::rc::Rc;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Hint, Note, Preset, Question, Result, Stat, Table, View, row};
use ml::stats;
use ml::stats::Estimate;

use self::playback::Playback;
use self::settings::Settings;
use self::task::{NestedRun, NestedTask};
use super::parts::{self, surface};

pub static EXPERIMENT: Experiment = Experiment {
    name: "nested-cv",
    title: "Nested cross-validation, step by step",
    presets: &[
        Preset { label: "Follow one row", settings: &[(Settings::follow, "20")] },
        Preset {
            label: "Too few rows: nested leans low",
            settings: &[(Settings::rows, "36"), (Settings::grid_size, "6")],
        },
        Preset { label: "Plenty of rows", settings: &[(Settings::rows, "400")] },
    ],
    tasks: &[Runner::of::<NestedTask>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: &[],
        python: |settings, _| {
            let grid = python::space(&NestedTask::new(settings, 0).grid().into(), "");
            Ok(python::script(include_str!("script.py"), settings, &[("grid", grid)]))
        },
    },
    reads_file: false,
};

/// A number that might be reported as the tuned model's accuracy.
struct ScoreEstimator {
    name: &'static str,
    label: &'static str,
    role: Role,
    of: fn(&NestedRun) -> f64,
}

const ESTIMATORS: [ScoreEstimator; 4] = [
    ScoreEstimator {
        name: "nested",
        label: "Nested CV",
        role: Role::Honest,
        of: |run| run.nested().mean,
    },
    ScoreEstimator {
        name: "selected",
        label: "Winner's own score",
        role: Role::Reported,
        of: |run| run.last().selected(),
    },
    ScoreEstimator {
        name: "again",
        label: "Winner, CV again",
        role: Role::Reported,
        of: |run| run.again,
    },
    ScoreEstimator {
        name: "best-fold",
        label: "Best outer fold",
        role: Role::Reported,
        of: |run| run.outer.iter().copied().fold(0.0, f64::max),
    },
];

impl ScoreEstimator {
    /// How far it lies above the truth on each dataset.
    fn errors(&self, runs: &[NestedRun]) -> Vec<f64> {
        runs.iter().map(|run| (self.of)(run) - run.truth).collect()
    }
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let procedure = NestedTask::new(settings, 0);
    let shown = jobs.ask(&procedure).map(Rc::unwrap_or_clone).transpose()?;
    let others = jobs
        .gather((1..settings.repetitions as u32).map(|offset| NestedTask::new(settings, offset)));
    let playback = Playback::new(&procedure, settings.step);
    let follow = settings.follow.map(|row| row.min(procedure.rows) - 1);
    let hints = vec![
        Hint { max: Some(playback.last_step() as f64), ..Hint::on(Settings::step) },
        Hint { max: Some(procedure.rows as f64), ..Hint::on(Settings::follow) },
    ];
    let Some(run) = shown else { return Ok(View { hints, ..View::default() }) };
    let runs: Vec<NestedRun> = [Ok(run)]
        .into_iter()
        .chain(others.into_iter().map(Rc::unwrap_or_clone))
        .collect::<Result<_>>()?;
    let run = &runs[0];

    let once = |reached: bool, value: f64| text::fixed(if reached { value } else { f64::NAN }, 3);
    let shipped = if playback.has_winner(procedure.outer_folds) {
        figures::format_winner(&procedure, run.last())
    } else {
        "from the final search".into()
    };
    let stats = vec![
        Stat::new(
            Role::Honest,
            "Report this: nested CV",
            once(playback.has_average(), run.nested().mean),
            "the mean of the outer scores",
        ),
        Stat::new(
            Role::Reported,
            "Not this: winner's own score",
            once(playback.has_winner(procedure.outer_folds), run.last().selected()),
            shipped,
        ),
        Stat::new(
            Role::Truth,
            "True score",
            once(playback.is_over(), run.truth),
            "of the shipped model, on fresh rows",
        ),
    ];
    let describe_row = follow.map(|row| strips::describe_row(&procedure, row)).transpose()?;
    Ok(View {
        stats,
        takeaway: playback.caption(run),
        figures: vec![
            strips::figure(&playback, run, follow)?,
            figures::inner_search(&playback, run),
            figures::estimates(&playback, run),
            figures::errors(&playback, &runs),
        ],
        notes: describe_row.into_iter().chain(playback.is_over().then(|| biases(&runs)).flatten()).map(Note::info).collect(),
        tables: tables(&procedure, &runs),
        hints,
        question: playback.is_over().then(|| Question {
            prompt: "Four numbers could be reported for a tuned model. On average, how far above the truth is each?".into(),
            figure: "errors",
            at: (0..ESTIMATORS.len()).map(|slot| slot as f64).collect(),
            answer: ESTIMATORS.iter().map(|estimator| Estimate::of(&estimator.errors(&runs)).mean).collect(),
            range: (-0.25, 0.25),
        }),
        ..View::default()
    })
}

fn biases(runs: &[NestedRun]) -> Option<String> {
    let [nested, selected, ..] =
        ESTIMATORS.each_ref().map(|estimator| Estimate::of(&estimator.errors(runs)));
    let format_bias = |bias: Estimate| {
        format!("{} {}", text::signed(bias.mean, 3), parts::plus_minus(bias.se, 3))
    };
    (runs.len() > 1).then(|| {
        format!(
            "On one dataset any estimate can miss. Over {}, the winner's own score is off by {} and nested CV by {}. In the long run nested CV leans low, since its models train on fewer rows than the one that ships.",
            runs.len(), format_bias(selected), format_bias(nested)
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
        let error = Estimate::of(&estimator.errors(runs));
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
