//! What a search costs, and how little random search needs to land somewhere good.

use crate::python;
use chart::{Anchor, Axis, Figure, Format, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{
    Experiment, Note, Preset, Question, Range, Setting, SettingValues, Stat, Table, View, row,
};
use ml::random::design;
use ml::{Error, Result};
use tuning::{Budget, FirstRung, halving_schedule};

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
            settings: &[("values-per-axis", "7"), ("axes", "5")],
        },
        Preset { label: "A ten-minute model", settings: &[("seconds-per-fit", "600")] },
        Preset { label: "Aim for the top 1%", settings: &[("top", "0.01"), ("draws", "299")] },
    ],
    tasks: &[],
    handlers: &lab::untyped::Handlers {
        settings,
        view,
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn settings() -> Vec<Setting> {
    let seconds = Range::real(1e-6, 1e6, 0.001).slider(0.01, 3600.0).log();
    vec![
        lab::untyped::number("values-per-axis", "Values per axis", Range::whole(1, 1000).slider(1.0, 12.0), "10")
            .help("How many values each parameter takes."),
        lab::untyped::number("axes", "Axes", Range::whole(1, 20).slider(1.0, 8.0), "2").help("How many parameters are tuned."),
        lab::untyped::number("seconds-per-fit", "Seconds per fit", seconds, "2")
            .help("For a full-size fit. A fit on a share of the rows is taken to need that share of the time."),
        parts::folds("Inner folds", "5").named("folds").help("The folds that score each candidate."),
        parts::folds("Outer folds", "5").named("outer-folds").help("How many times nested CV repeats the search."),
        lab::untyped::number("draws", "Random draws", Range::whole(1, 100_000).slider(1.0, 1000.0).log(), "60")
            .help("The budget of a random search."),
        lab::untyped::number("top", "Top share q", Range::real(1e-4, 1.0, 0.001).slider(0.005, 0.3), "0.05")
            .help("The best share of the space, by volume, that a random search should hit.")
            .more(),
        lab::untyped::number("rows", "Rows", Range::whole(100, 1_000_000_000).slider(100.0, 1e6).log(), "10000")
            .help("The size of the dataset, which limits how many rungs halving can have.")
            .more(),
        parts::factor().more(),
    ]
}

struct Plan {
    name: &'static str,
    label: &'static str,
    role: Role,
    fits: f64,
    /// In full-size fits.
    work: f64,
}

fn plans(settings: &SettingValues, cells: f64) -> Result<[Plan; 5]> {
    let (folds, rows) = (settings.whole("folds"), settings.whole("rows"));
    let search = cells * folds as f64 + 1.0;
    let nested = settings.number("outer-folds") * search;
    let budget = Budget { rows, folds, classes: 2 };
    let rungs =
        halving_schedule(cells as usize, settings.number("factor"), FirstRung::Exhaust, budget)?;
    let halving = |weight: &dyn Fn(usize) -> f64| {
        rungs
            .iter()
            .map(|rung| rung.candidates as f64 * folds as f64 * weight(rung.rows))
            .sum::<f64>()
            + 1.0
    };
    let plan = |name, label, role, fits| Plan { name, label, role, fits, work: fits };
    Ok([
        plan("grid", "Grid", Role::Grid, search),
        plan("holdout", "Hold-out", Role::Holdout, search),
        plan("nested", "Nested", Role::Honest, nested),
        plan("nested-and-final", "Nested + final", Role::Honest, nested + search),
        Plan {
            work: halving(&|own| own as f64 / rows as f64),
            ..plan("halving", "Halving", Role::Halving, halving(&|_| 1.0))
        },
    ])
}

fn view(settings: &SettingValues, _: Jobs) -> Result<View> {
    let cells = libm::pow(settings.number("values-per-axis"), settings.number("axes"));
    if cells > MAX_CELLS {
        return Err(Error::Limit(format!(
            "\"values-per-axis\" to the power of \"axes\" must be at most {}, not {}.",
            text::whole(MAX_CELLS),
            text::short(cells)
        )));
    }
    let plans = plans(settings, cells)?;
    let seconds = |plan: &Plan| plan.work * settings.number("seconds-per-fit");
    let mut summary = Table::new("summary", "Fits and time", &["plan", "cells", "fits", "seconds"])
        .format("seconds", Format::Short);
    for plan in &plans {
        summary.push(row![plan.name, cells as i64, plan.fits as i64, seconds(plan)]);
    }
    let (top, draws) = (settings.number("top"), settings.whole("draws"));
    let mut random =
        Table::new("random", "Random search's chance of a hit", &["draws", "top", "chance"]);
    random.push(row![draws, top, chance(top, draws)]);

    let [grid, _, nested, everything, halving] = &plans;
    let bars = |value: &dyn Fn(&Plan) -> f64, spell: fn(f64) -> String| {
        plans.each_ref().map(|plan| Bar {
            name: plan.label.into(),
            role: plan.role,
            value: value(plan),
            text: spell(value(plan)),
        })
    };
    let fits = parts::bars(
        "fits",
        "Models fitted",
        Axis::linear("Fits").bare(),
        &bars(&|plan| plan.fits, text::whole),
    );
    let time = parts::bars(
        "time",
        "Time on one core",
        Axis::linear("Time").bare(),
        &bars(&seconds, text::duration),
    );
    let stat = |plan: &Plan, label| {
        Stat::new(
            plan.role,
            label,
            text::duration(seconds(plan)),
            format!("{} fits", text::whole(plan.fits)),
        )
    };
    let outer = settings.number("outer-folds");
    let arithmetic = format!(
        "{outer} × {} folds × {} is {} fits, {} with the refits, and {} more for the search that picks the model to ship: {} in all, or {}.",
        settings.number("folds"),
        text::plural(cells as usize, "cell"),
        text::whole(nested.fits - outer),
        text::whole(nested.fits),
        text::whole(grid.fits),
        text::whole(everything.fits),
        text::duration(seconds(everything))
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
            stat(everything, "With nested CV"),
            stat(halving, "Halving"),
        ],
        takeaway: arithmetic,
        figures: vec![fits, time, chance_figure(top, draws), volume_figure(top)],
        notes: vec![Note::info(comparison)],
        tables: vec![summary, random],
        question: Some(Question {
            prompt: format!(
                "Sketch the chance that at least one random draw lands in the best {} of the space.",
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
    let most = draws.max(1000);
    let curve =
        parts::log_steps(most, 80).into_iter().map(|draws| [draws as f64, chance(top, draws)]);
    let here = [draws as f64, chance(top, draws)];
    let reading = format!("{}: {}", text::plural(draws, "draw"), text::percent(here[1], 1));
    let x = Axis::log("Random draws, n").range(1.0, most as f64).format(Format::Whole);
    let y = Axis::linear("Chance of a hit").range(0.0, 1.04).format(Format::Percent(1));
    Figure::new(
        "chance",
        format!("Hitting the top {}: 1 − (1 − {})ⁿ", share(top), text::short(top)),
        x,
        y,
    )
    .half()
    .marks([
        Mark::new(Role::Random, Shape::Line(curve.collect::<Vec<_>>()))
            .named("Chance of a hit")
            .unlisted(),
        Mark::new(Role::Random, Shape::Means(vec![[here[0], here[1], f64::NAN]])),
        Mark::label(
            Role::Ink,
            here,
            if here[1] > 0.5 { Anchor::Left } else { Anchor::Right },
            &reading,
        ),
    ])
    .input(Input::Drag("draws"))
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
        Mark::new(Role::Random, Shape::Band(best.collect::<Vec<_>>())).strong(),
        Mark::new(Role::Truth, Shape::Line(profile.collect::<Vec<_>>())).named("Score").unlisted(),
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
