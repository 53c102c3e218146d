//! Predicted against actual as counts in bins, so that no point gives a row's value away.

use chart::{Axis, Figure, Mark, Role, Shape, Tile};
use ml::stats;

const MAX_BINS: f64 = 12.0;

/// `pairs` holds `[actual, predicted]` for each row.
pub fn binned(pairs: &[[f64; 2]]) -> Figure {
    let [low, high] = stats::range(pairs.as_flattened());
    // Round edges, since the least and the greatest value are cells too.
    let least = ((high - low) / MAX_BINS).max(1e-12 * high.abs()).max(f64::MIN_POSITIVE);
    let unit = libm::pow(10.0, libm::log10(least).floor());
    let width =
        unit * [1.0, 2.0, 5.0].into_iter().find(|step| step * unit >= least).unwrap_or(10.0);
    let first = (low / width).floor();
    let bin = |value: f64| ((value / width).floor() - first) as usize;
    let bins = bin(high) + 1;
    let mut counts = vec![0; bins * bins];
    for &[actual, predicted] in pairs {
        counts[bin(actual) * bins + bin(predicted)] += 1;
    }
    let most = counts.iter().copied().max().unwrap_or(1) as f64;
    let edge = |bin: usize| (first + bin as f64) * width;
    let mut tiles = Vec::new();
    for (at, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        let (x, y) = (at / bins, at % bins);
        let edges = [edge(x), edge(x + 1), edge(y), edge(y + 1)];
        let tile = Tile { edges, ..Tile::at(0.0, 0.0, count as f64 / most) };
        tiles.push(tile.text(text::count(count)));
    }
    let axis = |label| Axis::linear(label).range(edge(0), edge(bins));
    Figure::new("predicted", "Predicted against actual", axis("Actual"), axis("Predicted")).marks([
        Mark::new(Role::Neutral, Shape::Line(vec![[edge(0); 2], [edge(bins); 2]])).dashed(),
        Mark::new(Role::Honest, Shape::Tiles(tiles)),
    ])
}
