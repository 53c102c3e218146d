//! Which learners are tuned, and over which values.
//!
//! One `space` serves several learners: a name such as `svc__C` belongs to that learner, and a grid
//! of bare names to each learner that has all of them.

use lab::{Choice, Result};
use ml::data::TaskType;
use ml::learn::{Domain, Metric, class_weight};
use serde_json::{Map, Value as Json, json};
use table::Description;
use tuning::Space;

use super::defaults;
use super::settings::SearchSettings;
use crate::experiments::parts;
use crate::learners::LearnerChoice;

/// One grid of a space, with the learner that its names' prefix gives.
type Grid = (Option<LearnerChoice>, Map<String, Json>);

/// Those that are given; else those that the space is written for; else the table's defaults.
pub fn learners(table: &Description, settings: &SearchSettings) -> Vec<LearnerChoice> {
    let single = defaults::single_learner(table);
    let usual = if settings.compare { defaults::learners(table) } else { vec![single] };
    let suits = |choice: &LearnerChoice| choice.learner().supports(table.task_type());
    // Several learners have a `C`, so the order matters.
    let infer = |(named, grid): &Grid| {
        let mut all = [vec![single], usual.clone(), LearnerChoice::all()].concat().into_iter();
        named
            .or_else(|| all.find(|choice| suits(choice) && has_all(*choice, grid)))
            .unwrap_or(single)
    };
    let wanted: Vec<LearnerChoice> = match settings.space.as_deref().and_then(grids) {
        _ if is_for_other_task(table.task_type(), settings) => Vec::new(),
        Some(grids) if settings.learner.is_empty() => grids.iter().map(infer).collect(),
        _ => settings.learner.clone(),
    };
    let mut learners = Vec::new();
    for learner in wanted {
        if !learners.contains(&learner) {
            learners.push(learner);
        }
    }
    // A space's names are sorted, and the simplest learner should win a tie.
    if settings.learner.is_empty() {
        let place = |own: &LearnerChoice| {
            usual.iter().position(|other| other == own).unwrap_or(usual.len())
        };
        ml::stats::sort_by_value(&mut learners, |own| place(own) as f64);
    }
    if learners.is_empty() { usual } else { learners }
}

/// Whether the learners are automatic, and the space was edited for a target of the other kind.
fn is_for_other_task(task_type: TaskType, settings: &SearchSettings) -> bool {
    let grids = settings.space.as_deref().and_then(grids).unwrap_or_default();
    let mut named = grids.iter().filter_map(|grid| grid.0);
    settings.learner.is_empty() && named.any(|choice| !choice.learner().supports(task_type))
}

/// One space for each learner. A learner that the setting does not mention keeps its default.
pub fn spaces(
    learners: &[LearnerChoice],
    metric: Metric,
    settings: &SearchSettings,
) -> Result<Vec<Space>> {
    let parse = |json: &str, choice: LearnerChoice| {
        parts::parse_space(json, choice.learner(), settings.strategy.inputs().grid)
    };
    let grids = match settings.space.as_deref().map(|space| (space, grids(space))) {
        None => Vec::new(),
        Some((_, Some(grids))) => grids,
        // The parser says what is wrong with it.
        Some((space, None)) => return parse(space, learners[0]).map(|space| vec![space]),
    };
    let mut given = vec![Vec::new(); learners.len()];
    let is_for_classes = is_for_other_task(metric.task_type(), settings);
    for (named, mut grid) in grids {
        grid.retain(|name, _| !is_for_classes || !name.ends_with(class_weight::PARAMETER.name));
        let takes =
            |at: &usize| named.map_or(has_all(learners[*at], &grid), |own| own == learners[*at]);
        let takers: Vec<usize> = (0..learners.len()).filter(takes).collect();
        // If no learner has its names, the first one's parser says which it lacks.
        for at in if takers.is_empty() && named.is_none() { vec![0] } else { takers } {
            given[at].push(Json::Object(grid.clone()));
        }
    }
    let space = |(&choice, given): (&LearnerChoice, Vec<Json>)| {
        let json = if given.is_empty() {
            default_grid(choice, metric, settings).into()
        } else {
            Json::Array(given)
        };
        parse(&json.to_string(), choice)
    };
    learners.iter().zip(given).map(space).collect()
}

