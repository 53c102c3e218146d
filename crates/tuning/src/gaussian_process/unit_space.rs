//! The region that is searched: a unit cube whose sides may be cut into levels.

use ml::random::Generator;
use serde::{Deserialize, Serialize};

pub type UnitPoint = Vec<f64>;

/// Where a coordinate rests while it has no effect.
const IDLE: f64 = 0.5;

/// A side with levels is cut into that many equal cells, each stood for by its centre.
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

    /// The cell that holds a coordinate; zero on a continuous side.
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
    pub(super) fn gap(self, one: f64, other: f64) -> f64 {
        match self {
            Self::Categorical(_) => f64::from(one != other),
            _ => (one - other) * (one - other),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnitSpace {
    sides: Vec<Dimension>,
    /// For each level of the first side, the other sides that have an effect. Empty if all do.
    branches: Vec<Vec<usize>>,
}

impl UnitSpace {
    pub fn new(sides: Vec<Dimension>) -> Self {
        Self { sides, branches: Vec::new() }
    }

    pub fn continuous(dimensions: usize) -> Self {
        Self::new(vec![Dimension::Continuous; dimensions])
    }

    /// A cube whose first side chooses among `branches`, each a list of positions in `sides`.
    pub fn branching(sides: Vec<Dimension>, branches: Vec<Vec<usize>>) -> Self {
        Self { sides, branches }
    }

    pub fn sides(&self) -> &[Dimension] {
        &self.sides
    }

    /// How many sides offer a choice.
    pub fn free_dimensions(&self) -> usize {
        self.sides.iter().filter(|side| side.levels() != Some(1)).count()
    }

    /// The one point that stands for all that mean the same as this.
    pub fn snap(&self, mut point: UnitPoint) -> UnitPoint {
        let branch = point.first().map_or(0, |&first| self.sides[0].level(first));
        for (position, (coordinate, side)) in point.iter_mut().zip(&self.sides).enumerate() {
            *coordinate =
                side.snap(if self.is_active(branch, position) { *coordinate } else { IDLE });
        }
        point
    }

    /// Whether two points share their levels, and are this close on every continuous side.
    pub(super) fn are_alike(&self, one: &[f64], other: &[f64], resolution: f64) -> bool {
        self.sides.iter().zip(one).zip(other).all(|((side, one), other)| match side {
            Dimension::Continuous => (one - other).abs() < resolution,
            _ => one == other,
        })
    }

    pub(super) fn draw(&self, random: &mut Generator) -> UnitPoint {
        self.snap(self.sides.iter().map(|_| random.random()).collect())
    }

    /// A neighbour about `reach` away on each side. Levels change now and then however small the
    /// reach, since a short step would never leave its cell.
    pub(super) fn nudge(&self, point: &[f64], reach: f64, random: &mut Generator) -> UnitPoint {
        let chance = 0.5 / self.free_dimensions() as f64;
        let moved = point.iter().zip(&self.sides).map(|(&coordinate, side)| match *side {
            Dimension::Categorical(_) if random.random() < chance => random.random(),
            Dimension::Categorical(_) => coordinate,
            Dimension::Integer(levels) if random.random() < chance => {
                coordinate + random.normal() * reach.max(1.0 / f64::from(levels.max(1)))
            }
            _ => coordinate + random.normal() * reach,
        });
        self.snap(moved.collect())
    }

    /// The first cell that passes the test, for when random draws find none. It looks at no more
    /// cells than fail.
    pub(super) fn find(&self, is_new: &dyn Fn(&[f64]) -> bool) -> Option<UnitPoint> {
        (0..self.branches.len().max(1) as u32).find_map(|branch| {
            let cells = (0u32..).map_while(|index| self.cell(branch, index));
            cells.into_iter().find(|point| is_new(point))
        })
    }

    fn cell(&self, branch: u32, mut index: u32) -> Option<UnitPoint> {
        let coordinates = self.sides.iter().enumerate().map(|(position, side)| {
            if position == 0 && !self.branches.is_empty() {
                return side.centre(branch);
            }
            let levels = side.levels().filter(|_| self.is_active(branch, position)).unwrap_or(1);
            let level = index % levels;
            index /= levels;
            side.centre(level)
        });
        let point = self.snap(coordinates.collect());
        (index == 0).then_some(point)
    }

    fn is_active(&self, branch: u32, position: usize) -> bool {
        position == 0
            || self.branches.get(branch as usize).is_none_or(|own| own.contains(&position))
    }
}
