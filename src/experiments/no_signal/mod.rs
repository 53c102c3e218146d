//! Tuning reports a good score on coin flips; nested cross-validation does not.

mod repetition;
mod scenes;
mod settings;
mod sizes;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Handlers, Note, Preset, Result, Table, View, row};

use self::repetition::{GridSearch, Repetition};
use self::settings::Settings;
use self::sizes::Size;
use super::parts::{self, percent};

pub static EXPERIMENT: Experiment = Experiment {
    name: "no-signal",
    title: "Tuning on coin flips",
    presets: &[
        Preset {
            label: "A larger grid",
            settings: &[(Settings::grid_size, "9"), (Settings::rows, "60,120")],
        },
        Preset { label: "No tuning", settings: &[(Settings::grid_size, "1")] },
        Preset { label: "A strong real pattern", settings: &[(Settings::signal, "3")] },
    ],
    tasks: &[Runner::of::<Repetition>(), Runner::of::<GridSearch>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| {
            let space = repetition::grid(settings.grid_size).into();
            Ok(python::script(
                include_str!("script.py"),
                settings,
                &[("grid", python::space(&space, ""))],
            ))
        },
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let sizes = Size::gather(settings, &settings.rows, jobs)?;
    let columns = ["rows", "selected", "nested", "nested-se", "test", "majority", "fits"];
    let mut summary = Table::new("summary", "Mean accuracy by dataset size", &columns);
    for size in &sizes {
        let [selected, nested, test, majority] = size.estimates();
        let fits: usize = size.scores.iter().map(|scores| scores.fits).sum();
        summary.push(row![
            size.rows,
            selected.mean,
            nested.mean,
            nested.se,
            test.mean,
            majority.mean,
            fits
        ]);
    }

    let (first, rows) = (&sizes[0], text::count(sizes[0].rows));
    let [selected, nested, test, _] = first.estimates();
    let subject = if settings.grid_size == 1 { "the only model" } else { "the winner" };
    let result = format!(
        "With {rows} rows, {subject} has a cross-validation score of {}, and scores {} on new rows. Nested cross-validation says {}.",
        percent(selected.mean),
        percent(test.mean),
        percent(nested.mean)
    );
    let takeaway = match (first.scores.is_empty(), settings.signal > 0.0) {
        (true, _) => String::new(),
        (false, true) => result,
        (false, false) => {
            format!("The labels are coin flips, so every model's true score is 50%. {result}")
        }
    };
    Ok(View {
        stats: vec![
            parts::mean_stat(
                Role::Reported,
                &format!("The winner's own score, {rows} rows"),
                selected,
            ),
            parts::mean_stat(Role::Honest, &format!("Nested CV, {rows} rows"), nested),
            parts::mean_stat(Role::Truth, "The winner on new rows", test),
        ],
        takeaway,
        notes: notes(first, settings.signal),
        tables: vec![summary],
        completion: Some(Completion {
            done: sizes.iter().map(|size| size.scores.len()).sum(),
            total: sizes.len() * settings.repetitions,
            noun: "dataset",
        }),
        ..View::default()
    })
}

fn notes(size: &Size, signal: f64) -> Vec<Note> {
    let [_, nested, _, majority] = size.estimates();
    if size.scores.len() < 2 {
        return Vec::new();
    }
    if signal > 0.0 {
        return vec![Note::info(
            "Nested cross-validation trains its models on fewer rows, so it can be a little too low.",
        )];
    }
    vec![
        Note::info(format!(
            "A dataset rarely has exactly as many heads as tails. Always answering the more common one scores {} on the same folds.",
            percent(majority.mean)
        )),
        Note::info(format!(
            "The nested mean is {}, with a standard error of {}. Any difference from 50% is chance, and shrinks with more repetitions.",
            percent(nested.mean),
            parts::points(nested.se)
        )),
    ]
}
