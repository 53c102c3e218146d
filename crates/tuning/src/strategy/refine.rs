//! Coarse to fine: a finer grid around the winner, or a wider one if it won on the edge.

use ml::Result;
use ml::learn::{Config, Learner, Parameter, Value};
use ml::random::design;
use ml::stats::sort_by_value;

use crate::{Objective, Round, Space, SubSpace, Values};

/// Values on each refined axis.
const POINTS: usize = 5;

pub fn run(space: &Space, objective: &Objective, refinements: usize) -> Result<Vec<Round>> {
    let mut rounds = vec![objective.round(space.grid()?)?];
    let mut space = space.clone();
    for _ in 0..refinements {
        let last = rounds.last_mut().expect("the first grid is there");
        let Some(winner) = last.best().filter(|_| last.finished()) else { break };
        space = space.around(&winner.config, objective.scorer.model().learner);
        // The next grid holds this one's winner, so the last has the best of all.
        last.eligible = false;
        rounds.push(objective.round(space.grid()?)?);
    }
    Ok(rounds)
}

pub fn max_cells(space: &Space) -> usize {
    let refinable = |axis: &&(String, Values)| axis.1.ends().is_some_and(|(low, high)| low < high);
    let cells = |part: &SubSpace| POINTS.pow(part.axes().iter().filter(refinable).count() as u32);
    space.parts.iter().map(cells).max().unwrap_or(1)
}

impl Space {
    /// The grid that follows this one, given its winner.
    pub fn around(&self, winner: &Config, learner: &dyn Learner) -> Self {
        let part = self.parts.iter().find(|part| part.contains(winner));
        let axes = winner.iter().map(|(name, won)| {
            let tried = part.and_then(|part| part.axis(name)?.list()).unwrap_or_default();
            let numbers: Vec<f64> = tried.iter().filter_map(Value::number).collect();
            let refined = won
                .number()
                .zip(learner.parameter(name))
                .map(|(won, own)| axis(won, &numbers, own));
            (name, Values::List(refined.unwrap_or_else(|| vec![won.clone()])))
        });
        SubSpace::new(axes).into()
    }
}

fn axis(won: f64, tried: &[f64], parameter: &Parameter) -> Vec<Value> {
    let log = parameter.log && tried.iter().all(|&value| value > 0.0) && !evenly_spaced(tried);
    let position = |value: f64| if log { libm::log10(value) } else { value };
    let centre = position(won);
    let gap = |side: f64| {
        let gaps = tried.iter().map(|&value| side * (position(value) - centre));
        gaps.filter(|&gap| gap > 0.0).reduce(f64::min)
    };
    let at = |offset: f64| match offset {
        0.0 => parameter.nearest(won),
        _ => parameter.nearest(design::round_significant(if log {
            libm::exp10(centre + offset)
        } else {
            centre + offset
        })),
    };
    // Beyond an edge, steps stay as wide as the last; at the parameter's own limit, look inwards.
    let from_edge = |outward: f64| match at(outward) == at(0.0) {
        true => [-0.5, -0.25, 0.0].map(|share| share * outward).to_vec(),
        false => [-0.5, 0.0, 1.0, 2.0, 3.0].map(|share| share * outward).to_vec(),
    };
    let mut offsets = match (gap(-1.0), gap(1.0)) {
        (Some(below), Some(above)) => {
            vec![-below / 2.0, -below / 4.0, 0.0, above / 4.0, above / 2.0]
        }
        (Some(below), None) => from_edge(below),
        (None, Some(above)) => from_edge(-above),
        (None, None) => vec![0.0],
    };
    sort_by_value(&mut offsets, |&value| value);
    let mut values: Vec<Value> = offsets.into_iter().map(at).collect();
    values.dedup();
    values
}

fn evenly_spaced(values: &[f64]) -> bool {
    let even =
        |three: &[f64]| (three[2] - 2.0 * three[1] + three[0]).abs() <= 1e-4 * three[2].abs();
    values.len() > 2 && values.windows(3).all(even)
}
