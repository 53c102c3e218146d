//! The same rows twice: a hold-out tests a quarter of them, and nested CV tests them all.

use chart::{Anchor, Figure, Icon, Mark, Role, Shape, Tile};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use crate::experiments::nested_vs_holdout::design::{HOLDOUT, NESTED};
use crate::experiments::nested_vs_holdout::knn::{TestFold, TestedRowsTask};
use crate::experiments::nested_vs_holdout::settings::Settings;
use crate::experiments::parts::rows::Rows;
use crate::experiments::parts::{new_seed, points};

/// Few enough to see each one on a phone.
const ROWS: usize = 80;
const LINES: usize = 5;
/// Between two blocks of rows, in columns.
const GAP: f64 = 0.5;
const NEXT: [&str; 3] = ["Use a hold-out", "Use nested CV", "Test the other folds"];

/// Rows that stand together.
enum Block<'a> {
    Untested(Vec<usize>),
    Tested(&'a TestFold),
}

impl Block<'_> {
    fn rows(&self) -> Vec<usize> {
        match self {
            Self::Untested(rows) => rows.clone(),
            Self::Tested(fold) => fold.iter().map(|own| own.0).collect(),
        }
    }
}

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let step = step.up_to(NEXT.len());
    let opening = format!(
        "The same {ROWS} rows, twice. We want to tune a model on them, and also learn how good it is."
    );
    let Some(outcome) = jobs.ask(&TestedRowsTask(settings.design(ROWS, 0))) else {
        return Ok(SceneView::new(opening, []).steps(step, &NEXT));
    };
    let tested = (*outcome).as_ref().map_err(Clone::clone)?;
    let whole = || vec![Block::Untested((0..ROWS).collect())];
    let rest = (0..ROWS).filter(|&row| tested.holdout.iter().all(|own| own.0 != row));
    let holdout = match step {
        0 => whole(),
        _ => vec![Block::Tested(&tested.holdout), Block::Untested(rest.collect())],
    };
    let folds = tested.nested.iter().enumerate().map(|(at, fold)| match Block::Tested(fold) {
        block if step == 2 && at > 0 => Block::Untested(block.rows()),
        block => block,
    });
    let nested = if step < 2 { whole() } else { folds.collect() };

    let caption = match step {
        0 => opening,
        1 => format!(
            "[A hold-out](holdout) tests {} rows, after tuning on the others. Each of those rows can move its score by {}.",
            tested.holdout.len(),
            points(1.0 / tested.holdout.len() as f64)
        ),
        2 => "[Nested CV](honest) starts in the same way. It tests one fold, after tuning on the others.".into(),
        _ => format!(
            "Then it tunes again for each other fold. [Nested CV](honest) tests all {ROWS} rows, so one lucky row matters much less."
        ),
    };
    let width = layout(&tested.nested.iter().map(Block::Tested).collect::<Vec<_>>()).1;
    let rows = Rows { classes: tested.classes.clone(), ..Rows::default() };
    let [top, bottom] = [[0.0, 0.0, 1.0, 0.47], [0.0, 0.53, 1.0, 1.0]];
    let figures = [
        panel("holdout-rows", HOLDOUT, &rows, &holdout, width).place(top, top),
        panel("nested-rows", NESTED, &rows, &nested, width).place(bottom, bottom),
    ];
    let another = (step > 0).then(|| new_seed("Another dataset", settings.seed));
    Ok(SceneView::new(caption, figures).steps(step, &NEXT).buttons("Dataset", another))
}

/// Each row's place, and the width of them all.
fn layout(blocks: &[Block]) -> (Vec<[f64; 2]>, f64) {
    let (mut places, mut left) = (vec![[0.0; 2]; ROWS], 0.0);
    for rows in blocks.iter().map(Block::rows) {
        for (at, &row) in rows.iter().enumerate() {
            places[row] = [left + (at / LINES) as f64 + 0.5, (LINES - at % LINES) as f64 - 0.5];
        }
        left += rows.len().div_ceil(LINES) as f64 + GAP;
    }
    (places, left - GAP)
}

/// An untested row is a stone, and a tested one a tile with a tick or a cross.
fn panel(
    id: &'static str,
    (role, name): (Role, &str),
    rows: &Rows,
    blocks: &[Block],
    width: f64,
) -> Figure {
    let (places, own_width) = layout(blocks);
    let (mut untested, mut tested) = (Vec::new(), TestFold::new());
    for block in blocks {
        match block {
            Block::Untested(own) => untested.extend(own),
            Block::Tested(fold) => tested.extend(*fold),
        }
    }
    let tile = |&(row, is_right): &(usize, bool)| {
        Tile::at(places[row][0], places[row][1], if is_right { 0.12 } else { f64::NAN })
    };
    let tip = |&(row, is_right): &(usize, bool)| {
        format!("Row {}: predicted {}", row + 1, if is_right { "right" } else { "wrong" })
    };
    let mut marks = vec![
        Mark::new(role, Shape::Tiles(tested.iter().map(tile).collect()))
            .named("Test row")
            .ids(tested.iter().map(|own| own.0))
            .tips(tested.iter().map(tip).collect())
            .staggered(),
        rows.stones_at(&untested, untested.iter().map(|&row| places[row])).key(id).size(1.1),
    ];
    for (icon, role, right) in [(Icon::Right, role, true), (Icon::Wrong, Role::Ink, false)] {
        let own = || tested.iter().filter(|own| own.1 == right).map(|own| own.0);
        let icons = Shape::Icons(icon, own().map(|row| places[row]).collect());
        marks.push(Mark::new(role, icons).ids(own()).size(0.85).staggered());
    }

    let (width, right) = (width.max(own_width), tested.iter().filter(|own| own.1).count());
    let mut summary = format!("{name}: no row is tested yet.");
    if !tested.is_empty() {
        let score = text::percent(right as f64 / tested.len() as f64, 0);
        let share = format!("{right} of {}", tested.len());
        marks.push(Mark::headline(
            role,
            [width, LINES as f64 / 2.0],
            Anchor::Right,
            &score,
            &share,
        ));
        summary = format!("{name}: {share} test rows are predicted right, which is {score}.");
    }
    Figure::blank(id, format!("{name}: the rows"), [0.0, width], [0.0, LINES as f64])
        .heading(role, name)
        .padding([0.0, 0.0, 6.2, 0.0])
        .marks(marks)
        .summary(summary)
}
