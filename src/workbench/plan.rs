//! The procedure that the settings ask for, with safe choices for whatever they leave open.

use lab::SettingValues;
use ml::data::TaskType;
use ml::learn::{Domain, FitShape, Learner, Metric, Pipeline};
use ml::split::Splitter;
use ml::{Error, learn};
use serde_json::{Value as Json, json};
use table::{Description, Obstacle, Use, fold, limits, quoted};
use tuning::{FirstRung, Model, Selection, Space, Strategy, Tuner};

const MOST_FITS: usize = 100_000;
/// For one worker, which leaves the page under 1 GB.
const MOST_BYTES: f64 = 9e8;
pub const FACTOR: f64 = 3.0;
const HOLDOUT_SHARE: f64 = 0.25;
/// Past this a kernel method is too slow to be the default.
const KERNEL_ROWS: usize = 5_000;

pub struct Plan {
    pub model: Model,
    pub tuner: Tuner,
    pub outer: Splitter,
}

impl Plan {
    pub fn new(table: &Description, settings: &SettingValues) -> Result<Self, Obstacle> {
        let (seed, learner) = (settings.seed(), learner(table, settings));
        let metric = Metric::from_name(settings.word("metric")).unwrap_or(usual_metric(table));
        let splitter = or(settings.word("splitter"), usual_splitter(table));
        check_suitable(table, learner, metric, splitter)?;
        let keep = settings.optional("keep-features").map(|count| count as usize);
        let pipeline = Pipeline { scale: settings.is_on("scale"), keep };
        let positive = positive(table, metric, settings.word("positive"))?;
        let tuner = Tuner {
            space: Space::parse(
                or(settings.word("space"), &usual_space(learner, settings)),
                learner,
            )?,
            strategy: strategy(settings, table.rows),
            folds: folds(splitter, settings.whole("folds"), seed),
            selection: Selection::from_name(settings.word("selection")),
            seed,
        };
        let outer = match settings.word("estimate") {
            "holdout" => holdout(splitter, seed + 1),
            _ => folds(splitter, settings.whole("outer-folds"), seed + 1),
        };
        Ok(Self { model: Model { learner, pipeline, metric, positive, seed }, tuner, outer })
    }

    pub fn is_holdout(&self) -> bool {
        self.outer.count() == 1
    }

    /// The fits of the outer searches and the final one, if the whole is within the limits.
    pub fn checked_fits(&self, table: &Description) -> Result<usize, Obstacle> {
        let learner = self.model.learner;
        if let Some(limit) = learner.row_limit().filter(|&limit| table.rows > limit) {
            let (rows, name, most) = (text::count(table.rows), learner.name(), text::count(limit));
            let excess = format!("The table has {rows} rows, and the limit for {name} is {most}");
            return Err(limits::refusal(&excess, limit).remedy(
                "Use a forest",
                "learner",
                "forest",
            ));
        }
        let (train, test) = self.tuner.folds.sizes(table.rows);
        let shape = FitShape { train, test, columns: table.width(), classes: table.classes.len() };
        // The file, the table, one fold's copy of it, and what the learner adds.
        let copies = 16.0 * table.rows as f64 * shape.columns as f64;
        let bytes = table.layout.bytes as f64 + copies + learner.bytes(shape);
        if bytes > MOST_BYTES {
            let (name, megabytes) = (learner.name(), text::whole(bytes / 1e6));
            let excess = format!(
                "On this table {name} needs about {megabytes} MB, which is more than a page may take"
            );
            return Err(limits::refusal(&excess, table.rows / 3));
        }
        let search = |rows| self.tuner.fits(rows, table.classes.len());
        let fits =
            self.outer.count() * search(self.outer.sizes(table.rows).0)? + search(table.rows)?;
        if fits > MOST_FITS {
            return Err(Error::Limit(format!(
                "This would take {}, and the limit is {}. Use fewer candidates or folds, or run the \
                 Python export, which has no such limit.",
                text::plural(fits, "fit"),
                text::count(MOST_FITS)
            ))
            .into());
        }
        Ok(fits)
    }
}

fn or<'a>(word: &'a str, usual: &'a str) -> &'a str {
    if word.is_empty() { usual } else { word }
}

pub fn learner(table: &Description, settings: &SettingValues) -> &'static dyn Learner {
    learn::learner(or(settings.word("learner"), usual_learner(table))).expect("a listed learner")
}

pub fn usual_learner(table: &Description) -> &'static str {
    match table.task_type() {
        TaskType::Regression => "ridge",
        TaskType::Classification if table.layout.rows > KERNEL_ROWS => "logistic",
        TaskType::Classification => "svc",
    }
}

pub fn usual_metric(table: &Description) -> Metric {
    if table.task_type() == TaskType::Regression { Metric::R2 } else { Metric::Accuracy }
}

pub fn usual_splitter(table: &Description) -> &'static str {
    match (table.position(Use::Groups), table.task_type()) {
        (Some(_), _) => "group",
        (None, TaskType::Classification) => "stratified",
        (None, TaskType::Regression) => "plain",
    }
}

