//! A synthetic score with one peak, the designs that sample it, and a search's best score so far.

use std::collections::HashSet;

use ml::random::{Generator, design};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PeakFunction {
    pub peak: f64,
    pub width: f64,
    pub minor: f64,
    pub dimensions: usize,
}

impl PeakFunction {
    /// The part of the score that x₀ decides.
    pub fn profile(&self, x: f64) -> f64 {
        libm::exp(-(x - self.peak) * (x - self.peak) / self.width)
    }

    pub fn score(&self, point: &[f64]) -> f64 {
        self.profile(point[0])
            + self.minor * point[1..].iter().map(|x| libm::cos(6.0 * x)).sum::<f64>()
    }

    pub fn maximum(&self) -> f64 {
        1.0 + self.max_from_others()
    }

    pub fn cells(&self, values: usize) -> f64 {
        libm::pow(values as f64, self.dimensions as f64)
    }

    /// The share of the peak's height that a grid reaches.
    pub fn grid_share(&self, values: usize) -> f64 {
        design::linspace(0.0, 1.0, values).into_iter().map(|x| self.profile(x)).fold(0.0, f64::max)
    }

    /// Every grid includes 0, where the other parameters are at their best.
    pub fn grid_best(&self, values: usize) -> f64 {
        self.grid_share(values) + self.max_from_others()
    }

    pub fn max_from_others(&self) -> f64 {
        self.minor * (self.dimensions - 1) as f64
    }

    /// No point with x₀ further than this from the peak can beat `best`.
    fn reach(&self, best: f64) -> f64 {
        let needed = best - self.max_from_others() - 1e-9;
        if needed > 0.0 { (-self.width * libm::log(needed)).sqrt() } else { f64::INFINITY }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Design {
    /// With this many values on each axis.
    Grid(usize),
    Random,
    Sobol,
    Latin,
}

impl Design {
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid(_) => "grid",
            Self::Random => "random",
            Self::Sobol => "sobol",
            Self::Latin => "latin",
        }
    }

    /// Calls `visit` with each point in turn.
    pub fn for_each_point(
        self,
        dimensions: usize,
        budget: usize,
        seed: u32,
        visit: &mut dyn FnMut(&[f64]),
    ) {
        let mut stream = Generator::new(seed.into());
        let axes: Vec<Vec<f64>> = match self {
            Self::Grid(values) => vec![design::linspace(0.0, 1.0, values)],
            Self::Latin => {
                (0..dimensions).map(|_| design::latin_axis(budget, &mut stream)).collect()
            }
            Self::Random | Self::Sobol => Vec::new(),
        };
        let mut point = vec![0.0; dimensions];
        for index in 0..budget {
            match self {
                Self::Random => point.fill_with(|| stream.random()),
                Self::Sobol => point = design::sobol(index, dimensions, seed),
                Self::Latin => point.iter_mut().zip(&axes).for_each(|(x, axis)| *x = axis[index]),
                Self::Grid(values) => {
                    let mut rest = index;
                    for x in point.iter_mut().rev() {
                        (*x, rest) = (axes[0][rest % values], rest / values);
                    }
                }
            }
            visit(&point);
        }
    }

    /// How many different values of x₀ it tries.
    pub fn distinct(self, dimensions: usize, budget: usize, seed: u32) -> usize {
        let mut seen = HashSet::new();
        self.for_each_point(dimensions, budget, seed, &mut |point| {
            seen.insert(point[0].to_bits());
        });
        seen.len()
    }

    pub fn seconds(self, dimensions: usize, budget: usize) -> f64 {
        let per_coordinate = if self == Self::Random { 6e-9 } else { 3.5e-8 };
        5e-6 + (budget * dimensions) as f64 * per_coordinate
    }

    pub fn bytes(self, dimensions: usize, budget: usize) -> f64 {
        if self == Self::Latin { 8.0 * (budget * (dimensions + 2)) as f64 } else { 0.0 }
    }
}

/// Each evaluation that beat all before it: how many had been made, and its score.
#[derive(Serialize, Deserialize)]
pub struct BestSoFar(Vec<(usize, f64)>);

impl BestSoFar {
    pub fn of(landscape: PeakFunction, design: Design, budget: usize, seed: u32) -> Self {
        let (mut made, mut best, mut reach, mut records) =
            (0, f64::NEG_INFINITY, f64::INFINITY, Vec::new());
        design.for_each_point(landscape.dimensions, budget, seed, &mut |point| {
            made += 1;
            let score = if (point[0] - landscape.peak).abs() <= reach {
                landscape.score(point)
            } else {
                best
            };
            if score > best {
                (best, reach) = (score, landscape.reach(score));
                records.push((made, score));
            }
        });
        Self(records)
    }

    pub fn best(&self, budget: usize) -> f64 {
        self.0[self.0.partition_point(|record| record.0 <= budget) - 1].1
    }
}
