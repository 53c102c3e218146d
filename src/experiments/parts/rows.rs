//! Rows as stones in a plane, as every lesson draws them.

use chart::{Field, Figure, Icon, Mark, Role, Shape};
use ml::data::{Dataset, Target, pick};
use ml::learn::{Metric, Prediction};
use ml::stats;
use serde::{Deserialize, Serialize};

use super::boundaries::{Boundary, MESH};
use super::scenario::Plane;

/// The room around the rows, as a share of their range.
const MARGIN: f64 = 0.07;

/// A row's identity is its index, so it is the same stone in every scene.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Rows {
    pub points: Vec<[f64; 2]>,
    pub classes: Vec<u32>,
    /// If they are the rows of a table.
    pub plane: Option<Plane>,
}

impl Rows {
    /// The first two columns of the first `count` rows.
    pub fn of(data: &Dataset, count: usize) -> Self {
        let points = data.x.rows().into_iter().take(count).map(|row| [row[0], row[1]]);
        Self { points: points.collect(), classes: data.y.labels()[..count].into(), plane: None }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self { points: pick(&self.points, rows), classes: pick(&self.classes, rows), plane: None }
    }

    /// `[left, right, bottom, top]`, with a margin.
    pub fn extent(&self) -> [f64; 4] {
        let [[left, right], [bottom, top]] = [0, 1].map(|column| {
            let values: Vec<f64> = self.points.iter().map(|point| point[column]).collect();
            let [low, high] = stats::range(&values);
            [low - MARGIN * (high - low), high + MARGIN * (high - low)]
        });
        [left, right, bottom, top]
    }

    /// These rows, each at its own place.
    pub fn stones(&self, rows: &[usize]) -> Mark {
        self.stones_at(rows, rows.iter().map(|&row| self.points[row]))
    }

    /// These rows somewhere else, such as in a box. They travel there from where they were.
    pub fn stones_at(&self, rows: &[usize], places: impl IntoIterator<Item = [f64; 2]>) -> Mark {
        let stones = rows.iter().zip(places).map(|(&row, [x, y])| [x, y, self.classes[row].into()]);
        let class =
            |row: usize| *["light", "dark"].get(self.classes[row] as usize).unwrap_or(&"grey");
        let tip = |&row: &usize| match &self.plane {
            Some(plane) => plane.tip(row),
            None => format!("Row {}: {} class", row + 1, class(row)),
        };
        Mark::new(Role::Ink, Shape::Stones(stones.collect()))
            .named("Row")
            .key("row")
            .ids(rows.iter().copied())
            .tips(rows.iter().map(tip).collect())
    }

    /// A table may have many rows, whose rings and badges would hide each other at full size.
    fn mark_size(&self) -> f64 {
        let crowding = self.plane.as_ref().map_or(1.0, |_| self.points.len() as f64 / 100.0);
        libm::pow(crowding, -0.3).clamp(0.4, 1.0)
    }

    /// Gives these rows a role: `Reported` for validation rows, and `Honest` for test rows.
    pub fn rings(&self, role: Role, rows: &[usize]) -> Mark {
        let places = pick(&self.points, rows);
        Mark::new(role, Shape::Rings(places))
            .size(self.mark_size())
            .key(format!("{} ring", role.name()))
            .ids(rows.iter().copied())
    }

    /// Whether a model sees no more than the picture shows.
    pub fn has_boundary(&self) -> bool {
        self.plane.as_ref().is_none_or(|plane| plane.has_boundary)
    }

    /// A bordered figure for these rows, with the model's regions if it has any.
    pub fn figure(
        &self,
        id: &'static str,
        title: &str,
        extent: [f64; 4],
        model: Option<&Boundary>,
    ) -> Figure {
        let drawn = model.filter(|own| !own.field.is_empty()).map(|own| regions(own, extent));
        let figure = rows_figure(id, title, extent).marks(drawn);
        match &self.plane {
            Some(plane) => plane.frame(figure, extent),
            None => figure,
        }
    }

    /// The accuracy of a model's answers for these rows, or for a quantity their R².
    pub fn score(&self, rows: &[usize], model: &Boundary) -> f64 {
        let labels = match self.plane.as_ref().map(|plane| &plane.target) {
            Some(target @ Target::Values(_)) => {
                let answers = Prediction::Values(model.values.clone());
                return Metric::R2.score(&target.select(rows), &answers, 1).unwrap_or(f64::NAN);
            }
            target => target.map_or(&self.classes[..], Target::labels),
        };
        let right = rows.iter().zip(&model.predicted).filter(|&(&row, &own)| labels[row] == own);
        right.count() as f64 / rows.len() as f64
    }

    /// Like [`Self::right_and_wrong`]. For a quantity, a dot at each prediction and a line to it.
    pub fn answers(&self, role: Role, rows: &[usize], model: &Boundary) -> [Mark; 2] {
        if model.values.is_empty() {
            return self.right_and_wrong(role, rows, &model.predicted);
        }
        let pairs = || rows.iter().zip(&model.values).map(|(&row, &own)| (self.points[row], own));
        let dots = Shape::Dots(pairs().map(|([x, _], own)| [x, own]).collect());
        let lines = Shape::Segments(pairs().map(|([x, y], own)| [x, y, x, own]).collect());
        [
            Mark::new(role, dots).size(0.6).key("prediction"),
            Mark::new(role, lines).size(0.6).key("error"),
        ]
        .map(|mark| mark.ids(rows.iter().copied()))
    }

    /// What [`Self::answers`] draws for a row that is predicted wrongly, in the plural.
    pub fn error_marks(&self) -> &'static str {
        match self.plane.as_ref().map(|plane| &plane.target) {
            Some(Target::Values(_)) => "lines",
            _ => "crosses",
        }
    }

    /// A tick beside each of these rows that was predicted right, and a cross beside the others.
    pub fn right_and_wrong(&self, role: Role, rows: &[usize], predicted: &[u32]) -> [Mark; 2] {
        let labels = self.plane.as_ref().map_or(&self.classes[..], |plane| plane.target.labels());
        let is_right = |at: usize| labels[rows[at]] == predicted[at];
        [(Icon::Right, role, true), (Icon::Wrong, Role::Ink, false)].map(|(icon, role, right)| {
            let own: Vec<usize> =
                (0..rows.len()).filter(|&at| is_right(at) == right).map(|at| rows[at]).collect();
            let places = pick(&self.points, &own);
            Mark::new(role, Shape::Badges(icon, places))
                .key(format!("{icon:?}"))
                .ids(own)
                .size(self.mark_size())
                .staggered()
        })
    }
}

/// A bordered figure over this extent, for rows and regions.
pub fn rows_figure(id: &'static str, title: &str, [left, right, bottom, top]: [f64; 4]) -> Figure {
    Figure::blank(id, title, [left, right], [bottom, top]).border(Role::Neutral)
}

/// A model's regions. One boundary turns into the next. Put it first among a figure's marks.
pub fn regions(boundary: &Boundary, extent: [f64; 4]) -> Mark {
    let values = boundary.field.iter().map(|&value| f64::from(value)).collect();
    Mark::new(Role::Ink, Shape::Regions(Field { columns: MESH[0], values, extent })).key("regions")
}
