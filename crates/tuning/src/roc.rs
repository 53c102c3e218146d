//! The ROC curve of one test set.

use ml::stats;

/// The true positive rate at each of these ascending false positive rates, for finding one of two
/// classes. `scores` rank the higher class. `None` without scores, or without both classes.
pub fn true_positive_rates(
    labels: &[u32],
    scores: &[f64],
    positive: u32,
    rates: &[f64],
) -> Option<Vec<f64>> {
    let positives = labels.iter().filter(|&&label| label == positive).count();
    if scores.is_empty() || positives == 0 || positives == labels.len() {
        return None;
    }
    let mut ranking = stats::argsort(scores);
    if positive == 1 {
        ranking.reverse();
    }
    let (mut corners, mut found, mut seen) = (vec![[0.0; 2]], 0, 0);
    for ties in ranking.chunk_by(|&one, &next| scores[one] == scores[next]) {
        found += ties.iter().filter(|&&row| labels[row] == positive).count();
        seen += ties.len();
        let false_rate = (seen - found) as f64 / (labels.len() - positives) as f64;
        corners.push([false_rate, found as f64 / positives as f64]);
    }
    let height = |&rate: &f64| {
        let next = corners.partition_point(|corner| corner[0] <= rate);
        let [x, y] = corners[next - 1];
        corners.get(next).map_or(y, |[to_x, to_y]| y + (to_y - y) * (rate - x) / (to_x - x))
    };
    Some(rates.iter().map(height).collect())
}
