//! A grid's score rises and falls as values are added, because its values move past the peak.

use chart::{Alignment, Anchor, Axis, Figure, Format, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::random::design::linspace;
use ml::stats::argmax;
use simulation::Design;

use super::marks::{BEST_SCORE, profile};
use crate::experiments::grid_vs_random::comparison::Comparison;
use crate::experiments::grid_vs_random::settings::Settings;

/// The end of the slider.
const MAX_VALUES: usize = 12;
/// Random search is run for each finer grid whose budget stays under this.
const SWEEP_BUDGET: f64 = 250_000.0;

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let all = Comparison::new(settings)?;
    let (landscape, values) = (all.landscape, all.values);
    let score = |values: usize| text::fixed(landscape.grid_best(values), 2);
    let coarser =
        argmax((2..values).map(|values| landscape.grid_best(values))).map(|place| place + 2);
    let better = coarser.filter(|&other| {
        landscape.grid_best(other) > landscape.grid_best(values) && score(other) != score(values)
    });
    let result = format!(
        "With {} values per axis, [the grid](grid) scores {}.",
        text::count(values),
        score(values)
    );
    let caption = match better {
        Some(other) => format!(
            "{result} With only {other} it scores {}, because one value is nearer to [the peak](truth).",
            score(other)
        ),
        None => format!("{result} Add values, and watch them move past [the peak](truth)."),
    };
    let top = 1.14 * landscape.maximum();
    let y = |label| Axis::linear(label).format(Format::Fixed(2)).range(-0.05 * top, top);
    let figures = [sweep(&all, y(BEST_SCORE), jobs), grid(&all, better, y("").bare())];
    Ok(SceneView::new(caption, figures).instant())
}

/// The score along x₀ with the other hyperparameters at their best, as they are in every grid.
fn grid(all: &Comparison, better: Option<usize>, y: Axis) -> Figure {
    let (landscape, base) = (all.landscape, all.landscape.max_from_others());
    let points = |values| -> Vec<[f64; 2]> {
        linspace(0.0, 1.0, values).into_iter().map(|x| [x, base + landscape.profile(x)]).collect()
    };
    let highest = |points: &[[f64; 2]]| points[argmax(points.iter().map(|at| at[1])).unwrap_or(0)];
    let own = points(all.values);
    let best = highest(&own);
    let away = |[x, _]: [f64; 2]| if x < landscape.peak { Anchor::Left } else { Anchor::Right };
    let stems = own.iter().map(|&[x, y]| [x, base, x, y]).collect();
    let mut marks = Vec::from(profile(landscape, "Grid", base, 1.0));
    if let Some(values) = better {
        let at = highest(&points(values));
        marks.extend([
            Mark::new(Role::Neutral, Shape::Dots(vec![at])).strong(),
            Mark::label(Role::Ink, at, away(at), format!("with {values}\nvalues")).faint(),
        ]);
    }
    marks.extend([
        Mark::new(Role::Grid, Shape::Segments(stems)).faint(),
        Mark::new(Role::Grid, Shape::Dots(own)).strong().named("A value of the grid"),
        Mark::new(Role::Grid, Shape::Rings(vec![best])).size(1.2).key("Grid best"),
    ]);
    let x = Axis::linear("The hyperparameter that matters").range(-0.04, 1.04).bare();
    let values = text::plural(all.values, "value");
    Figure::new("grid", "The grid's values", x, y)
        .heading(Role::Grid, format!("A grid of {values}"))
        .place([0.62, 0.0, 1.0, 1.0], [0.0, 0.0, 1.0, 0.4])
        .aligned(Alignment::Y)
        .input(Input::Drag(Settings::peak))
        .marks(marks)
        .summary(format!("The best of the grid's {values} scores {}.", text::fixed(best[1], 2)))
}

fn sweep(all: &Comparison, y: Axis, jobs: Jobs) -> Figure {
    let (landscape, last) = (all.landscape, all.values.max(MAX_VALUES));
    let affordable = (2..=MAX_VALUES).take_while(|&values| landscape.cells(values) <= SWEEP_BUDGET);
    let searched = affordable.last().unwrap_or(2).max(all.values);
    // A longer random search starts with the trials of every shorter one.
    let runs = all.resized(searched, landscape.dimensions).runs(Design::Random, jobs);
    let random: Vec<[f64; 2]> = (2..=searched)
        .map(|values| [values as f64, runs.estimate(landscape.cells(values) as usize).mean])
        .collect();
    let grid: Vec<[f64; 2]> =
        (2..=last).map(|values| [values as f64, landscape.grid_best(values)]).collect();
    let falls = grid.windows(2).filter(|pair| pair[1][1] < pair[0][1]).count();
    let (here, picks) =
        (grid[all.values - 2], (2..=last).map(|values| values.to_string()).collect());
    let named_at = random[random.len().min(4) - 1];
    let x = Axis::linear("Values per axis").format(Format::Whole).range(1.5, last as f64 + 0.5);
    Figure::new("resolution", "The best score by values per axis", x, y)
        .place([0.0, 0.0, 0.59, 1.0], [0.0, 0.42, 1.0, 1.0])
        .marks([
            Mark::new(Role::Random, Shape::Line(random)).named("Random search, on average"),
            Mark::new(Role::Grid, Shape::Line(grid.clone())),
            Mark::new(Role::Grid, Shape::Dots(grid))
                .named("Grid")
                .picks(Settings::values_per_axis, picks),
            Mark::new(Role::Grid, Shape::Rings(vec![here])).size(1.2),
            Mark::label(
                Role::Grid,
                [here[0], here[1] - 0.05],
                Anchor::Below,
                text::fixed(here[1], 2),
            )
            .strong()
            .size(1.3),
            Mark::label(Role::Random, named_at, Anchor::Above, "random search").strong(),
        ])
        .summary(format!(
            "From 2 to {last} values per axis, one more value lowers the grid's best score {}.",
            text::plural(falls, "time")
        ))
}
