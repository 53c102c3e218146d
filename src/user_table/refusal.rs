//! Why a run is refused, with the buttons that put it right. The reader's diagnostics get the
//! names of settings and the labels of buttons here.

use lab::{Action, Error, Note};
use table::{
    CellProblem, ColumnOverride, DateOrder, Decimal, Diagnostic, Fix, Ragged, list_columns, quoted,
};

use super::choices::{DateOrderName, DecimalName, RaggedName};
use super::settings::TableSettings;

pub struct Refusal {
    pub error: Error,
    actions: Vec<Action>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, actions: Vec::new() }
    }
}

impl Refusal {
    pub fn of(diagnostic: &Diagnostic, settings: &TableSettings) -> Self {
        let actions = diagnostic.fixes().iter().map(|fix| fix_action(fix, settings)).collect();
        Self { error: error(diagnostic), actions }
    }

    /// `excess` states the limit that is passed. `subsample` is a number of rows that would fit.
    pub fn too_large(excess: &str, subsample: Option<usize>) -> Self {
        let actions = subsample.map(subsample_action).into_iter().collect();
        Self { error: limit_error(excess, subsample), actions }
    }

    pub fn action(mut self, label: impl Into<String>, setting: &str, value: &str) -> Self {
        self.actions.push(action(label, setting, value));
        self
    }

    pub fn into_note(self) -> Note {
        Note { actions: self.actions, ..Note::warning(self.error.to_string()) }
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
        Diagnostic::NotUtf8 { .. } => ". Save it as \"CSV UTF-8\" and try again.".into(),
        Diagnostic::ShortRow { .. } => format!(
            ". Correct it, or set \"{}\" to skip such rows, or to pad if only their last cells \
             are missing.",
            TableSettings::ragged
        ),
        Diagnostic::LongRow { .. } => {
            format!(". Correct it, or set \"{}\" to skip such rows.", TableSettings::ragged)
        }
        Diagnostic::Cell { problem, .. } => cell_advice(*problem),
        Diagnostic::NoTarget => format!(". Name one as \"{}\".", TableSettings::target),
        Diagnostic::TooManyClasses { .. } => ". Is it the right column?".into(),
        Diagnostic::NoFeatures { excluded: Some(_) } => {
            format!(" unless they are listed under \"{}\".", TableSettings::include)
        }
        Diagnostic::EmptyFile
        | Diagnostic::OneColumn
        | Diagnostic::NoDataRows
        | Diagnostic::UnclosedQuote { .. }
        | Diagnostic::ConstantTarget { .. }
        | Diagnostic::NoFeatures { excluded: None } => ".".into(),
    };
    Error::Data(format!("{diagnostic}{advice}"))
}

fn cell_advice(problem: CellProblem) -> String {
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

fn setting_name(kind: ColumnOverride) -> &'static str {
    match kind {
        ColumnOverride::Target => TableSettings::target,
        ColumnOverride::Groups => TableSettings::groups,
        ColumnOverride::Ignore => TableSettings::ignore,
        ColumnOverride::Include => TableSettings::include,
        ColumnOverride::Numeric => TableSettings::numeric,
        ColumnOverride::Categorical => TableSettings::categorical,
    }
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

fn fix_action(fix: &Fix, settings: &TableSettings) -> Action {
    match fix {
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
        Fix::Override(kind, column) => override_action(*kind, column, settings),
        Fix::ClearOverride(kind) => action("Clear that setting", setting_name(*kind), ""),
        Fix::InferTaskType => action("Predict classes", TableSettings::task, ""),
        Fix::Subsample(rows) => subsample_action(*rows),
    }
}

/// The button that gives a column an override. A list keeps the names that it already has.
pub fn override_action(kind: ColumnOverride, column: &str, settings: &TableSettings) -> Action {
    let added_to = |listed: &[String]| {
        serde_json::Value::from([listed, &[column.into()]].concat()).to_string()
    };
    let name = quoted(column);
    let (label, value) = match kind {
        ColumnOverride::Target => (format!("Predict {name}"), column.into()),
        ColumnOverride::Groups => (format!("Group by {name}"), column.into()),
        ColumnOverride::Ignore => ("Leave the column out".into(), added_to(&settings.ignore)),
        ColumnOverride::Include => (format!("Use {name}"), added_to(&settings.include)),
        ColumnOverride::Numeric => {
            ("Count such cells as missing".into(), added_to(&settings.numeric))
        }
        ColumnOverride::Categorical => {
            ("Read the column as categories".into(), added_to(&settings.categorical))
        }
    };
    action(label, setting_name(kind), &value)
}
