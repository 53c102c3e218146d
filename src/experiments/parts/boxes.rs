//! Figures and marks made of filled boxes.

use chart::{Anchor, Axis, Figure, Mark, Role, Shape};

/// A box for each of these ascending rows out of `total`, between two heights. Where rows would be
/// too thin to tell apart, neighbours merge.
pub fn strip(rows: &[usize], total: usize, [bottom, top]: [f64; 2]) -> Vec<[f64; 4]> {
    const APART_UP_TO: usize = 100;
    let apart = total <= APART_UP_TO;
    let gap = if apart { 0.1 } else { 0.0 };
    let runs = rows.chunk_by(|one, next| !apart && one + 1 == *next);
    // Rows count from 1 on the axis, each centred on its number.
    runs.map(|run| [run[0] as f64 + 0.5 + gap, run[run.len() - 1] as f64 + 1.5 - gap, bottom, top])
        .collect()
}

pub fn row_axis(total: usize) -> Axis {
    Axis::linear("Row").range(0.5, total as f64 + 0.5).format(chart::Format::Whole)
}

pub struct Bar {
    pub name: String,
    pub role: Role,
    pub value: f64,
    pub text: String,
}

/// Upright bars, each with its text on top.
pub fn bars(id: &'static str, title: &str, y: Axis, bars: &[Bar]) -> Figure {
    let tallest = bars.iter().map(|bar| bar.value).fold(0.0, f64::max);
    let marks = bars.iter().enumerate().flat_map(|(slot, bar)| {
        let x = slot as f64;
        let body = Mark::new(bar.role, Shape::Boxes(vec![[x - 0.32, x + 0.32, 0.0, bar.value]]));
        [
            body.named(&bar.name).unlisted().tips(vec![format!("{}: {}", bar.name, bar.text)]),
            Mark::label(Role::Ink, [x, bar.value], Anchor::Above, &bar.text),
        ]
    });
    let summary: Vec<String> =
        bars.iter().map(|bar| format!("{}: {}.", bar.name, bar.text)).collect();
    let x = Axis::bands("", bars.iter().map(|bar| bar.name.as_str()));
    Figure::new(id, title, x, y.include(&[0.0, 1.12 * tallest]))
        .half()
        .marks(marks)
        .summary(summary.join(" "))
}
