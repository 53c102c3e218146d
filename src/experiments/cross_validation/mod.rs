//! What a hyperparameter is, why the training score cannot choose it, and how folds score it.

mod edits;
mod hyperparameter;
mod problem;
mod scenes;
mod scores;
mod settings;

use chart::{Format, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Note, Preset, Result, Stat, Table, View, row};
use ml::data::TaskType;

use self::problem::{Curves, Problem, highest};
use self::scores::{FRESH_ROWS, Scores};
use self::settings::Settings;
use super::parts::boundaries::Boundaries;
use super::parts::percent;
use crate::learners::Estimator;
use crate::python;

pub static EXPERIMENT: Experiment = Experiment {
    name: "cross-validation",
    title: "Hyperparameters and cross-validation",
    presets: &[
        Preset { label: "An SVM", settings: &[(Settings::learner, "svc")] },
        Preset { label: "A decision tree", settings: &[(Settings::learner, "tree")] },
        Preset { label: "300 rows", settings: &[(Settings::rows, "300")] },
    ],
    tasks: &[Runner::of::<Scores>(), Runner::of::<Boundaries>()],
    handlers: &Handlers::<Settings> { view, scenes: scenes::SCENES, python },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let problem = Problem::new(settings)?;
    let hints =
        vec![lab::Hint { max: problem.slider().max, ..lab::Hint::on(Settings::smoothness) }];
    let Some(Curves { train, cv, truth }) = problem.curves(jobs)? else {
        return Ok(View { hints, ..View::default() });
    };
    let (hyperparameter, at) = (&problem.hyperparameter, problem.position);
    let title = format!("Accuracy by {}", hyperparameter.symbol);
    let mut curve = Table::new("curve", title, &["value", "train", "cv", "true"])
        .format("value", Format::Short);
    for (at, value) in hyperparameter.values.iter().enumerate() {
        curve.push(row![value.clone(), train[at], cv[at], truth[at]]);
    }
    let stat = |role, label, scores: &[f64], rows: String| {
        Stat::new(role, label, percent(scores[at]), format!("{}, {rows}", problem.chosen()))
    };
    let stats = vec![
        stat(Role::Neutral, "Training score", &train, "on the rows that it learned from".into()),
        stat(Role::Reported, "CV score", &cv, format!("the mean of {} folds", settings.folds)),
        stat(Role::Truth, "True score", &truth, format!("on {} new rows", text::count(FRESH_ROWS))),
    ];
    let choice = |name: &str, scores: &[f64]| {
        let best = highest(scores);
        let (value, score) = (hyperparameter.describe(best), percent(truth[best]));
        format!("{name} chooses {value}, whose true score is {score}.")
    };
    let takeaway =
        format!("{} {}", choice("The training score", &train), choice("Cross-validation", &cv));
    let edited = Note::info(
        "Your changes affect the training rows only. The true score uses unchanged new rows.",
    )
    .action("Reset the rows", &[(Settings::edits, "")]);
    let notes = (!problem.edits.is_empty()).then_some(edited).into_iter().collect();
    Ok(View { stats, takeaway, notes, tables: vec![curve], hints, ..View::default() })
}

fn python(settings: &Settings, _: Jobs) -> Result<String> {
    let Problem { edits, hyperparameter, .. } = Problem::new(settings)?;
    let estimator = settings.learner.estimator(TaskType::Classification, settings.seed);
    let Estimator { module, class, mut call } = estimator.expect("every learner classifies");
    for (name, value) in hyperparameter.fixed.iter() {
        call += &format!(".set_params({name}={})", python::value(value));
    }
    let template = include_str!("script.py").replace(
        "from sklearn.neighbors import KNeighborsClassifier",
        &format!("from {module} import {class}"),
    );
    let extra = [
        ("model", call),
        ("hyperparameter", python::string(hyperparameter.name)),
        ("values", python::list(hyperparameter.values.iter().map(python::value))),
        ("edits", edits.python()),
    ];
    Ok(python::script(&template, settings, &extra))
}
