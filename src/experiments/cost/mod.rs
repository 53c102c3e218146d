//! What a search costs, and how little random search needs to land somewhere good.

mod settings;

use crate::python;
use chart::{Anchor, Axis, Figure, Format, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Error, Experiment, Handlers, Note, Preset, Question, Result, Stat, Table, View, row};
use ml::random::design;
use tuning::{Budget, FirstRung, halving_schedule};

use self::settings::Settings;
use super::parts::{self, Bar};

const MAX_CELLS: f64 = 2e9;
/// Of the example peak, exp(−x² / width) on an axis of length 1.
const PEAK_WIDTH: f64 = 0.001;

pub static EXPERIMENT: Experiment = Experiment {
    name: "cost",
    title: "What a search costs",
    presets: &[
        Preset {
            label: "Seven values on five axes",
            settings: &[(Settings::values_per_axis, "7"), (Settings::axes, "5")],
        },
        Preset { label: "A ten-minute model", settings: &[(Settings::seconds_per_fit, "600")] },
        Preset {
            label: "Aim for the top 1%",
            settings: &[(Settings::top, "0.01"), (Settings::draws, "299")],
        },
    ],
    tasks: &[],
    handlers: &Handlers::<Settings> {
        view,
        scenes: &[],
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

struct ProcedureCost {
    name: &'static str,
    label: &'static str,
    role: Role,
    fits: f64,
    /// In full-size fits.
    work: f64,
}

fn costs(settings: &Settings, cells: f64) -> Result<[ProcedureCost; 5]> {
    let (folds, rows) = (settings.folds, settings.rows);
    let search = cells * folds as f64 + 1.0;
    let nested = settings.outer_folds as f64 * search;
    let budget = Budget { rows, folds, classes: 2 };
    let rungs = halving_schedule(cells as usize, settings.factor, FirstRung::Exhaust, budget)?;
    let halving = |weight: &dyn Fn(usize) -> f64| {
        rungs
            .iter()
            .map(|rung| rung.candidates as f64 * folds as f64 * weight(rung.rows))
            .sum::<f64>()
            + 1.0
    };
    let cost = |name, label, role, fits| ProcedureCost { name, label, role, fits, work: fits };
    Ok([
        cost("grid", "Grid", Role::Grid, search),
        cost("holdout", "Hold-out", Role::Holdout, search),
        cost("nested", "Nested", Role::Honest, nested),
        cost("nested-and-final", "Nested + final", Role::Honest, nested + search),
        ProcedureCost {
            work: halving(&|rung_rows| rung_rows as f64 / rows as f64),
            ..cost("halving", "Halving", Role::Halving, halving(&|_| 1.0))
        },
    ])
}

fn view(settings: &Settings, _: Jobs) -> Result<View> {
    let cells = libm::pow(settings.values_per_axis as f64, settings.axes as f64);
    if cells > MAX_CELLS {
        return Err(Error::Limit(format!(
            "\"{}\" to the power of \"{}\" must be at most {}, not {}.",
            Settings::values_per_axis,
            Settings::axes,
            text::whole(MAX_CELLS),
            text::short(cells)
        )));
    }
    let costs = costs(settings, cells)?;
    let seconds = |cost: &ProcedureCost| cost.work * settings.seconds_per_fit;
    let mut summary = Table::new("summary", "Fits and time", &["plan", "cells", "fits", "seconds"])
        .format("seconds", Format::Short);
    for cost in &costs {
        summary.push(row![cost.name, cells as i64, cost.fits as i64, seconds(cost)]);
    }
    let (top, draws) = (settings.top, settings.draws);
    let mut random =
        Table::new("random", "Random search's chance of a hit", &["draws", "top", "chance"]);
    random.push(row![draws, top, chance(top, draws)]);

    let [grid, _, nested, nested_and_final, halving] = &costs;
    let bars = |value: &dyn Fn(&ProcedureCost) -> f64, format: fn(f64) -> String| {
        costs.each_ref().map(|cost| Bar {
            name: cost.label.into(),
            role: cost.role,
            value: value(cost),
            text: format(value(cost)),
        })
    };
    let fits = parts::bars(
        "fits",
        "Models fitted",
        Axis::linear("Fits").bare(),
        &bars(&|cost| cost.fits, text::whole),
    );
    let time = parts::bars(
        "time",
        "Time on one core",
        Axis::linear("Time").bare(),
        &bars(&seconds, text::duration),
    );
    let stat = |cost: &ProcedureCost, label| {
        Stat::new(
            cost.role,
            label,
            text::duration(seconds(cost)),
            format!("{} fits", text::whole(cost.fits)),
        )
    };
    let outer = settings.outer_folds as f64;
    let arithmetic = format!(
        "{outer} × {} folds × {} is {} fits, {} with the refits, and {} more for the search that \
         picks the model to ship: {} in all, or {}.",
        settings.folds,
        text::plural(cells as usize, "cell"),
        text::whole(nested.fits - outer),
        text::whole(nested.fits),
        text::whole(grid.fits),
        text::whole(nested_and_final.fits),
        text::duration(seconds(nested_and_final))
    );
    let comparison = format!(
        "Halving makes {} fits to the grid's {}, in {} of the time: count rows, not fits.",
        text::whole(halving.fits),
        text::whole(grid.fits),
        text::percent(halving.work / grid.work, 0)
    );
    let asked = [1, 10, 30, 100, 300, 1000];
    Ok(View {
        stats: vec![
            stat(grid, "Grid search"),
            stat(nested_and_final, "With nested CV"),
            stat(halving, "Halving"),
        ],
        takeaway: arithmetic,
        figures: vec![fits, time, chance_figure(top, draws), volume_figure(top)],
        notes: vec![Note::info(comparison)],
        tables: vec![summary, random],
        question: Some(Question {
            prompt: format!(
                "Sketch the chance that at least one random draw lands in the best {} of the \
                 space.",
                share(top)
            ),
            figure: "chance",
            at: asked.map(|draws| draws as f64).into(),
            answer: asked.map(|draws| chance(top, draws)).into(),
            range: (0.0, 1.0),
        }),
        instant: true,
        ..View::default()
    })
}

fn chance(top: f64, draws: usize) -> f64 {
    1.0 - libm::pow(1.0 - top, draws as f64)
}

fn share(top: f64) -> String {
    format!("{}%", text::short(100.0 * top))
}

fn chance_figure(top: f64, draws: usize) -> Figure {
    let max_draws = draws.max(1000);
    let curve =
        parts::log_steps(max_draws, 80).into_iter().map(|draws| [draws as f64, chance(top, draws)]);
    let here = [draws as f64, chance(top, draws)];
    let reading = format!("{}: {}", text::plural(draws, "draw"), text::percent(here[1], 1));
    let x = Axis::log("Random draws, n").range(1.0, max_draws as f64).format(Format::Whole);
    let y = Axis::linear("Chance of a hit").range(0.0, 1.04).format(Format::Percent(1));
    Figure::new(
        "chance",
        format!("Hitting the top {}: 1 − (1 − {})ⁿ", share(top), text::short(top)),
        x,
        y,
    )
    .half()
    .marks([
        Mark::new(Role::Random, Shape::Line(curve.collect())).named("Chance of a hit").unlisted(),
        Mark::new(Role::Random, Shape::Means(vec![[here[0], here[1], f64::NAN]])),
        Mark::label(
            Role::Ink,
            here,
            if here[1] > 0.5 { Anchor::Left } else { Anchor::Right },
            &reading,
        ),
    ])
    .input(Input::Drag(Settings::draws))
    .summary(format!("{reading}, however many axes the space has."))
}

fn volume_figure(top: f64) -> Figure {
    let score = |x: f64| libm::exp(-(x - 0.5) * (x - 0.5) / PEAK_WIDTH);
    let (edge, floor) = (0.5 + top / 2.0, score(0.5 + top / 2.0));
    let profile = design::linspace(0.0, 1.0, 301).into_iter().map(|x| [x, score(x)]);
    let best = design::linspace(1.0 - edge, edge, 101).into_iter().map(|x| [x, 0.0, score(x)]);
    let y = Axis::linear("Share of the best score").range(0.0, 1.04).format(Format::Percent(0));
    let title = format!("“Top {}” is volume, not score", share(top));
    Figure::new(
        "volume",
        title,
        Axis::linear("A parameter with a sharp optimum").range(0.0, 1.0),
        y,
    )
    .half()
    .marks([
        Mark::new(Role::Random, Shape::Band(best.collect())).strong(),
        Mark::new(Role::Truth, Shape::Line(profile.collect())).named("Score").unlisted(),
        Mark::new(Role::Random, Shape::Dots(vec![[edge, floor]])),
        Mark::label(
            Role::Ink,
            [edge, floor],
            Anchor::Right,
            format!("the worst hit: {}", text::percent(floor, 0)),
        ),
    ])
    .summary(format!(
        "On this peak, a point in the top {} may have only {} of the best score.",
        share(top),
        text::percent(floor, 0)
    ))
}
