//! The region that is searched: a unit cube whose dimensions may be discrete.

use ml::random::Generator;
use serde::{Deserialize, Serialize};

pub type UnitPoint = Vec<f64>;

/// The value of a coordinate that is inactive in its branch.
const INACTIVE: f64 = 0.5;

/// A discrete dimension is divided into equal cells, each represented by its centre.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Dimension {
    Continuous,
    /// Levels in order, so that neighbours are alike.
    Integer(u32),
    /// Levels of which any two are equally unlike.
    Categorical(u32),
}

impl Dimension {
    fn levels(self) -> Option<u32> {
        match self {
            Self::Continuous => None,
            Self::Integer(levels) | Self::Categorical(levels) => Some(levels.max(1)),
        }
    }

    /// The cell that holds a coordinate; zero on a continuous dimension.
    pub fn level(self, coordinate: f64) -> u32 {
        self.levels().map_or(0, |levels| ((coordinate * f64::from(levels)) as u32).min(levels - 1))
    }

    fn centre(self, level: u32) -> f64 {
        (f64::from(level) + 0.5) / f64::from(self.levels().unwrap_or(1))
    }

    fn snap(self, coordinate: f64) -> f64 {
        match self {
            Self::Continuous => coordinate.clamp(0.0, 1.0),
            _ => self.centre(self.level(coordinate)),
        }
    }

    /// The squared distance between two snapped coordinates.
    #[inline]
    pub(super) fn squared_difference(self, one: f64, other: f64) -> f64 {
        match self {
            Self::Categorical(_) => f64::from(one != other),
            _ => (one - other) * (one - other),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnitSpace {
    dimensions: Vec<Dimension>,
    /// For each level of the first dimension, the other dimensions that have an effect. Empty if
    /// all do.
    branches: Vec<Vec<usize>>,
}

impl UnitSpace {
    pub fn new(dimensions: Vec<Dimension>) -> Self {
        Self { dimensions, branches: Vec::new() }
    }

    pub fn continuous(dimensions: usize) -> Self {
        Self::new(vec![Dimension::Continuous; dimensions])
    }

    /// A space whose first dimension chooses among `branches`, each a list of positions in
    /// `dimensions`.
    pub fn branching(dimensions: Vec<Dimension>, branches: Vec<Vec<usize>>) -> Self {
        Self { dimensions, branches }
    }

    pub fn dimensions(&self) -> &[Dimension] {
        &self.dimensions
    }

    /// How many dimensions offer a choice.
    pub fn free_dimensions(&self) -> usize {
        self.dimensions.iter().filter(|dimension| dimension.levels() != Some(1)).count()
    }

    /// The canonical point: cell centres, with inactive coordinates at a fixed value.
    pub fn snap(&self, mut point: UnitPoint) -> UnitPoint {
        let branch = point.first().map_or(0, |&first| self.dimensions[0].level(first));
        for (position, (coordinate, dimension)) in
            point.iter_mut().zip(&self.dimensions).enumerate()
        {
            *coordinate = dimension.snap(if self.is_active(branch, position) {
                *coordinate
            } else {
                INACTIVE
            });
        }
        point
    }

    /// Whether two points share their levels, and are this close on every continuous dimension.
    pub(super) fn are_alike(&self, one: &[f64], other: &[f64], resolution: f64) -> bool {
        self.dimensions.iter().zip(one).zip(other).all(
            |((dimension, one), other)| match dimension {
                Dimension::Continuous => (one - other).abs() < resolution,
                _ => one == other,
            },
        )
    }

    pub(super) fn draw(&self, random: &mut Generator) -> UnitPoint {
        self.snap(self.dimensions.iter().map(|_| random.random()).collect())
    }

    /// A neighbour about `step_size` away on each dimension. Levels change now and then however
    /// small the step, since a short step would never leave its cell.
    pub(super) fn perturb(
        &self,
        point: &[f64],
        step_size: f64,
        random: &mut Generator,
    ) -> UnitPoint {
        let chance = 0.5 / self.free_dimensions() as f64;
        let moved =
            point.iter().zip(&self.dimensions).map(|(&coordinate, dimension)| match *dimension {
                Dimension::Categorical(_) if random.random() < chance => random.random(),
                Dimension::Categorical(_) => coordinate,
                Dimension::Integer(levels) if random.random() < chance => {
                    coordinate + random.normal() * step_size.max(1.0 / f64::from(levels.max(1)))
                }
                _ => coordinate + random.normal() * step_size,
            });
        self.snap(moved.collect())
    }

    /// The first cell that passes the test, for when random draws find none. It looks at no more
    /// cells than fail.
    pub(super) fn find(&self, is_new: &dyn Fn(&[f64]) -> bool) -> Option<UnitPoint> {
        (0..self.branches.len().max(1) as u32).find_map(|branch| {
            let mut cells = (0u32..).map_while(|index| self.cell(branch, index));
            cells.find(|point| is_new(point))
        })
    }

    fn cell(&self, branch: u32, mut index: u32) -> Option<UnitPoint> {
        let coordinates = self.dimensions.iter().enumerate().map(|(position, dimension)| {
            if position == 0 && !self.branches.is_empty() {
                return dimension.centre(branch);
            }
            let levels =
                dimension.levels().filter(|_| self.is_active(branch, position)).unwrap_or(1);
            let level = index % levels;
            index /= levels;
            dimension.centre(level)
        });
        let point = self.snap(coordinates.collect());
        (index == 0).then_some(point)
    }

    fn is_active(&self, branch: u32, position: usize) -> bool {
        position == 0
            || self.branches.get(branch as usize).is_none_or(|own| own.contains(&position))
    }
}
