//! Five mistakes in cross-validation, each made, corrected and checked against the truth.

mod first_dataset;
mod pitfall;
mod scenes;
mod settings;
mod simulation;
mod task;

use crate::python;
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Handlers, Hint, Preset, Result, Table, View, row};
use ml::stats::Estimate;

use self::first_dataset::FirstDatasetTask;
use self::pitfall::Pitfall;
use self::settings::Settings;
use self::simulation::Datasets;
use self::task::LeakageTask;
use super::parts;

pub static EXPERIMENT: Experiment = Experiment {
    name: "leakage",
    title: "Five mistakes in cross-validation",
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
            label: "Subjects with many rows",
            settings: &[(Settings::pitfall, Pitfall::Groups.word())],
        },
        Preset {
            label: "Missing values",
            settings: &[(Settings::pitfall, Pitfall::Scaling.word()), (Settings::missing, "0.3")],
        },
    ],
    tasks: &[Runner::of::<LeakageTask>(), Runner::of::<FirstDatasetTask>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| {
            let pitfall = settings.pitfall;
            let template = include_str!("script.py").replace("# recipe\n", pitfall.info().script);
            Ok(python::script(
                &template,
                settings,
                &[("repetitions", settings.datasets().to_string())],
            ))
        },
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let (pitfall, datasets) = (settings.pitfall, Datasets::gather(settings, jobs)?);
    let (info, gap) = (pitfall.info(), datasets.gap());
    let estimates = datasets.ways().map(|scores| Estimate::of(&scores));
    let [wrong, right, truth] = estimates;
    let undefined = Estimate::of(&datasets.values(|scores| f64::from(scores.auc_undefined)));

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
    let [wrong, right, truth] = estimates.map(|estimate| text::fixed(estimate.mean, 2));
    let takeaway = match pitfall {
        _ if gap.mean.is_nan() => String::new(),
        Pitfall::Selection => format!(
            "The features are pure noise. Selected on all rows, they score {wrong}. Selected \
             inside each fold, they score {right}."
        ),
        Pitfall::Groups => format!(
            "With one subject's rows in both training and test folds, the model scores {wrong}. \
             On new subjects, it scores {truth}."
        ),
        Pitfall::Time => format!(
            "Shuffled folds train on the future, and report an error of {wrong}. The true error, \
             on the days that come next, is {truth}."
        ),
        Pitfall::RareClass => format!(
            "Plain folds report {wrong} for a model whose true score is {truth}. In {} of \
             datasets, some fold has no rare row, so its ROC AUC is undefined.",
            text::percent(undefined.mean, 0)
        ),
        Pitfall::Scaling => format!(
            "{} on all rows changes the accuracy by {}. It never sees the classes, so it has \
             little to leak.",
            if settings.missing > 0.0 { "Filling gaps and scaling" } else { "Scaling" },
            [text::signed(gap.mean, 4), parts::plus_minus(gap.se, 4)].join(" ").trim_end()
        ),
    };
    let stats = info.ways().into_iter().zip(estimates);
    Ok(View {
        stats: stats.map(|((role, label), own)| parts::mean_stat(role, label, own)).collect(),
        takeaway,
        tables: vec![summary],
        hints: vec![Hint {
            automatic: Some(info.repetitions.to_string()),
            ..Hint::on(Settings::repetitions)
        }],
        completion: Some(Completion {
            done: datasets.0.len(),
            total: settings.datasets(),
            noun: "dataset",
        }),
        ..View::default()
    })
}
