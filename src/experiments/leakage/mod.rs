//! Five ways to fool cross-validation, each done wrong, done right and checked against the truth.

mod figures;
mod pitfall;
mod recipe;

use std::rc::Rc;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Hint, Preset, Question, Range, Setting, SettingValues, Table, View, row};
use ml::Result;
use ml::stats::Estimate;

use self::pitfall::Pitfall;
use self::recipe::{Attempt, Scores};
use super::parts;

pub static EXPERIMENT: Experiment = Experiment {
    name: "leakage",
    title: "Five ways to fool cross-validation",
    presets: &[
        Preset {
            label: "Only 200 features",
            settings: &[("pitfall", "selection"), ("features", "200"), ("keep-features", "20")],
        },
        Preset { label: "The same subjects", settings: &[("pitfall", "groups")] },
        Preset {
            label: "A leaked imputer",
            settings: &[("pitfall", "scaling"), ("missing", "0.3")],
        },
    ],
    tasks: &[Runner::of::<Attempt>()],
    handlers: &lab::untyped::Handlers {
        settings,
        view,
        python: |settings, _| {
            let pitfall = Pitfall::named(settings.word("pitfall"));
            let template = include_str!("script.py").replace("# recipe\n", pitfall.lesson().script);
            Ok(python::script(
                &template,
                settings,
                &[("repetitions", repetitions(settings, pitfall).to_string())],
            ))
        },
    },
    reads_file: false,
};

fn settings() -> Vec<Setting> {
    let options = Pitfall::ALL.map(|pitfall| (pitfall.lesson().name, pitfall.lesson().label));
    vec![
        lab::untyped::choice("pitfall", "Pitfall", &options)
            .help("Which mistake to make.")
            .resets(&["guess"]),
        lab::untyped::number(
            "features",
            "Features",
            Range::whole(1, 50_000).slider(10.0, 10_000.0).log(),
            "5000",
        )
        .help("Columns of pure noise to select from.")
        .only_with_words("pitfall", &["selection"]),
        lab::untyped::number(
            "keep-features",
            "Features kept",
            Range::whole(1, 50_000).slider(1.0, 1000.0).log(),
            "100",
        )
        .help("How many are kept, by their F scores.")
        .only_with_words("pitfall", &["selection"]),
        lab::untyped::number(
            "blur",
            "Noise within a subject",
            Range::real(0.0, 100.0, 0.05).slider(0.0, 3.0),
            "0.3",
        )
        .help("The SD of a subject's rows about its centre; the centres have SD 1.")
        .only_with_words("pitfall", &["groups"]),
        lab::untyped::number("missing", "Missing share", Range::real(0.0, 0.6, 0.01), "0")
            .help("The share of cells that are blanked, to be imputed along with the scaling.")
            .only_with_words("pitfall", &["scaling"]),
        parts::repetitions(5000, 500.0, "")
            .help("How many datasets are drawn. Each pitfall has its own default."),
        Setting::seed().named("seed"),
    ]
}

fn repetitions(settings: &SettingValues, pitfall: Pitfall) -> usize {
    settings.optional("repetitions").map_or(pitfall.lesson().repetitions, |count| count as usize)
}

fn view(settings: &SettingValues, jobs: Jobs) -> Result<View> {
    let pitfall = Pitfall::named(settings.word("pitfall"));
    let lesson = pitfall.lesson();
    let attempts = (0..repetitions(settings, pitfall) as u32)
        .map(|offset| Attempt::new(settings, pitfall, offset));
    let scores: Vec<Scores> =
        jobs.gather(attempts).into_iter().map(Rc::unwrap_or_clone).collect::<Result<_>>()?;
    // A repetition in which some fold could not be fitted has no score to average.
    let values = |pick: fn(&Scores) -> f64| {
        scores.iter().map(pick).filter(|value| !value.is_nan()).collect::<Vec<_>>()
    };
    let ways = [
        (Role::Reported, lesson.wrong, values(|scores| scores.wrong)),
        (Role::Honest, lesson.right, values(|scores| scores.right)),
        (Role::Truth, lesson.truth, values(|scores| scores.truth)),
    ];
    let [wrong, right, truth] = ways.each_ref().map(|way| Estimate::of(&way.2));
    let gap = Estimate::of(&values(|scores| scores.wrong - scores.right));
    let undefined = Estimate::of(&values(|scores| f64::from(scores.auc_undefined)));

    let mut summary = Table::new(
        "summary",
        "Means and standard errors",
        &["wrong", "wrong-se", "right", "right-se", "truth", "truth-se", "gap", "gap-se"],
    );
    summary.push(row![
        wrong.mean, wrong.se, right.mean, right.se, truth.mean, truth.se, gap.mean, gap.se
    ]);
    if pitfall == Pitfall::RareClass {
        summary.add_column("auc-undefined", &[undefined.mean]);
    }
    let [wrong_text, right_text, truth_text] =
        [wrong, right, truth].map(|own| text::fixed(own.mean, 2));
    let takeaway = match pitfall {
        _ if scores.is_empty() => String::new(),
        Pitfall::Selection => format!(
            "The features are pure noise. Selected on all rows they score {wrong_text}; selected inside each fold, {right_text}."
        ),
        Pitfall::Groups => format!(
            "Shuffled folds let the model recognise a subject, and it scores {wrong_text}. On subjects that it has not met, it scores {truth_text}."
        ),
        Pitfall::Time => format!(
            "Shuffled folds peek at the future and report an error of {wrong_text}. The real error on the next rows is {truth_text}."
        ),
        Pitfall::RareClass => format!(
            "Folds without a rare row are easy marks: plain folds report {wrong_text} for a model that scores {truth_text}, and leave AUC undefined in {} of datasets.",
            text::percent(undefined.mean, 0)
        ),
        Pitfall::Scaling => format!(
            "{} on all rows moves accuracy by {}. It never sees the labels, so it has little to leak.",
            if settings.number("missing") > 0.0 { "Imputing and scaling" } else { "Scaling" },
            [text::signed(gap.mean, 4), parts::plus_minus(gap.se, 4)].join(" ").trim_end()
        ),
    };
    let [wrong_rows, right_rows] = figures::rows(&Attempt::new(settings, pitfall, 0))?;
    Ok(View {
        stats: ways
            .iter()
            .map(|(role, label, values)| parts::mean_stat(*role, label, Estimate::of(values)))
            .collect(),
        figures: vec![figures::scores(lesson, &ways).summary(&takeaway), wrong_rows, right_rows],
        takeaway,
        tables: vec![summary],
        hints: vec![Hint {
            automatic: Some(lesson.repetitions.to_string()),
            ..Hint::on("repetitions")
        }],
        question: Some(Question {
            prompt: format!("{} What does cross-validation report each way?", lesson.setting),
            figure: "scores",
            at: vec![0.0, 1.0],
            answer: vec![wrong.mean, right.mean],
            range: lesson.range,
        }),
        ..View::default()
    })
}
