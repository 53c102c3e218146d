//! Traces where the values on a mesh cross zero.

use contour::ContourBuilder;

use super::geometry::{Point, Rect, clip_polygon, straightened};

/// Pixels by which a boundary may stray, so that it has fewer corners for the browser to draw.
pub const FINE: f64 = 0.15;

/// Closed rings around the positive values. They close half a cell outside `rect`.
fn rings(rect: Rect, columns: usize, values: &[f64], tolerance: f64) -> Vec<Vec<Point>> {
    let rows = values.len() / columns.max(1);
    if columns < 2 || rows < 2 {
        return Vec::new();
    }
    let (across, up) = (rect.width() / (columns - 1) as f64, rect.height() / (rows - 1) as f64);
    let lines = ContourBuilder::new(columns, rows, true).lines(&values[..rows * columns], &[0.0]);
    let rings = lines.into_iter().flatten().flat_map(|line| line.into_inner().0);
    let place = |(x, y): (f64, f64)| [rect.left + (x - 0.5) * across, rect.bottom - (y - 0.5) * up];
    let rings = rings.map(|ring| rounded(ring.coords().map(|at| place(at.x_y())).collect()));
    rings.map(|ring| straightened(&ring, tolerance)).collect()
}

/// Chaikin's corner cutting, which hides the mesh.
fn rounded(ring: Vec<Point>) -> Vec<Point> {
    let cut = |pair: &[Point]| {
        [0.25, 0.75].map(|share| [0, 1].map(|at| pair[0][at] + share * (pair[1][at] - pair[0][at])))
    };
    let mut points: Vec<Point> = ring.windows(2).flat_map(cut).collect();
    points.extend(points.first().copied());
    points
}

pub fn boundary(rect: Rect, columns: usize, values: &[f64]) -> Vec<Vec<Point>> {
    let clip = |ring: Vec<Point>| {
        rect.clip_paths(&ring.windows(2).map(|pair| [pair[0], pair[1]]).collect::<Vec<_>>())
    };
    rings(rect, columns, values, FINE).into_iter().flat_map(clip).collect()
}

/// One polygon for all of the positive region, because plotters has none with holes. A hole winds
/// the other way, and the way to each ring is retraced, so neither is filled.
pub fn region(
    rect: Rect,
    radius: f64,
    columns: usize,
    values: &[f64],
    tolerance: f64,
) -> Vec<Point> {
    let (window, mut joined) = (rect.corners(radius), Vec::new());
    for ring in rings(rect, columns, values, tolerance) {
        let ring = clip_polygon(ring, &window);
        if let Some(&first) = ring.first() {
            joined.extend(ring.into_iter().chain([first]));
            joined.push(joined[0]);
        }
    }
    joined
}
