//! Places a table's rows in a picture, on the columns that say most about the target.

use chart::{Anchor, Figure, Mark, Role, Shape};
use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::{Dataset, Target};
use ml::learn::prepare::f_scores;
use ml::stats::{self, argsort};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use table::{ColumnRole, Description};

use crate::experiments::parts::rows::Rows;
use crate::scoring::{Source, memory};

/// With no more values than this, rows would hide each other unless they are spread out.
const FEW_VALUES: usize = 10;
/// Stones have three shades.
const MAX_SHADES: usize = 3;
/// How far below the lowest value the missing ones go, as a share of the range.
const MISSING_GAP: f64 = 0.14;
const MAX_NAME_LETTERS: usize = 14;

/// What the rows of a table have besides their places.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plane {
    pub target: Target,
    pub groups: Option<Vec<u32>>,
    /// The model sees just these two columns, as they are drawn, and has two classes to tell apart.
    pub has_boundary: bool,
    /// Among the features. With no second one, the target goes up.
    columns: (usize, Option<usize>),
    /// On each axis, the place that parts the missing values from the others.
    missing: [Option<f64>; 2],
    is_spread: bool,
    axes: String,
}

#[derive(Serialize, Deserialize)]
pub struct DrawRows(pub Source);

/// One column's values, and their places on an axis.
struct Places {
    places: Vec<f64>,
    missing: Option<f64>,
    is_spread: bool,
}

fn few_values(values: &[f64]) -> Option<usize> {
    let mut seen = Vec::new();
    for value in values.iter().filter(|value| !value.is_nan()) {
        if !seen.contains(value) {
            seen.push(*value);
        }
        if seen.len() > FEW_VALUES {
            return None;
        }
    }
    Some(seen.len())
}

impl Places {
    /// Row i is moved by the fraction of i times `stride`, which is irrational, so that rows
    /// with one value spread evenly.
    fn of(values: &[f64], are_codes: bool, stride: f64) -> Self {
        let [low, high] = stats::range(values);
        let (low, range) = if high > low { (low, high - low) } else { (low.min(0.0), 1.0) };
        let step = match few_values(values) {
            _ if are_codes => 1.0,
            Some(count) => range / (count.max(2) - 1) as f64,
            None => 0.0,
        };
        let (edge, gap) = (low - 0.3 * step, MISSING_GAP * (range + step));
        let place = |(row, &value): (usize, &f64)| {
            let offset = (row as f64 * stride).fract() - 0.5;
            if value.is_nan() {
                edge - gap * (1.0 + 0.6 * offset)
            } else {
                value + 0.6 * step * offset
            }
        };
        Self {
            places: values.iter().enumerate().map(place).collect(),
            missing: values.iter().any(|value| value.is_nan()).then_some(edge - 0.35 * gap),
            is_spread: step > 0.0,
        }
    }
}

/// Higher for a higher F score, and highest for a quantity with many values and few gaps.
fn merit(data: &Dataset, column: usize, values: &[f64]) -> f64 {
    let known: Vec<usize> = (0..values.len()).filter(|&row| !values[row].is_nan()).collect();
    let x = Array2::from_shape_fn((known.len(), 1), |(at, _)| values[known[at]]);
    let f = f_scores(x.view(), &data.y.select(&known))[0].max(0.0);
    let is_plain = !data.categorical.contains(&column)
        && few_values(values).is_none()
        && 5 * known.len() >= 4 * values.len();
    f64::from(is_plain) - 1.0 / (2.0 + f)
}

