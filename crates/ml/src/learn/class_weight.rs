//! `class_weight`, which makes a rare class count as much in a fit as a common one.

use super::{Config, Domain, Parameter, Simpler};
use crate::data::{Target, TaskType};
use crate::{Error, Result};

pub const PARAMETER: Parameter = Parameter {
    name: "class_weight",
    domain: Domain::Words,
    words: &["None", "balanced"],
    log: false,
    simpler: Simpler::Neither,
    only_with: None,
};

/// Whether the configuration asks for weights. As in scikit-learn, regression refuses even `None`.
pub fn is_balanced(config: &Config, task_type: TaskType) -> Result<bool> {
    if task_type == TaskType::Regression && config.get(PARAMETER.name).is_some() {
        return Err(Error::Fit(
            "class_weight is for classes, but the target is a quantity. Remove it from the space."
                .into(),
        ));
    }
    Ok(config.text(PARAMETER.name).is_some())
}

/// The weight of one row of each class: rows / (classes present × the class's rows). It is infinite
/// for a class with no rows.
pub fn balanced(counts: &[usize]) -> Vec<f64> {
    let rows = counts.iter().sum::<usize>() as f64;
    let present = counts.iter().filter(|&&count| count > 0).count() as f64;
    counts.iter().map(|&count| rows / (present * count as f64)).collect()
}

/// Each row's [`balanced`] weight.
pub fn balanced_rows(target: &Target) -> Vec<f64> {
    let weights = balanced(&target.class_counts());
    target.labels().iter().map(|&label| weights[label as usize]).collect()
}
