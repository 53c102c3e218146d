//! The shapes of dots. Roles that meet in a figure differ in shape as well as in colour.

use std::f64::consts::TAU;

use super::Role;
use super::geometry::Point;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Circle,
    Triangle,
    Square,
    Diamond,
    Wedge,
    Plus,
    Cross,
    Star,
}

impl Role {
    pub fn symbol(self) -> Symbol {
        use Symbol::*;
        match self {
            Self::Neutral | Self::Ink | Self::Random => Circle,
            Self::Reported | Self::Bayesian => Triangle,
            Self::Honest | Self::Grid => Square,
            Self::Truth | Self::Sobol => Diamond,
            Self::Halving => Wedge,
            Self::Theory | Self::Hyperband => Plus,
            Self::Latin | Self::Holdout => Cross,
            Self::Guess => Star,
            Self::Class(class) => {
                [Circle, Triangle, Cross, Square, Diamond, Wedge, Plus, Star][class as usize % 8]
            }
        }
    }
}

impl Symbol {
    /// Corners around the origin, sized to look as heavy as a circle of radius 1, which has none.
    pub(super) fn corners(self) -> Vec<Point> {
        // Each arm repeats these corners, given as a turn and a distance from the centre.
        const BAR: &[Point] = &[[-0.052, 1.3], [0.052, 1.3], [0.125, 0.59]];
        let (arms, turn, arm): (u8, f64, &[Point]) = match self {
            Self::Circle => (0, 0.0, &[]),
            Self::Triangle => (3, 0.0, &[[0.0, 1.38]]),
            Self::Wedge => (3, 0.5, &[[0.0, 1.38]]),
            Self::Square => (4, 0.125, &[[0.0, 1.22]]),
            Self::Diamond => (4, 0.0, &[[0.0, 1.27]]),
            Self::Plus => (4, 0.0, BAR),
            Self::Cross => (4, 0.125, BAR),
            Self::Star => (5, 0.0, &[[0.0, 1.5], [0.1, 0.72]]),
        };
        let mut corners = Vec::new();
        for index in 0..arms {
            for [offset, distance] in arm {
                let angle = TAU * (turn + offset + f64::from(index) / f64::from(arms));
                corners.push([distance * libm::sin(angle), -distance * libm::cos(angle)]);
            }
        }
        corners
    }
}