/// What `space` stands for while it is unset.
pub fn default_space(
    learners: &[LearnerChoice],
    metric: Metric,
    settings: &SearchSettings,
) -> String {
    let axes = learners.iter().flat_map(|&choice| {
        let grid = default_grid(choice, metric, settings).into_iter();
        grid.map(move |(name, axis)| (axis_name(choice, &name), axis))
    });
    Json::Object(axes.collect()).to_string()
}

/// A parameter's name in a space for any learners.
pub fn axis_name(choice: LearnerChoice, name: &str) -> String {
    format!("{}__{name}", choice.word())
}

/// The learners that the space is written for but that are not run. The space keeps their grids, so
/// that going back to a learner finds its values again.
pub fn unused(learners: &[LearnerChoice], settings: &SearchSettings) -> Vec<LearnerChoice> {
    let grids = settings.space.as_deref().and_then(grids).unwrap_or_default();
    let is_named = |choice: &LearnerChoice| grids.iter().any(|grid| grid.0 == Some(*choice));
    LearnerChoice::all()
        .into_iter()
        .filter(|choice| is_named(choice) && !learners.contains(choice))
        .collect()
}

/// The learner's grid, or for a strategy that draws candidates the ranges that the grid spans.
fn default_grid(
    choice: LearnerChoice,
    metric: Metric,
    settings: &SearchSettings,
) -> Map<String, Json> {
    let mut grid: Map<String, Json> =
        serde_json::from_str(choice.default_grid()).expect("a default space is JSON");
    for parameter in
        choice.learner().parameters().iter().filter(|_| !settings.strategy.inputs().grid)
    {
        let Some(axis) = grid.get_mut(parameter.name) else { continue };
        let ends = axis.as_array().and_then(|all| all.first()?.as_f64().zip(all.last()?.as_f64()));
        let Some((low, high)) = ends else { continue };
        *axis = match parameter.domain {
            Domain::Whole { .. } => json!({ "randint": [low as i64, high as i64 + 1] }),
            _ if parameter.log => json!({ "loguniform": [low, high] }),
            _ => json!({ "uniform": [low, high] }),
        };
    }
    // These metrics count each class alike, and without weights a learner neglects a rare one.
    // One learner with a chosen metric keeps scikit-learn's default.
    let is_compared =
        settings.learner.len() > 1 || (settings.learner.is_empty() && settings.compare);
    let is_automatic = is_compared || settings.metric.is_none();
    let weight = choice.learner().parameter(class_weight::PARAMETER.name);
    if let (Some(weight), Metric::BalancedAccuracy | Metric::F1, true) =
        (weight, metric, is_automatic)
    {
        grid.insert(weight.name.into(), json!(["balanced"]));
    }
    grid
}

/// The space's grids, each for one learner. `None` if it is not an object or a list of objects.
fn grids(space: &str) -> Option<Vec<Grid>> {
    let objects = match serde_json::from_str(space).ok()? {
        Json::Array(objects) => objects,
        one => vec![one],
    };
    let mut grids: Vec<Grid> = Vec::new();
    for object in objects {
        let (first, Json::Object(axes)) = (grids.len(), object) else { return None };
        grids.extend(axes.is_empty().then(|| (None, Map::new())));
        for (name, axis) in axes {
            let named =
                name.split_once("__").and_then(|(prefix, _)| LearnerChoice::of_step(prefix));
            match grids[first..].iter_mut().find(|grid| grid.0 == named) {
                Some(grid) => _ = grid.1.insert(name, axis),
                None => grids.push((named, Map::from_iter([(name, axis)]))),
            }
        }
    }
    (!grids.is_empty()).then_some(grids)
}

fn has_all(choice: LearnerChoice, grid: &Map<String, Json>) -> bool {
    let mut names = grid.keys().filter_map(|name| name.rsplit("__").next());
    names.all(|name| choice.learner().parameter(name).is_some())
}