/// scikit-learn's positive label is 1, which true equals.
pub fn usual_positive(table: &Description) -> Option<usize> {
    table.classes.iter().position(|class| class.name == "1" || class.name == "true")
}

/// The learner's grid, or for a strategy that draws candidates the ranges that the grid spans.
pub fn usual_space(learner: &dyn Learner, settings: &SettingValues) -> String {
    let grid = learner.default_space();
    if matches!(settings.word("strategy"), "grid" | "refine") {
        return grid.into();
    }
    let mut space: Json = serde_json::from_str(grid).expect("a default space is JSON");
    for parameter in learner.parameters() {
        let Some(axis) = space.get_mut(parameter.name) else { continue };
        let ends = axis.as_array().and_then(|all| all.first()?.as_f64().zip(all.last()?.as_f64()));
        let Some((low, high)) = ends else { continue };
        *axis = match parameter.domain {
            Domain::Whole { .. } => json!({ "randint": [low as i64, high as i64 + 1] }),
            _ if parameter.log => json!({ "loguniform": [low, high] }),
            _ => json!({ "uniform": [low, high] }),
        };
    }
    serde_json::Value::from(space).to_string()
}

fn check_suitable(
    table: &Description,
    learner: &dyn Learner,
    metric: Metric,
    splitter: &str,
) -> Result<(), Obstacle> {
    let (task_type, classes) = (table.task_type(), table.classes.len());
    let target = quoted(table.column(Use::Target).map_or("", |column| &column.name));
    let refuse = |setting: &str, value: &str, need: &str| {
        let holds =
            if classes == 0 { "is a quantity".into() } else { format!("has {classes} classes") };
        let problem = format!("is {value}, which needs {need}, but the target {target} {holds}");
        let label = format!("Use the usual {setting}");
        Err(Obstacle::from(Error::setting(setting, problem)).remedy(&label, setting, ""))
    };
    if learner.counterpart(task_type, 0).is_none() {
        refuse("learner", learner.name(), "classes")
    } else if metric.task_type() != task_type {
        refuse("metric", metric.name(), if classes == 0 { "classes" } else { "a quantity" })
    } else if metric == Metric::RocAuc && classes > 2 {
        refuse("metric", metric.name(), "two classes")
    } else if splitter == "stratified" && classes == 0 {
        refuse("splitter", splitter, "classes")
    } else if splitter == "group" && table.position(Use::Groups).is_none() {
        Err(Error::setting("groups", "must name a column, to split by group").into())
    } else {
        Ok(())
    }
}

fn positive(table: &Description, metric: Metric, given: &str) -> Result<u32, Obstacle> {
    let [one, other] = table.classes.as_slice() else { return Ok(1) };
    let names = [one.name.as_str(), &other.name];
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let is_like = |name: &&str| {
        fold(name) == fold(given) || number(name).is_some_and(|own| Some(own) == number(given))
    };
    let found = match given {
        "" if metric != Metric::F1 => return Ok(1),
        "" => usual_positive(table),
        _ => names.iter().position(|name| *name == given).or(names.iter().position(is_like)),
    };
    found.map(|class| class as u32).ok_or_else(|| {
        let [one, other] = names.map(quoted);
        let problem = format!("must name the class that F1 looks for: {one} or {other}");
        let offer = |obstacle: Obstacle, name: &&str| {
            obstacle.remedy(&format!("Look for {}", quoted(name)), "positive", name)
        };
        names.iter().fold(Error::setting("positive", problem).into(), offer)
    })
}

fn strategy(settings: &SettingValues, rows: usize) -> Strategy {
    let (trials, first) = (settings.whole("trials"), settings.optional("first-rung"));
    match settings.word("strategy") {
        "refine" => Strategy::Refine { refinements: 1 },
        "random" => Strategy::Random { trials },
        "sobol" => Strategy::Sobol { trials },
        "halving" => {
            let first = first.map_or(FirstRung::Exhaust, |rows| FirstRung::Rows(rows as usize));
            Strategy::Halving { trials, factor: FACTOR, first }
        }
        "hyperband" => Strategy::Hyperband {
            factor: FACTOR,
            ratio: first.map_or(27.0, |first| rows as f64 / first),
        },
        "bayesian" => Strategy::bayesian(trials),
        _ => Strategy::Grid,
    }
}

fn folds(splitter: &str, folds: usize, seed: u32) -> Splitter {
    match splitter {
        "stratified" => Splitter::Stratified { folds, shuffle: Some(seed) },
        "group" => Splitter::Group { folds },
        "time" => Splitter::Time { folds },
        _ => Splitter::Plain { folds, shuffle: Some(seed) },
    }
}

fn holdout(splitter: &str, seed: u32) -> Splitter {
    let test_share = HOLDOUT_SHARE;
    match splitter {
        "group" => Splitter::GroupHoldout { test_share, seed },
        "time" => Splitter::TimeHoldout { test_share },
        _ => Splitter::Holdout { test_share, stratified: splitter == "stratified", seed },
    }
}
