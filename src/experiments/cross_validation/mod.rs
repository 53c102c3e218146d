//! What a hyperparameter is, why the training score cannot choose it, and how folds score it.

mod edits;
mod problem;
mod scenes;
mod scores;
mod settings;

use chart::{Format, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Note, Preset, Result, Stat, Table, View, row};
use ml::data::TaskType;

use self::problem::{Curves, Problem, highest};
use self::scores::{FRESH_ROWS, Scores};
use self::settings::Settings;
use super::parts::boundaries::Boundaries;
use super::parts::hyperparameter::Hyperparameter;
use super::parts::scenario::{self, MODEL_SELECTION, OwnTable};
use super::parts::{percent, space_hint};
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
    handlers: &scenario::handlers!(view, scenes::SCENES, python),
    reads_file: true,
};

fn view(settings: &Settings, table: Option<&OwnTable>, jobs: Jobs) -> Result<View> {
    let problem = Problem::new(settings, table)?;
    let own_values =
        Hyperparameter::of(settings.learner.0, problem.folds[0].train.len(), table.is_some());
    let hints = vec![
        lab::Hint { label: None, reading: None, ..problem.slider() },
        space_hint(own_values.space_json(), problem.model.learner),
    ];
    let Some(Curves { train, cv, truth }) = problem.curves(jobs)? else {
        return Ok(View { hints, ..View::default() });
    };
    let (hyperparameter, at) = (&problem.hyperparameter, problem.position);
    let title = problem.title();
    let mut curve = Table::new("curve", title, &["value", "train", "cv", "true"])
        .format("value", Format::Short);
    for (at, value) in hyperparameter.values.iter().enumerate() {
        curve.push(row![value.clone(), train[at], cv[at], truth[at]]);
    }
    let stat = |role, label, scores: &[f64], rows: String| {
        Stat::new(role, label, percent(scores[at]), format!("{}, {rows}", problem.chosen()))
    };
    let mut stats = vec![
        stat(Role::Neutral, "Training score", &train, "on the rows that it learned from".into()),
        stat(Role::Reported, "CV score", &cv, format!("the mean of {} folds", settings.folds)),
    ];
    let fresh = format!("on {} new rows", text::count(FRESH_ROWS));
    stats.extend(table.is_none().then(|| stat(Role::Truth, "True score", &truth, fresh)));
    let choice = |name: &str, scores: &[f64]| {
        let best = highest(scores);
        let (kind, score) = if table.is_some() { ("CV", cv[best]) } else { ("true", truth[best]) };
        let value = hyperparameter.describe(best);
        format!("{name} chooses {value}, whose {kind} score is {}.", percent(score))
    };
    let mut takeaway =
        format!("{} {}", choice("The training score", &train), choice("Cross-validation", &cv));
    if table.is_some() {
        takeaway += " For real data, the true score is not known.";
    }
    let edited = Note::info(
        "Your changes affect the training rows only. The true score uses unchanged new rows.",
    )
    .action("Reset the rows", &[(Settings::edits, "")]);
    let notes = (!problem.edits.is_empty()).then_some(edited).into_iter().collect();
    Ok(View { stats, takeaway, notes, tables: vec![curve], hints, ..View::default() })
}

fn python(settings: &Settings, table: Option<&OwnTable>, _: Jobs) -> Result<String> {
    let Problem { edits, hyperparameter, model, .. } = Problem::new(settings, table)?;
    let fill = |template: &str, model: &str| {
        let extra = [
            ("model", format!("{model}{}", hyperparameter.python_fixed())),
            ("hyperparameter", python::string(hyperparameter.name)),
            ("values", python::list(hyperparameter.values.iter().map(python::value))),
            ("edits", edits.python()),
        ];
        python::script(template, settings, &extra)
    };
    if let Some(table) = table {
        let splitters = [("splitter", table.folds(settings.folds, settings.seed))];
        let body = fill(include_str!("table.py"), "pipeline[\"model\"]");
        return Ok(table.script(
            &model,
            &splitters,
            &[(MODEL_SELECTION, "cross_val_score")],
            &body,
        ));
    }
    let estimator = settings.learner.estimator(TaskType::Classification, settings.seed);
    let Estimator { module, class, call } = estimator.expect("every learner classifies");
    let template = include_str!("script.py").replace(
        "from sklearn.neighbors import KNeighborsClassifier",
        &format!("from {module} import {class}"),
    );
    Ok(fill(&template, &call))
}
