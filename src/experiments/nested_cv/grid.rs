//! The learner and the candidates that each search tries.

use lab::Result;
use ml::learn::{Config, LearnerKind, Value};
use ml::random::design::{geomspace, round_significant};
use tuning::{Space, SubSpace, Values};

use super::settings::{MAX_GRID_SIZE, Settings, Tuned};
use crate::experiments::parts::hyperparameter::{Hyperparameter, varied};
use crate::experiments::parts::parse_grid;
use crate::experiments::parts::scenario::{OwnTable, default_learner};
use crate::learners::LearnerChoice;

/// The replay has a line of tiles for each.
const MAX_CELLS: usize = 400;

pub struct Grid {
    pub learner: LearnerChoice,
    pub space: Space,
    pub configs: Vec<Config>,
    /// The name of the one hyperparameter that varies, if its values are few enough to be told
    /// one by one.
    pub axis: Option<String>,
    /// The text of a `space` setting that gives this grid, where the learner's main
    /// hyperparameter is tuned.
    pub automatic: String,
}

fn moons_grid(tuned: Tuned, size: usize) -> Space {
    const C: [f64; MAX_GRID_SIZE] = [1.0, 3.0, 10.0, 30.0, 100.0, 300.0];
    const BESIDE_C: [f64; MAX_GRID_SIZE] = [0.1, 0.3, 1.0, 3.0, 10.0, 30.0];
    let (count, gammas): (_, Vec<f64>) = match tuned {
        Tuned::Gamma => {
            (1, geomspace(0.1, 100.0, size).into_iter().map(round_significant).collect())
        }
        Tuned::Both => (size, BESIDE_C[..size].into()),
    };
    SubSpace::new([("C", Values::of(C.into_iter().take(count))), ("gamma", Values::of(gammas))])
        .into()
}

impl Grid {
    pub fn new(settings: &Settings, table: Option<&OwnTable>) -> Result<Self> {
        let learner = settings.learner.unwrap_or(default_learner(table));
        let rows = table.map_or(settings.rows, |table| table.rows.points.len());
        // An inner fold of the rows that are not set aside may train on as few as this.
        let mut main = Hyperparameter::of(learner.0, rows / 7, table.is_some());
        let (last, size) = (main.values.len() - 1, settings.grid_size.min(main.values.len()));
        let spread = (0..size).map(|at| main.values[last - at * last / (size - 1).max(1)].clone());
        main.values = spread.collect();
        let automatic = main.space_json();

        let is_moons_svc = table.is_none() && learner.0 == LearnerKind::Svc;
        let (space, own_axis) = match &settings.space {
            Some(json) => (parse_grid(json, learner.learner(), MAX_CELLS)?, None),
            None if is_moons_svc => (
                moons_grid(settings.tune, settings.grid_size),
                (settings.tune == Tuned::Gamma).then_some("gamma"),
            ),
            None => (parse_grid(&automatic, learner.learner(), MAX_CELLS)?, Some(main.name)),
        };
        let configs = space.grid()?;
        let axis = match varied(&space)[..] {
            [name] if space.parts.len() == 1 && configs.len() <= MAX_GRID_SIZE => Some(name),
            _ => own_axis,
        };
        Ok(Self { learner, axis: axis.map(String::from), configs, space, automatic })
    }

    /// What the search chooses, in a sentence.
    pub fn subject(&self) -> String {
        match (&self.axis, &self.space.names()[..]) {
            (Some(name), _) => name.clone(),
            (None, names @ ([_] | [_, _])) => text::list(names, "and"),
            _ => "hyperparameters".into(),
        }
    }

    /// A candidate's value on the one axis.
    pub fn value(&self, candidate: usize) -> Option<&Value> {
        self.configs[candidate].get(self.axis.as_ref()?)
    }

    /// A candidate, in words.
    pub fn describe(&self, candidate: usize) -> String {
        match self.axis.as_ref().zip(self.value(candidate)) {
            Some((name, value)) => format!("{name} = {}", value.written(name)),
            None => self.configs[candidate].to_string(),
        }
    }
}
