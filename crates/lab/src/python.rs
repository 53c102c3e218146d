//! Pieces of the Python scripts that reproduce experiments.
//!
//! A script leaves each table that it reproduces in a variable of the table's name, as a list of
//! dicts, which is how `npm test -- python` compares it with ours.

use ml::learn::Value;

use super::{Kind, SettingValues, TypedSettings};

/// A string literal. JSON's escapes mean the same in Python.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

pub fn value(value: &Value) -> String {
    match value {
        Value::Text(text) => string(text),
        Value::Float(number) => serde_json::Value::from(*number).to_string(),
        other => other.to_string(),
    }
}

/// Fills in a script. A line such as `true_score = ...` takes the value given under that name in
/// `extra`, or else that of the setting `true-score`.
pub fn script(template: &str, settings: &impl TypedSettings, extra: &[(&str, String)]) -> String {
    let values = settings.to_values();
    let fill = |line: &str| {
        let Some((variable, comment)) = line.split_once(" = ...") else {
            return format!("{line}\n");
        };
        let given =
            extra.iter().find(|(name, _)| *name == variable).map(|(_, value)| value.clone());
        let value = given.unwrap_or_else(|| setting(&values, &variable.replace('_', "-")));
        format!("{variable} = {value}{comment}\n")
    };
    template.lines().map(fill).collect()
}

fn setting(settings: &SettingValues, name: &str) -> String {
    let words = settings.words(name);
    match settings.kind(name) {
        Kind::Numbers { .. } => list(words.to_vec()),
        Kind::Choices { .. } | Kind::Names => list(words.iter().map(|word| string(word))),
        _ if words.is_empty() => "None".into(),
        Kind::Toggle => value(&settings.field::<bool>(name).into()),
        Kind::Choice { .. } | Kind::Name | Kind::Space => string(&words[0]),
        Kind::Number { .. } | Kind::Seed { .. } | Kind::Step { .. } => words[0].clone(),
    }
}
