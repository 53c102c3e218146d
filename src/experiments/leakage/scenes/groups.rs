//! A test row beside the other rows of its own subject.

use std::f64::consts::TAU;

use chart::{Figure, Mark, Role, Shape, Tile, Weight};
use ml::stats::sort_by_value;

use super::stage::{Picture, Stage, all_stones, right_of_all, rows_at, test_marks};
use crate::experiments::leakage::first_dataset::{FirstDataset, FoldResult};
use crate::experiments::leakage::task::ROWS_PER_SUBJECT;

/// Subjects in each line of the picture.
const ACROSS: usize = 6;

fn subject(row: usize) -> usize {
    row / ROWS_PER_SUBJECT
}

/// Each test row, with its nearest training row.
fn links(fold: &FoldResult) -> impl Iterator<Item = [usize; 2]> {
    fold.split.test.iter().zip(&fold.neighbours).map(|(&row, nearest)| [row, nearest[0]])
}

/// A place on the grid for each subject. The columns are too many to draw, so subjects swap places
/// for as long as that shortens the links between them.
fn places(subjects: usize, fold: &FoldResult) -> Vec<[f64; 2]> {
    // Labels alternate between subjects. Skipping in sevens keeps that from showing as stripes.
    let slots = (0..subjects).map(|at| (at / 2 * 7 + at % 2 * subjects / 2) % subjects);
    let mut order: Vec<(usize, usize)> = slots.zip(0..).collect();
    sort_by_value(&mut order, |&(slot, _)| slot as f64);
    let mut places = vec![[0.0; 2]; subjects];
    for (slot, &(_, own)) in order.iter().enumerate() {
        places[own] = [(slot % ACROSS) as f64, (slot / ACROSS) as f64];
    }
    let length = |places: &[[f64; 2]]| -> f64 {
        let ends = links(fold).map(|rows| rows.map(|row| places[subject(row)]));
        ends.map(|[one, two]| (one[0] - two[0]).powi(2) + (one[1] - two[1]).powi(2)).sum()
    };
    let mut shortest = length(&places);
    for pair in 0..3 * subjects * subjects {
        let (one, two) = (pair % subjects, pair / subjects % subjects);
        places.swap(one, two);
        match length(&places) {
            shorter if shorter < shortest => shortest = shorter,
            _ => places.swap(one, two),
        }
    }
    places
}

pub fn picture(data: &FirstDataset, stage: Stage) -> Picture {
    let (count, fold) = (data.targets.len(), stage.fold(data));
    let places = places(subject(count), Stage::Corrected.fold(data));
    let point = |row: usize| {
        let ([x, y], turn) = (places[subject(row)], row as f64 / ROWS_PER_SUBJECT as f64);
        [x + 0.27 * libm::sin(TAU * turn), y - 0.02 + 0.27 * libm::cos(TAU * turn)]
    };
    let rows = rows_at(data, (0..count).map(point).collect());
    let tile = |(own, &[x, y]): (usize, &[f64; 2])| {
        let is_new =
            stage == Stage::Corrected && fold.split.test.contains(&(own * ROWS_PER_SUBJECT));
        let role = if is_new { Role::Honest } else { Role::Neutral };
        Mark::new(role, Shape::Tiles(vec![Tile::at(x, y, 0.0)])).key("subject").ids([own])
    };
    let mut marks: Vec<Mark> = places.iter().enumerate().map(tile).collect();
    if stage > Stage::Data {
        let ends = links(fold).map(|[row, nearest]| {
            let ([x0, y0], [x1, y1]) = (rows.points[row], rows.points[nearest]);
            [x0, y0, x1, y1]
        });
        let lines = Mark::new(stage.role(), Shape::Segments(ends.collect())).key("link");
        marks.push(if stage == Stage::Corrected { lines.faint() } else { lines.strong() });
    }
    marks.push(all_stones(&rows));
    if stage > Stage::Data {
        let mut tested = test_marks(&rows, fold, stage);
        // The rings are known by their order, so they travel to the rows that are tested next.
        (tested[0].ids, tested[0].size) = (Vec::new(), 0.85);
        if stage == Stage::Corrected {
            tested = tested.into_iter().map(|mark| mark.size(0.8)).collect();
            tested[0].weight = Weight::Faint;
        }
        marks.extend(tested);
    }

    let own = links(fold).filter(|&[row, nearest]| subject(row) == subject(nearest)).count();
    let (tested, right) = (stage.coloured("test row"), right_of_all(data, fold));
    let (title, caption) = match stage {
        Stage::Data => (
            "Several rows for each subject",
            format!(
                "Each box is one subject, such as a patient, measured {ROWS_PER_SUBJECT} times. The measurements say nothing about the class."
            ),
        ),
        Stage::Mistake => (
            "Shuffling splits the subjects",
            format!(
                "A line joins each {tested} to the most similar training row. In {own} of {} cases, that is the same subject.",
                fold.split.test.len()
            ),
        ),
        Stage::Scored => (
            "The model copies the class",
            format!(
                "Each {tested} gets the class of that most similar row. {right} are predicted right."
            ),
        ),
        Stage::Corrected => (
            "Keep each subject together",
            format!(
                "Now each {tested} belongs to a new subject, so it must copy another subject's class. {right} are predicted right."
            ),
        ),
    };
    let heading = match stage {
        Stage::Data => format!("{} subjects, dark and light", places.len()),
        _ => stage.fold_name(data),
    };
    let [x, y] = [ACROSS, places.len() / ACROSS].map(|slots| [-0.5, slots as f64 - 0.5]);
    let figure = Figure::blank(stage.figure_id(), "The rows of each subject", x, y);
    Picture { title, caption, figure: figure.heading(Role::Ink, heading).marks(marks) }
}
