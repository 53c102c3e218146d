//! The same model on one random split after another: its validation scores pile up, far apart.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use super::picture::{SIDE, points, validated};
use crate::experiments::cross_validation::problem::Problem;
use crate::experiments::cross_validation::settings::Settings;
use crate::experiments::parts::percent;
use crate::experiments::parts::scenario::OwnTable;

const SPLITS: usize = 12;

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let (problem, step) = (Problem::new(settings, table)?, step.up_to(SPLITS - 1));
    let splits = (0..SPLITS).map(|number| problem.holdout(number)).collect::<Result<Vec<_>>>()?;
    let boundary = problem.boundary(&splits[step], jobs)?;
    let score =
        |split| Ok(problem.scores(split, jobs)?.map_or(f64::NAN, |all| all[problem.position]));
    let scores = splits.iter().map(score).collect::<Result<Vec<f64>>>()?;
    let so_far = &scores[..=step];
    let (lowest, highest) = so_far
        .iter()
        .fold((1.0, f64::NAN), |(low, high): (f64, f64), &score| (low.min(score), high.max(score)));

    let caption = match step {
        _ if so_far.iter().any(|score| score.is_nan()) => String::new(),
        0 => format!(
            "This split gives [{}](reported). Press Play to see the scores that other validation rows give.",
            percent(lowest)
        ),
        _ if lowest == highest => format!(
            "So far, all {} splits give [{}](reported). Only the validation rows change.",
            step + 1,
            percent(lowest)
        ),
        _ => format!(
            "With the same {}, {} splits give [{} to {}](reported). The score of one split depends on luck.",
            problem.hyperparameter.symbol,
            step + 1,
            percent(lowest),
            percent(highest)
        ),
    };

    // Equal scores stand on each other.
    let below =
        |at: usize| scores[..at].iter().filter(|&&other| other == scores[at]).count() as f64;
    let place = |at: usize| [scores[at], below(at) + 0.6];
    let tallest = (0..SPLITS).map(below).fold(4.0, f64::max);
    let [least, most] = match table {
        Some(_) => [f64::min, f64::max].map(|end| scores.iter().copied().fold(scores[step], end)),
        None => [scores.iter().copied().fold(0.65, f64::min), 1.0],
    };
    let (least, most) = if least.is_nan() { (0.65, 1.0) } else { (least, most) };
    let x = Axis::linear("Validation score")
        .format(Format::Percent(1))
        .range(least - 0.05, most + 0.03);
    let y = Axis::linear("").range(0.0, tallest + 3.0).bare();
    let dots = |numbers: std::ops::Range<usize>| {
        Mark::new(Role::Reported, Shape::Dots(numbers.clone().map(place).collect()))
            .named("Split")
            .key("split")
            .tips(
                numbers
                    .clone()
                    .map(|at| format!("Split {}: {}", at + 1, percent(scores[at])))
                    .collect(),
            )
            .ids(numbers)
    };
    let top = [scores[step], tallest + 2.2];
    let reading = format!("split {}: {}", step + 1, percent(scores[step]));
    let pile = Figure::new("scores", "The score of each split", x, y)
        .place([SIDE[0], 0.2, 1.0, 0.9], [0.0, 0.62, 1.0, 1.0])
        .marks([
            Mark::new(Role::Reported, Shape::Segments(vec![[top[0], 0.0, top[0], top[1] - 0.7]]))
                .faint(),
            dots(0..step).faint().size(1.6),
            dots(step..step + 1).strong().size(1.2).origins([top]),
            Mark::label(Role::Reported, top, Anchor::Centre, reading)
                .strong()
                .size(1.2)
                .key("reading"),
        ])
        .summary(lab::caption::plain(&caption));
    let figure = points(&problem, boundary.as_ref(), 0.62).marks(validated(
        &problem,
        &splits[step],
        boundary.as_ref(),
    ));
    Ok(SceneView::new(caption, [figure, pile])
        .player(step, SPLITS - 1, if step < 3 { 1.4 } else { 0.8 })
        .hint(problem.slider()))
}
