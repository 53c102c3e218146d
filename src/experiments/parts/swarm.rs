//! Marks that show how repetitions are spread.

use chart::{Mark, Role, Shape};
use ml::stats::Estimate;

use super::estimates::plus_minus;

/// One dot for each value, scattered sideways about `x`, under their mean and standard error.
pub fn swarm(role: Role, name: &str, x: f64, width: f64, values: &[f64]) -> [Mark; 2] {
    // Multiples of the golden ratio fill the width evenly, and no dot moves when more arrive.
    let offset = |index: usize| (0.5 + index as f64 * 0.618_033_988_75).fract() - 0.5;
    let dots = values.iter().enumerate().map(|(index, &value)| [x + width * offset(index), value]);
    let tips =
        values.iter().map(|&value| format!("{name}, one repetition: {}", text::fixed(value, 3)));
    let Estimate { mean, se } = Estimate::of(values);
    let summary =
        format!("{name}, mean of {}: {} {}", values.len(), text::fixed(mean, 4), plus_minus(se, 4));
    [
        Mark::new(role, Shape::Dots(dots.collect())).faint().tips(tips.collect()),
        Mark::new(role, Shape::Means(vec![[x, mean, se]])).named(name).tips(vec![summary]),
    ]
}
