//! Tuning finds skill in coin flips; nested cross-validation does not.

mod repetition;
mod settings;

use std::rc::Rc;

use crate::python;
use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Note, Preset, Question, Result, Table, View, row};
use ml::stats::{Estimate, normal};

use self::repetition::{Repetition, Scores};
use self::settings::Settings;
use super::parts;

pub static EXPERIMENT: Experiment = Experiment {
    name: "no-signal",
    title: "Tuning finds skill in coin flips",
    presets: &[
        Preset {
            label: "A bigger grid",
            settings: &[(Settings::grid_size, "9"), (Settings::rows, "60,120")],
        },
        Preset { label: "No tuning at all", settings: &[(Settings::grid_size, "1")] },
        Preset { label: "Strong signal", settings: &[(Settings::signal, "3")] },
    ],
    tasks: &[Runner::of::<Repetition>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: &[],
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

/// The repetitions that have finished at one dataset size.
struct Size {
    rows: usize,
    scores: Vec<Scores>,
}

impl Size {
    fn values(&self, pick: fn(&Scores) -> f64) -> Vec<f64> {
        self.scores.iter().map(pick).collect()
    }

    fn estimate(&self, pick: fn(&Scores) -> f64) -> Estimate {
        Estimate::of(&self.values(pick))
    }
}

type Series = (Role, &'static str, fn(&Scores) -> f64);

const SERIES: [Series; 3] = [
    (Role::Reported, "Winner's own CV score", |scores| scores.selected),
    (Role::Honest, "Nested CV", |scores| scores.nested),
    (Role::Truth, "Fresh test set", |scores| scores.test),
];

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let mut sizes: Vec<Size> =
        settings.rows.iter().map(|&rows| Size { rows, scores: Vec::new() }).collect();
    // Repetition by repetition, so that every size fills in at once.
    for repetition in 0..settings.repetitions as u32 {
        for size in &mut sizes {
            let outcome = jobs.ask(&Repetition::new(settings, size.rows, repetition));
            size.scores.extend(outcome.map(Rc::unwrap_or_clone).transpose()?);
        }
    }

    let columns = ["rows", "selected", "nested", "nested-se", "test", "majority", "fits"];
    let mut summary = Table::new("summary", "Mean accuracy by dataset size", &columns);
    for size in &sizes {
        let [selected, nested, test] = SERIES.map(|series| size.estimate(series.2));
        let majority = size.estimate(|scores| scores.majority).mean;
        let fits: usize = size.scores.iter().map(|scores| scores.fits).sum();
        summary.push(row![
            size.rows,
            selected.mean,
            nested.mean,
            nested.se,
            test.mean,
            majority,
            fits
        ]);
    }

    let (first, signal) = (&sizes[0], settings.signal);
    let [selected, nested, test] = SERIES.map(|series| first.estimate(series.2));
    let [selected_text, nested_text, test_text] =
        [selected, nested, test].map(|own| text::percent(own.mean, 1));
    let takeaway = match (first.scores.is_empty(), signal > 0.0) {
        (true, _) => String::new(),
        (false, false) if settings.grid_size == 1 => format!(
            "With nothing to choose there is no lucky winner. The {selected_text} on {} rows comes from chance, and from classes that rarely split evenly.",
            first.rows
        ),
        (false, false) => format!(
            "The labels are coin flips, so no model can beat 50%. On {} rows the winner still reports {selected_text}; nested CV says {nested_text}.",
            first.rows
        ),
        (false, true) => format!(
            "On {} rows the winner reports {selected_text} and scores {test_text} on fresh data; nested CV, whose models train on fewer rows, says {nested_text}.",
            first.rows
        ),
    };
    let question = Question {
        prompt: "An SVM is tuned on each dataset. What cross-validated accuracy will the winner report, on average?".into(),
        figure: "scores",
        at: (0..sizes.len()).map(|slot| slot as f64 - SPACING).collect(),
        answer: sizes.iter().map(|size| size.estimate(SERIES[0].2).mean).collect(),
        range: if signal > 0.0 { (0.4, 1.0) } else { (0.3, 0.8) },
    };
    Ok(View {
        stats: SERIES
            .map(|(role, name, pick)| {
                let size = if role == Role::Truth {
                    String::new()
                } else {
                    format!(", {} rows", first.rows)
                };
                parts::mean_stat(role, &format!("{name}{size}"), first.estimate(pick))
            })
            .into(),
        figures: vec![figure(&sizes, signal).summary(&takeaway)],
        takeaway,
        notes: if signal > 0.0 { Vec::new() } else { notes(first) },
        tables: vec![summary],
        question: Some(question),
        ..View::default()
    })
}

/// Between the three estimates of one size, in slots.
const SPACING: f64 = 0.27;

fn figure(sizes: &[Size], signal: f64) -> Figure {
    let ceiling = normal::cdf(signal / 2.0);
    let limit = if signal > 0.0 { "Best possible" } else { "The truth: 50%" };
    let mut marks =
        vec![Mark::new(Role::Truth, Shape::Horizontal(ceiling)).named(limit).dashed().given()];
    let mut majorities = Vec::new();
    for (slot, size) in sizes.iter().enumerate() {
        let left = slot as f64 - SPACING;
        for (place, (role, name, pick)) in SERIES.into_iter().enumerate() {
            marks.extend(parts::swarm(
                role,
                name,
                left + place as f64 * SPACING,
                0.17,
                &size.values(pick),
            ));
        }
        let majority = size.estimate(|scores| scores.majority).mean;
        majorities.push([left - 0.13, majority, left + 0.13, majority]);
    }
    marks.insert(
        1,
        Mark::new(Role::Neutral, Shape::Segments(majorities))
            .named("Always the majority class")
            .strong(),
    );
    let x = Axis::bands("Rows in each dataset", sizes.iter().map(|size| text::count(size.rows)));
    let y = Axis::linear("Accuracy")
        .format(Format::Fixed(3))
        .include(&[ceiling - 0.15, (ceiling + 0.2).min(1.0)]);
    Figure::new("scores", "Three verdicts on the same tuned model, one dot for each dataset", x, y)
        .height(330)
        .marks(marks)
}

fn notes(size: &Size) -> Vec<Note> {
    let (majority, nested) =
        (size.estimate(|scores| scores.majority), size.estimate(|scores| scores.nested));
    if size.scores.len() < 2 {
        return Vec::new();
    }
    let distance = (nested.mean - 0.5).abs() / nested.se;
    vec![Note::info(format!(
        "Each sample is unbalanced by chance, so always answering the majority class scores {} on the same folds. \
         The nested mean is {} standard errors from 50%. That is Monte Carlo error, not bias.",
        text::percent(majority.mean, 1),
        text::fixed(distance, 1)
    ))]
}
