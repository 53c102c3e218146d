//! The values that one parameter may take.

use ml::learn::Value;
use ml::random::RandomState;
use serde::{Deserialize, Serialize};

/// One axis of a space.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Values {
    /// Never empty.
    List(Vec<Value>),
    Uniform(f64, f64),
    LogUniform(f64, f64),
    /// The upper end is excluded, as in SciPy.
    RandInt(i64, i64),
}

impl Values {
    pub fn of<T: Into<Value>>(values: impl IntoIterator<Item = T>) -> Self {
        Self::List(values.into_iter().map(Into::into).collect())
    }

    pub fn list(&self) -> Option<&[Value]> {
        match self {
            Self::List(values) => Some(values),
            _ => None,
        }
    }

    /// The smallest and the largest number, if there are any numbers.
    pub fn ends(&self) -> Option<(f64, f64)> {
        match *self {
            Self::List(ref values) => {
                let numbers = || values.iter().filter_map(Value::number);
                numbers().reduce(f64::min).zip(numbers().reduce(f64::max))
            }
            Self::Uniform(low, high) | Self::LogUniform(low, high) => Some((low, high)),
            Self::RandInt(low, high) => Some((low as f64, (high - 1) as f64)),
        }
    }

    pub fn contains(&self, value: &Value) -> bool {
        self.list().map_or(value.number().is_some(), |values| values.contains(value))
    }

    /// The value at this share of the way along, so that uniform shares give the axis's
    /// distribution.
    pub fn at(&self, share: f64) -> Value {
        match *self {
            Self::List(ref values) => values[slot(share, values.len())].clone(),
            Self::Uniform(low, high) => (share * (high - low) + low).min(high).into(),
            Self::LogUniform(low, high) => {
                let (start, end) = (libm::log(low), libm::log(high));
                libm::exp(start + share * (end - start)).clamp(low, high).into()
            }
            Self::RandInt(low, high) => (low + slot(share, (high - low) as usize) as i64).into(),
        }
    }

    pub(super) fn draw(&self, random: &mut RandomState) -> Value {
        match *self {
            Self::List(ref values) => values[random.below(values.len() as u64) as usize].clone(),
            Self::RandInt(low, high) => (low + random.below((high - low) as u64) as i64).into(),
            Self::Uniform(..) | Self::LogUniform(..) => self.at(random.uniform()),
        }
    }
}

/// Which of `count` equal slots of the unit interval holds `share`.
pub(super) fn slot(share: f64, count: usize) -> usize {
    ((share * count as f64) as usize).min(count - 1)
}
