//! Where the tiles of a grid go, as the grid is repeated for each fold and each search.

use chart::Tile;

/// `[left, right, bottom, top]`.
pub type Area = [f64; 4];

/// The room above a block for its name, and the gap beside it, as shares of its slot.
const NAME_ROOM: f64 = 0.22;
const GAP: f64 = 0.07;

/// `count` equal blocks in reading order, about half as many again across as down.
pub fn blocks([left, right, bottom, top]: Area, count: usize, is_named: bool) -> Vec<Area> {
    let across = (1.5 * count as f64).sqrt().round().min(count as f64) as usize;
    let down = count.div_ceil(across);
    let width = (right - left) / (across as f64 - GAP);
    let above = if is_named { NAME_ROOM } else { GAP };
    let height = (top - bottom) / down as f64;
    let block = |index: usize| {
        let (x, y) =
            (left + width * (index % across) as f64, top - height * (index / across) as f64);
        [x, x + (1.0 - GAP) * width, y - height, y - above * height]
    };
    (0..count).map(block).collect()
}

/// The cells of a grid. Its axes run across and down in turn, each around those before it.
pub fn cells([left, right, bottom, top]: Area, values: usize, axes: usize) -> Vec<Area> {
    let (mut starts, mut size) = (vec![[0.0; 2]], [1.0, 1.0]);
    for axis in 0..axes {
        let side = axis % 2;
        let stride = size[side] * if axis < 2 { 1.0 } else { 1.0 + 2.0 * GAP };
        let copy = |value: usize| {
            starts.iter().copied().map(move |mut start: [f64; 2]| {
                start[side] += stride * value as f64;
                start
            })
        };
        starts = (0..values).flat_map(copy).collect();
        size[side] += stride * (values - 1) as f64;
    }
    // Few rows are centred, so that a tile is never much taller than it is wide.
    let rows = size[1].max(size[0] / 2.0);
    let (width, height) = ((right - left) / size[0], (top - bottom) / rows);
    let top = top - height * (rows - size[1]) / 2.0;
    let area = |[x, y]: [f64; 2]| {
        [left + x * width, left + (x + 1.0) * width, top - (y + 1.0) * height, top - y * height]
    };
    starts.into_iter().map(area).collect()
}

pub fn centre([left, right, bottom, top]: Area) -> [f64; 2] {
    [(left + right) / 2.0, (bottom + top) / 2.0]
}

pub fn tile(edges: Area, fill: f64) -> Tile {
    Tile { edges, fill, text: String::new() }
}
