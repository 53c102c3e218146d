//! A figure's numbers, for those who cannot see it or want to check it.

use super::item::{Span, spread};
use super::{Axis, Figure, Mark, Shape};

const MAX_ROWS: usize = 400;

pub struct DataTable {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Figure {
    /// A row for each item of each named mark. Long marks are sampled evenly, and the title says so.
    pub fn data_table(&self) -> DataTable {
        let marks: Vec<&Mark> = self.marks.iter().filter(|mark| mark.is_data()).collect();
        let items: Vec<_> = marks.iter().map(|mark| mark.items(self)).collect();
        let rows_at = |most: usize| items.iter().map(|own| own.len().min(most)).sum::<usize>();
        let most = (1..=MAX_ROWS).rev().find(|&most| rows_at(most) <= MAX_ROWS).unwrap_or(1);

        let mut rows = Vec::new();
        for (mark, items) in marks.iter().zip(&items) {
            for item in spread(items, most) {
                let value = match &mark.shape {
                    Shape::Tiles(tiles) => tiles[item.index].text.clone(),
                    _ => String::new(),
                };
                let cell = |axis: &Axis, span: Span| match span.at.is_nan()
                    || axis.bare && axis.label.is_empty()
                {
                    true => String::new(),
                    false => span.describe(axis, &mark.shape),
                };
                let tip = mark.tips.get(item.index).map(|tip| tip.replace('\n', "; "));
                let (x, y) = (cell(&self.x, item.x), cell(&self.y, item.y));
                rows.push([mark.name.clone(), x, y, value, tip.unwrap_or_default()]);
            }
        }
        rows.truncate(MAX_ROWS);

        let mut title = self.title.clone();
        if rows.len() < rows_at(usize::MAX) {
            title += &format!(" ({} of {} rows)", rows.len(), text::count(rows_at(usize::MAX)));
        }
        let heading = |axis: &Axis, or: &str| {
            if axis.label.is_empty() { or.into() } else { axis.label.clone() }
        };
        let headings: [String; 5] = [
            "Series".into(),
            heading(&self.x, "x"),
            heading(&self.y, "y"),
            "Value".into(),
            "Detail".into(),
        ];
        let is_used = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
        let used: Vec<usize> = (0..headings.len()).filter(is_used).collect();
        let kept = |row: &[String; 5]| used.iter().map(|&at| row[at].clone()).collect::<Vec<_>>();
        DataTable { title, columns: kept(&headings), rows: rows.iter().map(kept).collect() }
    }
}
