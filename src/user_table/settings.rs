//! The settings that say how a table is read, and what each column is for.

use lab::{Kind, Range, Setting, settings};
use table::{fold_name, limits};

use super::choices::{
    DateOrderName, DecimalName, RaggedName, SampleTable, SeparatorName, TaskName,
};
use crate::workbench::{CheckSettings, SearchSettings};

/// The settings that refer to one table's columns, and so are unset when the table changes.
const ABOUT_COLUMNS: &[&str] = &[
    TableSettings::target,
    TableSettings::groups,
    TableSettings::ignore,
    TableSettings::include,
    TableSettings::numeric,
    TableSettings::categorical,
    TableSettings::order,
    TableSettings::group_stem,
    TableSettings::missing,
    TableSettings::exact_columns,
    TableSettings::join_labels,
    CheckSettings::accept,
    SearchSettings::positive,
    TableSettings::task,
    SearchSettings::metric,
];

const SUBSAMPLE: Range = Range::whole(10, limits::MAX_ROWS).slider(100.0, 20_000.0).log();

fn column_names(label: &'static str) -> Setting {
    Setting::new(label, Kind::Names, "").about_table().more()
}

settings! {
    pub struct TableSettings {
        sample: SampleTable = Setting::choice("Sample table")
            .default("penguins")
            .help("The table to use while there is no file.")
            .resets(ABOUT_COLUMNS)
            .chooses_table(),
        target: Option<String> = Setting::new("Predict", Kind::Name, "")
            .help(
                "The target column. If it is not set, a clear case goes ahead: a name such as \
                 \"target\", or the last usable column if it has no rival.",
            )
            .resets(&[SearchSettings::positive, Self::task, SearchSettings::metric])
            .about_table(),
        groups: Option<String> = Setting::new("Groups", Kind::Name, "")
            .help(
                "Rows with the same value in this column are never split between training and \
                 test.",
            )
            .resets(&[SearchSettings::splitter, Self::group_stem])
            .about_table(),

        // The columns.
        task: Option<TaskName> = Setting::choice("Task")
            .help("Follows the target: words and codes are classes; grades and counts are quantities.")
            .resets(&[SearchSettings::metric, SearchSettings::splitter])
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
        missing: Vec<String> = column_names("Read as missing")
            .help("Cells that mean \"no value\": age=999 for one column, or 999 for all."),
        exact_columns: Vec<String> = column_names("Keep labels as written")
            .help("Columns in which \"Aa\" and \"aa\" differ, and \"NA\" is a label."),
        join_labels: Vec<String> = column_names("Ignore letter case")
            .help("Columns in which \"M\" and \"m\" are one label."),
        order: Option<String> = Setting::new("Time order", Kind::Name, "")
            .help("The column that sorts the rows for time-ordered folds: by default, the date.")
            .about_table()
            .more(),
        group_stem: Option<usize> = Setting::number("Shorten group names", Range::whole(1, 20).slider(1.0, 5.0), "")
            .help(
                "Takes this many parts from the end of each group's name: with 1, S01_2 is in \
                 group S01. A number loses digits.",
            )
            .about_table()
            .more(),
        drop_repeats: bool = Setting::toggle("Drop repeated rows", false)
            .help("Keeps the first of rows that are equal in every column that is used.")
            .about_table()
            .more(),

        // The file.
        sheet: Option<String> = Setting::new("Sheet", Kind::Name, "")
            .help("The sheet to read, if a workbook has several with data.")
            .for_one_table()
            .more(),
        new_sheet: Option<String> = Setting::new("Sheet of new rows", Kind::Name, "")
            .help("The same, for the file of new rows.")
            .for_one_table()
            .more(),
        encoding: Option<String> = Setting::new("Encoding", Kind::Name, "")
            .help("For a file that is not UTF-8: a WHATWG label, such as windows-1252 or utf-16le.")
            .for_one_table()
            .more(),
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
        first_year: Option<usize> = Setting::number("Two-digit years start at", Range::whole(1000, 2100).slider(1900.0, 2000.0), "")
            .help("The first of the hundred years that two digits stand for; by default 1969.")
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

impl TableSettings {
    /// Whether an item of a setting suits a table, given its columns' folded names.
    pub fn fits(setting: &str, item: &str, columns: &[String]) -> bool {
        let is_column = |name: &str| columns.contains(&fold_name(name));
        let mut names = item.match_indices('=').map(|(end, _)| &item[..end]);
        match setting {
            Self::missing => !item.contains('=') || names.any(is_column),
            _ => is_column(item),
        }
    }
}
