//! The settings, and what their controls learn from the table.

use lab::{Hint, Kind, Range, Setting, SettingValues};
use ml::data::{BUNDLED, TaskType};
use ml::learn::Metric;
use table::{Column, Use, limits};
use tuning::Selection;

use super::plan;
use super::reading::Reading;
use crate::experiments::parts;

/// What one table's settings say about its columns, which means nothing for another.
const ABOUT_COLUMNS: &[&str] = &[
    "target",
    "groups",
    "ignore",
    "include",
    "numeric",
    "categorical",
    "positive",
    "task",
    "metric",
];
/// Past 300 names a control takes typed ones, and has no use for the rest.
const MOST_NAMES: usize = 301;

const STRATEGIES: &[(&str, &str)] = &[
    ("grid", "Grid"),
    ("refine", "Grid, then finer"),
    ("random", "Random"),
    ("sobol", "Sobol"),
    ("halving", "Successive halving"),
    ("hyperband", "Hyperband"),
    ("bayesian", "Bayesian"),
];
const METRICS: &[(&str, &str)] = &[
    ("accuracy", "Accuracy"),
    ("balanced-accuracy", "Balanced accuracy"),
    ("f1", "F1"),
    ("roc-auc", "ROC AUC"),
    ("rmse", "RMSE"),
    ("r2", "R²"),
];
const SPLITTERS: &[(&str, &str)] = &[
    ("stratified", "Stratified"),
    ("plain", "Plain"),
    ("group", "By group"),
    ("time", "In time order"),
];

fn automatic(
    name: &'static str,
    label: &'static str,
    options: &[(&'static str, &'static str)],
) -> Setting {
    lab::untyped::choice(name, label, options).default("")
}

fn optional(name: &'static str, label: &'static str, range: Range) -> Setting {
    lab::untyped::number(name, label, range, "")
}

pub fn settings() -> Vec<Setting> {
    let samples: Vec<_> = BUNDLED.iter().map(|table| (table.name, table.title)).collect();
    let mut settings = vec![
        lab::untyped::choice("sample", "Sample table", &samples)
            .default("penguins")
            .help("The table to use while there is no file.")
            .resets(ABOUT_COLUMNS)
            .chooses_table(),
        lab::untyped::new("target", "Predict", Kind::Name, "")
            .help(
                "The target column: the last usable one, unless another is plainly named as such.",
            )
            .resets(&["positive", "task", "metric"]).about_table(),
        lab::untyped::new("groups", "Groups", Kind::Name, "")
            .help("Rows with the same value in this column are never split between training and test.")
            .resets(&["splitter"]).about_table(),
        automatic("learner", "Learner", parts::LEARNERS)
            .help("svc for classes (logistic past 5,000 rows), and ridge for a quantity.")
            .resets(&["space"]),
        automatic("metric", "Metric", METRICS).help("accuracy for classes, and r2 for a quantity.").about_table(),
        lab::untyped::new("positive", "Positive class", Kind::Name, "")
            .help("The class that F1 looks for, of two: 1 or true, if that is one of them.").about_table(),
        lab::untyped::choice("strategy", "Strategy", STRATEGIES).help("How candidates are chosen."),
        lab::untyped::number("trials", "Trials", Range::whole(1, 10_000).slider(2.0, 100.0), "20")
            .help("How many candidates are drawn.")
            .only_with_words("strategy", &["random", "sobol", "halving", "bayesian"]),
    ];
    let about_table = columns().into_iter().chain(layout()).map(Setting::about_table);
    settings.extend(procedure().into_iter().chain(about_table).map(Setting::more));
    settings
}

fn procedure() -> Vec<Setting> {
    vec![
        lab::untyped::new("space", "Search space", Kind::Space, "")
            .help("Like scikit-learn's param_grid; an axis may also be a uniform, loguniform or randint range."),
        optional("first-rung", "Rows in the first rung", Range::whole(2, limits::ROWS).slider(10.0, 1000.0).log())
            .help("For halving, as many as lets the last rung use nearly all; for Hyperband, a 27th.")
            .only_with_words("strategy", &["halving", "hyperband"]),
        lab::untyped::choice("selection", "Winner", Selection::OPTIONS).help("How the winner is chosen."),
        lab::untyped::choice("estimate", "Estimate", &[("nested", "Nested CV"), ("holdout", "Hold-out")])
            .help("A hold-out tests the search once, on a quarter of the rows: cheaper and noisier."),
        automatic("splitter", "Folds are", SPLITTERS)
            .help("For both loops: group once groups are named, else stratified for classes and plain for a quantity.").about_table(),
        parts::folds("Inner folds", "5").named("folds").help("The folds that choose the winner."),
        parts::folds("Outer folds", "5").named("outer-folds")
            .help("The folds that test the whole search.")
            .only_with_words("estimate", &["nested"]),
        optional("keep-features", "Columns to keep", Range::whole(1, limits::COLUMNS).slider(1.0, 100.0))
            .help("Keeps the best by F score, chosen inside each fold."),
        lab::untyped::toggle("scale", "Standardise", true).help("Scales each column, inside each fold."),
        Setting::seed().named("seed"),
    ]
}

