//! Five ways to fool cross-validation, each done wrong, done right and checked against the truth.

mod figures;
mod pitfall;
mod settings;
mod task;

use std::rc::Rc;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Hint, Preset, Question, Result, Table, View, row};
use ml::stats::Estimate;

use self::pitfall::Pitfall;
use self::settings::Settings;
use self::task::{LeakageScores, LeakageTask};
use super::parts;

pub static EXPERIMENT: Experiment = Experiment {
    name: "leakage",
    title: "Five ways to fool cross-validation",
    presets: &[
        Preset {
            label: "Only 200 features",
            settings: &[
                (Settings::pitfall, Pitfall::Selection.word()),
                (Settings::features, "200"),
                (Settings::keep_features, "20"),
            ],
        },
        Preset {
            label: "The same subjects",
            settings: &[(Settings::pitfall, Pitfall::Groups.word())],
        },
        Preset {
            label: "A leaked imputer",
            settings: &[(Settings::pitfall, Pitfall::Scaling.word()), (Settings::missing, "0.3")],
        },
    ],
    tasks: &[Runner::of::<LeakageTask>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: &[],
        python: |settings, _| {
            let pitfall = settings.pitfall;
            let template = include_str!("script.py").replace("# recipe\n", pitfall.info().script);
            Ok(python::script(
                &template,
                settings,
                &[("repetitions", repetitions(settings).to_string())],
            ))
        },
    },
    reads_file: false,
};

fn repetitions(settings: &Settings) -> usize {
    settings.repetitions.unwrap_or(settings.pitfall.info().repetitions)
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let pitfall = settings.pitfall;
    let info = pitfall.info();
    let tasks = (0..repetitions(settings) as u32).map(|offset| LeakageTask::new(settings, offset));
    let scores: Vec<LeakageScores> =
        jobs.gather(tasks).into_iter().map(Rc::unwrap_or_clone).collect::<Result<_>>()?;
    // A repetition in which some fold could not be fitted has no score to average.
    let values = |pick: fn(&LeakageScores) -> f64| {
        scores.iter().map(pick).filter(|value| !value.is_nan()).collect::<Vec<_>>()
    };
    let ways = [
        (Role::Reported, info.wrong, values(|scores| scores.wrong)),
        (Role::Honest, info.right, values(|scores| scores.right)),
        (Role::Truth, info.truth, values(|scores| scores.truth)),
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
        [wrong, right, truth].map(|estimate| text::fixed(estimate.mean, 2));
    let takeaway = match pitfall {
        _ if scores.is_empty() => String::new(),
        Pitfall::Selection => format!(
            "The features are pure noise. Selected on all rows they score {wrong_text}; selected \
             inside each fold, {right_text}."
        ),
        Pitfall::Groups => format!(
            "Shuffled folds let the model recognise a subject, and it scores {wrong_text}. On \
             subjects that it has not met, it scores {truth_text}."
        ),
        Pitfall::Time => format!(
            "Shuffled folds peek at the future and report an error of {wrong_text}. The real \
             error on the next rows is {truth_text}."
        ),
        Pitfall::RareClass => format!(
            "Folds without a rare row are easy marks: plain folds report {wrong_text} for a model \
             that scores {truth_text}, and leave AUC undefined in {} of datasets.",
            text::percent(undefined.mean, 0)
        ),
        Pitfall::Scaling => format!(
            "{} on all rows moves accuracy by {}. It never sees the labels, so it has little to \
             leak.",
            if settings.missing > 0.0 { "Imputing and scaling" } else { "Scaling" },
            [text::signed(gap.mean, 4), parts::plus_minus(gap.se, 4)].join(" ").trim_end()
        ),
    };
    let [wrong_rows, right_rows] = figures::rows(&LeakageTask::new(settings, 0))?;
    Ok(View {
        stats: ways
            .iter()
            .map(|(role, label, values)| parts::mean_stat(*role, label, Estimate::of(values)))
            .collect(),
        figures: vec![figures::scores(info, &ways).summary(&takeaway), wrong_rows, right_rows],
        takeaway,
        tables: vec![summary],
        hints: vec![Hint {
            automatic: Some(info.repetitions.to_string()),
            ..Hint::on(Settings::repetitions)
        }],
        question: Some(Question {
            prompt: format!("{} What does cross-validation report each way?", info.situation),
            figure: "scores",
            at: vec![0.0, 1.0],
            answer: vec![wrong.mean, right.mean],
            range: info.range,
        }),
        ..View::default()
    })
}
