//! `StratifiedGroupKFold`: whole groups go, one at a time, to the fold that keeps the classes most
//! even. Sums take NumPy's order, because rounding decides between folds that are equally good.

use crate::stats::{self, sort_by_value};

/// Each row's fold. `groups` holds each group's rows, in the order that settles ties.
pub fn assign(labels: &[u32], mut groups: Vec<Vec<usize>>, folds: usize) -> Vec<usize> {
    let classes = super::rows::rows_by_key(labels);
    let mut class_of = vec![0; labels.len()];
    for (class, rows) in classes.iter().enumerate() {
        rows.iter().for_each(|&row| class_of[row] = class);
    }
    let counts_of = |rows: &[usize]| {
        let mut counts = vec![0.0; classes.len()];
        rows.iter().for_each(|&row| counts[class_of[row]] += 1.0);
        counts
    };
    sort_by_value(&mut groups, |rows| -deviation(&mut counts_of(rows), stats::sum));

    // By class, then by fold.
    let mut held = vec![0.0; classes.len() * folds];
    let (mut sizes, mut fold_of) = (vec![0; folds], vec![0; labels.len()]);
    let (mut shares, mut deviations) = (vec![0.0; folds], vec![0.0; classes.len()]);
    for rows in &groups {
        let counts = counts_of(rows);
        let (mut best, mut least) = (0, f64::INFINITY);
        for fold in 0..folds {
            for (class, held) in held.chunks(folds).enumerate() {
                shares.copy_from_slice(held);
                shares[fold] += counts[class];
                shares.iter_mut().for_each(|share| *share /= classes[class].len() as f64);
                deviations[class] = deviation(&mut shares, |values| values.iter().sum());
            }
            let unevenness = stats::mean(&deviations);
            // NumPy's `isclose`.
            let is_tied = (unevenness - least).abs() <= 1e-8 + 1e-5 * least;
            if unevenness < least || (is_tied && sizes[fold] < sizes[best]) {
                (best, least) = (fold, unevenness);
            }
        }
        held.chunks_mut(folds).zip(counts).for_each(|(held, count)| held[best] += count);
        sizes[best] += rows.len();
        rows.iter().for_each(|&row| fold_of[row] = best);
    }
    fold_of
}

/// The standard deviation (ddof 0). The values are overwritten.
fn deviation(values: &mut [f64], sum: fn(&[f64]) -> f64) -> f64 {
    let mean = sum(values) / values.len() as f64;
    values.iter_mut().for_each(|value| *value = (*value - mean) * (*value - mean));
    (sum(values) / values.len() as f64).sqrt()
}
