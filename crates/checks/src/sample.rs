//! Chooses the rows that a probe is fitted on, so that no table costs much more than a small one.

use ml::data::Target;
use ml::random::Generator;
use ml::stats;

const MAX_ROWS: usize = 2000;
const MIN_ROWS: usize = 200;
const MAX_CELLS: usize = 600_000;
/// The most columns that a probe is fitted on. Each fold chooses them by their F scores.
pub const MAX_WIDTH: usize = 250;
/// Only the rows of this many of the commonest classes are used.
const MAX_CLASSES: usize = 30;
/// A rare class keeps about this many rows.
const CLASS_ROWS: f64 = 40.0;
/// A sample of groups holds about this many, even if that means leaving out some of their rows.
const GROUPS: f64 = 60.0;
/// A sample in order is this many runs of neighbouring rows.
const RUNS: usize = 20;

/// About how many rows a probe is fitted on at most, for this many columns after one-hot encoding.
pub fn row_budget(width: usize, classes: usize) -> usize {
    let outputs = if classes > 2 { classes.min(MAX_CLASSES) } else { 1 };
    let per_row = width.max(width.min(MAX_WIDTH) * outputs).max(1);
    (MAX_CELLS / per_row).clamp(MIN_ROWS, MAX_ROWS)
}

pub struct Sampler {
    /// The study's target, with only the classes that are used.
    pub target: Target,
    /// The rows that may be used, in random order.
    rows: Vec<usize>,
    budget: usize,
    seed: u32,
}

impl Sampler {
    pub fn new(target: &Target, width: usize, seed: u32) -> Self {
        let mut rows = Generator::new(seed.into()).permutation(target.rows());
        let sizes: Vec<f64> = target.class_counts().iter().map(|&rows| -(rows as f64)).collect();
        let mut target = target.clone();
        if sizes.len() > MAX_CLASSES {
            let mut places = vec![0; sizes.len()];
            stats::argsort(&sizes).into_iter().zip(0..).for_each(|(class, at)| places[class] = at);
            let labels: Vec<u32> = target.labels().iter().map(|&of| places[of as usize]).collect();
            rows.retain(|&row| (labels[row] as usize) < MAX_CLASSES);
            target = Target::numbered(labels, MAX_CLASSES);
        }
        Self { target, rows, budget: row_budget(width, sizes.len()), seed }
    }

    pub fn may_use(&self, row: usize) -> bool {
        self.target.labels().get(row).is_none_or(|&class| (class as usize) < MAX_CLASSES)
    }

    /// Random rows, in random order.
    pub fn any(&self) -> Vec<usize> {
        let (labels, mut taken) = (self.target.labels(), [0.0; MAX_CLASSES]);
        let mut rows = Vec::new();
        for &row in &self.rows {
            let is_rare = labels.get(row).is_some_and(|&class| {
                taken[class as usize] += 1.0;
                taken[class as usize] <= CLASS_ROWS
            });
            if is_rare || rows.len() < self.budget {
                rows.push(row);
            }
        }
        rows
    }

    /// The rows of some of the `count` groups, in random order.
    pub fn whole_groups(&self, keys: &[f64], count: usize) -> Vec<usize> {
        let share = self.budget as f64 / self.rows.len() as f64;
        let share = share.max(GROUPS.min(self.budget as f64 / 8.0) / count as f64);
        let is_drawn = |row: &usize| {
            let hash = mix(mix(self.seed.into(), keys[*row]), 1.0);
            ((hash >> 32) as f64) < share * f64::from(u32::MAX) + 1.0
        };
        self.rows.iter().copied().filter(is_drawn).take(self.budget).collect()
    }

    /// Evenly spaced runs of these rows, in their order.
    pub fn runs(&self, mut order: Vec<usize>) -> Vec<usize> {
        order.retain(|&row| self.may_use(row));
        if order.len() <= self.budget {
            return order;
        }
        let run = |run| &order[run * order.len() / RUNS..][..self.budget / RUNS];
        (0..RUNS).flat_map(run).copied().collect()
    }
}

/// Adds a value to a hash.
pub fn mix(hash: u64, value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    let mixed = (hash ^ bits ^ (bits >> 32)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 32)
}

/// The positions that share each value, in the order of the values. Each NaN stands alone.
pub fn ties(values: &[f64]) -> Vec<Vec<usize>> {
    let order = stats::argsort(values);
    order.chunk_by(|&one, &next| values[one] == values[next]).map(<[usize]>::to_vec).collect()
}

/// Each value's position in [`ties`].
pub fn dense_ranks(values: &[f64]) -> Vec<u32> {
    let mut ranks = vec![0; values.len()];
    for (tied, rank) in ties(values).iter().zip(0..) {
        tied.iter().for_each(|&at| ranks[at] = rank);
    }
    ranks
}

/// How many codes there are, if they count from 0.
pub fn code_count(codes: &[f64]) -> usize {
    codes.iter().copied().fold(0.0, f64::max) as usize + 1
}

/// The quantity, or the number of each row's class.
pub fn numbers(target: &Target) -> Vec<f64> {
    match target {
        Target::Values(values) => values.clone(),
        Target::Classes { labels, .. } => labels.iter().map(|&class| class.into()).collect(),
    }
}
