//! The distribution of what is to be predicted.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Tile};
use ml::stats;
use table::{ColumnRole, Description, Distribution, quoted};

const MAX_BARS: usize = 8;

/// Empty while there is no target.
pub fn target(table: &Description) -> Vec<Figure> {
    let Some(column) = table.column(ColumnRole::Target) else { return Vec::new() };
    let figure = match &column.distribution {
        _ if !table.classes.is_empty() => classes(table),
        Distribution::Histogram { low, high, counts } => histogram(*low, *high, counts),
        Distribution::Labels(_) => return Vec::new(),
    };
    vec![figure.heading(Role::Honest, format!("Rows by {}", quoted(&column.name)))]
}

/// At most so many names, and each class's place among them. The rarest classes share the last.
pub fn commonest_classes(table: &Description, most: usize) -> (Vec<String>, Vec<usize>) {
    let classes = &table.classes;
    if classes.len() <= most {
        return (
            classes.iter().map(|class| class.name.clone()).collect(),
            (0..classes.len()).collect(),
        );
    }
    let rarity: Vec<f64> = classes.iter().map(|class| -(class.rows as f64)).collect();
    let (mut names, mut slots) = (Vec::new(), vec![most - 1; classes.len()]);
    for class in stats::argsort(&rarity).into_iter().take(most - 1) {
        slots[class] = names.len();
        names.push(classes[class].name.clone());
    }
    names.push(format!("{} others", text::count(classes.len() - names.len())));
    (names, slots)
}

fn classes(table: &Description) -> Figure {
    let (names, slots) = commonest_classes(table, MAX_BARS);
    let mut counts = vec![0; names.len()];
    table.classes.iter().zip(slots).for_each(|(class, slot)| counts[slot] += class.rows);
    // A few bars would otherwise be as thick as they are long.
    let half = (0.06 * names.len() as f64 + 0.1).min(0.42);
    let (mut bars, mut tips, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    for (slot, (name, &count)) in names.iter().zip(&counts).enumerate() {
        let (x, y) = (count as f64, slot as f64);
        bars.push(Tile { edges: [0.0, x, y - half, y + half], fill: 0.8, text: String::new() });
        tips.push(format!("{name}: {}", text::plural(count, "row")));
        labels.push(Mark::label(Role::Honest, [x, y], Anchor::Right, text::count(count)).strong());
    }
    let longest = counts.into_iter().max().unwrap_or(0) as f64;
    let x = Axis::linear("").format(Format::Whole).range(0.0, longest).bare();
    Figure::new("classes", "Rows in each class", x, Axis::bands("", names))
        .padding([0.0, 0.0, 4.2, 0.0])
        .summary(format!("{}.", tips.join("; ")))
        .marks([Mark::new(Role::Honest, Shape::Tiles(bars)).named("Rows").tips(tips)])
        .marks(labels)
}

fn histogram(low: f64, high: f64, counts: &[usize]) -> Figure {
    let edge = |bin: usize| low + (high - low) * bin as f64 / counts.len() as f64;
    let bars = (0..).zip(counts).map(|(bin, &count)| [edge(bin), edge(bin + 1), 0.0, count as f64]);
    let y = Axis::linear("Rows").format(Format::Whole);
    Figure::new("classes", "The target's distribution", Axis::linear(""), y)
        .summary(format!("The target runs from {} to {}.", text::short(low), text::short(high)))
        .marks([Mark::new(Role::Honest, Shape::Boxes(bars.collect())).named("Rows")])
}
