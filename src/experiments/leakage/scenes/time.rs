//! A test day between two training days.

use std::ops::Range;

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use ml::stats::{self, argmax};

use super::stage::{Picture, Stage};
use crate::experiments::leakage::first_dataset::{FirstDataset, FoldResult};

/// The days in the close view, and in the view of the predictions.
const CLOSE: usize = 12;
const WIDE: usize = 66;

/// The days up to the end of the right way's test fold, which both ways are compared on.
fn compared_days(data: &FirstDataset) -> Range<usize> {
    let end = Stage::Corrected.fold(data).split.test.last().map_or(WIDE, |day| day + 1);
    end.saturating_sub(WIDE)..end
}

/// The test day to look at closely, with its nearest training days. Where it can, it is near the
/// middle of these days, and is predicted from both the day before and the day after.
fn example<'a>(fold: &'a FoldResult, days: &Range<usize>, total: usize) -> (usize, &'a [usize]) {
    let middle = days.start.midpoint(days.end);
    let tested = fold.split.test.iter().copied().zip(fold.neighbours.iter().map(Vec::as_slice));
    let rank = |&(day, nearest): &(usize, &[usize])| {
        let is_between = nearest.contains(&(day - 1)) && nearest.contains(&(day + 1));
        (!is_between, day.abs_diff(middle))
    };
    let inner = tested.filter(|own| (CLOSE / 2..total - CLOSE / 2).contains(&own.0));
    inner.min_by_key(rank).expect("a fold tests more days than lie at the two ends")
}

/// The anchors of two labels that keep clear of each other.
fn sides(first_is_higher: bool) -> [Anchor; 2] {
    if first_is_higher { [Anchor::Above, Anchor::Below] } else { [Anchor::Below, Anchor::Above] }
}

pub fn picture(data: &FirstDataset, stage: Stage) -> Picture {
    let (days, fold, role) = (data.targets.len(), stage.fold(data), stage.role());
    let (example, nearest) = example(Stage::Mistake.fold(data), &compared_days(data), days);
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
        let link = |&day: &usize| [at(day)[0], at(day)[1], at(example)[0], at(example)[1]];
        let links = Mark::new(role, Shape::Segments(nearest.iter().map(link).collect()));
        marks.insert(1, links.strong().staggered());
        marks.push(Mark::new(role, Shape::Rings(vec![at(example)])).size(1.15));
        let used = Shape::Rings(nearest.iter().map(|&day| at(day)).collect());
        marks.push(Mark::new(Role::Neutral, used));
        let [before, own, after] = [example - 1, example, example + 1].map(|day| data.targets[day]);
        let [side, other] = sides(2.0 * own > before + after);
        // Each label starts a little way out, to clear its ring.
        let [low, high] = stats::range(&heights);
        let lift = 0.07 * (high - low);
        let label = |role, day: usize, side, words| {
            let [x, y] = at(day);
            Mark::label(
                role,
                [x, if side == Anchor::Above { y + lift } else { y - lift }],
                side,
                words,
            )
        };
        marks.push(label(role, example, side, "test day").strong());
        marks.push(label(Role::Neutral, example + 1, other, "the next day"));
    } else if stage > Stage::Mistake {
        let errors =
            tested().map(|(&day, &predicted)| [at(day)[0], at(day)[1], at(day)[0], predicted]);
        let errors = Mark::new(role, Shape::Segments(errors.collect())).key("error");
        marks.insert(1, errors.strong());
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
    let [low, high] = stats::range(&heights);
    let margin = (high - low) * if stage == Stage::Data { 0.05 } else { 0.2 };
    let x =
        Axis::linear("Day").format(Format::Whole).range(shown.start as f64, shown.end as f64 + 1.0);
    let y = Axis::linear("").range(low - margin, high + margin).bare();
    let figure = Figure::new(stage.figure_id(), "The value on each day", x, y);
    Picture { title, caption, figure: figure.heading(Role::Ink, heading).marks(marks) }
}
