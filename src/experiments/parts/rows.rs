//! Rows with two columns and two classes, as every lesson draws them.

use chart::{Field, Figure, Icon, Mark, Role, Shape};
use ml::data::Dataset;
use serde::{Deserialize, Serialize};

use super::boundaries::{Boundary, MESH};

/// The room around the rows, as a share of their range.
const MARGIN: f64 = 0.07;

/// A row's identity is its index, so it is the same stone in every scene.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Rows {
    pub points: Vec<[f64; 2]>,
    pub classes: Vec<u32>,
}

impl Rows {
    /// The first two columns of the first `count` rows.
    pub fn of(data: &Dataset, count: usize) -> Self {
        let points = data.x.rows().into_iter().take(count).map(|row| [row[0], row[1]]);
        Self { points: points.collect(), classes: data.y.labels()[..count].into() }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let points = rows.iter().map(|&row| self.points[row]).collect();
        Self { points, classes: rows.iter().map(|&row| self.classes[row]).collect() }
    }

    /// `[left, right, bottom, top]`, with a margin.
    pub fn extent(&self) -> [f64; 4] {
        let [[left, right], [bottom, top]] = [0, 1].map(|column| {
            let values = || self.points.iter().map(|point| point[column]);
            let (low, high) =
                (values().fold(f64::NAN, f64::min), values().fold(f64::NAN, f64::max));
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
        Mark::new(Role::Ink, Shape::Stones(stones.collect()))
            .named("Row")
            .key("row")
            .ids(rows.iter().copied())
            .tips(
                rows.iter().map(|&row| format!("Row {}: {} class", row + 1, class(row))).collect(),
            )
    }

    /// Gives these rows a role: `Reported` for validation rows, and `Honest` for test rows.
    pub fn rings(&self, role: Role, rows: &[usize]) -> Mark {
        let places = rows.iter().map(|&row| self.points[row]).collect();
        Mark::new(role, Shape::Rings(places))
            .key(format!("{} ring", role.name()))
            .ids(rows.iter().copied())
    }

    /// A tick beside each of these rows that was predicted right, and a cross beside the others.
    pub fn right_and_wrong(&self, role: Role, rows: &[usize], predicted: &[u32]) -> [Mark; 2] {
        let is_right = |at: usize| self.classes[rows[at]] == predicted[at];
        [(Icon::Right, role, true), (Icon::Wrong, Role::Ink, false)].map(|(icon, role, right)| {
            let own: Vec<usize> =
                (0..rows.len()).filter(|&at| is_right(at) == right).map(|at| rows[at]).collect();
            let places = own.iter().map(|&row| self.points[row]).collect();
            Mark::new(role, Shape::Badges(icon, places))
                .key(format!("{icon:?}"))
                .ids(own)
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
