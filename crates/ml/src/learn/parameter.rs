//! What a learner declares about each of its parameters.

use super::Value;

/// The end of a parameter's range at which the model is more regularised.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Simpler {
    Lower,
    Higher,
    Neither,
}

/// The numbers that a parameter accepts, ends included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Domain {
    Real {
        min: f64,
        max: f64,
    },
    Whole {
        min: f64,
        max: f64,
    },
    /// Only the parameter's `words`.
    Words,
}

#[derive(Debug, Clone, Copy)]
pub struct Parameter {
    /// scikit-learn's name.
    pub name: &'static str,
    pub domain: Domain,
    /// Accepted besides numbers. "None", "True" and "False" stand for those Python values.
    pub words: &'static [&'static str],
    /// Whether ratios matter more than differences, so that it is searched on a log scale.
    pub log: bool,
    pub simpler: Simpler,
    /// The parameter has an effect only while another takes one of these words.
    pub only_with: Option<(&'static str, &'static [&'static str])>,
}

impl Parameter {
    pub fn accepts(&self, value: &Value) -> bool {
        match (value.number(), self.domain) {
            (Some(number), Domain::Real { min, max }) => (min..=max).contains(&number),
            (Some(number), Domain::Whole { min, max }) => {
                number.fract() == 0.0 && (min..=max).contains(&number)
            }
            (Some(_), Domain::Words) => false,
            (None, _) => self.words.contains(&value.to_string().as_str()),
        }
    }

    /// The accepted number that is closest to this one, in the parameter's own type.
    pub fn nearest(&self, number: f64) -> Value {
        match self.domain {
            Domain::Whole { min, max } => Value::Int(number.round().clamp(min, max) as i64),
            Domain::Real { min, max } => Value::Float(number.clamp(min, max)),
            Domain::Words => Value::Float(number),
        }
    }

    /// What [`Self::accepts`] lets through, in words.
    pub fn allowed(&self) -> String {
        let range =
            |kind, min, max| format!("{kind} from {} to {}", text::short(min), text::short(max));
        let numbers = match self.domain {
            Domain::Real { min, max } => Some(range("a number", min, max)),
            Domain::Whole { min, max } => Some(range("a whole number", min, max)),
            Domain::Words => None,
        };
        let words = self.words.iter().map(|word| word.to_string());
        text::list(&numbers.into_iter().chain(words).collect::<Vec<_>>(), "or")
    }
}