fn columns() -> Vec<Setting> {
    let names = |name, label, help| lab::untyped::new(name, label, Kind::Names, "").help(help);
    vec![
        automatic(
            "task",
            "Task",
            &[("classification", "Classification"), ("regression", "Regression")],
        )
        .help("Follows the target: words, or a few whole numbers, are classes.")
        .resets(&["metric", "splitter"]),
        names("ignore", "Leave out", "Columns that the learner must not see."),
        names(
            "include",
            "Use after all",
            "Columns to use although they look like identifiers or free text.",
        ),
        names("categorical", "Read as categories", "Columns of numbers that are really labels."),
        names(
            "numeric",
            "Read as numbers",
            "Columns in which whatever is not a number or date is missing.",
        ),
    ]
}

fn layout() -> Vec<Setting> {
    let separators = [
        ("comma", "Comma"),
        ("semicolon", "Semicolon"),
        ("tab", "Tab"),
        ("bar", "Bar"),
        ("space", "Space"),
    ];
    vec![
        optional(
            "subsample",
            "Subsample",
            Range::whole(10, limits::ROWS).slider(100.0, 20_000.0).log(),
        )
        .help("Uses only this many rows, drawn at random."),
        optional("header-row", "Header row", Range::whole(0, 10_000).slider(0.0, 10.0))
            .help("The row that names the columns; 0 if there is none."),
        automatic("separator", "Separator", &separators).help("What stands between cells."),
        automatic("decimal", "Decimal mark", &[("point", "Point"), ("comma", "Comma")])
            .help("Settles numbers such as 1,234 where the file does not."),
        automatic("dates", "Dates", &[("day-first", "Day first"), ("month-first", "Month first")])
            .help("Settles dates such as 01/02/2024 where the file does not."),
        automatic(
            "ragged",
            "Rows of the wrong length",
            &[("skip", "Skip them"), ("pad", "Pad short ones")],
        )
        .help("Unless this is set, such a row is an error."),
        lab::untyped::toggle("exact-labels", "Labels exactly as written", false)
            .help("Keeps \"Yes\" and \"yes\" apart, and \"NA\" as a label."),
        lab::untyped::toggle("every-row", "Keep totals and notes", false)
            .help("Reads rows that look like units, totals or notes as data."),
    ]
}

pub fn hints(reading: &Reading, settings: &SettingValues) -> Vec<Hint> {
    let hide = |setting, hidden| Hint { hidden, ..Hint::on(setting) };
    let about_files = [
        "subsample",
        "header-row",
        "separator",
        "decimal",
        "dates",
        "ragged",
        "exact-labels",
        "every-row",
    ];
    let mut hints = about_files.map(|setting| hide(setting, reading.is_sample())).to_vec();
    hints.push(hide("sample", !reading.is_sample()));
    let Some(table) = reading.table() else {
        hints.push(hide("positive", true));
        return hints;
    };
    let usual = |setting, word: &str| Hint { automatic: Some(word.into()), ..Hint::on(setting) };
    let names = |setting, suits: &dyn Fn(&Column) -> bool| {
        let offered = table.columns.iter().filter(|column| suits(column)).take(MOST_NAMES);
        let options: Vec<String> = offered.map(|column| column.name.clone()).collect();
        Hint {
            hidden: options.is_empty() && settings.words(setting).is_empty(),
            options,
            ..Hint::on(setting)
        }
    };
    let target = table.column(Use::Target).map(|column| column.name.clone());
    let is_text = |column: &Column| column.kind == table::Kind::Text;
    let (task_type, learner) = (table.task_type(), plan::learner(table, settings));
    hints.extend([
        Hint {
            automatic: target.filter(|_| settings.word("target").is_empty()),
            ..names("target", &|column| column.distinct > 1)
        },
        names("groups", &|column| column.used != Use::Target && column.distinct > 1),
        names("ignore", &|column| column.is_feature() || settings.has("ignore", &column.name)),
        names("include", &|column| {
            !column.is_used() && column.distinct > 1 && !settings.has("ignore", &column.name)
        }),
        names("categorical", &|column| column.used == Use::Quantity),
        names("numeric", &|column| is_text(column) && column.distinct > 5),
        Hint {
            options: table.classes.iter().take(2).map(|class| class.name.clone()).collect(),
            automatic: plan::usual_positive(table).map(|class| table.classes[class].name.clone()),
            ..hide(
                "positive",
                table.classes.len() != 2 || settings.word("metric") != Metric::F1.name(),
            )
        },
        usual(
            "task",
            if task_type == TaskType::Regression { "regression" } else { "classification" },
        ),
        usual("learner", plan::usual_learner(table)),
        usual("metric", plan::usual_metric(table).name()),
        usual("splitter", plan::usual_splitter(table)),
        Hint { max: Some(table.width() as f64), ..usual("keep-features", "All") },
        Hint {
            parameters: learner.parameters().iter().map(Into::into).collect(),
            ..usual("space", &plan::usual_space(learner, settings))
        },
    ]);
    hints
}
