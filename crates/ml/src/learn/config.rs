//! One candidate: a value for each parameter that is being tuned.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A parameter's value, with Python's types.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// As a depth or a share of the features, where `None` means no limit.
    pub fn limit(&self) -> Option<f64> {
        if *self == Self::None { Some(f64::INFINITY) } else { self.number() }
    }

    /// Whether the parameter means something else by a whole number, so that this value must keep
    /// its decimal point: `max_features=1` is one feature, and `1.0` is all of them.
    pub fn needs_point(&self, parameter: &str) -> bool {
        matches!(self, Self::Float(_)) && parameter.ends_with("max_features")
    }

    /// As a reader sees this value of the parameter.
    pub fn written(&self, parameter: &str) -> String {
        let text = self.to_string();
        if self.needs_point(parameter) && text == "1" { "1.0".into() } else { text }
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<usize> for Value {
    fn from(value: usize) -> Self {
        Self::Int(value as i64)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<String> for Value {
    fn from(value: String) -> Self {
        Self::Text(value)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(value.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => out.write_str("None"),
            Self::Bool(value) => out.write_str(if *value { "True" } else { "False" }),
            Self::Int(value) => write!(out, "{value}"),
            Self::Float(value) => out.write_str(&text::short(*value)),
            Self::Text(value) => out.write_str(value),
        }
    }
}

/// Parameters sorted by name. Those left out take the learner's defaults.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Config(Vec<(String, Value)>);

impl Config {
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        match self.0.binary_search_by(|(own, _)| own.as_str().cmp(name)) {
            Ok(position) => self.0[position].1 = value.into(),
            Err(position) => self.0.insert(position, (name.into(), value.into())),
        }
        self
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.number()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::Text(value) => Some(value),
            _ => None,
        }
    }

    /// Equal for equal configurations, for use in a set.
    pub fn key(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a configuration is plain data")
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl fmt::Display for Config {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pairs: Vec<String> =
            self.iter().map(|(name, value)| format!("{name} = {}", value.written(name))).collect();
        if pairs.is_empty() {
            out.write_str("the defaults")
        } else {
            out.write_str(&pairs.join(", "))
        }
    }
}
