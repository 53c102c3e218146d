//! Reads a space from JSON shaped like scikit-learn's `param_grid`.

use ml::learn::{Domain, Learner, Parameter, Value};
use ml::random::design;
use serde_json::Value as Json;

use super::{Space, SpaceError, SubSpace, Values};

/// Keeps grid positions exact in 64 bits.
const MAX_CELLS: f64 = 1e15;
const MAX_PARTS: usize = 100;
const MAX_SPACED: u64 = 1000;

type Result<T> = std::result::Result<T, SpaceError>;

impl Space {
    /// Checks every name and value against the learner's parameters. A name may start with the
    /// learner's step in a pipeline, as in `svc__C`.
    pub fn parse(json: &str, learner: &dyn Learner) -> Result<Self> {
        let json =
            serde_json::from_str(json).map_err(|error| SpaceError::Syntax(error.to_string()))?;
        let parts = match &json {
            Json::Array(parts) => parts.as_slice(),
            one => std::slice::from_ref(one),
        };
        if !(1..=MAX_PARTS).contains(&parts.len()) {
            return Err(SpaceError::SubSpaceCount { count: parts.len(), max: MAX_PARTS });
        }
        let space =
            Self { parts: parts.iter().map(|json| part(json, learner)).collect::<Result<_>>()? };
        if space.size().is_some_and(|size| size > MAX_CELLS) {
            return Err(SpaceError::TooManyCells { max: MAX_CELLS });
        }
        Ok(space)
    }
}

fn part(json: &Json, learner: &dyn Learner) -> Result<SubSpace> {
    let mut axes = Vec::new();
    let mut first: Option<(&String, &str)> = None;
    for (name, json) in json.as_object().ok_or(SpaceError::NotAnObject)? {
        let (step, own) = name.rsplit_once("__").unwrap_or(("", name));
        let parameter = learner.parameter(own).ok_or_else(|| {
            let known = learner.parameters().iter().map(|parameter| parameter.name).collect();
            SpaceError::UnknownParameter { name: name.clone(), learner: learner.name(), known }
        })?;
        // Only one step of a pipeline is the learner, though another may have a parameter's name.
        let (one, first_step) = *first.get_or_insert((name, step));
        if step != first_step {
            return Err(SpaceError::SeveralSteps { one: one.clone(), other: name.clone() });
        }
        axes.push((parameter.name, axis(json, parameter)?));
    }
    Ok(SubSpace::new(axes))
}

fn axis(json: &Json, parameter: &Parameter) -> Result<Values> {
    let name = parameter.name;
    let malformed = || SpaceError::MalformedAxis { name };
    let (kind, ends) = match json {
        Json::Array(items) if !items.is_empty() => {
            return Ok(Values::List(
                items.iter().map(|item| value(item, parameter)).collect::<Result<_>>()?,
            ));
        }
        Json::Object(range) if range.len() == 1 => range.iter().next().ok_or_else(malformed)?,
        _ => return Err(malformed()),
    };
    if matches!(kind.as_str(), "linspace" | "geomspace") {
        return spaced(kind, ends, parameter);
    }
    let (low, high) = match ends.as_array().map(Vec::as_slice) {
        Some([low, high]) => low.as_f64().zip(high.as_f64()).filter(|(low, high)| low < high),
        _ => None,
    }
    .ok_or_else(malformed)?;
    let values = match kind.as_str() {
        "randint" if low.fract() == 0.0 && high.fract() == 0.0 => {
            Values::RandInt(low as i64, high as i64)
        }
        "uniform" | "loguniform" if matches!(parameter.domain, Domain::Whole { .. }) => {
            return Err(SpaceError::NeedsRandInt { name, distribution: kind.clone() });
        }
        "uniform" => Values::Uniform(low, high),
        "loguniform" if low > 0.0 => Values::LogUniform(low, high),
        "loguniform" => {
            return Err(SpaceError::LogRangeNotPositive { name });
        }
        _ => return Err(malformed()),
    };
    let last = if kind == "randint" { high - 1.0 } else { high };
    value(&low.into(), parameter).and(value(&last.into(), parameter)).map(|_| values)
}

/// A list given by its ends and its length, as NumPy's function of that name takes them.
fn spaced(kind: &str, arguments: &Json, parameter: &Parameter) -> Result<Values> {
    let is_log = kind == "geomspace";
    let given = match arguments.as_array().map(Vec::as_slice) {
        Some([low, high, count]) => low.as_f64().zip(high.as_f64()).zip(count.as_u64()),
        _ => None,
    };
    let sound = |&((low, high), count): &((f64, f64), u64)| {
        low < high && (low > 0.0 || !is_log) && (2..=MAX_SPACED).contains(&count)
    };
    let ((low, high), count) = given.filter(sound).ok_or(SpaceError::MalformedSpacing {
        name: parameter.name,
        is_log,
        max: MAX_SPACED,
    })?;
    value(&low.into(), parameter).and(value(&high.into(), parameter))?;
    let spread = if is_log { design::geomspace } else { design::linspace };
    let mut values: Vec<Value> = spread(low, high, count as usize)
        .into_iter()
        .map(|own| parameter.nearest(design::round_significant(own)))
        .collect();
    values.dedup();
    Ok(Values::List(values))
}

/// JSON from JavaScript cannot tell 1 from 1.0, so the parameter decides a number's type.
fn value(json: &Json, parameter: &Parameter) -> Result<Value> {
    let value = match (json, json.as_str()) {
        (Json::Null, _) | (_, Some("None")) => Some(Value::None),
        (Json::Bool(true), _) | (_, Some("True")) => Some(Value::Bool(true)),
        (Json::Bool(false), _) | (_, Some("False")) => Some(Value::Bool(false)),
        (_, Some(word)) => Some(word.into()),
        _ => json.as_f64().map(Value::Float),
    };
    let accepted =
        value.filter(|value| parameter.accepts(value)).ok_or_else(|| SpaceError::InvalidValue {
            name: parameter.name,
            value: json.to_string(),
            allowed: parameter.allowed(),
        })?;
    Ok(accepted.number().map_or(accepted, |number| parameter.nearest(number)))
}
