//! Pieces of the Python scripts that reproduce experiments.

pub use lab::python::{list, script, string, value};
use tuning::{Space, SubSpace, Values};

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
    let part = |part: &SubSpace| {
        format!("{{{}}}", part.axes().iter().map(axis).collect::<Vec<_>>().join(", "))
    };
    match space.parts.as_slice() {
        [only] => part(only),
        parts => list(parts.iter().map(part)),
    }
}
