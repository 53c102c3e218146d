//! The procedure that the settings ask for, with safe choices for whatever they leave open.

use lab::Error;
use ml::data::TaskType;
use ml::learn::{Domain, FitShape, Learner, LearnerKind, Metric, Pipeline};
use ml::split::Splitter;
use serde_json::{Value as Json, json};
use table::{ColumnRole, Description, fold, limits, quoted};
use tuning::{Model, Tuner};

use super::choices::{EstimateName, MetricName, SplitterName};
use super::settings::SearchSettings;
use crate::experiments::parts;
use crate::learners::LearnerChoice;
use crate::user_table::{Refusal, TableSettings};

const MAX_FITS: usize = 100_000;
/// For one worker, which leaves the page under 1 GB.
const MAX_WORKER_BYTES: f64 = 9e8;
const HOLDOUT_SHARE: f64 = 0.25;
/// Past this a kernel method is too slow to be the default.
const MAX_DEFAULT_SVC_ROWS: usize = 5_000;

pub struct TuningPlan {
    pub learner: LearnerChoice,
    pub model: Model,
    pub tuner: Tuner,
    pub outer: Splitter,
}

impl TuningPlan {
    pub fn new(table: &Description, settings: &SearchSettings) -> Result<Self, Refusal> {
        let (seed, choice) = (settings.seed, learner(table, settings));
        let learner = choice.learner();
        let metric = settings.metric.map_or(default_metric(table), MetricName::value);
        let splitter = settings.splitter.unwrap_or(default_splitter(table));
        check_suitable(table, learner, metric, splitter)?;
        let pipeline = Pipeline { scale: settings.scale, keep: settings.keep_features };
        let positive = positive(table, metric, settings.positive.as_deref())?;
        let space = settings.space.clone().unwrap_or_else(|| default_space(choice, settings));
        let tuner = Tuner {
            space: parts::parse_space(&space, learner, settings.strategy.inputs().grid)?,
            strategy: settings.strategy.build(settings.trials, settings.first_rung, table.rows),
            folds: folds(splitter, settings.folds, seed),
            selection: settings.selection.value(),
            seed,
        };
        let outer = match settings.estimate {
            EstimateName::Holdout => holdout(splitter, seed + 1),
            EstimateName::Nested => folds(splitter, settings.outer_folds, seed + 1),
        };
        let model = Model { learner, pipeline, metric, positive, seed };
        Ok(Self { learner: choice, model, tuner, outer })
    }

    pub fn is_holdout(&self) -> bool {
        self.outer.count() == 1
    }

    /// The fits of the outer searches and the final one, if the whole is within the limits.
    pub fn checked_fits(&self, table: &Description) -> Result<usize, Refusal> {
        let learner = self.model.learner;
        if let Some(limit) = learner.row_limit().filter(|&limit| table.rows > limit) {
            let (rows, name, limit_text) =
                (text::count(table.rows), learner.name(), text::count(limit));
            let excess =
                format!("The table has {rows} rows, and the limit for {name} is {limit_text}");
            return Err(Refusal::too_large(&excess, limits::subsample_size(limit)).action(
                "Use a forest",
                SearchSettings::learner,
                LearnerKind::Forest.name(),
            ));
        }
        let (train, test) = self.tuner.folds.sizes(table.rows);
        let shape = FitShape { train, test, columns: table.width(), classes: table.classes.len() };
        // The file, the table, one fold's copy of it, and what the learner adds.
        let table_bytes = 16.0 * table.rows as f64 * shape.columns as f64;
        let bytes = table.layout.bytes as f64 + table_bytes + learner.bytes(shape);
        if bytes > MAX_WORKER_BYTES {
            let (name, megabytes) = (learner.name(), text::whole(bytes / 1e6));
            let excess = format!(
                "On this table {name} needs about {megabytes} MB, which is more than a web page \
                 may use"
            );
            return Err(Refusal::too_large(&excess, limits::subsample_size(table.rows / 3)));
        }
        let search = |rows| self.tuner.fits(rows, table.classes.len()).map_err(Error::from);
        let fits =
            self.outer.count() * search(self.outer.sizes(table.rows).0)? + search(table.rows)?;
        if fits > MAX_FITS {
            return Err(Error::Limit(format!(
                "This would take {}, and the limit is {}. Use fewer candidates or folds, or run \
                 the Python export, which has no such limit.",
                text::plural(fits, "fit"),
                text::count(MAX_FITS)
            ))
            .into());
        }
        Ok(fits)
    }
}

/// The task that the learner or the metric needs, for a target that suits both.
pub fn preferred_task(settings: &SearchSettings) -> Option<TaskType> {
    let only_classifies =
        settings.learner.is_some_and(|choice| !choice.learner().supports(TaskType::Regression));
    let metric_task = settings.metric.map(|metric| metric.value().task_type());
    metric_task.or(only_classifies.then_some(TaskType::Classification))
}

pub fn learner(table: &Description, settings: &SearchSettings) -> LearnerChoice {
    settings.learner.unwrap_or(default_learner(table))
}

pub fn default_learner(table: &Description) -> LearnerChoice {
    LearnerChoice(match table.task_type() {
        TaskType::Regression => LearnerKind::Ridge,
        TaskType::Classification if table.layout.rows > MAX_DEFAULT_SVC_ROWS => {
            LearnerKind::Logistic
        }
        TaskType::Classification => LearnerKind::Svc,
    })
}

