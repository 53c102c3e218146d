use lab::{Kind, PredictSettings, Range, Setting, SettingValues, TypedSettings, settings};
use table::limits;

use super::choices::{
    DateOrderName, DecimalName, EstimateName, MetricName, RaggedName, SampleTable, SeparatorName,
    SplitterName, TaskName,
};
use crate::experiments::parts::{self, SelectionRule};
use crate::learners::LearnerChoice;
use crate::strategies::StrategyKind;

/// The settings that refer to one table's columns, and so are unset when the table changes.
const ABOUT_COLUMNS: &[&str] = &[
    Settings::target,
    Settings::groups,
    Settings::ignore,
    Settings::include,
    Settings::numeric,
    Settings::categorical,
    Settings::positive,
    Settings::task,
    Settings::metric,
];

const FIRST_RUNG: Range = Range::whole(2, limits::MAX_ROWS).slider(10.0, 1000.0).log();
const KEPT_COLUMNS: Range = Range::whole(1, limits::MAX_COLUMNS).slider(1.0, 100.0);
const SUBSAMPLE: Range = Range::whole(10, limits::MAX_ROWS).slider(100.0, 20_000.0).log();

fn column_names(label: &'static str) -> Setting {
    Setting::new(label, Kind::Names, "").about_table().more()
}

settings! {
    pub struct Settings {
        sample: SampleTable = Setting::choice("Sample table")
            .default("penguins")
            .help("The table to use while there is no file.")
            .resets(ABOUT_COLUMNS)
            .chooses_table(),
        target: Option<String> = Setting::new("Predict", Kind::Name, "")
            .help(
                "The target column: the last usable one, unless another has a name such as \"target\".",
            )
            .resets(&[Self::positive, Self::task, Self::metric])
            .about_table(),
        groups: Option<String> = Setting::new("Groups", Kind::Name, "")
            .help(
                "Rows with the same value in this column are never split between training and \
                 test.",
            )
            .resets(&[Self::splitter])
            .about_table(),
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

        // The columns.
        task: Option<TaskName> = Setting::choice("Task")
            .help("Follows the target: words, or a few whole numbers, are classes.")
            .resets(&[Self::metric, Self::splitter])
            .about_table()
            .more(),
        ignore: Vec<String> = column_names("Leave out")
            .help("Columns that the learner must not see."),
        include: Vec<String> = column_names("Always use")
            .help("Columns to use although they look like identifiers or free text."),
        categorical: Vec<String> = column_names("Read as categories")
            .help("Columns of numbers that are really labels."),
        numeric: Vec<String> = column_names("Read as numbers")
            .help("Columns in which whatever is not a number or date is missing."),

        // The file.
        subsample: Option<usize> = Setting::number("Subsample", SUBSAMPLE, "")
            .help("Uses only this many rows, drawn at random.")
            .about_table()
            .more(),
        header_row: Option<usize> =
            Setting::number("Header row", Range::whole(0, 10_000).slider(0.0, 10.0), "")
                .help("The row that names the columns; 0 if there is none.")
                .about_table()
                .more(),
        separator: Option<SeparatorName> = Setting::choice("Separator")
            .help("The character between cells.")
            .about_table()
            .more(),
        decimal: Option<DecimalName> = Setting::choice("Decimal mark")
            .help("How to read numbers such as 1,234, if the file does not show it.")
            .about_table()
            .more(),
        dates: Option<DateOrderName> = Setting::choice("Dates")
            .help("How to read dates such as 01/02/2024, if the file does not show it.")
            .about_table()
            .more(),
        ragged: Option<RaggedName> = Setting::choice("Rows of the wrong length")
            .help("Unless this is set, such a row is an error.")
            .about_table()
            .more(),
        exact_labels: bool = Setting::toggle("Labels exactly as written", false)
            .help("Keeps \"Yes\" and \"yes\" apart, and \"NA\" as a label.")
            .about_table()
            .more(),
        every_row: bool = Setting::toggle("Keep totals and notes", false)
            .help("Reads rows that look like units, totals or notes as data.")
            .about_table()
            .more(),
    }
}

/// [`Settings`], and whether a guess is asked for: the figure to guess on is shown before Run.
pub struct SettingsWithPredict {
    pub settings: Settings,
    pub predict: bool,
}

impl TypedSettings for SettingsWithPredict {
    fn declarations() -> Vec<Setting> {
        Settings::declarations()
    }

    fn from_values(values: &SettingValues) -> Self {
        let predict = PredictSettings::from_values(values).predict;
        Self { settings: Settings::from_values(values), predict }
    }

    fn to_values(&self) -> SettingValues {
        self.settings.to_values()
    }
}
