//! A grid's scores as tiles, stronger where they are higher.

use chart::{Figure, Mark, Role, Shape, Tile};
use ml::learn::Config;

use crate::experiments::parts::percent;
use crate::experiments::parts::surface::Layout;

/// Scores further than this below the best are all palest, so that the good ones differ.
const MAX_SPAN: f64 = 0.2;
const LEAST_SPAN: f64 = 0.05;

/// The scores that get the palest and the strongest fill.
#[derive(Clone, Copy)]
pub struct Shades {
    best: f64,
    span: f64,
}

impl Shades {
    pub fn of(scores: &[f64]) -> Self {
        let best = scores.iter().copied().fold(f64::NAN, f64::max);
        let worst = scores.iter().copied().fold(f64::NAN, f64::min);
        Self { best, span: (best - worst).clamp(LEAST_SPAN, MAX_SPAN) }
    }

    pub fn tile(self, edges: [f64; 4], score: f64) -> Tile {
        let fill = (1.0 - (self.best - score) / self.span).clamp(0.0, 1.0).powi(2);
        let text = if score.is_nan() { String::new() } else { text::fixed(100.0 * score, 0) };
        Tile { edges, fill, text }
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
pub struct Map {
    pub layout: Layout,
    pub configs: Vec<Config>,
}

impl Map {
    pub fn tiles(&self, role: Role, scores: &[f64], shades: Shades) -> Mark {
        let tiles =
            (0..).zip(scores).map(|(cell, &score)| shades.tile(self.layout.edges(cell), score));
        let name = if role == Role::Truth { "True accuracy" } else { "CV accuracy" };
        Mark::new(role, Shape::Tiles(tiles.collect()))
            .named(name)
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
