//! Whether the settings suit the table's target.

use lab::Error;
use ml::learn::Metric;
use table::{ColumnRole, Description, fold, quoted};

use super::choices::SplitterName;
use super::defaults;
use super::settings::SearchSettings;
use crate::learners::LearnerChoice;
use crate::user_table::{Refusal, TableSettings};

pub fn check(
    table: &Description,
    learners: &[LearnerChoice],
    metric: Metric,
    splitter: SplitterName,
) -> Result<(), Refusal> {
    let (task_type, classes) = (table.task_type(), table.classes.len());
    let target = quoted(table.target_name());
    let refuse = |setting: &str, value: &str, need: &str| {
        let holds =
            if classes == 0 { "is a quantity".into() } else { format!("has {classes} classes") };
        let problem = format!("is {value}, which needs {need}, but the target {target} {holds}");
        let label = format!("Use the default {setting}");
        Err(Refusal::from(Error::setting(setting, problem)).action(&label, setting, ""))
    };
    if let Some(unsuited) = learners.iter().find(|choice| !choice.learner().supports(task_type)) {
        refuse(SearchSettings::learner, unsuited.0.name(), "classes")
    } else if metric.task_type() != task_type {
        refuse(
            SearchSettings::metric,
            metric.name(),
            if classes == 0 { "classes" } else { "a quantity" },
        )
    } else if metric == Metric::RocAuc && classes > 2 {
        refuse(SearchSettings::metric, metric.name(), "two classes")
    } else if splitter.is_stratified() && classes == 0 {
        refuse(SearchSettings::splitter, splitter.word(), "classes")
    } else if splitter.uses_groups() && table.position(ColumnRole::Groups).is_none() {
        Err(Error::setting(TableSettings::groups, "must name a column, to split by group").into())
    } else {
        Ok(())
    }
}

/// The class that F1 looks for.
pub fn positive(table: &Description, metric: Metric, given: Option<&str>) -> Result<u32, Refusal> {
    let [one, other] = table.classes.as_slice() else { return Ok(1) };
    let names = [one.name.as_str(), &other.name];
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let is_like = |name: &str, given: &str| {
        fold(name) == fold(given) || number(name).is_some_and(|value| Some(value) == number(given))
    };
    let found = match given {
        None if metric != Metric::F1 => return Ok(1),
        None => defaults::positive(table),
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
