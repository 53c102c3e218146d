//! Nested cross-validation, step by step, on a real search.

mod figures;
mod run;
mod story;
mod strips;

use std::rc::Rc;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{
    Experiment, Hint, Note, Preset, Question, Range, Setting, Settings, Stat, Table, View, row,
};
use ml::stats::Estimate;
use ml::{Result, stats};

use self::run::{Procedure, Run};
use self::story::Story;
use super::parts::{self, surface};

pub static EXPERIMENT: Experiment = Experiment {
    name: "nested-cv",
    title: "Nested cross-validation, step by step",
    settings,
    presets: &[
        Preset { label: "Follow one row", settings: &[("follow", "20")] },
        Preset {
            label: "Too few rows: nested leans low",
            settings: &[("rows", "36"), ("grid-size", "6")],
        },
        Preset { label: "Plenty of rows", settings: &[("rows", "400")] },
    ],
    tasks: &[Runner::of::<Procedure>()],
    view,
    python: |settings, _| {
        let grid = python::space(&Procedure::new(settings, 0).grid().into(), "");
        Ok(python::script(include_str!("script.py"), settings, &[("grid", grid)]))
    },
    reads_file: false,
};

fn settings() -> Vec<Setting> {
    vec![
        Setting::step("Step"),
        Setting::number("rows", "Rows", Range::whole(24, 5000).slider(24.0, 400.0), "60").help("The size of the dataset."),
        Setting::number("outer-folds", "Outer folds", Range::whole(2, 10).slider(2.0, 6.0), "5")
            .help("The folds that test the whole search."),
        Setting::number("folds", "Inner folds", Range::whole(2, 10).slider(2.0, 5.0), "4").help("The folds that choose each winner."),
        Setting::number("grid-size", "Values of C and of gamma", Range::whole(1, run::MAX_GRID_SIZE), "4")
            .help("The grid has this many values on each axis.")
            .more(),
        Setting::number("noise", "Noise", Range::real(0.0, 5.0, 0.05).slider(0.0, 1.5), "1")
            .help("The SD of the blur on the two moons. The noisier the scores, the more a winner flatters.")
            .more(),
        Setting::number("follow", "Follow row", Range::whole(1, 5000), "").help("A row to trace through both loops.").more(),
        parts::repetitions(500, 100.0, "12").help("Datasets on which the estimates are compared with the truth. The first is the one shown."),
        Setting::seed(),
    ]
}

/// A number that might be reported as the tuned model's accuracy.
struct Verdict {
    name: &'static str,
    label: &'static str,
    role: Role,
    of: fn(&Run) -> f64,
}

const VERDICTS: [Verdict; 4] = [
    Verdict { name: "nested", label: "Nested CV", role: Role::Honest, of: |run| run.nested().mean },
    Verdict {
        name: "selected",
        label: "Winner's own score",
        role: Role::Reported,
        of: |run| run.last().selected(),
    },
    Verdict { name: "again", label: "Winner, CV again", role: Role::Reported, of: |run| run.again },
    Verdict {
        name: "best-fold",
        label: "Best outer fold",
        role: Role::Reported,
        of: |run| run.outer.iter().copied().fold(0.0, f64::max),
    },
];

impl Verdict {
    /// How far it lies above the truth on each dataset.
    fn errors(&self, runs: &[Run]) -> Vec<f64> {
        runs.iter().map(|run| (self.of)(run) - run.truth).collect()
    }
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let procedure = Procedure::new(settings, 0);
    let shown = jobs.ask(&procedure).map(Rc::unwrap_or_clone).transpose()?;
    let others = jobs.gather(
        (1..settings.whole("repetitions") as u32).map(|offset| Procedure::new(settings, offset)),
    );
    let story = Story::new(&procedure, settings.optional("step"));
    let follow = settings.optional("follow").map(|row| (row as usize).min(procedure.rows) - 1);
    let hints = vec![
        Hint { max: Some(story.last_step() as f64), ..Hint::on("step") },
        Hint { max: Some(procedure.rows as f64), ..Hint::on("follow") },
    ];
    let Some(run) = shown else { return Ok(View { hints, ..View::default() }) };
    let runs: Vec<Run> = [Ok(run)]
        .into_iter()
        .chain(others.into_iter().map(Rc::unwrap_or_clone))
        .collect::<Result<_>>()?;
    let run = &runs[0];

