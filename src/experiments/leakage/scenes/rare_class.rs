//! A fold with no rare row.

use chart::{Anchor, Figure, Mark, Role, Shape, Tile};
use ml::stats::mean;
use ml::stats::sort_by_value;

use super::stage::{Picture, Stage, right_and_wrong, rows_at};
use crate::experiments::leakage::first_dataset::{FirstDataset, FoldResult};
use crate::experiments::parts::percent;

/// A fold's rows stand in a box this many wide, and the folds are this far apart.
const ACROSS: usize = 4;
const PITCH: f64 = 5.0;

pub fn picture(data: &FirstDataset, stage: Stage) -> Picture {
    let (count, folds) = (data.targets.len(), &data.folds[stage.way()]);
    let rare_in = |rows: &[usize]| rows.iter().filter(|&&row| data.targets[row] == 1.0).count();
    let is_empty = |fold: &FoldResult| rare_in(&fold.split.test) == 0;
    let (lines, width) = (count / folds.len() / ACROSS, PITCH * folds.len() as f64);
    let (bottom, top) = (0.3 - lines as f64, 0.7);

    let in_a_line = count / lines;
    let spread = |row: usize| ((row % in_a_line) as f64 + 0.5) * width / in_a_line as f64;
    let mut points: Vec<_> =
        (0..count).map(|row| [spread(row), -((row / in_a_line) as f64)]).collect();
    let mut marks = Vec::new();
    for (slot, fold) in folds.iter().enumerate().filter(|_| stage > Stage::Data) {
        let left = PITCH * slot as f64;
        // The rare rows have the lowest numbers, so they come first, in the second column.
        let mut own = fold.split.test.clone();
        sort_by_value(&mut own, |&row| row as f64);
        for (at, &row) in own.iter().enumerate() {
            points[row] = [left + 1.0 + ((at / lines + 1) % ACROSS) as f64, -((at % lines) as f64)];
        }
        let is_marked = is_empty(fold) || stage == Stage::Corrected;
        let role = if is_marked { stage.role() } else { Role::Neutral };
        let tile = Tile {
            edges: [left + 0.1, left + PITCH - 0.1, bottom, top],
            ..Tile::at(0.0, 0.0, 0.0)
        };
        marks.push(Mark::new(role, Shape::Tiles(vec![tile])).key("fold").ids([slot]));
        let rare = rare_in(&own);
        let words = if rare == 0 { "no rare".into() } else { format!("{rare} rare") };
        let label = match stage {
            Stage::Mistake => Mark::label(role, [left + PITCH / 2.0, bottom], Anchor::Below, words),
            _ => {
                let score =
                    if fold.score.is_nan() { "none".into() } else { text::percent(fold.score, 0) };
                Mark::headline(role, [left + PITCH / 2.0, bottom], Anchor::Below, &score, &words)
                    .size(1.3)
            }
        };
        marks.push(label.strong().key(format!("fold {slot}")));
    }
    let rows = rows_at(data, points);
    let (rare, common): (Vec<usize>, _) = (0..count).partition(|&row| data.targets[row] == 1.0);
    marks.extend([rows.stones(&common), rows.stones(&rare).size(1.4)]);
    for fold in folds.iter().filter(|_| stage >= Stage::Scored) {
        let rare =
            fold.split.test.iter().zip(&fold.predicted).filter(|own| data.targets[*own.0] == 1.0);
        let (own, predicted): (Vec<usize>, Vec<u32>) =
            rare.map(|(&row, &class)| (row, class as u32)).unzip();
        marks.extend(right_and_wrong(&rows, stage, &own, &predicted));
    }

    let empty: Vec<f64> =
        folds.iter().filter(|fold| is_empty(fold)).map(|fold| fold.score).collect();
    let rare = rare.len();
    let (title, caption) = match (stage, empty.len()) {
        (Stage::Data, _) => (
            "One class is rare",
            format!("Only {rare} of these {count} rows are dark. Balanced accuracy gives the rare class half of the score."),
        ),
        (Stage::Corrected, _) => (
            "Stratify the folds",
            "[Stratified folds](honest) share out each class evenly. Now every fold is tested on a rare row.".into(),
        ),
        (_, 0) => (
            "A lucky split",
            "By chance, every fold of this dataset got a rare row. Try another seed.".into(),
        ),
        (Stage::Mistake, missing) => (
            "A fold with no rare row",
            format!("The rows are put into {} test folds at random. [{}](reported) got no rare row at all.", folds.len(), text::plural(missing, "fold")),
        ),
        (_, missing) => (
            "No rare row to get wrong",
            format!(
                "[A fold with no rare row](reported) is tested only on the common class. Here {} {}.",
                if missing == 1 { "it scores" } else { "such folds average" },
                percent(mean(&empty))
            ),
        ),
    };
    let heading = match stage {
        Stage::Data => format!("{count} rows"),
        _ => format!("The test rows of the {} folds", folds.len()),
    };
    let figure =
        Figure::blank(stage.figure_id(), "The rows in each fold", [0.0, width], [bottom, top])
            .heading(Role::Ink, heading)
            .padding([0.0, 0.0, 0.0, 3.6]);
    Picture { title, caption, figure: figure.marks(marks) }
}
