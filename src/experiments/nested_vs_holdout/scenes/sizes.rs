//! A tuned forest at each size, estimated both ways, over the fits that each way takes.

use chart::{Anchor, Axis, Figure, Format, Mark, Orientation, Role, Shape, Tile};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::stats::sort_by_value;
use tuning::NestedCv;

use crate::experiments::nested_vs_holdout::design::{HOLDOUT, NESTED};
use crate::experiments::nested_vs_holdout::forest::{CANDIDATES, ForestResult};
use crate::experiments::nested_vs_holdout::settings::Settings;
use crate::experiments::parts::{percent, points};

/// How far each estimate stands from the middle of its size.
const SIDE: f64 = 0.15;

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let mut sizes = ForestResult::of_each_size(settings, jobs)?;
    sort_by_value(&mut sizes, |size| size.rows as f64);
    sizes.dedup_by_key(|size| size.rows);
    let at =
        |size: &ForestResult| format!("{} at {} rows", points(size.gap()), text::count(size.rows));
    let cost = format!(
        "[Nested CV](honest) costs {} times as much as [a hold-out](holdout).",
        settings.outer_folds
    );
    let caption = match sizes.as_slice() {
        _ if sizes.iter().any(|size| size.gap().is_nan()) => {
            format!("{cost} The forests are being fitted now.")
        }
        [first, .., last] => {
            format!("{cost} Their estimates differ by {}, and by {}.", at(first), at(last))
        }
        _ => format!("{cost} Their estimates differ by {}.", at(&sizes[0])),
    };
    let figures = [
        estimates(&sizes).place([0.0, 0.0, 1.0, 0.75], [0.0, 0.0, 1.0, 0.8]),
        fits(settings, &sizes).place([0.0, 0.77, 1.0, 1.0], [0.0, 0.82, 1.0, 1.0]),
    ];
    Ok(SceneView::new(caption, figures))
}

fn estimates(sizes: &[ForestResult]) -> Figure {
    let slots = || sizes.iter().enumerate().map(|(slot, size)| (slot as f64, size));
    let truths = slots().map(|(x, size)| [x - 0.32, size.truth, x + 0.32, size.truth]);
    let holdout = slots().map(|(x, size)| [x - SIDE, size.means()[1], size.holdout_se()]);
    let nested = slots().map(|(x, size)| [x + SIDE, size.means()[0], f64::NAN]);
    let mut marks = vec![
        Mark::new(Role::Truth, Shape::Segments(truths.collect())).named("True score").strong(),
        Mark::new(HOLDOUT.0, Shape::Means(holdout.collect()))
            .named("Hold-out ± 1 standard error")
            .strong(),
        Mark::new(NESTED.0, Shape::Means(nested.collect())).named(NESTED.1).strong(),
    ];
    let (first, (end, last)) = (&sizes[0], slots().next_back().expect("there is a size"));
    let [nested, holdout] = first.means();
    marks.extend([
        Mark::label(
            HOLDOUT.0,
            [-SIDE, holdout - 0.8 * first.holdout_se()],
            Anchor::Right,
            "hold-out ± standard error",
        )
        .strong(),
        Mark::label(NESTED.0, [SIDE, nested], Anchor::Right, "nested CV").strong(),
        Mark::label(Role::Truth, [end, last.truth], Anchor::Above, "true score").strong(),
    ]);

    let reading = |size: &ForestResult| {
        let ([nested, holdout], rows) = (size.means().map(percent), text::count(size.rows));
        format!(
            "At {rows} rows: nested CV {nested}, hold-out {holdout}, true score {}.",
            percent(size.truth)
        )
    };
    let finished = sizes.iter().filter(|size| (size.gap() + size.truth).is_finite());
    let highest = sizes.iter().map(|size| size.truth).fold(0.9, f64::max);
    let x = Axis::bands("", sizes.iter().map(|size| text::plural(size.rows, "row")));
    let y = Axis::linear("Accuracy of a tuned forest").format(Format::Percent(1));
    Figure::new(
        "sizes",
        "A tuned forest on one dataset of each size",
        x,
        y.include(&[0.85, (highest + 0.02).min(1.0)]),
    )
    .marks(marks)
    .summary(finished.map(reading).collect::<Vec<_>>().join(" "))
}

/// A block for each search: a tile for each candidate in each inner fold, and one for the refit.
/// The tiles fill as the fits of all sizes finish.
fn fits(settings: &Settings, sizes: &[ForestResult]) -> Figure {
    let (lines, pitch) = (settings.folds, CANDIDATES + 2);
    let each = CANDIDATES * lines + 1;
    let tiles = |(role, name): (Role, &str),
                 first: usize,
                 searches: usize,
                 of: fn(&ForestResult) -> &NestedCv| {
        let done = sizes.iter().map(|size| of(size).fits_done()).sum::<usize>() / sizes.len();
        let tile = |fit: usize| {
            let column = (first + fit / each) * pitch + fit % each / lines;
            let line = lines - 1 - fit % each % lines;
            Tile::at(column as f64, line as f64, if fit < done { 0.7 } else { f64::NAN })
        };
        let words = format!("{name}: {}", text::plural(searches * each, "fit"));
        (Mark::new(role, Shape::Tiles((0..searches * each).map(tile).collect())), words)
    };
    let (holdout, few) = tiles(HOLDOUT, 0, 1, |size| &size.holdout);
    let (nested, many) = tiles(NESTED, 1, settings.outer_folds, |size| &size.nested);
    let (right, top) = (((settings.outer_folds + 1) * pitch) as f64 - 1.5, lines as f64 - 0.5);
    let above = top + 0.33 * lines as f64;
    Figure::blank("fits", "The fits at each size", [-0.5, right], [-0.5, top + 0.62 * lines as f64])
        .summary(format!("At each size: {few}, and {many}."))
        .marks([
            holdout,
            nested,
            Mark::label(HOLDOUT.0, [-0.5, above], Anchor::Start, few).strong(),
            Mark::label(NESTED.0, [pitch as f64 - 0.5, above], Anchor::Start, &many)
                .strong()
                .only(Orientation::Wide),
            Mark::label(NESTED.0, [right, above], Anchor::End, many)
                .strong()
                .only(Orientation::Narrow),
        ])
}
