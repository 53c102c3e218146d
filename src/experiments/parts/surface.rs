//! A search's scores over its parameters: a map of tiles for a grid, dots for anything else.

use chart::{Axis, Figure, Format, Mark, Role, Shape, Tile};
use lab::Table;
use ml::learn::{Config, Learner, Metric, Value};
use ml::stats;
use tuning::Trial;

use super::estimates::plus_minus;

/// The parameters, then `mean` and `se`, with a row for each trial.
pub fn candidates<'a>(names: &[&str], trials: impl IntoIterator<Item = &'a Trial>) -> Table {
    let mut table = parameter_table("candidates", "Every candidate", &[], names, &["mean", "se"]);
    for trial in trials {
        table.push(
            [parameter_cells(names, &trial.config), vec![trial.mean().into(), trial.se().into()]]
                .concat(),
        );
    }
    table
}

pub fn parameter_table(
    name: &'static str,
    title: &str,
    before: &[&str],
    names: &[&str],
    after: &[&str],
) -> Table {
    let table = Table::new(name, title, &[before, names, after].concat());
    names.iter().fold(table, |table, name| table.format(name, Format::Short))
}

pub fn parameter_cells(names: &[&str], config: &Config) -> Vec<Value> {
    names.iter().map(|name| config.get(name).cloned().unwrap_or(Value::None)).collect()
}

/// Where each configuration of a grid goes on a map: one parameter across, and each combination
/// of the others in a row of its own, so that every cell is exactly one candidate.
pub struct Layout {
    pub x: Axis,
    pub y: Axis,
    columns: usize,
    rows: usize,
    places: Vec<[usize; 2]>,
}

impl Layout {
    pub fn new<'a>(configs: &[&'a Config], learner: &dyn Learner) -> Self {
        let varied = varied(configs, learner);
        let (across, down) =
            varied.split_first().map_or(("", &[][..]), |(first, rest)| (*first, rest));
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        // Drawn candidates come in any order, so the slots are first taken in order of size.
        let row_of = |config: &'a Config| {
            down.iter().filter_map(|name| Some((*name, config.get(name)?))).collect::<Vec<_>>()
        };
        by_size(configs, &[across])
            .iter()
            .for_each(|config| _ = slot(&mut columns, config.get(across)));
        by_size(configs, down).iter().for_each(|config| _ = slot(&mut rows, row_of(config)));
        let places: Vec<[usize; 2]> = (configs.iter())
            .map(|config| [slot(&mut columns, config.get(across)), slot(&mut rows, row_of(config))])
            .collect();
        let format_values = |values: &[(&str, &Value)]| {
            values.iter().map(|(name, value)| value.written(name)).collect::<Vec<_>>().join(", ")
        };
        // Bands run downwards, and larger values belong at the top.
        let places = places.iter().map(|&[column, row]| [column, rows.len() - 1 - row]).collect();
        Self {
            x: Axis::bands(
                across,
                columns
                    .iter()
                    .map(|value| value.map_or(String::new(), |value| value.written(across))),
            ),
            y: Axis::bands(down.join(", "), rows.iter().rev().map(|values| format_values(values))),
            columns: columns.len().max(1),
            rows: rows.len(),
            places,
        }
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The centre of a configuration's cell.
    pub fn centre(&self, place: usize) -> [f64; 2] {
        self.places[place].map(|slot| slot as f64)
    }

    /// `[left, right, bottom, top]` of a configuration's cell.
    pub fn edges(&self, place: usize) -> [f64; 4] {
        let [x, y] = self.centre(place);
        [x - 0.5, x + 0.5, y - 0.5, y + 0.5]
    }

    pub fn outline(&self, places: &[usize]) -> Shape {
        Shape::Outlines(places.iter().map(|&place| self.edges(place)).collect())
    }
}

/// Sorted by the first name, then the next. What is not a number goes last, in the order given.
fn by_size<'a>(configs: &[&'a Config], names: &[&str]) -> Vec<&'a Config> {
    names.iter().rev().fold(configs.to_vec(), |configs, name| {
        let sizes: Vec<f64> =
            configs.iter().map(|config| config.number(name).unwrap_or(f64::INFINITY)).collect();
        stats::argsort(&sizes).into_iter().map(|place| configs[place]).collect()
    })
}

fn slot<T: PartialEq>(seen: &mut Vec<T>, item: T) -> usize {
    seen.iter().rposition(|known| *known == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    })
}

/// The parameters that take more than one value, in the learner's order.
fn varied(configs: &[&Config], learner: &dyn Learner) -> Vec<&'static str> {
    let varies =
        |name: &&str| configs.iter().any(|config| config.get(name) != configs[0].get(name));
    learner.parameters().iter().map(|parameter| parameter.name).filter(varies).collect()
}

/// The scores whose tiles get the palest fill and the strongest.
#[derive(Clone, Copy)]
pub struct Shades {
    worst: f64,
    best: f64,
}

