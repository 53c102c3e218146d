//! The configurations that a search may try.

mod error;
mod json;
mod values;

pub use error::SpaceError;
pub use values::Values;

use ml::learn::{Config, Value};
use ml::random::RandomState;
use ml::{Error, Result};
use serde::{Deserialize, Serialize};

/// The most candidates in one search.
pub const MAX_CANDIDATES: usize = 10_000;

/// A product of axes, sorted by name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SubSpace(Vec<(String, Values)>);

/// One or more parts, so that a parameter can apply to only some of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Space {
    pub parts: Vec<SubSpace>,
}

impl SubSpace {
    pub fn new(axes: impl IntoIterator<Item = (impl Into<String>, Values)>) -> Self {
        let mut part = Self(Vec::new());
        axes.into_iter().for_each(|(name, values)| part.insert(name.into(), values));
        part
    }

    fn insert(&mut self, name: String, values: Values) {
        let place = self.0.partition_point(|axis| axis.0 <= name);
        self.0.insert(place, (name, values));
    }

    pub fn axes(&self) -> &[(String, Values)] {
        &self.0
    }

    pub fn axis(&self, name: &str) -> Option<&Values> {
        self.0.iter().find(|axis| axis.0 == name).map(|axis| &axis.1)
    }

    pub fn contains(&self, config: &Config) -> bool {
        let holds = |(name, value)| self.axis(name).is_some_and(|axis| axis.contains(value));
        config.iter().count() == self.0.len() && config.iter().all(holds)
    }

    /// The configuration at a point of the unit cube, one coordinate for each axis.
    pub fn at(&self, point: &[f64]) -> Config {
        let mut coordinates = point.iter();
        self.config(|values| values.at(coordinates.next().copied().unwrap_or(0.5)))
    }

    fn size(&self) -> Option<f64> {
        self.0.iter().map(|axis| axis.1.list().map(|list| list.len() as f64)).product()
    }

    fn config(&self, mut choose: impl FnMut(&Values) -> Value) -> Config {
        self.0
            .iter()
            .fold(Config::default(), |config, (name, values)| config.with(name, choose(values)))
    }

    /// The last name changes fastest.
    fn cell(&self, mut position: u64) -> Config {
        self.0.iter().rev().fold(Config::default(), |config, (name, values)| {
            let list = values.list().expect("a grid is made of lists");
            let value = list[(position % list.len() as u64) as usize].clone();
            position /= list.len() as u64;
            config.with(name, value)
        })
    }
}

impl From<SubSpace> for Space {
    fn from(part: SubSpace) -> Self {
        Self { parts: vec![part] }
    }
}

impl Space {
    /// The number of cells, if every axis is a list.
    pub fn size(&self) -> Option<f64> {
        self.parts.iter().map(SubSpace::size).sum()
    }

    /// The cells of one plain product of all the values that the parts list.
    pub fn product_size(&self) -> f64 {
        let distinct = |name: &str| {
            let values: Vec<&Value> = self.listed(name).collect();
            (0..values.len()).filter(|&index| !values[..index].contains(&values[index])).count()
                as f64
        };
        self.names().into_iter().map(distinct).product()
    }

    /// The values that the parts list for a parameter, repeats included.
    pub fn listed<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| part.axis(name)?.list()).flatten()
    }

    /// Every parameter that some part tunes, sorted.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (name, _) in self.parts.iter().flat_map(SubSpace::axes) {
            if let Err(place) = names.binary_search(&name.as_str()) {
                names.insert(place, name.as_str());
            }
        }
        names
    }

    /// The number of cells, or why a grid search cannot be run.
    pub fn grid_size(&self) -> Result<usize> {
        let size = self
            .size()
            .ok_or_else(|| Error::argument("space", "must list every value for a grid search"))?;
        if size > MAX_CANDIDATES as f64 {
            return Err(Error::Limit(format!(
                "The grid has {} cells, over the limit of {}. Use fewer values, or a random search.",
                text::whole(size),
                text::count(MAX_CANDIDATES)
            )));
        }
        Ok(size as usize)
    }

    /// Every cell, in the order of scikit-learn's `ParameterGrid`.
    pub fn grid(&self) -> Result<Vec<Config>> {
        Ok((0..self.grid_size()? as u64).map(|position| self.cell(position)).collect())
    }

    /// How many configurations [`Self::sample`] gives.
    pub fn sample_size(&self, count: usize) -> usize {
        self.size().map_or(count, |size| size.min(count as f64) as usize)
    }

    /// The draws of scikit-learn's `ParameterSampler`: a space of lists is drawn without repeats.
    pub fn sample(&self, count: usize, seed: u32) -> Vec<Config> {
        let mut random = RandomState::new(seed);
        if let Some(size) = self.size() {
            let positions = random.sample_without_replacement(size as u64, count);
            return positions.into_iter().map(|position| self.cell(position)).collect();
        }
        let draw = |_| {
            let part = &self.parts[random.below(self.parts.len() as u64) as usize];
            part.config(|values| values.draw(&mut random))
        };
        (0..count).map(draw).collect()
    }

    /// Coordinates that [`Self::at`] reads: one for each name, then one that chooses the part.
    pub fn dimensions(&self) -> usize {
        self.names().len() + usize::from(self.parts.len() > 1)
    }

    /// The configuration at a point of the unit cube.
    pub fn at(&self, point: &[f64]) -> Config {
        let names = self.names();
        let part =
            &self.parts[values::slot(point.get(names.len()).map_or(0.0, |u| *u), self.parts.len())];
        let own = names.iter().zip(point).filter(|(name, _)| part.axis(name).is_some());
        part.at(&own.map(|(_, coordinate)| *coordinate).collect::<Vec<_>>())
    }

    fn cell(&self, mut position: u64) -> Config {
        for part in &self.parts {
            let size = part.size().unwrap_or(0.0) as u64;
            if position < size {
                return part.cell(position);
            }
            position -= size;
        }
        unreachable!("the position is below the size")
    }
}