    let once = |reached: bool, value: f64| text::fixed(if reached { value } else { f64::NAN }, 3);
    let shipped = if story.has_winner(procedure.outer_folds) {
        figures::spell(&procedure, run.last())
    } else {
        "from the final search".into()
    };
    let stats = vec![
        Stat::new(
            Role::Honest,
            "Report this: nested CV",
            once(story.has_average(), run.nested().mean),
            "the mean of the outer scores",
        ),
        Stat::new(
            Role::Reported,
            "Not this: winner's own score",
            once(story.has_winner(procedure.outer_folds), run.last().selected()),
            shipped,
        ),
        Stat::new(
            Role::Truth,
            "True score",
            once(story.is_over(), run.truth),
            "of the shipped model, on fresh rows",
        ),
    ];
    let biography = follow.map(|row| strips::biography(&procedure, row)).transpose()?;
    Ok(View {
        stats,
        takeaway: story.caption(run),
        figures: vec![
            strips::figure(&story, run, follow)?,
            figures::inner_search(&story, run)?,
            figures::verdicts(&story, run),
            figures::errors(&story, &runs),
        ],
        notes: biography.into_iter().chain(story.is_over().then(|| biases(&runs)).flatten()).map(Note::info).collect(),
        tables: tables(&procedure, &runs),
        hints,
        question: story.is_over().then(|| Question {
            prompt: "Four numbers could be reported for a tuned model. On average, how far above the truth is each?".into(),
            figure: "errors",
            at: (0..VERDICTS.len()).map(|slot| slot as f64).collect(),
            answer: VERDICTS.iter().map(|verdict| Estimate::of(&verdict.errors(&runs)).mean).collect(),
            range: (-0.25, 0.25),
        }),
        ..View::default()
    })
}

fn biases(runs: &[Run]) -> Option<String> {
    let [nested, selected, ..] =
        VERDICTS.each_ref().map(|verdict| Estimate::of(&verdict.errors(runs)));
    let spell = |bias: Estimate| {
        format!("{} {}", text::signed(bias.mean, 3), parts::plus_minus(bias.se, 3))
    };
    (runs.len() > 1).then(|| {
        format!(
            "On one dataset any estimate can miss. Over {}, the winner's own score is off by {} and nested CV by {}. In the long run nested CV leans low, since its models train on fewer rows than the one that ships.",
            runs.len(), spell(selected), spell(nested)
        )
    })
}

fn tables(procedure: &Procedure, runs: &[Run]) -> Vec<Table> {
    let (run, names, configs) = (&runs[0], ["C", "gamma"], procedure.configs());
    let columns: Vec<&str> =
        VERDICTS.iter().map(|verdict| verdict.name).chain(["true", "fits"]).collect();
    let mut summary = Table::new("summary", "This dataset", &columns);
    summary.push(
        [VERDICTS.map(|verdict| (verdict.of)(run).into()).to_vec(), row![run.truth, run.fits]]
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
    for verdict in &VERDICTS {
        let error = Estimate::of(&verdict.errors(runs));
        bias.push(row![verdict.name, error.mean, error.se]);
    }
    let root_mean_square = |values: Vec<f64>| {
        stats::mean(&values.iter().map(|own| own * own).collect::<Vec<_>>()).sqrt()
    };
    let mut error = Table::new("error", "Claimed and actual error", &["claimed", "actual"]);
    error.push(row![
        root_mean_square(runs.iter().map(|run| run.nested().se).collect::<Vec<_>>()),
        root_mean_square(VERDICTS[0].errors(runs))
    ]);
    vec![summary, outer, bias, error]
}
