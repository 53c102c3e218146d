//! The layout of a beeswarm, in pixels.

use std::collections::HashMap;

/// Dots shrink in steps of this ratio, so that a small change in their number moves few of them.
const SHRINK: f64 = 0.88;
const MIN_RADIUS: f64 = 1.2;
/// The distance between the centres of two dots that touch, in radii.
const PITCH: f64 = 2.2;

/// The largest radius up to `max` at which the most crowded level still fits in this width.
pub fn radius(levels: &[f64], width: f64, max: f64) -> f64 {
    let mut sorted = levels.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let fits = |radius: f64| {
        // Measured over two rows of dots, which evens out chance.
        let (pitch, mut start) = (PITCH * radius, 0);
        let crowd = sorted.iter().enumerate().map(|(end, level)| {
            start += sorted[start..].partition_point(|other| *other < level - 2.0 * pitch);
            end + 1 - start
        });
        crowd.max().unwrap_or(0) as f64 * pitch * 0.62 <= width
    };
    let mut radius = max;
    while radius * SHRINK > MIN_RADIUS && !fits(radius) {
        radius *= SHRINK;
    }
    radius
}

/// Each dot's offset: the nearest to zero that is clear of the dots before it and within these
/// limits. Where there is none, dots overlap.
pub fn offsets(levels: &[f64], radius: f64, [low, high]: [f64; 2]) -> Vec<f64> {
    let pitch = PITCH * radius;
    let mut rows: HashMap<i64, Vec<(f64, f64)>> = HashMap::new();
    let mut place = |(index, &level): (usize, &f64)| {
        let row = (level / pitch).floor() as i64;
        let neighbours = (row - 1..=row + 1).filter_map(|row| rows.get(&row)).flatten();
        let blocked: Vec<(f64, f64)> = neighbours
            .filter(|other| (other.0 - level).abs() < pitch)
            .map(|&(other, offset)| {
                let reach = (pitch * pitch - (other - level) * (other - level)).sqrt();
                (offset - reach, offset + reach)
            })
            .collect();
        let mirrored = blocked.iter().map(|&(start, end)| (-end, -start)).collect();
        let (above, below) = (first_clear(blocked), -first_clear(mirrored));
        let sides = if index % 2 == 0 { [above, below] } else { [below, above] };
        let free = (sides.into_iter().filter(|offset| (low..=high).contains(offset)))
            .min_by(|one, other| one.abs().total_cmp(&other.abs()));
        if let Some(offset) = free {
            rows.entry(row).or_default().push((level, offset));
        }
        // Multiples of the golden ratio fill the width evenly.
        free.unwrap_or(low + (high - low) * (index as f64 * 0.618_033_988_75).fract())
    };
    levels.iter().enumerate().map(&mut place).collect()
}

/// The least offset from zero upwards that lies in none of these intervals.
fn first_clear(mut blocked: Vec<(f64, f64)>) -> f64 {
    blocked.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let pass = |from: f64, (start, end): (f64, f64)| {
        if start < from - 1e-6 && from < end { end } else { from }
    };
    blocked.into_iter().fold(0.0, pass)
}
