//! Why a table cannot be used as things stand, and the settings that would put it right.

use ml::Error;
use serde::{Deserialize, Serialize};

use super::spelling::quoted;
use super::{Column, Kind, Options};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    pub error: Error,
    pub remedies: Vec<Remedy>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub label: String,
    pub setting: String,
    pub value: String,
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        Self { error, remedies: Vec::new() }
    }
}

impl Obstacle {
    pub fn new(message: impl Into<String>) -> Self {
        Error::Data(message.into()).into()
    }

    pub fn remedy(mut self, label: &str, setting: &str, value: &str) -> Self {
        self.remedies.push(Remedy::new(label, setting, value));
        self
    }

    /// A remedy that adds a name to a list of them.
    pub fn listing(mut self, label: &str, setting: &str, listed: &[String], name: &str) -> Self {
        self.remedies.push(Remedy::listing(label, setting, listed, name));
        self
    }
}

impl Remedy {
    pub fn new(label: &str, setting: &str, value: &str) -> Self {
        Self { label: label.into(), setting: setting.into(), value: value.into() }
    }

    pub fn listing(label: &str, setting: &str, listed: &[String], name: &str) -> Self {
        let names: Vec<&str> = listed.iter().map(String::as_str).chain([name]).collect();
        Self::new(label, setting, &serde_json::to_string(&names).unwrap_or_default())
    }
}

/// What is unclear about a cell. It matters only if the column is used.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Doubt {
    Stray,
    Decimal,
    DateOrder,
}

impl Doubt {
    pub fn obstacle(self, line: usize, column: &Column, cell: &str, options: &Options) -> Obstacle {
        let name = &column.name;
        let about = |problem: &str| {
            Obstacle::new(format!(
                "Row {line}, column {}: {} {problem}.",
                quoted(name),
                quoted(cell)
            ))
        };
        match self {
            Self::Decimal => about(
                "could have a decimal mark or a thousands mark, and the rest of the file does not \
                 settle which. Set \"decimal\" to point or comma",
            )
            .remedy("Decimals follow a point", "decimal", "point")
            .remedy("Decimals follow a comma", "decimal", "comma"),
            Self::DateOrder => about(
                "could start with the day or the month, and the rest of the file does not settle \
                 which. Set \"dates\" to day-first or month-first",
            )
            .remedy("The day is first", "dates", "day-first")
            .remedy("The month is first", "dates", "month-first"),
            Self::Stray => {
                let kind = match column.kind {
                    Kind::Date { .. } => "a date",
                    Kind::Time => "a time",
                    _ => "a finite number",
                };
                about(&format!(
                    "is not {kind} like the others in its column. Correct it, or list the column \
                     under \"numeric\" (such cells count as missing), \"categorical\" or \
                     \"ignore\""
                ))
                .listing("Count such cells as missing", "numeric", &options.numeric, name)
                .listing("Read the column as categories", "categorical", &options.categorical, name)
                .listing("Leave the column out", "ignore", &options.ignore, name)
            }
        }
    }
}
