use chart::{Anchor, Axis, Cells, Figure, Format, Input, Mark, Ramp, Role, Shape};
use ml::random::design::linspace;

use super::settings::Settings;
use super::{Comparison, DesignRuns};
use crate::experiments::parts;
use crate::simulation::{Design, PeakFunction};

/// Beyond this many, a design's points only hide each other.
const MAX_POINTS: usize = 729;

fn style(design: Design) -> (Role, &'static str) {
    match design {
        Design::Grid(_) => (Role::Grid, "Grid"),
        Design::Random => (Role::Random, "Random"),
        Design::Sobol => (Role::Sobol, "Sobol"),
        Design::Latin => (Role::Latin, "Latin hypercube"),
    }
}

pub fn all(all: &Comparison) -> Vec<Figure> {
    let designs = [&all.grid].into_iter().chain(&all.sampled).map(|runs| design(all, runs.design));
    designs.chain([so_far(all), bests(all), by_resolution(all)]).collect()
}

fn score_axis(all: &Comparison) -> Axis {
    Axis::linear("Best score").format(Format::Fixed(3)).include(&[0.0, all.landscape.maximum()])
}

/// The design from above, and over it the peak's profile with the shadow that the points cast on x₀.
fn design(all: &Comparison, design: Design) -> Figure {
    const BASE: f64 = 1.14;
    const RISE: f64 = 0.5;
    let landscape = all.landscape;
    // Seen from above, a grid of any dimension is its first two axes.
    let (dimensions, count) = match design {
        Design::Grid(values) => (2, values.min(100).pow(2)),
        _ => (landscape.dimensions, all.budget.min(MAX_POINTS)),
    };
    let shown =
        if let Design::Grid(values) = design { Design::Grid(values.min(100)) } else { design };
    let mut points = Vec::new();
    shown.for_each_point(dimensions, count, all.seed, &mut |point| {
        points.push([point[0], point[1]])
    });
    let mut tried: Vec<f64> = points.iter().map(|point| point[0]).collect();
    tried.dedup();

    let on_profile = |x: f64| [x, BASE + RISE * landscape.profile(x)];
    let along = linspace(0.0, 1.0, 241);
    let (role, name) = style(design);
    let tip = |&x: &f64| {
        format!(
            "x₀ = {}: {} of the peak",
            text::fixed(x, 3),
            text::percent(landscape.profile(x), 0)
        )
    };
    let closest = tried.iter().map(|&x| landscape.profile(x)).fold(0.0, f64::max);
    let side = if landscape.peak < 0.5 { Anchor::Right } else { Anchor::Left };
    let title = match design {
        Design::Grid(values) => format!("Grid: {values} values of x₀"),
        _ if count < all.budget => format!("{name}: the first {count} points"),
        _ => format!("{name}: {} values of x₀", text::count(count)),
    };
    let x = Axis::linear("x₀, which matters").range(-0.03, 1.03).format(Format::Fixed(2));
    let y =
        Axis::linear("The score (curve) and x₁ (square)").range(-0.05, BASE + RISE + 0.08).bare();
    Figure::new(design.name(), title, x, y)
        .half()
        .height(300)
        .marks([
            Mark::new(Role::Truth, backdrop(landscape)),
            Mark::new(
                Role::Truth,
                Shape::Band(along.iter().map(|&x| [x, BASE, on_profile(x)[1]]).collect::<Vec<_>>()),
            ),
            Mark::new(
                Role::Truth,
                Shape::Line(along.iter().map(|&x| on_profile(x)).collect::<Vec<_>>()),
            ),
            Mark::new(
                role,
                Shape::Segments(
                    tried.iter().map(|&x| [x, BASE - 0.08, x, BASE - 0.03]).collect::<Vec<_>>(),
                ),
            ),
            Mark::new(role, Shape::Dots(points)).named(name).unlisted(),
            Mark::new(role, Shape::Dots(tried.iter().map(|&x| on_profile(x)).collect::<Vec<_>>()))
                .tips(tried.iter().map(tip).collect::<Vec<_>>()),
            Mark::label(Role::Truth, [landscape.peak, BASE + RISE], side, "  drag the peak  "),
        ])
        .input(Input::Drag(Settings::peak))
        .summary(format!(
            "The best value of x₀ among the points shown reaches {} of the peak.",
            text::percent(closest, 0)
        ))
}

