//! Rows that are copies of others, as opposed to equal by chance.

use ml::data::pick;

use crate::grouping::Grouping;
use crate::probe::Probe;
use crate::sample::{dense_ranks, mix, numbers, ties};

/// A smaller share of copies hardly moves a score.
const MIN_SHARE: f64 = 0.02;
/// A row is a copy if independent columns would give fewer rows like it than this.
const MAX_EXPECTED: f64 = 0.05;
const MAX_COLUMNS: usize = 100;

/// Groups the rows that are equal in the target and in every feature, if most of those are copies.
pub fn grouping(probe: &Probe) -> Option<Grouping> {
    let (columns, target) = (probe.study.columns, numbers(probe.study.target));
    let mut hashes: Vec<u64> = target.iter().map(|&value| mix(0, value)).collect();
    for &feature in &probe.features {
        let cells = hashes.iter_mut().zip(columns[feature].values);
        cells.for_each(|(hash, &value)| *hash = mix(*hash, value));
    }
    let keys: Vec<f64> = hashes.into_iter().map(|hash| hash as f64).collect();
    let count = dense_ranks(&keys).into_iter().max()? as usize + 1;
    if ((keys.len() - count) as f64) < MIN_SHARE * keys.len() as f64 {
        return None;
    }
    let rows = probe.sampler.whole_groups(&keys, count);
    let mut groups = ties(&pick(&keys, &rows));
    groups.retain(|group| group.len() > 1);
    let mut expected = vec![keys.len() as f64; groups.len()];
    for &feature in probe.features.iter().take(MAX_COLUMNS) {
        // Missing cells are equal here.
        let values: Vec<f64> =
            rows.iter().map(|&row| columns[feature].values[row].min(f64::MAX)).collect();
        let (ties, ranks) = (ties(&values), dense_ranks(&values));
        for (group, expected) in groups.iter().zip(&mut expected) {
            let others = ties[ranks[group[0]] as usize].len().saturating_sub(group.len());
            *expected *= (others + 1) as f64 / rows.len() as f64;
        }
    }
    let copies = expected.iter().filter(|&&expected| expected < MAX_EXPECTED).count();
    (2 * copies > groups.len()).then_some(Grouping {
        column: None,
        stem: 0,
        keys,
        count,
        is_in_runs: false,
        weight: 1.05,
    })
}
