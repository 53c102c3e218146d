//! How much one column says about another, measured on a sample of rows.

use ml::data::pick;

use crate::typed::codes;

const MAX_ROWS: usize = 1_000;
const MAX_LEVELS: usize = 30;
const BINS: usize = 8;

/// Rows, each with its level in one column: its value's rank, or a bin if there are many values.
pub struct Levels(Vec<(usize, usize)>);

impl Levels {
    pub fn of(values: &[f64]) -> Self {
        // A prime step visits a long file evenly, whatever cycles it has.
        let rows = (0..values.len().min(MAX_ROWS)).map(|draw| draw * 250_007 % values.len());
        let rows: Vec<usize> = rows.filter(|&row| !values[row].is_nan()).collect();
        let (codes, levels) = codes(&pick(values, &rows));
        let are_few = levels.len() <= MAX_LEVELS.min(rows.len() / 3);
        let bins = if are_few { levels.len() } else { BINS.min(rows.len() / 5).max(2) };
        Self(
            rows.into_iter()
                .zip(codes)
                .map(|(row, code)| (row, code as usize * bins / levels.len()))
                .collect(),
        )
    }

    /// The share of the values' variance that the levels explain (η²), and that a straight line in
    /// them does (r²). From each, what chance could give is taken away.
    pub fn explain(&self, values: &[f64]) -> (f64, f64) {
        let pairs = || {
            self.0.iter().map(|&(row, level)| (level, values[row])).filter(|pair| !pair.1.is_nan())
        };
        let rows = pairs().count() as f64;
        let mean = pairs().map(|pair| pair.1).sum::<f64>() / rows;
        let middle = pairs().map(|pair| pair.0 as f64).sum::<f64>() / rows;
        let (mut groups, mut total, mut cross, mut spread) =
            ([(0.0, 0.0); MAX_LEVELS], 0.0, 0.0, 0.0);
        for (level, value) in pairs() {
            let (x, y) = (level as f64 - middle, value - mean);
            groups[level] = (groups[level].0 + y, groups[level].1 + 1.0);
            (total, cross, spread) = (total + y * y, cross + x * y, spread + x * x);
        }
        let filled = || groups.iter().filter(|group| group.1 > 0.0);
        let between: f64 = filled().map(|(sum, count)| sum * sum / count).sum();
        let beyond_chance = |share: f64, freedom: f64| {
            let chance = ((freedom + 2.0 * (2.0 * freedom).sqrt()) / rows).min(0.9);
            ((share - chance) / (1.0 - chance)).max(0.0)
        };
        let line = beyond_chance(cross * cross / spread / total, 1.0);
        (beyond_chance(between / total, filled().count() as f64 - 1.0).max(line), line)
    }

    /// The sums of [`Self::explain`] over some of the columns, and how many those are.
    pub fn explain_all(&self, columns: &[&[f64]]) -> (f64, f64, f64) {
        let shares =
            columns.iter().step_by(columns.len() / 50 + 1).map(|values| self.explain(values));
        shares
            .fold((0.0, 0.0, 0.0), |sums, (any, line)| (sums.0 + any, sums.1 + line, sums.2 + 1.0))
    }
}