fn backdrop(landscape: PeakFunction) -> Shape {
    let (columns, rows) = (80, 12);
    let centre = |index: usize, count: usize| (index as f64 + 0.5) / count as f64;
    let score = |cell: usize| {
        landscape.score(&[centre(cell % columns, columns), centre(cell / columns, rows)])
    };
    let ramp = Ramp::Backdrop { low: -landscape.minor, high: 1.0 + landscape.minor };
    Shape::Cells(Cells {
        columns,
        values: (0..columns * rows).map(score).collect(),
        extent: [0.0, 1.0, 0.0, 1.0],
        ramp,
    })
}

/// A design's mean best score at each `(x, budget)`, with a band of two standard errors.
fn mean_line(runs: &DesignRuns, budgets: &[(f64, usize)]) -> [Mark; 2] {
    let (role, name) = style(runs.design);
    let estimates: Vec<_> = budgets.iter().map(|&(x, budget)| (x, runs.estimate(budget))).collect();
    let band = estimates.iter().map(|&(x, at)| [x, at.mean - 2.0 * at.se, at.mean + 2.0 * at.se]);
    let line = estimates.iter().map(|&(x, at)| [x, at.mean]);
    [
        Mark::new(role, Shape::Band(band.collect::<Vec<_>>())),
        Mark::new(role, Shape::Line(line.collect::<Vec<_>>())).named(name),
    ]
}

fn so_far(all: &Comparison) -> Figure {
    let steps: Vec<_> =
        parts::log_steps(all.budget, 80).into_iter().map(|made| (made as f64, made)).collect();
    let [grid, random] = [&all.grid, &all.sampled[0]].map(|runs| mean_line(runs, &steps));
    let others = all.sampled[1..].iter().flat_map(|runs| mean_line(runs, &steps).map(Mark::dashed));
    let halfway = all.budget.div_ceil(2);
    Figure::new(
        "so-far",
        "Best so far",
        Axis::log("Evaluations").format(Format::Whole),
        score_axis(all),
    )
    .half()
    .marks(grid.map(Mark::dashed).into_iter().chain(random).chain(others))
    .summary(format!(
        "Halfway through the budget the grid has reached {} and random search {} on average.",
        text::fixed(all.grid.estimate(halfway).mean, 3),
        text::fixed(all.sampled[0].estimate(halfway).mean, 3)
    ))
}

fn bests(all: &Comparison) -> Figure {
    let grid = all.landscape.grid_best(all.values);
    let swarms = all.sampled.iter().enumerate().flat_map(|(slot, runs)| {
        let (role, name) = style(runs.design);
        parts::swarm(role, name, slot as f64, 0.5, &runs.bests(all.budget))
    });
    let x = Axis::bands("", all.sampled.iter().map(|runs| style(runs.design).1));
    Figure::new("bests", "Each repetition's best", x, score_axis(all))
        .half()
        .marks([Mark::new(Role::Grid, Shape::Horizontal(grid)).named("Grid").dashed().given()])
        .marks(swarms)
        .summary(format!(
            "Random search beats the grid's {} in {} of repetitions.",
            text::fixed(grid, 3),
            text::percent(all.sampled[0].wins(all.budget, grid), 0)
        ))
}

fn by_resolution(all: &Comparison) -> Figure {
    let landscape = all.landscape;
    let grid: Vec<[f64; 2]> =
        (2..=all.sweep.max(9)).map(|values| [values as f64, landscape.grid_best(values)]).collect();
    let budgets: Vec<_> =
        (2..=all.sweep).map(|values| (values as f64, landscape.cells(values) as usize)).collect();
    let decreases = grid.windows(2).filter(|pair| pair[1][1] < pair[0][1]).count();
    let picks = grid.iter().map(|point| point[0].to_string()).collect::<Vec<_>>();
    let x = Axis::linear("Values per axis").format(Format::Whole);
    Figure::new("resolution", "A finer grid is not always a better one", x, score_axis(all))
        .height(220)
        .marks(mean_line(&all.sampled[0], &budgets))
        .marks([
            Mark::new(Role::Grid, Shape::Line(grid.clone())).named("Grid").dashed(),
            Mark::new(Role::Ink, Shape::Rings(vec![grid[all.values - 2]])),
            Mark::new(Role::Grid, Shape::Dots(grid))
                .named("Grid")
                .picks(Settings::values_per_axis, picks),
        ])
        .summary(format!(
            "Adding a value to each axis makes the grid's best worse {}.",
            text::plural(decreases, "time")
        ))
}
