use lab::tasks::Jobs;
use lab::{Kind, PredictSettings, Range, Setting, SettingValues, TypedSettings, settings};
use ml::data::TaskType;
use table::limits;

use super::checks::CheckSettings;
use super::choices::{EstimateName, MetricName, SplitterName};
use crate::experiments::parts::{self, SelectionRule};
use crate::learners::LearnerChoice;
use crate::strategies::StrategyKind;
use crate::user_table::{LoadedTable, TableSettings};

const FIRST_RUNG: Range = Range::whole(2, limits::MAX_ROWS).slider(10.0, 1000.0).log();
const KEPT_COLUMNS: Range = Range::whole(1, limits::MAX_COLUMNS).slider(1.0, 100.0);
settings! {
    pub struct SearchSettings {
        learner: Vec<LearnerChoice> = Setting::choices("Learners", "")
            .help("The inner loop chooses among them. By default, a few that suit the table."),
        metric: Option<MetricName> = Setting::choice("Metric")
            .help(
                "r2 for a quantity and accuracy for classes. If one class has 80% of the rows: \
                 roc-auc for two classes, and balanced-accuracy for more."
            )
            .about_table(),
        positive: Option<String> = Setting::new("Positive class", Kind::Name, "")
            .help("The class that F1 looks for, of two: 1 or true, if that is one of them.")
            .for_one_table(),
        strategy: StrategyKind = Setting::choice("Strategy").help("How candidates are chosen."),
        trials: usize = Setting::number("Trials", Range::whole(1, 10_000).slider(2.0, 100.0), "20")
            .help("How many candidates are drawn.")
            .only_with(Self::strategy, &StrategyKind::using(|inputs| inputs.trials)),

        // The procedure.
        space: Option<String> = Setting::new("Search space", Kind::Space, "")
            .help(
                "Like scikit-learn's param_grid; an axis may also be a uniform, loguniform or \
                 randint range. A name such as svc__C belongs to one learner.",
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
                "For both loops. By default, folds are stratified for classes, and keep groups \
                 together once they are named.",
            )
            .about_table()
            .more(),
        folds: Option<usize> = parts::folds("Inner folds", "")
            .help("The folds that choose the winner: 5, or as many as the table can support.")
            .more(),
        outer_folds: Option<usize> = parts::folds("Outer folds", "")
            .help("The folds that test the whole search: 5, or as many as the table can support.")
            .only_with(Self::estimate, &[EstimateName::Nested])
            .more(),
        repeats: Option<usize> = Setting::number("Repeats", Range::whole(1, 50).slider(1.0, 10.0), "")
            .help(
                "How many times the nested estimate is made, each time on new outer folds: 5 on \
                 small tables, and fewer on large ones.",
            )
            .only_with(Self::estimate, &[EstimateName::Nested])
            .more(),
        permutations: usize = Setting::number("Permutations", Range::whole(0, 9_999).slider(0.0, 199.0), "0")
            .help("How many times the whole search is run on shuffled targets, for a p-value.")
            .more(),
        compare: bool = Setting::toggle("Compare learners", true)
            .help(
                "While no learner is given. If it is off, one is tuned: svc for classes, logistic \
                 above 5,000 rows, and ridge for a quantity.",
            )
            .more(),
        keep_features: Option<usize> = Setting::number("Columns to keep", KEPT_COLUMNS, "")
            .help("Keeps the columns with the best F score, chosen inside each fold.")
            .more(),
        scale: bool = Setting::toggle("Standardise", true)
            .help("Scales each column, inside each fold. Boosting needs no scaling, and gets none.")
            .more(),
        seed: u32 = Setting::seed(),
    }
}

/// All of the workbench's settings.
#[derive(Clone)]
pub struct Settings {
    pub table: TableSettings,
    pub search: SearchSettings,
    pub checks: CheckSettings,
    /// Whether a guess is asked for: the figure to guess on is shown before Run.
    pub predict: bool,
}

impl Settings {
    /// The table, read as the search needs it; `None` while it is being read.
    pub fn load(&self, jobs: Jobs) -> Option<LoadedTable> {
        let SearchSettings { learner, metric, splitter, .. } = &self.search;
        let only_classifies =
            learner.iter().any(|choice| !choice.learner().supports(TaskType::Regression));
        let metric_task = metric.map(|metric| metric.value().task_type());
        let task = metric_task.or(only_classifies.then_some(TaskType::Classification));
        LoadedTable::ask(&self.table, task, *splitter == Some(SplitterName::Time), jobs)
    }
}

impl TypedSettings for Settings {
    fn declarations() -> Vec<Setting> {
        [
            TableSettings::declarations(),
            SearchSettings::declarations(),
            CheckSettings::declarations(),
        ]
        .concat()
    }

    fn from_values(values: &SettingValues) -> Self {
        Self {
            table: TableSettings::from_values(values),
            search: SearchSettings::from_values(values),
            checks: CheckSettings::from_values(values),
            predict: PredictSettings::from_values(values).predict,
        }
    }

    fn to_values(&self) -> SettingValues {
        self.table.to_values().chain(self.search.to_values()).chain(self.checks.to_values())
    }
}
