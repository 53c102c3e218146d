//! Each tile is a fit. The tiles multiply by the values, the axes, the folds and the outer folds.

use chart::{Anchor, Figure, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Hint, Result, SceneView, Step};

use super::clock::clock;
use super::tiles::{self, Area, centre, tile};
use crate::experiments::cost::counts;
use crate::experiments::cost::settings::Settings;
use crate::experiments::parts::unbroken;

const NEXT: [&str; 4] =
    ["Add the other axes", "Add the folds", "Add nested CV", "Add the final model"];
const TITLES: [&str; 5] = [
    "One hyperparameter",
    "Axes multiply",
    "Folds multiply",
    "Outer folds multiply",
    "One more search",
];
/// Beyond this, each tile stands for whole axes of the grid.
const MAX_TILES: f64 = 4000.0;
/// More blocks than this leave no room for their names.
const MAX_NAMED: usize = 6;
const WHOLE: Area = [0.0, 1.0, 0.0, 1.0];
const FILL: f64 = 0.62;

pub fn view(settings: &Settings, step: Step, _: Jobs) -> Result<SceneView> {
    let Settings { values_per_axis: values, axes, folds, outer_folds: outer, .. } = *settings;
    let (step, cells) = (step.up_to(NEXT.len()), counts::cells(settings)?);
    let [search, _, nested, all, _] = counts::costs(settings)?.map(|cost| cost.fits);
    let fits = [values as f64, cells, search, nested, all][step];
    let [cells, total] = [cells, fits].map(text::whole);
    let search = format!("{cells} × {folds} + 1");
    let caption = match step {
        0 => format!("To fit a model is to train it once. Trying {} of one hyperparameter takes [{}](grid).", text::plural(values, "value"), text::plural(values, "fit")),
        1 if axes == 1 => "Each hyperparameter is one axis of the grid. Add an axis, and every value is tried with every other.".into(),
        1 => format!("Each hyperparameter is an axis. A grid tries every combination: {} = [{}](grid).", product(values, axes), text::plural(fits as usize, "cell")),
        2 => format!("Cross-validation fits the whole grid once for each fold. Then one refit trains the winner again: {search} = [{total} fits](grid)."),
        3 => format!("Nested CV repeats the whole search in each outer fold, to estimate its score: {outer} × ({search}) = [{total} fits](honest)."),
        _ => format!("[One more search](grid), on all rows, chooses the final model. Each search is cells × folds + 1 refit: {} × ({search}) = {total} fits.", outer + 1),
    };
    let role = if step < 3 { Role::Grid } else { Role::Honest };
    let figures = [
        figure(settings, step)
            .place([0.0, 0.0, 1.0, 0.74], [0.0, 0.0, 1.0, 0.72])
            .summary(lab::caption::plain(&caption)),
        clock(role, fits, settings.seconds_per_fit)
            .place([0.0, 0.75, 1.0, 1.0], [0.0, 0.74, 1.0, 1.0]),
    ];
    Ok(SceneView::new(unbroken(&caption), figures)
        .title(TITLES[step])
        .steps(step, &NEXT)
        .hint(Hint { hidden: step == 0, ..Hint::on(Settings::axes) })
        .instant())
}

fn product(values: usize, axes: usize) -> String {
    match axes {
        ..=5 => vec![text::count(values); axes].join(" × "),
        _ => format!("{values} to the power of {axes}"),
    }
}

fn figure(settings: &Settings, step: usize) -> Figure {
    let Settings { values_per_axis: values, folds, outer_folds: outer, .. } = *settings;
    let axes = if step == 0 { 1 } else { settings.axes };
    let copies = [1, 1, folds, folds * (outer + 1), folds * (outer + 1)][step] as f64;
    let power = |axes: usize| libm::pow(values as f64, axes as f64);
    let drawn = (0..=axes).rfind(|&drawn| copies * power(drawn) <= MAX_TILES).unwrap_or(0);
    let is_named = if step == 2 { folds } else { outer } < MAX_NAMED;
    let name = |role, [left, right, _, top]: Area, text: String| {
        let label = Mark::label(role, [(left + right) / 2.0, top + 0.05], Anchor::Centre, text);
        is_named.then(|| label.strong())
    };

    let mut marks = Vec::new();
    let mut searches = vec![WHOLE];
    if step > 2 {
        searches = tiles::blocks(WHOLE, outer + 1, is_named);
        searches.truncate(outer + step - 3);
    }
    // A new tile comes from the one that it repeats.
    let mut first: Vec<[f64; 2]> = Vec::new();
    for (index, &area) in searches.iter().enumerate() {
        let role = if step > 2 && index < outer { Role::Honest } else { Role::Grid };
        let mut grids = vec![area];
        if step > 1 {
            grids = tiles::blocks(area, folds + 1, is_named && step == 2);
            let last = grids.pop().expect("there is a block for the winner");
            let cell = tiles::cells(last, values.max(3), 2)[0];
            let ([x, y], [width, height]) =
                (centre(last), [cell[1] - cell[0], cell[3] - cell[2]].map(|side| side / 2.0));
            let is_labelled = step > 2 && is_named && folds < MAX_NAMED;
            let rise = if is_labelled { 0.27 * (last[3] - last[2]) } else { 0.0 };
            if is_labelled {
                let label =
                    Mark::label(Role::Ink, [x, y - 0.7 * rise], Anchor::Centre, "+ 1 refit");
                marks.extend(label.or_when_narrow("refit"));
            }
            let y = y + rise;
            let refit = tile([x - width, x + width, y - height, y + height], 1.0);
            marks.push(Mark::new(Role::Ink, Shape::Tiles(vec![refit])).key("refit").ids([index]));
            marks.extend(name(Role::Ink, last, "+ 1 refit".into()).filter(|_| step == 2));
        }
        let own: Vec<Area> =
            grids.iter().flat_map(|&grid| tiles::cells(grid, values, drawn)).collect();
        if index == 0 {
            let repeated =
                [1, values.min(own.len()), own.len() / grids.len(), own.len(), own.len()][step];
            first = own[..repeated].iter().copied().map(centre).collect();
        }
        let origins = first.iter().copied().cycle().take(own.len());
        let shape = Shape::Tiles(own.iter().map(|&edges| tile(edges, FILL)).collect());
        let mark = Mark::new(role, shape).key(format!("search {index}")).origins(origins);
        marks.push(if step < 3 { mark.staggered() } else { mark });
        match step {
            2 => marks.extend(
                (1..)
                    .zip(grids)
                    .filter_map(|(fold, grid)| name(role, grid, format!("fold {fold}"))),
            ),
            3.. if index < outer => {
                marks.extend(name(role, area, format!("outer fold {}", index + 1)))
            }
            3.. => marks.extend(name(role, area, "final search".into())),
            _ => {}
        }
    }
    let figure = Figure::blank("fits", "The fits of a search", [0.0, 1.0], [0.0, 1.0]).marks(marks);
    match power(axes - drawn) {
        1.0 => figure,
        each => {
            figure.heading(Role::Ink, format!("Each coloured tile is {} fits", text::whole(each)))
        }
    }
}