pub fn default_metric(table: &Description) -> Metric {
    if table.task_type() == TaskType::Regression { Metric::R2 } else { Metric::Accuracy }
}

pub fn default_splitter(table: &Description) -> SplitterName {
    match (table.position(ColumnRole::Groups), table.task_type()) {
        (Some(_), _) => SplitterName::Group,
        (None, TaskType::Classification) => SplitterName::Stratified,
        (None, TaskType::Regression) => SplitterName::Plain,
    }
}

/// scikit-learn's positive label is 1, which true equals.
pub fn default_positive(table: &Description) -> Option<usize> {
    table.classes.iter().position(|class| class.name == "1" || class.name == "true")
}

/// The learner's grid, or for a strategy that draws candidates the ranges that the grid spans.
pub fn default_space(choice: LearnerChoice, settings: &SearchSettings) -> String {
    let grid = choice.default_grid();
    if settings.strategy.inputs().grid {
        return grid.into();
    }
    let mut space: Json = serde_json::from_str(grid).expect("a default space is JSON");
    for parameter in choice.learner().parameters() {
        let Some(axis) = space.get_mut(parameter.name) else { continue };
        let ends = axis.as_array().and_then(|all| all.first()?.as_f64().zip(all.last()?.as_f64()));
        let Some((low, high)) = ends else { continue };
        *axis = match parameter.domain {
            Domain::Whole { .. } => json!({ "randint": [low as i64, high as i64 + 1] }),
            _ if parameter.log => json!({ "loguniform": [low, high] }),
            _ => json!({ "uniform": [low, high] }),
        };
    }
    space.to_string()
}

fn check_suitable(
    table: &Description,
    learner: &dyn Learner,
    metric: Metric,
    splitter: SplitterName,
) -> Result<(), Refusal> {
    let (task_type, classes) = (table.task_type(), table.classes.len());
    let target = quoted(table.column(ColumnRole::Target).map_or("", |column| &column.name));
    let refuse = |setting: &str, value: &str, need: &str| {
        let holds =
            if classes == 0 { "is a quantity".into() } else { format!("has {classes} classes") };
        let problem = format!("is {value}, which needs {need}, but the target {target} {holds}");
        let label = format!("Use the default {setting}");
        Err(Refusal::from(Error::setting(setting, problem)).action(&label, setting, ""))
    };
    if !learner.supports(task_type) {
        refuse(SearchSettings::learner, learner.name(), "classes")
    } else if metric.task_type() != task_type {
        refuse(
            SearchSettings::metric,
            metric.name(),
            if classes == 0 { "classes" } else { "a quantity" },
        )
    } else if metric == Metric::RocAuc && classes > 2 {
        refuse(SearchSettings::metric, metric.name(), "two classes")
    } else if splitter == SplitterName::Stratified && classes == 0 {
        refuse(SearchSettings::splitter, splitter.word(), "classes")
    } else if splitter == SplitterName::Group && table.position(ColumnRole::Groups).is_none() {
        Err(Error::setting(TableSettings::groups, "must name a column, to split by group").into())
    } else {
        Ok(())
    }
}

fn positive(table: &Description, metric: Metric, given: Option<&str>) -> Result<u32, Refusal> {
    let [one, other] = table.classes.as_slice() else { return Ok(1) };
    let names = [one.name.as_str(), &other.name];
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let is_like = |name: &str, given: &str| {
        fold(name) == fold(given) || number(name).is_some_and(|value| Some(value) == number(given))
    };
    let found = match given {
        None if metric != Metric::F1 => return Ok(1),
        None => default_positive(table),
        Some(given) => names
            .iter()
            .position(|name| *name == given)
            .or(names.iter().position(|name| is_like(name, given))),
    };
    found.map(|class| class as u32).ok_or_else(|| {
        let [one, other] = names.map(quoted);
        let problem = format!("must name the class that F1 looks for: {one} or {other}");
        let offer = |refusal: Refusal, name: &&str| {
            refusal.action(format!("Look for {}", quoted(name)), SearchSettings::positive, name)
        };
        names.iter().fold(Error::setting(SearchSettings::positive, problem).into(), offer)
    })
}

fn folds(splitter: SplitterName, folds: usize, seed: u32) -> Splitter {
    match splitter {
        SplitterName::Stratified => Splitter::Stratified { folds, shuffle: Some(seed) },
        SplitterName::Group => Splitter::Group { folds, shuffle: None },
        SplitterName::Time => Splitter::Time { folds },
        SplitterName::Plain => Splitter::Plain { folds, shuffle: Some(seed) },
    }
}

fn holdout(splitter: SplitterName, seed: u32) -> Splitter {
    let test_share = HOLDOUT_SHARE;
    match splitter {
        SplitterName::Group => Splitter::GroupHoldout { test_share, seed },
        SplitterName::Time => Splitter::TimeHoldout { test_share },
        SplitterName::Stratified | SplitterName::Plain => {
            Splitter::Holdout { test_share, stratified: splitter == SplitterName::Stratified, seed }
        }
    }
}

pub fn in_time_order(settings: &SearchSettings) -> bool {
    settings.splitter == Some(SplitterName::Time)
}
