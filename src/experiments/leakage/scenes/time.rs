//! A test day between two training days.

use std::ops::Range;

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use ml::stats::argmax;

use super::stage::{Picture, Stage};
use crate::experiments::leakage::first_dataset::{FirstDataset, FoldResult};

/// The days in the close view, and in the view of the predictions.
const CLOSE: usize = 16;
const WIDE: usize = 66;

/// The days up to the end of the right way's test fold, which both ways are compared on.
fn compared_days(data: &FirstDataset) -> Range<usize> {
    let end = Stage::Corrected.fold(data).split.test.last().map_or(WIDE, |day| day + 1);
    end.saturating_sub(WIDE)..end
}

/// A test day between two training days, as near to the middle of these days as there is one.
fn example_day(fold: &FoldResult, days: &Range<usize>) -> usize {
    let (trains, middle) =
        (|day: usize| fold.split.train.contains(&day), days.start.midpoint(days.end));
    let is_between = |&day: &usize| !trains(day) && trains(day - 1) && trains(day + 1);
    let inner = days.start + CLOSE / 2..days.end - CLOSE / 2;
    inner.filter(is_between).min_by_key(|day| day.abs_diff(middle)).unwrap_or(middle)
}

/// The anchors of two labels that keep clear of each other.
fn sides(first_is_higher: bool) -> [Anchor; 2] {
    if first_is_higher { [Anchor::Above, Anchor::Below] } else { [Anchor::Below, Anchor::Above] }
}

pub fn picture(data: &FirstDataset, stage: Stage) -> Picture {
    let (days, fold, role) = (data.targets.len(), stage.fold(data), stage.role());
    let example = example_day(Stage::Mistake.fold(data), &compared_days(data));
    let (shown, size) = match stage {
        Stage::Data => (0..days, 0.7),
        Stage::Mistake => (example - CLOSE / 2..example + CLOSE / 2 + 1, 1.25),
        _ => (compared_days(data), 0.85),
    };
    let at = |day: usize| [day as f64 + 1.0, data.targets[day]];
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
    let tested = || fold.split.test.iter().zip(&fold.predicted).filter(|own| shown.contains(own.0));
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
        let [before, own, after] = [example - 1, example, example + 1].map(|day| data.targets[day]);
        let side = sides(2.0 * own > before + after)[0];
        marks.push(Mark::label(role, at(example), side, "test day").strong());
    } else if stage > Stage::Mistake {
        let errors =
            tested().map(|(&day, &predicted)| [at(day)[0], at(day)[1], at(day)[0], predicted]);
        let errors = Mark::new(role, Shape::Segments(errors.collect())).key("error");
        marks.insert(1, errors);
        let predictions = tested().map(|(&day, &predicted)| [at(day)[0], predicted]);
        let predictions = Mark::new(Role::Ink, Shape::Dots(predictions.collect()));
        marks.push(predictions.named("Prediction").key("prediction").size(0.7));
        heights.extend(tested().map(|own| own.1));
        let miss = |(&day, &predicted): (&usize, &f64)| (data.targets[day] - predicted).abs();
        if let Some((&day, &predicted)) = argmax(tested().map(miss)).and_then(|at| tested().nth(at))
        {
            let [own, other] = sides(data.targets[day] > predicted);
            marks.push(Mark::label(role, at(day), own, "test day").strong());
            marks.push(
                Mark::label(Role::Ink, [at(day)[0], predicted], other, "prediction").strong(),
            );
        }
    }

    let near = fold.split.test.iter().zip(&fold.neighbours);
    let adjacent = near.filter(|(day, nearest)| day.abs_diff(nearest[0]) == 1).count();
    let (error, count) = (text::fixed(fold.score, 1), fold.split.test.len());
    let tested = stage.coloured("test days");
    let (title, caption) = match stage {
        Stage::Data => (
            "Each day follows the last",
            "This value moves up or down at random each day. So do the five features that we use to predict it.".into(),
        ),
        Stage::Mistake => (
            "Shuffling shows the future",
            format!("The model averages the three most similar training days. For {adjacent} of {count} {tested}, the closest is the day before or after."),
        ),
        Stage::Scored => (
            "Filling a gap is easy",
            format!("The model fills the gaps between training days. On the {tested} of this fold, its error is {error}."),
        ),
        Stage::Corrected => (
            "Train on the past only",
            format!("Now all {tested} come after the training days, as in real use. In this fold, the error is {error}."),
        ),
    };
    let heading = match stage {
        Stage::Data => format!("One value on {days} days"),
        Stage::Mistake => format!("{}, a closer look", stage.fold_name(data)),
        _ => stage.fold_name(data),
    };
    let [low, high] = [f64::min, f64::max].map(|pick| heights.iter().copied().fold(f64::NAN, pick));
    let margin = (high - low) * if stage == Stage::Data { 0.05 } else { 0.16 };
    let x =
        Axis::linear("Day").format(Format::Whole).range(shown.start as f64, shown.end as f64 + 1.0);
    let y = Axis::linear("").range(low - margin, high + margin).bare();
    let figure = Figure::new(stage.figure_id(), "The value on each day", x, y);
    Picture { title, caption, figure: figure.heading(Role::Ink, heading).marks(marks) }
}
