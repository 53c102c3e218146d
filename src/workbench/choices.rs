//! The values of the workbench's choice settings.

use lab::choices;
use ml::learn::Metric;

choices! {
    pub enum MetricName: Metric {
        Accuracy = (Metric::Accuracy.name(), "Accuracy") => Metric::Accuracy,
        BalancedAccuracy =
            (Metric::BalancedAccuracy.name(), "Balanced accuracy") => Metric::BalancedAccuracy,
        F1 = (Metric::F1.name(), "F1") => Metric::F1,
        RocAuc = (Metric::RocAuc.name(), "ROC AUC") => Metric::RocAuc,
        Rmse = (Metric::Rmse.name(), "RMSE") => Metric::Rmse,
        R2 = (Metric::R2.name(), "R²") => Metric::R2,
    }
}

choices! {
    pub enum SplitterName {
        Stratified = ("stratified", "Stratified"),
        Plain = ("plain", "Plain"),
        StratifiedGroup = ("stratified-group", "By group, stratified"),
        Group = ("group", "By group"),
        Time = ("time", "In time order"),
    }
}

impl SplitterName {
    pub fn is_stratified(self) -> bool {
        matches!(self, Self::Stratified | Self::StratifiedGroup)
    }

    pub fn uses_groups(self) -> bool {
        matches!(self, Self::Group | Self::StratifiedGroup)
    }
}

choices! {
    pub enum EstimateName {
        Nested = ("nested", "Nested CV"),
        Holdout = ("holdout", "Hold-out"),
    }
}
