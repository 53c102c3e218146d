//! The figure of points that every scene has, and the place of the figure beside it.

use chart::{Figure, Mark, Role};
use ml::split::Split;

use crate::experiments::cross_validation::problem::Problem;
use crate::experiments::parts::boundaries::Boundary;

/// Beside the points in a wide picture.
pub const SIDE: [f64; 4] = [0.66, 0.0, 1.0, 1.0];

/// In a narrow picture, it takes this share of the height.
pub fn points(problem: &Problem, boundary: Option<&Boundary>, height: f64) -> Figure {
    let (count, chosen) = (problem.rows.points.len(), problem.chosen());
    let summary = match problem.table {
        Some(table) => table.plane().summary(),
        None => {
            format!("{count} light and dark rows, and the boundary of the model with {chosen}.")
        }
    };
    let title =
        if problem.rows.has_boundary() { "The rows and the model's boundary" } else { "The rows" };
    (problem.rows.figure("points", title, problem.extent, boundary))
        .place([0.0, 0.0, 0.63, 1.0], [0.0, 0.0, 1.0, height])
        .summary(summary)
}

/// The errors that a model makes on the rows that it was trained on, which are all of them.
pub fn training_errors(problem: &Problem, boundary: &Boundary) -> Mark {
    let [_, mut wrong] = problem.rows.answers(Role::Ink, &problem.unsplit().test, boundary);
    wrong.staggered = false;
    wrong
}

/// All of the rows, with those that are held out ringed, and marked once they have been predicted.
pub fn validated(problem: &Problem, split: &Split, boundary: Option<&Boundary>) -> Vec<Mark> {
    let rows = &problem.rows;
    let verdicts = boundary.map(|own| rows.answers(Role::Reported, &split.test, own));
    let training = rows.stones(&split.train);
    let training = if boundary.is_some() { training.faint() } else { training };
    let marks = [training, rows.rings(Role::Reported, &split.test), rows.stones(&split.test)];
    marks.into_iter().chain(verdicts.into_iter().flatten()).collect()
}

/// How many of the split's held-out rows were predicted right.
pub fn right(problem: &Problem, split: &Split, boundary: &Boundary) -> usize {
    (problem.rows.score(&split.test, boundary) * split.test.len() as f64).round() as usize
}
