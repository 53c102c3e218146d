//! Packs a round's configurations into tasks.

use ml::learn::{Config, FitShape};
use tuning::{Model, SplitPath, SplitSizes};

/// Quick fits are packed into tasks of about this length, which is far more than the cost of
/// sending one.
const TASK_SECONDS: f64 = 0.015;
/// Tasks are longer where that keeps the work that each one repeats down to this share.
const REPEATED_SHARE: f64 = 0.1;
/// How many of the latest batches a configuration may join, which keeps packing linear.
const LOOK_BACK: usize = 24;

/// Places in the round, and the configurations at them.
pub type Batch = (Vec<usize>, Vec<Config>);

/// That of the largest fold.
pub fn shape(path: &SplitPath, sizes: &SplitSizes) -> FitShape {
    let largest = sizes.folds.last().copied().unwrap_or_default();
    let (train, test) = if path.fresh { (sizes.rows, sizes.fresh_rows) } else { largest };
    let kept = |rows: usize| {
        path.subsample.map_or(rows, |(share, _)| (share * rows as f64) as usize).max(1)
    };
    FitShape {
        train: kept(train),
        test: kept(test),
        columns: sizes.columns,
        zeros: sizes.zeros,
        classes: sizes.classes,
    }
}

/// Configurations that share work are kept together.
pub fn batches(model: &Model, configs: &[Config], shape: FitShape) -> Vec<Batch> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, config) in configs.iter().enumerate() {
        let mut recent = groups.iter_mut().rev().take(LOOK_BACK);
        match recent.find(|group| model.learner.shares_work(&configs[group[0]], config)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    let mut batches: Vec<Batch> = Vec::new();
    let repeated = model.learner.shared_seconds(shape);
    let length = TASK_SECONDS.max(repeated / REPEATED_SHARE);
    let mut filled = f64::INFINITY;
    for group in groups {
        let members: Vec<Config> = group.iter().map(|&index| configs[index].clone()).collect();
        let seconds = model.learner.batch_seconds(&members, shape) - repeated;
        match batches.last_mut() {
            Some(batch) if filled + seconds <= 2.0 * length && filled < length => {
                batch.0.extend(group);
                batch.1.extend(members);
            }
            _ => {
                batches.push((group, members));
                filled = 0.0;
            }
        }
        filled += seconds;
    }
    batches
}
