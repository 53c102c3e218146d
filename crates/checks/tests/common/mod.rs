//! A made-up table, and the checks run on it.

use checks::{ColumnKind, Finding, Folds, Study, StudyColumn};
use ml::data::Target;
use ml::learn::{Learner, Metric};
use ml::random::Generator;
use ml::stats;

pub struct Made {
    pub values: Vec<f64>,
    pub kind: ColumnKind,
    pub is_feature: bool,
    pub stems: Vec<Vec<f64>>,
}

pub fn quantity(values: Vec<f64>) -> Made {
    Made { values, kind: ColumnKind::Quantity, is_feature: true, stems: Vec::new() }
}

pub fn category(values: Vec<f64>) -> Made {
    Made { kind: ColumnKind::Category, ..quantity(values) }
}

pub fn noise(random: &mut Generator, rows: usize, columns: usize) -> Vec<Made> {
    (0..columns).map(|_| quantity(random.normals(rows))).collect()
}

/// The quantity itself if there are no shares; else classes of these shares, the lowest first.
pub fn target(values: &[f64], shares: &[f64]) -> Target {
    if shares.is_empty() {
        return Target::Values(values.to_vec());
    }
    let cut = |class| stats::quantile(values, shares[..class].iter().sum());
    let cuts: Vec<f64> = (1..shares.len()).map(cut).collect();
    let class = |value: &f64| cuts.iter().filter(|cut| value > cut).count() as u32;
    Target::numbered(values.iter().map(class).collect(), shares.len())
}

pub fn probes(target: &Target) -> [&'static dyn Learner; 3] {
    checks::probes(target.task_type())
}

pub fn run(
    columns: &[Made],
    target: &Target,
    folds: Folds,
    probes: [&dyn Learner; 3],
) -> Vec<Finding> {
    let columns: Vec<StudyColumn> = columns
        .iter()
        .map(|made| {
            let mut values = made.values.clone();
            values.sort_by(f64::total_cmp);
            values.dedup();
            let Made { kind, is_feature, .. } = *made;
            let (distinct, stems) = (values.len(), made.stems.clone());
            StudyColumn { values: &made.values, kind, is_feature, distinct, stems }
        })
        .collect();
    let metric = match target.class_names().len() {
        0 => Metric::R2,
        2 => Metric::RocAuc,
        _ => Metric::Accuracy,
    };
    checks::run(&Study { columns: &columns, target, folds, metric, positive: 1, seed: 0, probes })
}
