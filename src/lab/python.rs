//! Pieces of the Python scripts that reproduce experiments.
//!
//! A script leaves each table that it reproduces in a variable of the table's name, as a list of
//! dicts, which is how `npm run check:python` compares it with ours.

use super::{Kind, Settings};
use crate::collect::Collect;
use crate::json;
use crate::learn::Value;
use crate::search::{Part, Space, Values};

/// A string literal. JSON's escapes mean the same in Python.
pub fn string(text: &str) -> String {
    json::written(text)
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect_vec().join(", "))
}

pub fn value(value: &Value) -> String {
    match value {
        Value::Text(text) => string(text),
        Value::Float(number) => json::written(*number),
        other => other.to_string(),
    }
}

/// A `param_grid` whose names start with `prefix`. Ranges need `scipy.stats` as `stats`.
pub fn space(space: &Space, prefix: &str) -> String {
    let axis = |(name, values): &(String, Values)| {
        let number = |number: f64| value(&number.into());
        let values = match *values {
            Values::List(ref values) => list(values.iter().map(value)),
            Values::Uniform(low, high) => {
                format!("stats.uniform({}, {})", number(low), number(high - low))
            }
            Values::LogUniform(low, high) => {
                format!("stats.loguniform({}, {})", number(low), number(high))
            }
            Values::RandInt(low, high) => format!("stats.randint({low}, {high})"),
        };
        format!("\"{prefix}{name}\": {values}")
    };
    let part =
        |part: &Part| format!("{{{}}}", part.axes().iter().map(axis).collect_vec().join(", "));
    match space.parts.as_slice() {
        [only] => part(only),
        parts => list(parts.iter().map(part)),
    }
}

/// Fills in a script. A line such as `true_score = ...` takes the value given under that name in
/// `extra`, or else that of the setting `true-score`.
pub fn script(template: &str, settings: &Settings, extra: &[(&str, String)]) -> String {
    let fill = |line: &str| {
        let Some((variable, comment)) = line.split_once(" = ...") else {
            return format!("{line}\n");
        };
        let given =
            extra.iter().find(|(name, _)| *name == variable).map(|(_, value)| value.clone());
        let value = given.unwrap_or_else(|| setting(settings, &variable.replace('_', "-")));
        format!("{variable} = {value}{comment}\n")
    };
    template.lines().map(fill).collect_vec().concat()
}

fn setting(settings: &Settings, name: &str) -> String {
    let words = settings.words(name);
    match settings.kind(name) {
        Kind::Numbers { .. } => list(words.to_vec()),
        Kind::Choices { .. } | Kind::Names => list(words.iter().map(|word| string(word))),
        _ if words.is_empty() => "None".into(),
        Kind::Toggle => value(&settings.is_on(name).into()),
        Kind::Choice { .. } | Kind::Name | Kind::Space => string(&words[0]),
        Kind::Number { .. } | Kind::Seed { .. } | Kind::Step { .. } => words[0].clone(),
    }
}
