use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::Result;
use ml::split::Split;
use ml::stats;
use tuning::{Sample, SplitPath};

use super::pitfall::{Pitfall, PitfallInfo};
use super::task::LeakageTask;
use crate::experiments::parts;

pub fn scores(info: &PitfallInfo, ways: &[(Role, &str, Vec<f64>); 3]) -> Figure {
    let swarms = ways.iter().enumerate().flat_map(|(slot, (role, label, values))| {
        parts::swarm(*role, label, slot as f64, 0.5, values).map(Mark::unlisted)
    });
    let y = Axis::linear(info.metric)
        .format(Format::Fixed(3))
        .include(&[info.range.1, 0.3 * info.range.1]);
    Figure::new(
        "scores",
        "The wrong way, the right way and the truth, one dot for each dataset",
        Axis::bands("", ways.iter().map(|way| way.1)),
        y,
    )
    .marks([Mark::new(Role::Truth, Shape::Horizontal(stats::mean(&ways[2].2))).dashed()])
    .marks(swarms)
}

/// Whether the score on this test row cannot be trusted.
fn is_leaky(
    pitfall: Pitfall,
    is_wrong_way: bool,
    sample: &Sample,
    split: &Split,
    row: usize,
) -> bool {
    match (pitfall, &sample.data.groups) {
        (Pitfall::Groups, Some(groups)) => {
            split.train.iter().any(|&other| groups[other] == groups[row])
        }
        (Pitfall::Time, _) => split.train.last().is_some_and(|&last| last > row),
        (Pitfall::RareClass, _) => {
            split.test.iter().all(|&other| sample.data.y.labels()[other] == 0)
        }
        _ => is_wrong_way,
    }
}

/// The first dataset's folds, the wrong way and the right way.
pub fn rows(task: &LeakageTask) -> Result<[Figure; 2]> {
    let (pitfall, sample, info) = (task.pitfall, task.rows(1), task.pitfall.info());
    let figure = |side: usize| -> Result<Figure> {
        let splitter = task.splitters()[side];
        let (mut train, mut clean, mut leaky, mut rare, mut count) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new(), 0);
        for fold in 0..splitter.count() {
            let split = sample.split(&SplitPath::fold(&[], splitter, fold))?;
            let (bad, good): (Vec<usize>, _) = split
                .test
                .iter()
                .partition(|&&row| is_leaky(pitfall, side == 0, &sample, &split, row));
            let strip = |rows: &[usize], half_height: f64| {
                parts::strip(
                    rows,
                    sample.rows,
                    [fold as f64 - half_height, fold as f64 + half_height],
                )
            };
            train.extend(strip(&split.train, 0.14));
            clean.extend(strip(&good, 0.36));
            leaky.extend(strip(&bad, 0.36));
            count += bad.len();
            let is_rare =
                |&&row: &&usize| pitfall == Pitfall::RareClass && sample.data.y.labels()[row] == 1;
            rare.extend(
                split.test.iter().filter(is_rare).map(|&row| [row as f64 + 1.0, fold as f64]),
            );
        }
        let boxes = |role, name, boxes: Vec<[f64; 4]>| {
            (!boxes.is_empty()).then(|| Mark::new(role, Shape::Boxes(boxes)).named(name))
        };
        let marks = [
            boxes(Role::Neutral, "Train", train),
            boxes(Role::Honest, "Clean test row", clean),
            boxes(Role::Reported, info.leak_label, leaky),
            (!rare.is_empty()).then(|| Mark::new(Role::Ink, Shape::Dots(rare)).named("Rare row")),
        ];
        let (id, title) = [("wrong-rows", info.wrong), ("right-rows", info.right)][side];
        let y = Axis::bands("", (1..=splitter.count()).map(|fold| format!("Fold {fold}")));
        let summary = format!("{} of the test rows cannot be trusted.", text::count(count));
        Ok(Figure::new(id, title, parts::row_axis(sample.rows), y)
            .half()
            .height(170)
            .marks(marks.into_iter().flatten())
            .summary(summary))
    };
    Ok([figure(0)?, figure(1)?])
}
