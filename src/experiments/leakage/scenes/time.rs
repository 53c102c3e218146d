//! A test day between two training days.

use std::ops::Range;

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};

use super::stage::{Picture, Stage};
use crate::experiments::leakage::first_dataset::{FirstDataset, FoldResult};

/// The days that the close view shows.
const WINDOW: usize = 24;

/// The days around the first test day, from the middle on, whose two neighbours both train.
fn window(fold: &FoldResult, days: usize) -> (usize, Range<usize>) {
    let trains = |day: usize| fold.split.train.contains(&day);
    let is_between = |&day: &usize| !trains(day) && trains(day - 1) && trains(day + 1);
    let day = (days / 2..days - WINDOW).find(is_between).unwrap_or(days / 2);
    (day, day - WINDOW / 2..day + WINDOW / 2 + 1)
}

pub fn picture(data: &FirstDataset, stage: Stage) -> Picture {
    let (days, fold, role) = (data.targets.len(), stage.fold(data), stage.role());
    let (example, close) = window(fold, days);
    let shown = if stage == Stage::Mistake { close } else { 0..days };
    let at = |day: usize| [day as f64 + 1.0, data.targets[day]];
    let size = if stage == Stage::Mistake { 1.0 } else { 0.6 };
    let dots = |role, name: &str, days: &[usize]| {
        let own: Vec<usize> = days.iter().copied().filter(|day| shown.contains(day)).collect();
        let points = own.iter().map(|&day| at(day)).collect();
        Mark::new(role, Shape::Dots(points)).named(name).key("day").ids(own).size(size)
    };

    let line = Mark::new(Role::Neutral, Shape::Line((0..days).map(at).collect())).key("series");
    let (mut marks, all) = (vec![line.faint()], (0..days).collect::<Vec<_>>());
    let mut heights: Vec<f64> = shown.clone().map(|day| data.targets[day]).collect();
    if stage == Stage::Data {
        marks.push(dots(Role::Neutral, "Day", &all));
    } else {
        marks.push(dots(Role::Neutral, "Training day", &fold.split.train));
        marks.push(dots(role, "Test day", &fold.split.test));
    }
    let tested = || fold.split.test.iter().zip(&fold.predicted);
    if stage == Stage::Mistake {
        let own = fold.split.test.iter().filter(|day| shown.contains(day));
        marks.push(Mark::new(role, Shape::Rings(own.map(|&day| at(day)).collect())));
        let sources =
            fold.split.test.iter().zip(&fold.neighbours).filter(|own| shown.contains(own.0));
        let links = sources.flat_map(|(&day, nearest)| {
            let [x, y] = at(day);
            let near = nearest.iter().filter(|other| shown.contains(other));
            near.map(move |&other| [x, y, at(other)[0], at(other)[1]])
        });
        marks.insert(1, Mark::new(role, Shape::Segments(links.collect())).staggered());
        marks.push(Mark::label(role, at(example), Anchor::Above, "test day").strong());
    } else if stage > Stage::Mistake {
        let errors =
            tested().map(|(&day, &predicted)| [at(day)[0], at(day)[1], at(day)[0], predicted]);
        let errors = Mark::new(role, Shape::Segments(errors.collect())).key("error");
        marks.insert(1, errors);
        let predictions = tested().map(|(&day, &predicted)| [at(day)[0], predicted]);
        let predictions = Mark::new(Role::Ink, Shape::Dots(predictions.collect()));
        marks.push(predictions.named("Prediction").key("prediction").size(0.5));
        heights.extend(&fold.predicted);
    }

    let near = fold.split.test.iter().zip(&fold.neighbours);
    let adjacent = near.filter(|(day, nearest)| day.abs_diff(nearest[0]) == 1).count();
    let (error, count) = (text::fixed(fold.score, 1), fold.split.test.len());
    let tested = stage.coloured("test days");
    let (title, caption) = match stage {
        Stage::Data => (
            "Each day follows the last",
            "This value moves up or down at random each day. So do the five columns that we use to predict it.".into(),
        ),
        Stage::Mistake => (
            "Shuffling shows the future",
            format!("The model averages the three most similar training days. For {adjacent} of {count} {tested}, the closest is the day before or after."),
        ),
        Stage::Scored => (
            "The model only fills gaps",
            format!("Lines join the {tested} to [their predictions](ink). With training days on both sides, the error in this fold is {error}."),
        ),
        Stage::Corrected => (
            "Train on the past only",
            format!("Now all {tested} come after the training days, as in real use. The error in this fold is {error}."),
        ),
    };
    let heading = match stage {
        Stage::Data => format!("One value on {days} days"),
        Stage::Mistake => format!("{}, a closer look", stage.fold_name(data)),
        _ => stage.fold_name(data),
    };
    let [low, high] = [f64::min, f64::max].map(|pick| heights.iter().copied().fold(f64::NAN, pick));
    let margin = (high - low) * if stage == Stage::Mistake { 0.15 } else { 0.05 };
    let x =
        Axis::linear("Day").format(Format::Whole).range(shown.start as f64, shown.end as f64 + 1.0);
    let y = Axis::linear("").range(low - margin, high + margin).bare();
    let figure = Figure::new(stage.figure_id(), "The value on each day", x, y);
    Picture { title, caption, figure: figure.heading(Role::Ink, heading).marks(marks) }
}
