//! Figures and marks made of filled boxes.

use chart::{Anchor, Axis, Figure, Mark, Role, Shape};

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
