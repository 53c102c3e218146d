//! A grid's scores as tiles, stronger where they are higher.

use chart::{Figure, Mark, Role, Shape, Tile};
use ml::learn::{Config, Learner, Metric, Simpler};

use crate::experiments::grid_search::search::Search;
use crate::experiments::parts::percent;
use crate::experiments::parts::scenario::{OwnTable, score_name};
use crate::experiments::parts::surface::{Layout, Shades};

pub fn shades(scores: &[f64]) -> Shades {
    Shades::of(scores, Metric::Accuracy)
}

/// In whole percentages, which fit a phone's cells.
pub fn tile(shades: Shades, edges: [f64; 4], score: f64) -> Tile {
    shades.tile(edges, score, |score| text::fixed(100.0 * score, 0))
}

/// A hyperparameter's name for an axis of numbers, with the way in which the model changes.
pub fn axis_label(learner: &dyn Learner, name: &str) -> String {
    match learner.parameter(name).map(|parameter| parameter.simpler) {
        Some(Simpler::Lower) => format!("{name} (smaller is simpler)"),
        Some(Simpler::Higher) => format!("{name} (larger is simpler)"),
        _ => name.into(),
    }
}

pub fn tips(configs: &[Config], scores: &[f64]) -> Vec<String> {
    configs
        .iter()
        .zip(scores)
        .map(|(config, &score)| format!("{config}: {}", percent(score)))
        .collect()
}

/// A grid's cells, each in its slot.
pub struct Map<'a> {
    table: Option<&'a OwnTable>,
    pub layout: Layout,
    pub configs: Vec<Config>,
}

impl<'a> Map<'a> {
    pub fn of(search: &Search<'a>) -> Self {
        Self { table: search.table, layout: search.layout(), configs: search.configs() }
    }

    pub fn tiles(&self, role: Role, scores: &[f64], shades: Shades) -> Mark {
        let tiles =
            (0..).zip(scores).map(|(cell, &score)| tile(shades, self.layout.edges(cell), score));
        let truth = if self.table.is_some() { "Test" } else { "True" };
        let kind = if role == Role::Truth { truth } else { "CV" };
        let name = format!("{kind} {}", score_name(self.table));
        Mark::new(role, Shape::Tiles(tiles.collect()))
            .named(&name)
            .key(name)
            .tips(tips(&self.configs, scores))
    }

    /// The value of the `cell` setting that chooses each cell.
    pub fn numbers(&self) -> Vec<String> {
        (1..=self.configs.len()).map(|cell| cell.to_string()).collect()
    }

    pub fn outline(&self, role: Role, name: &str, cells: &[usize]) -> Mark {
        Mark::new(role, self.layout.outline(cells)).strong().named(name)
    }

    /// The heading takes the place of the y axis's name, so the x axis names both.
    pub fn figure(&self, id: &'static str, role: Role, heading: &str) -> Figure {
        let (mut x, y) = (self.layout.x.clone(), self.layout.y.clone());
        if !y.label.is_empty() {
            x.label = format!("{} across, {} up", x.label, y.label);
        }
        Figure::new(id, heading, x, y).heading(role, format!("{heading}, %"))
    }
}