impl Task for DrawRows {
    const KIND: &'static str = "draw-rows";
    type Outcome = Result<Rows>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let sample = self.0.load(cache)?;
        let data = sample.data.select(&(0..sample.rows).collect::<Vec<_>>());
        let values = |column: usize| data.x.column(column).to_vec();
        let demerits: Vec<f64> =
            (0..data.x.ncols()).map(|column| -merit(&data, column, &values(column))).collect();
        let (best, classes) = (argsort(&demerits), data.y.class_names().len());
        let has_shades = (1..=MAX_SHADES).contains(&classes);
        let columns = match best.len() {
            // A boundary's model is fitted on these places, and a tree depends on their order.
            2 if has_shades => (0, Some(1)),
            _ => (best[0], best.get(1).copied().filter(|_| has_shades)),
        };
        let feature = |column, stride| {
            Places::of(&values(column), data.categorical.contains(&column), stride)
        };
        // The two strides of the plastic number's sequence, which fills a square evenly.
        let (across, stride) = (feature(columns.0, 0.754_877_666), 0.569_840_291);
        let up = match (columns.1, &data.y) {
            (Some(column), _) => feature(column, stride),
            (None, Target::Values(values)) => {
                Places { places: values.clone(), missing: None, is_spread: false }
            }
            (None, target) => {
                let codes: Vec<f64> = target.labels().iter().map(|&class| class.into()).collect();
                Places::of(&codes, true, stride)
            }
        };
        let (missing, is_spread) = ([across.missing, up.missing], across.is_spread || up.is_spread);
        let has_boundary = (best.len(), classes, missing, is_spread) == (2, 2, [None; 2], false);
        let grey = || vec![MAX_SHADES as u32 - 1; data.rows()];
        Ok(Rows {
            points: across.places.into_iter().zip(up.places).map(Into::into).collect(),
            classes: if has_shades { data.y.labels().into() } else { grey() },
            plane: Some(Plane {
                target: data.y,
                groups: data.groups,
                has_boundary,
                columns,
                missing,
                is_spread,
                axes: String::new(),
            }),
        })
    }

    fn seconds(&self) -> f64 {
        0.005
    }

    fn bytes(&self) -> f64 {
        self.0.bytes(self.0.dataset_bytes() + memory::outcome(40.0 * self.0.size().0 as f64))
    }

    fn shared_bytes(&self) -> f64 {
        self.0.shared_bytes()
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_LETTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

impl Plane {
    pub(super) fn name_axes(&mut self, table: &Description) {
        let feature = |at: usize| table.features().nth(at);
        let up = self.columns.1.map_or(table.column(ColumnRole::Target), feature);
        let [across, up] = [feature(self.columns.0), up]
            .map(|column| column.map(|column| shortened(&column.name)).unwrap_or_default());
        self.axes = format!("{across} across, {up} up");
    }

    /// Which shade is which class, or nothing if the rows are all alike.
    pub fn key(&self) -> Option<String> {
        let names = self.target.class_names();
        let pairs = names.iter().zip(["light", "dark", "grey"]);
        let said: Vec<String> =
            pairs.map(|(name, shade)| format!("{shade}: {}", shortened(name))).collect();
        (1..=MAX_SHADES).contains(&names.len()).then(|| said.join(", "))
    }

    /// A row's target.
    pub fn tip(&self, row: usize) -> String {
        match &self.target {
            Target::Classes { labels, names } => format!("Class: {}", names[labels[row] as usize]),
            Target::Values(values) => format!("Target: {}", values[row]),
        }
    }

    /// Names the axes and the shades, and marks off the missing values.
    pub fn frame(&self, mut figure: Figure, [left, _, bottom, top]: [f64; 4]) -> Figure {
        figure.x.label.clone_from(&self.axes);
        let score = if self.target.class_names().is_empty() { "Scores are R²" } else { "" };
        figure.y.label = self.key().unwrap_or(score.into());
        figure.padding[3] = 0.4;
        let high = top - 0.06 * (top - bottom);
        let across = self.missing[0].map(|x| (Shape::Vertical(x), [x, high], Anchor::Right, "←"));
        let up = self.missing[1].map(|y| (Shape::Horizontal(y), [left, y], Anchor::Above, "↓"));
        for (rule, at, side, arrow) in across.into_iter().chain(up) {
            figure.marks.push(Mark::new(Role::Neutral, rule).faint().dashed());
            figure.marks.push(Mark::label(Role::Ink, at, side, format!("{arrow} missing")).faint());
        }
        figure
    }

    /// What the picture shows, for those who cannot see it.
    pub fn summary(&self) -> String {
        format!("{} of the table: {}.", text::plural(self.target.rows(), "row"), self.axes)
    }

    pub(super) fn explanation(&self) -> String {
        let marks = match &self.target {
            _ if self.has_boundary => {
                "The model uses just these two columns, so its boundary is drawn."
            }
            Target::Values(_) => {
                "The model uses all of its columns. A line joins a row to its prediction."
            }
            Target::Classes { .. } => {
                "The model uses all of its columns, and no boundary is drawn. A cross marks a wrong prediction."
            }
        };
        let spread = if self.is_spread { " Equal values are spread out a little." } else { "" };
        format!("The picture has {}. {marks}{spread}", self.axes)
    }
}
