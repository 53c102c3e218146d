//! Bayesian search: a Gaussian process chooses each batch from the scores of all before it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ml::learn::{Config, Value};
use ml::{Error, Result, stats};

use crate::gaussian_process::{
    Acquisition, Dimension, MAX_TRIALS, Observation, Optimiser, UnitSpace,
};
use crate::{Objective, Round, Space, Values};

/// How many trials it runs at most, or why it cannot run so many.
pub fn budget(space: &Space, trials: usize) -> Result<usize> {
    let trials = space.sample_size(trials);
    if trials > MAX_TRIALS {
        return Err(Error::Limit(format!(
            "Bayesian search is limited to {MAX_TRIALS} trials, not {}, because each step costs \
             the cube of the trials before it. Use fewer, or a random or Sobol search.",
            text::count(trials)
        )));
    }
    Ok(trials)
}

pub fn run(
    space: &Space,
    objective: &Objective,
    (trials, batch): (usize, usize),
    acquisition: Acquisition,
    seed: u32,
) -> Result<Vec<Round>> {
    let (trials, encoding) = (budget(space, trials)?, Encoding::of(space));
    let optimiser =
        Optimiser { acquisition, ..Optimiser::new(encoding.unit_space(), trials, seed) };
    let mut observations = Vec::new();
    let mut signed_scores: HashMap<Vec<u8>, f64> = HashMap::new();
    let mut rounds = Vec::new();
    // Where sub-grids overlap, a new point can be an old configuration. That costs no trial, but
    // the process has to carry it.
    while signed_scores.len() < trials && observations.len() < 2 * MAX_TRIALS {
        let count = optimiser.round(signed_scores.len(), batch.max(1));
        let Some(points) = objective.scorer.propose(&optimiser, &observations, count) else {
            rounds.push(objective.round(Vec::new())?);
            break;
        };
        if points.is_empty() {
            break;
        }
        let configs: Vec<Config> = points.iter().map(|point| encoding.config(point)).collect();
        let mut untried = Vec::new();
        for config in &configs {
            if let Entry::Vacant(entry) = signed_scores.entry(config.key()) {
                entry.insert(f64::NAN);
                untried.push(config.clone());
            }
        }
        if !untried.is_empty() {
            let round = objective.round(untried)?;
            signed_scores
                .extend(round.trials.iter().map(|trial| (trial.config.key(), trial.signed_score)));
            rounds.push(round);
        }
        if !rounds.last().is_some_and(Round::finished) {
            break;
        }
        let observed =
            points.iter().cloned().zip(configs.iter().map(|config| signed_scores[&config.key()]));
        observations.extend(observed.map(|(point, score)| Observation { point, score }));
    }
    Ok(rounds)
}

/// A space as a unit space. Sub-grids that give a parameter the same values share a dimension, so
/// that what is learnt about it in one carries over to the others.
struct Encoding<'a> {
    axes: Vec<(&'a str, Values)>,
    /// Each sub-grid's indices among the axes.
    parts: Vec<Vec<usize>>,
}

impl<'a> Encoding<'a> {
    fn of(space: &'a Space) -> Self {
        let mut encoding = Self { axes: Vec::new(), parts: Vec::new() };
        for part in &space.parts {
            let axes =
                part.axes().iter().map(|(name, values)| (name.as_str(), sorted_unique(values)));
            let indices = axes.map(|axis| index(&mut encoding.axes, axis)).collect();
            index(&mut encoding.parts, indices);
        }
        encoding
    }

    /// The first dimension chooses the sub-grid.
    fn unit_space(&self) -> UnitSpace {
        let first = Dimension::Categorical(self.parts.len() as u32);
        let dimensions =
            std::iter::once(first).chain(self.axes.iter().map(|axis| dimension(&axis.1)));
        let branch = |indices: &Vec<usize>| indices.iter().map(|index| index + 1).collect();
        UnitSpace::branching(dimensions.collect(), self.parts.iter().map(branch).collect())
    }

    fn config(&self, point: &[f64]) -> Config {
        let part = Dimension::Categorical(self.parts.len() as u32).level(point[0]);
        self.parts[part as usize].iter().fold(Config::default(), |config, &index| {
            let (name, values) = &self.axes[index];
            config.with(name, values.at(point[index + 1]))
        })
    }
}

/// Where the item is in the list, to which it is added if it is new.
fn index<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|own| *own == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// A list with its numbers in order, then its words, and each value once.
fn sorted_unique(values: &Values) -> Values {
    let Some(list) = values.list() else { return values.clone() };
    let ranks: Vec<f64> =
        list.iter().map(|value| value.number().unwrap_or(f64::INFINITY)).collect();
    let mut kept: Vec<Value> = Vec::new();
    for value in stats::argsort(&ranks).into_iter().map(|position| &list[position]) {
        if value.number().map_or(!kept.contains(value), |_| kept.last() != Some(value)) {
            kept.push(value.clone());
        }
    }
    Values::List(kept)
}

/// A list is ordered unless it holds a word. `None` stands for no limit, so it is the last number.
fn dimension(values: &Values) -> Dimension {
    match *values {
        Values::Uniform(..) | Values::LogUniform(..) => Dimension::Continuous,
        Values::RandInt(low, high) => Dimension::Integer((high - low).min(u32::MAX.into()) as u32),
        Values::List(ref list) if list.iter().any(|value| matches!(value, Value::Text(_))) => {
            Dimension::Categorical(list.len() as u32)
        }
        Values::List(ref list) => Dimension::Integer(list.len() as u32),
    }
}
