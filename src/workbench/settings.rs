use lab::{Kind, PredictSettings, Range, Setting, SettingValues, TypedSettings, settings};
use table::limits;

use super::choices::{EstimateName, MetricName, SplitterName};
use crate::experiments::parts::{self, SelectionRule};
use crate::learners::LearnerChoice;
use crate::strategies::StrategyKind;
use crate::user_table::TableSettings;

const FIRST_RUNG: Range = Range::whole(2, limits::MAX_ROWS).slider(10.0, 1000.0).log();
const KEPT_COLUMNS: Range = Range::whole(1, limits::MAX_COLUMNS).slider(1.0, 100.0);
settings! {
    pub struct SearchSettings {
        learner: Option<LearnerChoice> = Setting::choice("Learner")
            .help("svc (an SVM) for classes, logistic above 5,000 rows, and ridge for a quantity.")
            .resets(&[Self::space]),
        metric: Option<MetricName> = Setting::choice("Metric")
            .help("accuracy for classes, and r2 for a quantity.")
            .about_table(),
        positive: Option<String> = Setting::new("Positive class", Kind::Name, "")
            .help("The class that F1 looks for, of two: 1 or true, if that is one of them.")
            .about_table(),
        strategy: StrategyKind = Setting::choice("Strategy").help("How candidates are chosen."),
        trials: usize = Setting::number("Trials", Range::whole(1, 10_000).slider(2.0, 100.0), "20")
            .help("How many candidates are drawn.")
            .only_with(Self::strategy, &StrategyKind::using(|inputs| inputs.trials)),

        // The procedure.
        space: Option<String> = Setting::new("Search space", Kind::Space, "")
            .help(
                "Like scikit-learn's param_grid; an axis may also be a uniform, loguniform or \
                 randint range.",
            )
            .more(),
        first_rung: Option<usize> = Setting::number("Rows in the first rung", FIRST_RUNG, "")
            .help(
                "For successive halving, as many as lets the last rung use nearly all; for Hyperband, a 27th.",
            )
            .only_with(Self::strategy, &StrategyKind::using(|inputs| inputs.first_rung))
            .more(),
        selection: SelectionRule = Setting::choice("Winner")
            .help("How the winner is chosen.")
            .more(),
        estimate: EstimateName = Setting::choice("Estimate")
            .help(
                "A hold-out tests the search once, on a quarter of the rows: cheaper and noisier.",
            )
            .more(),
        splitter: Option<SplitterName> = Setting::choice("Kind of folds")
            .help(
                "For both loops: group once groups are named, else stratified for classes and \
                 plain for a quantity.",
            )
            .about_table()
            .more(),
        folds: usize = parts::folds("Inner folds", "5")
            .help("The folds that choose the winner.")
            .more(),
        outer_folds: usize = parts::folds("Outer folds", "5")
            .help("The folds that test the whole search.")
            .only_with(Self::estimate, &[EstimateName::Nested])
            .more(),
        keep_features: Option<usize> = Setting::number("Columns to keep", KEPT_COLUMNS, "")
            .help("Keeps the columns with the best F score, chosen inside each fold.")
            .more(),
        scale: bool = Setting::toggle("Standardise", true)
            .help("Scales each column, inside each fold.")
            .more(),
        seed: u32 = Setting::seed(),
    }
}

/// All of the workbench's settings.
#[derive(Clone)]
pub struct Settings {
    pub table: TableSettings,
    pub search: SearchSettings,
    /// Whether a guess is asked for: the figure to guess on is shown before Run.
    pub predict: bool,
}

impl TypedSettings for Settings {
    fn declarations() -> Vec<Setting> {
        [TableSettings::declarations(), SearchSettings::declarations()].concat()
    }

    fn from_values(values: &SettingValues) -> Self {
        Self {
            table: TableSettings::from_values(values),
            search: SearchSettings::from_values(values),
            predict: PredictSettings::from_values(values).predict,
        }
    }

    fn to_values(&self) -> SettingValues {
        self.table.to_values().chain(self.search.to_values())
    }
}
