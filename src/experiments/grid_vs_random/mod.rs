//! The same budget, spent two ways, on a score where one hyperparameter matters most.

mod comparison;
mod scenes;
mod settings;
mod tasks;

use crate::python;
use chart::{Format, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Handlers, Preset, Result, Stat, Table, View, row};
use simulation::Design;

use self::comparison::Comparison;
use self::settings::Settings;
use self::tasks::{CountDistinctTask, SearchTask};
use super::parts;

pub static EXPERIMENT: Experiment = Experiment {
    name: "grid-vs-random",
    title: "Grid search and random search",
    presets: &[
        Preset { label: "9 × 9, one axis matters", settings: scenes::NINE_BY_NINE },
        Preset {
            label: "Five dimensions",
            settings: &[
                (Settings::dimensions, "5"),
                (Settings::values_per_axis, "3"),
                (Settings::minor, "0.05"),
                (Settings::peak, "0.37"),
            ],
        },
        Preset {
            label: "A lucky grid",
            settings: &[(Settings::peak, "0.5"), (Settings::values_per_axis, "3")],
        },
    ],
    tasks: &[Runner::of::<SearchTask>(), Runner::of::<CountDistinctTask>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let all = Comparison::new(settings)?;
    let Comparison { landscape, values, budget, seed, .. } = all;
    let sampled: Vec<_> = all.sampled.iter().map(|&design| all.runs(design, jobs)).collect();
    let (grid, random) = (landscape.grid_best(values), sampled[0].estimate(budget));
    let share = |count: usize, of: usize| count as f64 / of as f64;
    let (wins, done) = (sampled[0].wins(budget, grid), sampled[0].count());
    let [grid_distinct, random_distinct] = [Design::Grid(values), Design::Random].map(|design| {
        jobs.ask(&CountDistinctTask { design, dimensions: landscape.dimensions, budget, seed })
            .map(|count| *count)
    });

    let columns =
        ["budget", "grid", "random", "se", "random-wins", "grid-distinct", "random-distinct"];
    let mut summary =
        Table::new("summary", "Best score found", &columns).format("random-wins", Format::Fixed(2));
    summary.push(row![
        budget,
        grid,
        random.mean,
        random.se,
        share(wins, done),
        grid_distinct,
        random_distinct
    ]);
    let mut designs =
        Table::new("designs", "Each design against the grid", &["design", "best", "se", "wins"]);
    for runs in &sampled {
        let (best, wins) = (runs.estimate(budget), share(runs.wins(budget, grid), runs.count()));
        designs.push(row![runs.design.name(), best.mean, best.se, wins]);
    }

    let takeaway = match random_distinct.filter(|_| done > 0) {
        None => String::new(),
        Some(distinct) => {
            let result = format!(
                "In {} trials, the grid tries {} values of the hyperparameter that matters. Random search tries {}, and wins {} of {}.",
                text::count(budget),
                text::count(values),
                text::count(distinct),
                text::count(wins),
                text::plural(done, "time"),
            );
            match 2 * wins < done {
                true => format!("{result} {}", lab::caption::plain(&all.why_the_grid_wins())),
                false => result,
            }
        }
    };
    let tried = format!("{} values of x₀", text::count(values));
    Ok(View {
        stats: vec![
            Stat::new(Role::Grid, "The grid's best score", text::fixed(grid, 3), tried),
            parts::mean_stat(Role::Random, "Random search's best score", random),
            Stat::new(
                Role::Truth,
                "Best possible",
                text::fixed(landscape.maximum(), 3),
                "at the peak",
            ),
        ],
        takeaway,
        completion: Some(Completion {
            done: sampled.iter().map(|runs| runs.count()).min().unwrap_or(0),
            total: settings.repetitions,
            noun: "search",
        }),
        tables: if sampled.len() > 1 { vec![summary, designs] } else { vec![summary] },
        ..View::default()
    })
}
