//! What a search costs, and how few random draws reach a good part of the space.

mod counts;
mod scenes;
mod settings;

use crate::python;
use chart::{Format, Role};
use lab::tasks::Jobs;
use lab::{Experiment, Handlers, Note, Preset, Result, Stat, Table, View, row};

use self::counts::{Cost, chance};
use self::settings::Settings;

pub static EXPERIMENT: Experiment = Experiment {
    name: "cost",
    title: "What a search costs",
    presets: &[
        Preset {
            label: "Seven values on five axes",
            settings: &[(Settings::values_per_axis, "7"), (Settings::axes, "5")],
        },
        Preset {
            label: "Ten minutes for each fit",
            settings: &[(Settings::seconds_per_fit, "600")],
        },
        Preset {
            label: "The top 1%",
            settings: &[(Settings::top, "0.01"), (Settings::draws, "299")],
        },
    ],
    tasks: &[],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn view(settings: &Settings, _: Jobs) -> Result<View> {
    let (cells, costs) = (counts::cells(settings)?, counts::costs(settings)?);
    let mut summary = Table::new("summary", "Fits and time", &["plan", "cells", "fits", "seconds"])
        .format("seconds", Format::Short);
    for cost in &costs {
        summary.push(row![cost.name, cells as i64, cost.fits as i64, cost.seconds]);
    }
    let (top, draws) = (settings.top, settings.draws);
    let title = "The chance that random search reaches the top share";
    let mut random = Table::new("random", title, &["draws", "top", "chance"]);
    random.push(row![draws, top, chance(top, draws)]);

    let [grid, _, nested, nested_and_final, halving] = &costs;
    let stat = |role, label, cost: &Cost| {
        let fits = format!("{} fits", text::whole(cost.fits));
        Stat::new(role, label, text::duration(cost.seconds), fits)
    };
    let outer = settings.outer_folds as f64;
    let takeaway = format!(
        "{outer} outer folds × {} inner folds × {} is {} fits, or {} with each winner trained \
         again. The search for the final model adds {}: {} in all, or {}.",
        settings.folds,
        text::plural(cells as usize, "cell"),
        text::whole(nested.fits - outer),
        text::whole(nested.fits),
        text::whole(grid.fits),
        text::whole(nested_and_final.fits),
        text::duration(nested_and_final.seconds)
    );
    let comparison = format!(
        "Successive halving makes {} fits and the grid makes {}. Halving takes {} of the grid's \
         time, because the time of a fit depends on its rows.",
        text::whole(halving.fits),
        text::whole(grid.fits),
        counts::share(halving.seconds / grid.seconds)
    );
    Ok(View {
        stats: vec![
            stat(Role::Grid, "Grid search", grid),
            stat(Role::Honest, "With nested CV", nested_and_final),
            stat(Role::Halving, "Successive halving", halving),
        ],
        takeaway,
        notes: vec![Note::info(comparison)],
        tables: vec![summary, random],
        ..View::default()
    })
}
