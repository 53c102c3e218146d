//! Some points leave before training, and come back to be predicted.

use chart::{Anchor, Figure, Mark, Orientation, Role};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::split::Split;

use super::picture::{SIDE, points, right, validated};
use crate::experiments::cross_validation::problem::Problem;
use crate::experiments::cross_validation::settings::Settings;
use crate::experiments::parts::percent;
use crate::experiments::parts::scenario::OwnTable;

const NEXT: [&str; 2] = ["Hold them out", "Predict them"];
const BELOW: [f64; 4] = [0.0, 0.8, 1.0, 1.0];

/// The box in which the validation rows wait. It is filled only while they are held out.
fn waiting(problem: &Problem, held_out: &[usize], is_filled: bool) -> Figure {
    let grid = |rows_per_column: f64, orientation| {
        let down = (held_out.len() as f64 * rows_per_column).sqrt().ceil() as usize;
        let across = held_out.len().div_ceil(down);
        let place = |at: usize| {
            [
                (at % across + 1) as f64 / (across + 1) as f64,
                1.0 - (at / across + 1) as f64 / (down + 1) as f64,
            ]
        };
        problem.rows.stones_at(held_out, (0..held_out.len()).map(place)).only(orientation)
    };
    let stones = [grid(1.0, Orientation::Wide), grid(1.0 / 16.0, Orientation::Narrow)];
    let count = if is_filled { held_out.len() } else { 0 };
    Figure::blank("validation", "The validation set", [0.0, 1.0], [0.0, 1.0])
        .place([0.68, 0.15, 0.98, 0.85], [0.0, 0.81, 1.0, 1.0])
        .heading(Role::Reported, "Validation set")
        .border(Role::Reported)
        .marks(stones.into_iter().filter(|_| is_filled))
        .summary(format!("The validation set holds {}.", text::plural(count, "row")))
}

fn scores(training: f64, validation: f64) -> Figure {
    let (training, validation) = (percent(training), percent(validation));
    let both = |first, second, orientation| {
        [
            Mark::headline(Role::Ink, first, Anchor::Start, &training, "training score")
                .only(orientation),
            Mark::headline(Role::Reported, second, Anchor::Start, &validation, "validation score")
                .only(orientation),
        ]
    };
    Figure::blank("score", "The two scores", [0.0, 1.0], [0.0, 1.0])
        .place(SIDE, BELOW)
        .marks(both([0.05, 0.72], [0.05, 0.28], Orientation::Wide).map(|mark| mark.size(3.0)))
        .marks(both([0.1, 0.45], [0.55, 0.45], Orientation::Narrow))
        .summary(format!(
            "The training score is {training}, and the validation score is {validation}."
        ))
}

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let (problem, step) = (Problem::new(settings, table)?, step.up_to(NEXT.len()));
    let (split, all) = (&problem.folds[0], problem.unsplit());
    let boundary = problem.boundary(if step == 0 { &all } else { split }, jobs)?;
    let (held_out, kept) = (split.test.len(), split.train.len());
    let figure = points(&problem, boundary.as_ref(), 0.8);
    let (caption, figures) = match step {
        0 => (
            format!(
                "A fair score needs rows that the model has not seen. So pick [{held_out} of the {} rows](reported) at random{}.",
                all.train.len(),
                if table.is_some_and(OwnTable::has_groups) { ", in whole groups" } else { "" }
            ),
            vec![
                figure.marks(validated(&problem, split, None)),
                waiting(&problem, &split.test, false),
            ],
        ),
        1 => (
            format!(
                "The rows that are held out form [the validation set](reported). The model is trained again, on the other {kept} only."
            ),
            vec![
                figure.marks([problem.rows.stones(&split.train)]),
                waiting(&problem, &split.test, true),
            ],
        ),
        _ => {
            let own = Split { train: split.train.clone(), test: split.train.clone() };
            let mut figures = vec![figure.marks(validated(&problem, split, boundary.as_ref()))];
            let caption = problem.scores(&own, jobs)?.zip(boundary).map(|(training, boundary)| {
                let (training, right) =
                    (training[problem.position], right(&problem, split, &boundary));
                let validation = problem.rows.score(&split.test, &boundary);
                figures.push(scores(training, validation));
                let verdict = match training - validation {
                    gap if gap >= 0.1 => {
                        "It does much better on its training rows, which is a sign of overfitting."
                    }
                    _ => "Memorising cannot help here, so this score is fair.",
                };
                let unseen = text::plural(held_out, "unseen row");
                match problem.is_quantity() {
                    true => format!(
                        "On {unseen}, the model has [an R² of {}](reported). {verdict}",
                        percent(validation)
                    ),
                    false => {
                        format!("The model gets [{right} of {unseen}](reported) right. {verdict}")
                    }
                }
            });
            (caption.unwrap_or_default(), figures)
        }
    };
    Ok(SceneView::new(caption, figures).steps(step, &NEXT).hint(problem.slider()))
}
