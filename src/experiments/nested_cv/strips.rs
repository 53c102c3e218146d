//! Every split of both loops, as strips of rows coloured by their role.

use chart::{Anchor, Axis, Figure, Input, Mark, Role, Shape};
use lab::Result;
use ml::data::Dataset;
use ml::split::Split;
use tuning::{Sample, SplitPath};

use super::figures::format_winner;
use super::playback::Playback;
use super::settings::Settings;
use super::task::{NestedRun, NestedTask};
use crate::experiments::parts;

/// Heights within a search's band, from its centre: its caption, its own strip, and its inner strips.
const CAPTION: f64 = -0.33;
const OUTER: [f64; 2] = [-0.19, 0.0];
const INNER: [f64; 2] = [0.04, 0.45];

/// A search's own split and its inner ones, by the same cuts that the fits used.
fn splits(procedure: &NestedTask, search: usize) -> Result<(Split, Vec<Split>)> {
    let sample = Sample::from(Dataset::new(
        ndarray::Array2::zeros((procedure.rows, 0)),
        procedure.classes(),
    ));
    let [outer, inner] = procedure.splitters();
    let own = if search < procedure.outer_folds {
        SplitPath::fold(&[], outer, search)
    } else {
        SplitPath::default()
    };
    let inner =
        (0..procedure.folds).map(|fold| sample.split(&SplitPath::fold(&own.steps, inner, fold)));
    Ok((sample.split(&own)?, inner.collect::<ml::Result<_>>()?))
}

pub fn figure(playback: &Playback, run: &NestedRun, follow: Option<usize>) -> Result<Figure> {
    let procedure = &playback.procedure;
    let (rows, last) = (procedure.rows, procedure.outer_folds);
    let mut marks: Vec<Mark> = [
        (Role::Neutral, "Train"),
        (Role::Reported, "Validate"),
        (Role::Honest, "Test (locked away)"),
    ]
    .map(|(role, name)| Mark::new(role, Shape::Boxes(Vec::new())).named(name))
    .into();
    let mut paint = |role, own: &[usize], heights, lit: bool| {
        let strip = Mark::new(role, Shape::Boxes(parts::strip(own, rows, heights)));
        marks.push(if lit { strip } else { strip.faint() });
    };
    let mut captions = Vec::new();
    for search in 0..=last {
        let (centre, (own, inner)) = (search as f64, splits(procedure, search)?);
        let outer = OUTER.map(|height| centre + height);
        if !playback.has_begun(search) {
            paint(Role::Neutral, &(0..rows).collect::<Vec<_>>(), outer, search == 0);
            continue;
        }
        paint(Role::Neutral, &own.train, outer, playback.highlights(search, None));
        paint(
            Role::Honest,
            &own.test,
            outer,
            search == playback.current() || playback.highlights(search, None),
        );
        let lane = (INNER[1] - INNER[0]) / procedure.folds as f64;
        for (fold, split) in inner.iter().enumerate().take(playback.folds_scored(search)) {
            let top = centre + INNER[0] + fold as f64 * lane;
            let (heights, lit) =
                ([top, top + 0.75 * lane], playback.highlights(search, Some(fold)));
            paint(Role::Neutral, &split.train, heights, false);
            paint(Role::Reported, &split.test, heights, lit);
        }
        if playback.has_winner(search) {
            let lead = if search == last { "Ship " } else { "" };
            let winner = format!("{lead}{}", format_winner(procedure, &run.searches[search]));
            captions.push(Mark::label(Role::Ink, [0.0, centre + CAPTION], Anchor::Right, winner));
        }
        if playback.has_score(search) {
            let score = format!("test {}", text::fixed(run.outer[search], 3));
            captions.push(Mark::label(
                Role::Honest,
                [rows as f64 + 0.5, centre + CAPTION],
                Anchor::Left,
                score,
            ));
        }
    }
    let lanes = |row: usize| {
        (0..=last).map(move |search| {
            [row as f64 + 0.3, row as f64 + 1.7, search as f64 + OUTER[0], search as f64 + INNER[1]]
        })
    };
    marks.extend(follow.map(|row| {
        Mark::new(Role::Guess, Shape::Outlines(lanes(row).collect::<Vec<_>>()))
            .named(format!("Row {}", row + 1))
    }));
    let bands = (1..=last).map(|fold| format!("Outer {fold}")).chain(["Final".into()]);
    Ok(Figure::new("rows", "Who sees which rows", parts::row_axis(rows), Axis::bands("", bands))
        .half()
        .height(height(procedure))
        .marks(marks.into_iter().chain(captions))
        .input(Input::Drag(Settings::follow))
        .summary(playback.caption(run)))
}

pub fn height(procedure: &NestedTask) -> u32 {
    50 + 62 * (procedure.outer_folds as u32 + 1)
}

/// All that happens to one row.
pub fn describe_row(procedure: &NestedTask, row: usize) -> Result<String> {
    let (mut tested_in, mut trains, mut validates) = (0, 0, 0);
    for search in 0..procedure.outer_folds {
        let (own, inner) = splits(procedure, search)?;
        if own.test.contains(&row) {
            tested_in = search + 1;
        }
        trains += inner.iter().filter(|split| split.train.contains(&row)).count();
        validates += inner.iter().filter(|split| split.test.contains(&row)).count();
    }
    Ok(format!(
        "Row {} is a test row exactly once, in outer fold {tested_in}, where no inner split touches it. In the other outer folds it trains in {} and validates in {}.",
        row + 1,
        text::plural(trains, "inner split"),
        text::count(validates)
    ))
}
