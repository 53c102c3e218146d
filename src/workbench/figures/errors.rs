//! What the out-of-fold predictions get wrong.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Tile};
use ml::stats;
use table::{Description, quoted};

use super::target::commonest_classes;
use crate::workbench::analysis::Run;

const MAX_CLASSES: usize = 8;
const MAX_DOTS: usize = 1500;

/// Empty until the predictions have arrived.
pub fn errors(table: &Description, run: &Run) -> Vec<Figure> {
    let Some(rows) = &run.out_of_fold else { return Vec::new() };
    if table.classes.is_empty() {
        return vec![against_actual(&rows.pairs())];
    }
    let matrix = confusion(table, &rows.confusion());
    let positive = run.plan.linear.positive;
    let curve = if table.classes.len() == 2 { rows.roc(positive) } else { Vec::new() };
    if curve.is_empty() {
        return vec![matrix];
    }
    vec![
        matrix.place([0.0, 0.0, 0.47, 1.0], [0.0, 0.0, 1.0, 0.4]),
        roc(curve, &table.classes[positive as usize].name)
            .place([0.53, 0.0, 1.0, 1.0], [0.0, 0.42, 1.0, 1.0]),
    ]
}

/// A mistake's shade follows its share of the actual class, and right answers are pale.
fn confusion(table: &Description, counts: &[Vec<usize>]) -> Figure {
    let (names, slots) = commonest_classes(table, MAX_CLASSES);
    let mut cells = vec![vec![0; names.len()]; names.len()];
    for (row, &actual) in counts.iter().zip(&slots) {
        row.iter().zip(&slots).for_each(|(count, &predicted)| cells[actual][predicted] += count);
    }
    // The classes that share the last slot may be mistaken for each other.
    let own_slots = if names.len() < slots.len() { names.len() - 1 } else { names.len() };
    let mut groups = [(Role::Honest, "Right"), (Role::Reported, "Wrong"), (Role::Neutral, "Other")]
        .map(|(role, name)| (role, name, Vec::new(), Vec::new()));
    for (actual, row) in cells.iter().enumerate() {
        let total: usize = row.iter().sum();
        for (predicted, &count) in row.iter().enumerate() {
            let is_right = actual == predicted;
            let fill = match count {
                0 => f64::NAN,
                _ if is_right => 0.05,
                _ => 0.25 + 0.75 * count as f64 / total as f64,
            };
            let group = if count == 0 || is_right && actual >= own_slots {
                2
            } else {
                usize::from(!is_right)
            };
            let (_, _, tiles, tips) = &mut groups[group];
            tiles.push(Tile::at(predicted as f64, actual as f64, fill).text(text::count(count)));
            let rows = text::plural(count, "row");
            tips.push(format!(
                "{rows}\nActual: {}\nPredicted: {}",
                names[actual], names[predicted]
            ));
        }
    }
    let right = (0..own_slots).map(|at| {
        format!("{}: {} of {}", names[at], cells[at][at], cells[at].iter().sum::<usize>())
    });
    let summary = format!("Rows predicted correctly. {}.", right.collect::<Vec<_>>().join("; "));
    let marks = groups.map(|(role, name, tiles, tips)| {
        Mark::new(role, Shape::Tiles(tiles)).named(name).tips(tips)
    });
    // Side by side there is no room for many names, so the classes are numbered.
    let (mut across, mut down) = (names.clone(), names);
    if down.len() > 4 && down.iter().any(|name| name.len() > 3) {
        for (at, (number, name)) in across.iter_mut().zip(&mut down).enumerate() {
            *number = format!("({})", at + 1);
            *name = format!("{name} {number}");
        }
    }
    let (x, y) = (Axis::bands("Predicted class", across), Axis::bands("Actual class", down));
    Figure::new("confusion", "Confusion matrix", x, y).marks(marks).summary(summary)
}

fn roc(curve: Vec<[f64; 2]>, positive: &str) -> Figure {
    let area: f64 = curve
        .windows(2)
        .map(|pair| (pair[1][0] - pair[0][0]) * (pair[0][1] + pair[1][1]) / 2.0)
        .sum();
    let (area, title) =
        (text::fixed(area, 2), format!("ROC curve for finding {}", quoted(positive)));
    let rate = |label| Axis::linear(label).format(Format::Percent(0)).range(0.0, 1.0);
    let under = curve.iter().map(|&[x, y]| [x, x.min(y), y]).collect();
    let y = rate(format!("Share of {} found", quoted(positive)));
    Figure::new("roc", &title, rate("False positive rate".into()), y)
        .marks([
            Mark::new(Role::Honest, Shape::Band(under)).faint(),
            Mark::new(Role::Neutral, Shape::Line(vec![[0.0; 2], [1.0; 2]])).dashed(),
            Mark::new(Role::Honest, Shape::Line(curve)).strong().named("True positive rate"),
            Mark::label(Role::Honest, [0.98, 0.15], Anchor::Left, format!("area: {area}")).strong(),
        ])
        .summary(format!("The {title} has an area of {area}."))
}

fn against_actual(pairs: &[[f64; 2]]) -> Figure {
    let [low, high] = stats::range(pairs.as_flattened());
    let shown: Vec<[f64; 2]> =
        pairs.iter().copied().step_by(pairs.len().div_ceil(MAX_DOTS).max(1)).collect();
    let some = match shown.len() < pairs.len() {
        true => format!(" ({} of {} rows)", text::count(shown.len()), text::count(pairs.len())),
        false => String::new(),
    };
    let (x, y) = (Axis::linear(format!("Actual{some}")), Axis::linear("Predicted"));
    Figure::new("predicted", "Predicted against actual", x, y)
        .marks([
            Mark::new(Role::Neutral, Shape::Line(vec![[low; 2], [high; 2]])).dashed(),
            Mark::new(Role::Honest, Shape::Dots(shown)).named("Row"),
        ])
        .summary(format!("Predicted against actual, for {}.", text::plural(pairs.len(), "row")))
}
