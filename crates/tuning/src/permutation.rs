//! A test against chance: the same procedure, on targets that have been shuffled.

use ml::data::{Dataset, Target};
use ml::random::Generator;
use ml::stats::sort_by_value;

/// The targets in the order of `default_rng(seed)`'s shuffle.
///
/// A group's targets stay together. If each group has one target, any groups exchange theirs.
/// Otherwise groups of one size do, smallest first, and each group's are shuffled among its rows.
pub fn permuted(data: &Dataset, seed: u64) -> Target {
    let mut random = Generator::new(seed);
    let Some(groups) = &data.groups else { return data.y.select(&random.permutation(data.rows())) };
    let mut members = vec![Vec::new(); groups.iter().max().map_or(0, |&last| last as usize + 1)];
    groups.iter().enumerate().for_each(|(row, &group)| members[group as usize].push(row));
    members.retain(|rows| !rows.is_empty());
    let is_same = |one: usize, other: usize| match &data.y {
        Target::Classes { labels, .. } => labels[one] == labels[other],
        Target::Values(values) => values[one] == values[other],
    };
    let mut source = vec![0; data.rows()];
    if members.iter().all(|rows| rows.iter().all(|&row| is_same(row, rows[0]))) {
        for (rows, other) in members.iter().zip(random.permutation(members.len())) {
            rows.iter().for_each(|&row| source[row] = members[other][0]);
        }
    } else {
        sort_by_value(&mut members, |rows| rows.len() as f64);
        for peers in members.chunk_by(|one, next| one.len() == next.len()) {
            for (rows, other) in peers.iter().zip(random.permutation(peers.len())) {
                let order = random.permutation(rows.len());
                rows.iter().zip(order).for_each(|(&row, at)| source[row] = peers[other][at]);
            }
        }
    }
    data.y.select(&source)
}

/// (1 + as good or better) / (1 + permutations), where higher scores are better. A permutation
/// with no score counts as being as good.
pub fn p_value(observed: f64, null: impl IntoIterator<Item = f64>) -> f64 {
    // Equal scores that were summed in another order differ by rounding.
    let least = observed - 1e-12 * observed.abs();
    let (mut count, mut as_good) = (1.0, 1.0);
    for score in null {
        count += 1.0;
        as_good += f64::from(score.is_nan() || score >= least);
    }
    as_good / count
}
