//! Each design's trials in a square. They fall onto the axis that matters, and rise to their scores.

use chart::{Anchor, Figure, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use simulation::PeakFunction;

use super::marks::{Trials, profile, random_search, style};
use crate::experiments::grid_vs_random::comparison::Comparison;
use crate::experiments::grid_vs_random::settings::Settings;

const NEXT: [&str; 3] = ["Show the score", "Drop the dots", "Score them"];
/// The height of the peak, and of the bottom of the square once the peak is under it.
const RISE: f64 = 0.36;
const SQUARE_FROM: f64 = 0.46;

pub fn view(settings: &Settings, step: Step, _: Jobs) -> Result<SceneView> {
    let (all, step) = (Comparison::new(settings)?, step.up_to(NEXT.len()));
    let trials: Vec<Trials> =
        all.designs().into_iter().map(|design| Trials::new(&all, design)).collect();
    let (grid, random, budget) = (&trials[0], &trials[1], text::count(all.budget));
    let [grid_share, random_share] =
        [grid, random].map(|own| text::percent(own.share(all.landscape), 0));
    let caption = match step {
        0 => format!(
            "Each dot is a trial: one choice of {} hyperparameters. [The grid](grid) and [random search](random) both get {budget} trials.",
            settings.dimensions
        ),
        1 if settings.minor == 0.0 => "Often only one hyperparameter matters. Here [the score](truth) changes from left to right, but not from top to bottom.".into(),
        1 => "From left to right, [the score](truth) has one peak. The other hyperparameters are left out of this curve.".into(),
        2 => format!(
            "On this axis, the {budget} trials of [the grid](grid) are only {} different values. But {} tries {}.",
            text::count(all.values),
            random_search(&all),
            text::count(random.values.len())
        ),
        _ => format!(
            "[The grid](grid) reaches {grid_share} of [the peak](truth). With the same number of trials, {} reaches {random_share}.",
            random_search(&all)
        ),
    };
    let count = trials.len();
    let figures = trials.iter().enumerate().map(|(slot, own)| {
        let across = |slot: usize, of: usize| {
            let (gap, start) = (0.04, slot as f64 / of as f64);
            [start * (1.0 + gap), (start + 1.0 / of as f64) * (1.0 + gap) - gap]
        };
        let ([left, right], [from, to]) = (across(slot, count), across(slot % 2, 2));
        let [top, bottom] = across(slot / 2, count.div_ceil(2));
        figure(own, all.landscape, step).place([left, 0.0, right, 1.0], [from, top, to, bottom])
    });
    Ok(SceneView::new(caption, figures).steps(step, &NEXT))
}

fn figure(trials: &Trials, landscape: PeakFunction, step: usize) -> Figure {
    let (role, name) = style(trials.design);
    let floor = if step == 0 { 0.03 } else { SQUARE_FROM };
    let in_square = |[x, y]: [f64; 2]| [x, floor + (1.0 - floor) * y];
    let on_curve = |x: f64| [x, RISE * landscape.profile(x)];
    let (values, share) = (trials.values.len(), text::percent(trials.share(landscape), 0));
    let square = [-0.04, 1.04].map(|x| [x, floor - 0.03, 1.03]);
    let mut marks = vec![Mark::new(Role::Neutral, Shape::Band(square.into())).faint()];
    if step >= 1 {
        marks.extend(ridge(landscape, floor - 0.03));
        marks.extend(profile(landscape, name, 0.0, RISE));
    }
    if step >= 2 {
        let left_behind = trials.points.iter().copied().map(in_square).collect();
        marks.push(Mark::new(role, Shape::Dots(left_behind)).faint());
    }
    marks.push(match step {
        0 | 1 => trials.dots(in_square).staggered(),
        2 => trials.dots(|[x, _]| [x, 0.0]).staggered(),
        _ => trials.dots(|[x, _]| on_curve(x)),
    });

    let is_left = landscape.peak <= 0.5;
    let (beside, anchor) = if is_left {
        ([1.02, 0.55 * RISE], Anchor::End)
    } else {
        ([-0.02, 0.55 * RISE], Anchor::Start)
    };
    match step {
        0 => {}
        1 => marks.push(
            Mark::label(
                Role::Truth,
                on_curve(landscape.peak),
                if is_left { Anchor::Right } else { Anchor::Left },
                "score",
            )
            .strong(),
        ),
        2 => marks.push(Mark::headline(role, beside, anchor, &text::count(values), "values")),
        _ => marks.extend([
            trials.best_at(on_curve(trials.nearest(landscape.peak))),
            Mark::headline(role, beside, anchor, &share, "of the peak"),
        ]),
    }
    let axis = if step == 0 { "hyperparameter 1" } else { "the one that matters" };
    marks.push(Mark::label(Role::Ink, [0.5, -0.01], Anchor::Below, axis).faint());
    Figure::blank(trials.design.name(), format!("{name} search"), [-0.04, 1.04], [-0.02, 1.03])
        .heading(role, format!("{name} search"))
        .padding([0.0, 0.0, 0.0, 1.7])
        .input(Input::Drag(Settings::peak))
        .marks(marks)
        .summary(format!(
            "{name} search tries {values} values of x₀ here, and reaches {share} of the peak."
        ))
}

/// The peak seen from above: layers of tint, each where the score passes another level.
fn ridge(landscape: PeakFunction, floor: f64) -> [Mark; 5] {
    [0.1, 0.3, 0.5, 0.7, 0.9].map(|level: f64| {
        let reach = (-landscape.width * libm::log(level)).sqrt();
        let ends = [-reach, reach].map(|side| [landscape.peak + side, floor, 1.03]);
        Mark::new(Role::Truth, Shape::Band(ends.into())).faint()
    })
}
