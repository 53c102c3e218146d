//! Spaces, metrics and splitters as scikit-learn writes them.

pub use lab::python::{list, script, string, value};
use ml::learn::{Learner, Metric, Simpler};
use ml::split::Splitter;
use tuning::{Space, SubSpace, Values};

/// A `param_grid` whose names start with `prefix`. Ranges need `scipy.stats` as `stats`.
pub fn space(space: &Space, prefix: &str) -> String {
    let axis = |(name, values): &(String, Values)| {
        let number = |number: f64| value(&number.into());
        let values = match *values {
            Values::List(ref values) => list(values.iter().map(value)),
            Values::Uniform(low, high) => {
                format!("stats.uniform({}, {})", number(low), number(high - low))
            }
            Values::LogUniform(low, high) => {
                format!("stats.loguniform({}, {})", number(low), number(high))
            }
            Values::RandInt(low, high) => format!("stats.randint({low}, {high})"),
        };
        format!("\"{prefix}{name}\": {values}")
    };
    let part = |part: &SubSpace| {
        format!("{{{}}}", part.axes().iter().map(axis).collect::<Vec<_>>().join(", "))
    };
    match space.parts.as_slice() {
        [only] => part(only),
        parts => list(parts.iter().map(part)),
    }
}

/// Defines the function that [`simplest`] calls. It needs `np`.
pub const SIMPLEST: &str = include_str!("simplest.py");

/// The one-standard-error rule as a value for `refit=`.
pub fn simplest(learner: &dyn Learner, space: &Space, prefix: &str) -> String {
    let mut signs = Vec::new();
    for parameter in learner.parameters().iter().filter(|own| space.names().contains(&own.name)) {
        let sign = match parameter.simpler {
            Simpler::Lower => 1,
            Simpler::Higher => -1,
            Simpler::Neither => continue,
        };
        signs.push(format!("\"{prefix}{}\": {sign}", parameter.name));
    }
    format!("simplest({{{}}})", signs.join(", "))
}

/// scikit-learn's scorer. Its "f1" takes the label 1 as positive, and its RMSE is negated.
pub fn scoring(metric: Metric, classes: usize) -> &'static str {
    match metric {
        Metric::Accuracy => "accuracy",
        Metric::BalancedAccuracy => "balanced_accuracy",
        Metric::F1 if classes > 2 => "f1_macro",
        Metric::F1 => "f1",
        Metric::RocAuc => "roc_auc",
        Metric::Rmse => "neg_root_mean_squared_error",
        Metric::R2 => "r2",
    }
}

/// What [`splitter`] needs from `sklearn.model_selection`.
pub fn splitter_import(splitter: Splitter) -> &'static str {
    match splitter {
        Splitter::Plain { .. } => "KFold",
        Splitter::Stratified { .. } => "StratifiedKFold",
        Splitter::Group { .. } => "GroupKFold",
        Splitter::StratifiedGroup { .. } => "StratifiedGroupKFold",
        Splitter::Time { .. } => "TimeSeriesSplit",
        Splitter::Holdout { stratified: false, .. } => "ShuffleSplit",
        Splitter::Holdout { stratified: true, .. } => "StratifiedShuffleSplit",
        Splitter::GroupHoldout { .. } => "GroupShuffleSplit",
        Splitter::TimeHoldout { .. } => "train_test_split",
    }
}

/// The same splits as a value for `cv=`. scikit-learn has no class for a time-ordered hold-out, so
/// that one is a list of row numbers, and expects the target to be called `y`.
pub fn splitter(splitter: Splitter) -> String {
    let name = splitter_import(splitter);
    match splitter {
        Splitter::Plain { folds, shuffle: Some(seed) }
        | Splitter::Stratified { folds, shuffle: Some(seed) }
        | Splitter::Group { folds, shuffle: Some(seed) }
        | Splitter::StratifiedGroup { folds, shuffle: Some(seed) } => {
            format!("{name}({folds}, shuffle=True, random_state={seed})")
        }
        Splitter::Plain { folds, shuffle: None }
        | Splitter::Stratified { folds, shuffle: None }
        | Splitter::Group { folds, shuffle: None }
        | Splitter::StratifiedGroup { folds, shuffle: None }
        | Splitter::Time { folds } => format!("{name}({folds})"),
        Splitter::Holdout { test_share, seed, .. }
        | Splitter::GroupHoldout { test_share, seed } => {
            format!("{name}(n_splits=1, test_size={test_share}, random_state={seed})")
        }
        Splitter::TimeHoldout { test_share } => {
            format!("[{name}(range(len(y)), test_size={test_share}, shuffle=False)]")
        }
    }
}

#[cfg(test)]
mod tests {
    use testing::{fixture, items, parsed};

    #[test]
    fn a_splitter_is_written_as_the_call_that_made_its_fixture() {
        for case in items(&fixture("splitters")) {
            for expected in items(&case["results"]) {
                assert_eq!(super::splitter(parsed(&expected["splitter"])), expected["python"]);
            }
        }
    }
}
