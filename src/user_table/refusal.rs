//! Why a run is refused, with the buttons that put it right. The reader's diagnostics get the
//! names of settings and the labels of buttons here.

use lab::{Action, Error, Note};
use table::{
    CellProblem, DateOrder, Decimal, Diagnostic, Fix, Ragged, Topic, list_columns, quoted,
};

use super::choices::{DateOrderName, DecimalName, RaggedName};
use super::edits::{self, setting_name};
use super::settings::TableSettings;

pub struct Refusal {
    pub error: Error,
    pub actions: Vec<Action>,
    /// What it is about, if it comes from reading the table.
    pub topic: Option<Topic>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, actions: Vec::new(), topic: None }
    }
}

impl Refusal {
    pub fn of(diagnostic: &Diagnostic, settings: &TableSettings) -> Self {
        let (mut fixes, topic) = (diagnostic.fixes(), diagnostic.topic());
        // A wrong encoding can turn a file into one long word.
        if fixes.is_empty() && topic == Topic::File && settings.encoding.is_some() {
            fixes.push(Fix::ChooseEncoding);
        }
        let actions = fixes.iter().flat_map(|fix| fix_actions(fix, settings)).collect();
        Self { error: error(diagnostic), actions, topic: Some(topic) }
    }

    /// `excess` states the limit that is passed. `subsample` is a number of rows that would fit.
    pub fn too_large(excess: &str, subsample: Option<usize>) -> Self {
        let actions = subsample.map(subsample_action).into_iter().collect();
        Self { error: limit_error(excess, subsample), actions, topic: None }
    }

    pub fn action(mut self, label: impl Into<String>, setting: &str, value: &str) -> Self {
        self.actions.push(action(label, setting, value));
        self
    }

    pub fn of_new_rows(diagnostic: &Diagnostic, settings: &TableSettings) -> Self {
        let own = Self::of(diagnostic, settings);
        Self {
            error: Error::Data(format!("The new rows cannot be predicted. {}", own.error)),
            ..own
        }
    }

    pub fn note(&self) -> Note {
        Note { actions: self.actions.clone(), ..Note::warning(self.error.to_string()) }
    }
}

/// The diagnostic, followed by what the user can do about it.
pub fn error(diagnostic: &Diagnostic) -> Error {
    let advice = match diagnostic {
        Diagnostic::TooLarge { excess, subsample } => {
            return limit_error(&excess.to_string(), *subsample);
        }
        Diagnostic::HeaderPastEnd => {
            return Error::setting(TableSettings::header_row, "is after the end of the file");
        }
        Diagnostic::UnknownColumn { given_as, name, columns } => {
            let (name, columns) = (quoted(name), list_columns(columns));
            let problem = format!("names {name}, which is not a column. The table has {columns}");
            return Error::setting(setting_name(*given_as), problem);
        }
        Diagnostic::GroupsAreTarget => {
            return Error::setting(TableSettings::groups, "must not be the target's column");
        }
        Diagnostic::RegressionOnText { column } => {
            let problem =
                format!("cannot be regression: the target {} holds words", quoted(column));
            return Error::setting(TableSettings::task, problem);
        }
        Diagnostic::UnknownEncoding => {
            let problem = "must be the name of an encoding, such as windows-1252 or utf-16le";
            return Error::setting(TableSettings::encoding, problem);
        }
        Diagnostic::WhichSheet { for_new_rows, .. } => {
            format!(". Set \"{}\" to the one to read.", sheet_setting(*for_new_rows))
        }
        Diagnostic::NotUtf8 { .. } | Diagnostic::WrongEncoding => format!(
            ". Set \"{}\" to the right one, such as windows-1252 or utf-16le.",
            TableSettings::encoding
        ),
        Diagnostic::NotDelimitedText { .. } => {
            ". Save the table as CSV or .xlsx, or paste its cells.".into()
        }
        Diagnostic::AmbiguousNumbering { .. } => format!(
            ". List it under \"{}\" or \"{}\".",
            TableSettings::include,
            TableSettings::ignore
        ),
        Diagnostic::AmbiguousOrder { .. } | Diagnostic::OrderIsText { .. } => {
            format!(". Name the column that gives the time as \"{}\".", TableSettings::order)
        }
        Diagnostic::ShortRow { .. } => format!(
            ". Correct it, or set \"{}\" to skip such rows, or to pad if only their last cells \
             are missing.",
            TableSettings::ragged
        ),
        Diagnostic::LongRow { .. } => {
            format!(". Correct it, or set \"{}\" to skip such rows.", TableSettings::ragged)
        }
        Diagnostic::Cell { problem, .. } => cell_advice(problem),
        Diagnostic::NoTarget | Diagnostic::AmbiguousTarget { .. } => {
            format!(". Name one as \"{}\".", TableSettings::target)
        }
        Diagnostic::TooManyClasses { .. } => ". Is it the right column?".into(),
        Diagnostic::NoFeatures { excluded: Some(_) } => {
            format!(" unless they are listed under \"{}\".", TableSettings::include)
        }
        Diagnostic::EmptyFile
        | Diagnostic::OneColumn
        | Diagnostic::NoDataRows
        | Diagnostic::MissingColumns { .. }
        | Diagnostic::UnclosedQuote { .. }
        | Diagnostic::ConstantTarget { .. }
        | Diagnostic::NoFeatures { excluded: None } => ".".into(),
    };
    Error::Data(format!("{diagnostic}{advice}"))
}

