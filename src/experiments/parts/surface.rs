//! A search's scores over its parameters: a heat map for a grid, dots for anything else.

use chart::{Axis, Cells, Figure, Format, Mark, Ramp, Role, Shape};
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
            down.iter().filter_map(|name| config.get(name)).collect::<Vec<_>>()
        };
        by_size(configs, &[across])
            .iter()
            .for_each(|config| _ = slot(&mut columns, config.get(across)));
        by_size(configs, down).iter().for_each(|config| _ = slot(&mut rows, row_of(config)));
        let places: Vec<[usize; 2]> = (configs.iter())
            .map(|config| [slot(&mut columns, config.get(across)), slot(&mut rows, row_of(config))])
            .collect();
        let format_values = |values: &[&Value]| {
            values.iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
        };
        // Bands run downwards, and larger values belong at the top.
        let places = places.iter().map(|&[column, row]| [column, rows.len() - 1 - row]).collect();
        Self {
            x: Axis::bands(across, columns.iter().map(|value| format_values(value.as_slice()))),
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

    /// One entry for each configuration, rearranged into one for each cell.
    pub fn arrange<T: Clone>(&self, entries: impl IntoIterator<Item = T>, empty: T) -> Vec<T> {
        let mut cells = vec![empty; self.columns * self.rows];
        for (&[column, row], entry) in self.places.iter().zip(entries) {
            cells[row * self.columns + column] = entry;
        }
        cells
    }

    /// Placeholders for the cells that have no score, so that an empty map is still a map.
    pub fn blanks(&self, scores: &[f64]) -> Mark {
        let unscored = (0..scores.len()).filter(|&place| scores[place].is_nan());
        let inset = |[x, y]: [f64; 2]| [x - 0.47, x + 0.47, y - 0.47, y + 0.47];
        Mark::new(
            Role::Neutral,
            Shape::Boxes(unscored.map(|place| inset(self.centre(place))).collect()),
        )
        .faint()
    }

    pub fn cells(&self, scores: &[f64], ramp: Ramp) -> Shape {
        let extent = [-0.5, self.columns as f64 - 0.5, -0.5, self.rows as f64 - 0.5];
        let values = self.arrange(scores.iter().copied(), f64::NAN);
        Shape::Cells(Cells { columns: self.columns, values, extent, ramp })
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

/// From the worst of the scores to the best.
pub fn ramp(scores: &[f64], metric: Metric) -> Ramp {
    let (low, high) = scores
        .iter()
        .fold((f64::NAN, f64::NAN), |(low, high), &score| (score.min(low), score.max(high)));
    let (worst, best) = if metric.is_error() { (high, low) } else { (low, high) };
    Ramp::Scores { worst, best }
}

pub fn tip(trial: &Trial) -> String {
    let score = match &trial.failure {
        Some(reason) => format!("failed. {reason}"),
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
        let cells =
            Mark::new(Role::Reported, layout.cells(&scores, ramp(&scores, metric))).named(&label);
        let outline =
            Mark::new(Role::Ink, layout.outline(winner_index.as_slice())).named("Winner").strong();
        let figure = Figure::new(
            IDS[0],
            format!("{label} of each candidate"),
            layout.x.clone(),
            layout.y.clone(),
        );
        let marks = [
            layout.blanks(&scores),
            cells.tips(layout.arrange(tips, String::new())).unlisted(),
            outline,
        ];
        return vec![
            figure.height((100 + 30 * layout.rows as u32).min(520)).marks(marks).summary(summary),
        ];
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
        let figure =
            Figure::new(id, format!("Score against {name}"), x, y).marks(marks).summary(&summary);
        if names.len() > 1 { figure.half() } else { figure }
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
    (Axis::bands(name, seen.iter().map(|value| value.to_string())), places)
}