impl Shades {
    /// A score that has an upper limit spans 5 to 20 points, so that noise looks small and the good
    /// cells still differ.
    pub fn of(scores: &[f64], metric: Metric) -> Self {
        let [low, high] = stats::range(scores);
        match metric.is_error() {
            true => Self { worst: high.max(1.05 * low).max(f64::MIN_POSITIVE), best: low },
            false => Self { worst: high - (high - low).clamp(0.05, 0.2), best: high },
        }
    }

    /// Empty if the score is NaN.
    pub fn tile(self, edges: [f64; 4], score: f64, write: impl Fn(f64) -> String) -> Tile {
        let fill = ((score - self.worst) / (self.best - self.worst)).clamp(0.0, 1.0).powi(2);
        Tile { edges, fill, text: if score.is_nan() { String::new() } else { write(score) } }
    }
}

pub fn tip(trial: &Trial) -> String {
    let score = match &trial.failure {
        Some(reason) => format!("no score. {reason}"),
        None => {
            format!("{} {}", text::fixed(trial.mean_so_far(), 4), plus_minus(trial.se(), 4))
        }
    };
    format!("{}: {score}", trial.config)
}

/// The response surface of any search: a map if the trials fill most of a small grid, and
/// otherwise the score against each parameter that was varied.
pub fn figures(
    trials: &[&Trial],
    winner: Option<&Trial>,
    learner: &dyn Learner,
    metric: Metric,
) -> Vec<Figure> {
    const IDS: [&str; 4] = ["surface", "surface-2", "surface-3", "surface-4"];
    const MAX_CELLS: usize = 600;
    let configs: Vec<&Config> = trials.iter().map(|trial| &trial.config).collect();
    let names = varied(&configs, learner);
    let scores: Vec<f64> = trials.iter().map(|trial| trial.mean_so_far()).collect();
    let tips: Vec<String> = trials.iter().map(|trial| tip(trial)).collect();
    let winner_index = winner.and_then(|winner| trials.iter().position(|trial| *trial == winner));
    let summary = winner
        .map_or_else(String::new, |winner| format!("The winner is {}.", tip(winner).trim_end()));
    let label = format!("Cross-validated {}", metric.label());

    let layout =
        (names.len() > 1 && trials.len() <= MAX_CELLS).then(|| Layout::new(&configs, learner));
    if let Some(layout) =
        layout.filter(|map| map.rows <= 24 && map.columns * map.rows <= 2 * trials.len())
    {
        let shades = Shades::of(&scores, metric);
        let format = if metric.is_error() { Format::Short } else { Format::Fixed(3) };
        let tiles = (0..).zip(&scores).map(|(cell, &score)| {
            shades.tile(layout.edges(cell), score, |score| format.apply(score))
        });
        let cells = Mark::new(Role::Reported, Shape::Tiles(tiles.collect())).named(&label);
        let outline =
            Mark::new(Role::Ink, layout.outline(winner_index.as_slice())).named("Winner").strong();
        let figure = Figure::new(
            IDS[0],
            format!("{label} of each candidate"),
            layout.x.clone(),
            layout.y.clone(),
        );
        let marks = [cells.tips(tips), outline];
        return vec![figure.marks(marks).summary(summary)];
    }
    let profile = |(&name, id): (&&str, &'static str)| {
        let (x, places) = parameter_axis(name, &configs, learner);
        let points: Vec<[f64; 2]> =
            places.iter().zip(&scores).map(|(&x, &score)| [x, score]).collect();
        let line = stats::argsort(&places)
            .into_iter()
            .map(|place| points[place])
            .filter(|_| names.len() == 1);
        let marks = [
            Mark::new(Role::Reported, Shape::Line(line.collect())).faint(),
            Mark::new(Role::Reported, Shape::Dots(points.clone()))
                .named("Candidate")
                .tips(tips.clone()),
            Mark::new(
                Role::Ink,
                Shape::Rings(winner_index.iter().map(|&place| points[place]).collect()),
            )
            .named("Winner"),
        ];
        let y = Axis::linear(&label).format(Format::Short);
        Figure::new(id, format!("Score against {name}"), x, y).marks(marks).summary(&summary)
    };
    names.iter().zip(IDS).map(profile).collect()
}

/// An axis for one parameter, and each configuration's place on it.
fn parameter_axis(name: &str, configs: &[&Config], learner: &dyn Learner) -> (Axis, Vec<f64>) {
    let values = || configs.iter().map(|config| config.get(name));
    if values().flatten().all(|value| value.number().is_some()) {
        let places: Vec<f64> =
            configs.iter().map(|config| config.number(name).unwrap_or(f64::NAN)).collect();
        let log = learner.parameter(name).is_some_and(|parameter| parameter.log)
            && !places.iter().any(|&place| place <= 0.0);
        return (if log { Axis::log(name) } else { Axis::linear(name) }, places);
    }
    let mut seen = Vec::new();
    let places: Vec<_> = values()
        .map(|value| value.map_or(f64::NAN, |value| slot(&mut seen, value) as f64))
        .collect();
    (Axis::bands(name, seen.iter().map(|value| value.written(name))), places)
}
