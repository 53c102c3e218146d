//! The reader's changes to the points, and the text of the setting that holds them.

use chart::Edit;
use lab::{Error, Result};

use super::settings::Settings;
use crate::experiments::parts::rows::Rows;
use crate::python;

/// Keeps a dragged point this share of the picture away from its edge, so that it stays whole.
const INSET: f64 = 0.025;

#[derive(Clone, Copy)]
struct Change {
    class: u32,
    point: Option<[f64; 2]>,
}

/// In order of row, counted from 0. In the setting, rows are counted from 1.
pub struct Edits(Vec<(usize, Change)>);

fn read(word: &str) -> Option<(usize, Change)> {
    let fields: Vec<&str> = word.split('_').collect();
    let number = |text: &str| text.parse::<f64>().ok().filter(|value| value.is_finite());
    let point = match fields.get(2..)? {
        [] => None,
        [x, y] => Some([number(x)?, number(y)?]),
        _ => return None,
    };
    let class = fields[1].parse().ok().filter(|&class| class < 2)?;
    Some((fields[0].parse::<usize>().ok()?.checked_sub(1)?, Change { class, point }))
}

fn write(row: usize, Change { class, point }: Change) -> String {
    let place = point.map(|[x, y]| format!("_{x}_{y}")).unwrap_or_default();
    format!("{}_{class}{place}", row + 1)
}

impl Edits {
    /// A point outside the extent is moved to its edge.
    pub fn parse(words: &[String], [left, right, bottom, top]: [f64; 4]) -> Result<Self> {
        let within = |value: f64, low: f64, high: f64| {
            value.clamp(low + INSET * (high - low), high - INSET * (high - low))
        };
        let mut changes: Vec<(usize, Change)> = Vec::new();
        for word in words {
            let (row, Change { class, point }) = read(word).ok_or_else(|| {
                let form = "row_class or row_class_x_y, with class 0 or 1";
                Error::setting(
                    Settings::edits,
                    format!("must list changes as {form}, not \"{word}\""),
                )
            })?;
            let point = point.map(|[x, y]| [within(x, left, right), within(y, bottom, top)]);
            changes.retain(|earlier| earlier.0 != row);
            let place = changes.partition_point(|earlier| earlier.0 < row);
            changes.insert(place, (row, Change { class, point }));
        }
        Ok(Self(changes))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, mut rows: Rows) -> Result<Rows> {
        for &(row, Change { class, point }) in &self.0 {
            let count = rows.points.len();
            match point {
                _ if row < count => {
                    rows.points[row] = point.unwrap_or(rows.points[row]);
                    rows.classes[row] = class;
                }
                Some(point) if row == count => {
                    rows.points.push(point);
                    rows.classes.push(class);
                }
                _ => {
                    let problem =
                        format!("changes row {}, but there are only {count} rows", row + 1);
                    return Err(Error::setting(Settings::edits, problem));
                }
            }
        }
        Ok(rows)
    }

    /// The setting's text after this row is given this class.
    pub fn relabelled(&self, row: usize, class: u32) -> String {
        let point = self.0.iter().find(|own| own.0 == row).and_then(|own| own.1.point);
        self.with(row, write(row, Change { class, point }))
    }

    /// Puts this row, which may be a new one, where the pointer is.
    pub fn placing(&self, row: usize, class: u32) -> Edit {
        let word = write(row, Change { class, point: None }) + "_{x}_{y}";
        Edit::new(Settings::edits, self.with(row, word))
    }

    fn with(&self, row: usize, word: String) -> String {
        let others = self.0.iter().filter(|own| own.0 != row);
        let words: Vec<String> =
            others.map(|&(row, change)| write(row, change)).chain([word]).collect();
        words.join(",")
    }

    pub fn python(&self) -> String {
        python::list(self.0.iter().map(|(row, Change { class, point })| {
            let point = point.map_or("None".into(), |[x, y]| format!("[{x:?}, {y:?}]"));
            format!("({row}, {class}, {point})")
        }))
    }
}
