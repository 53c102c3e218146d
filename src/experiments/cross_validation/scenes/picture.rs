//! The figure of points that every scene has, and the place of the figure beside it.

use chart::{Figure, Mark, Role};
use ml::split::Split;

use crate::experiments::cross_validation::problem::Problem;
use crate::experiments::parts::boundaries::Boundary;
use crate::experiments::parts::rows::{regions, rows_figure};

/// Beside the points in a wide picture.
pub const SIDE: [f64; 4] = [0.66, 0.0, 1.0, 1.0];

/// In a narrow picture, it takes this share of the height.
pub fn points(problem: &Problem, boundary: Option<&Boundary>, height: f64) -> Figure {
    let (count, chosen) = (problem.rows.points.len(), problem.chosen());
    rows_figure("points", "The rows and the model's boundary", problem.extent)
        .place([0.0, 0.0, 0.63, 1.0], [0.0, 0.0, 1.0, height])
        .marks(boundary.map(|boundary| regions(boundary, problem.extent)))
        .summary(format!(
            "{count} light and dark rows, and the boundary of the model with {chosen}."
        ))
}

/// All of the rows, with those that are held out ringed, and marked once they have been predicted.
pub fn validated(problem: &Problem, split: &Split, boundary: Option<&Boundary>) -> Vec<Mark> {
    let rows = &problem.rows;
    let verdicts =
        boundary.map(|own| rows.right_and_wrong(Role::Reported, &split.test, &own.predicted));
    let training = rows.stones(&split.train);
    let training = if boundary.is_some() { training.faint() } else { training };
    let marks = [training, rows.rings(Role::Reported, &split.test), rows.stones(&split.test)];
    marks.into_iter().chain(verdicts.into_iter().flatten()).collect()
}

/// How many of the split's held-out rows were predicted right.
pub fn right(problem: &Problem, split: &Split, boundary: &Boundary) -> usize {
    let pairs = split.test.iter().zip(&boundary.predicted);
    pairs.filter(|&(&row, &predicted)| problem.rows.classes[row] == predicted).count()
}