fn cell_advice(problem: &CellProblem) -> String {
    let choose = |setting, one, other| format!(". Set \"{setting}\" to {one} or {other}.");
    match problem {
        CellProblem::AmbiguousDecimal => {
            choose(TableSettings::decimal, DecimalName::Point.word(), DecimalName::Comma.word())
        }
        CellProblem::AmbiguousDateOrder => choose(
            TableSettings::dates,
            DateOrderName::DayFirst.word(),
            DateOrderName::MonthFirst.word(),
        ),
        CellProblem::AmbiguousCentury { first_year } => {
            format!(
                ". Set \"{}\" to the earliest possible year, such as {first_year}.",
                TableSettings::first_year
            )
        }
        CellProblem::AmbiguousCase { .. } => format!(
            ". List the column under \"{}\" or \"{}\".",
            TableSettings::join_labels,
            TableSettings::exact_columns
        ),
        CellProblem::AmbiguousMissing => format!(
            ". List the column under \"{}\", or the cell under \"{}\".",
            TableSettings::exact_columns,
            TableSettings::missing
        ),
        CellProblem::NotANumber | CellProblem::NotADate | CellProblem::NotATime => format!(
            ". Correct it, or list the column under \"{}\" (such cells count as missing), \"{}\" \
             or \"{}\".",
            TableSettings::numeric,
            TableSettings::categorical,
            TableSettings::ignore
        ),
    }
}

fn limit_error(excess: &str, subsample: Option<usize>) -> Error {
    Error::Limit(match subsample {
        Some(rows) => format!(
            "{excess}. Set \"{}\" to use {} random rows, or run the Python export, which has no \
             such limit.",
            TableSettings::subsample,
            text::count(rows)
        ),
        None => format!("{excess}. The Python export has no such limit."),
    })
}

fn action(label: impl Into<String>, setting: &str, value: &str) -> Action {
    Action::new(label, &[(setting, value)])
}

fn subsample_action(rows: usize) -> Action {
    action(
        format!("Use {} random rows", text::count(rows)),
        TableSettings::subsample,
        &rows.to_string(),
    )
}

fn sheet_setting(for_new_rows: bool) -> &'static str {
    if for_new_rows { TableSettings::new_sheet } else { TableSettings::sheet }
}

fn fix_actions(fix: &Fix, settings: &TableSettings) -> Vec<Action> {
    vec![match fix {
        Fix::ChooseEncoding => return edits::encodings(settings),
        Fix::Sheet { name, for_new_rows } => {
            action(format!("Read {}", quoted(name)), sheet_setting(*for_new_rows), name)
        }
        Fix::FirstYear(year) => action(
            format!("From {year} to {}", year + 99),
            TableSettings::first_year,
            &year.to_string(),
        ),
        Fix::Missing(column, cell) => edits::with_missing(settings, column, cell),
        Fix::Decimal(Decimal::Point) => {
            action("Decimals follow a point", TableSettings::decimal, DecimalName::Point.word())
        }
        Fix::Decimal(Decimal::Comma) => {
            action("Decimals follow a comma", TableSettings::decimal, DecimalName::Comma.word())
        }
        Fix::DateOrder(DateOrder::DayFirst) => {
            action("The day is first", TableSettings::dates, DateOrderName::DayFirst.word())
        }
        Fix::DateOrder(DateOrder::MonthFirst) => {
            action("The month is first", TableSettings::dates, DateOrderName::MonthFirst.word())
        }
        Fix::Ragged(Ragged::Skip) => {
            action("Skip such rows", TableSettings::ragged, RaggedName::Skip.word())
        }
        Fix::Ragged(Ragged::Pad) => {
            action("Their last cells are missing", TableSettings::ragged, RaggedName::Pad.word())
        }
        Fix::Override(kind, column) => edits::with_override(*kind, column, settings),
        Fix::ClearOverride(kind, name) => edits::without_override(*kind, name, settings),
        Fix::InferTaskType => action("Predict classes", TableSettings::task, ""),
        Fix::Subsample(rows) => subsample_action(*rows),
    }]
}
