//! Why a run is refused, with the buttons that put it right. The reader's diagnostics get the
//! names of settings and the labels of buttons here.

use lab::{Action, Error, Note};
use table::{
    CellProblem, ColumnOverride, DateOrder, Decimal, Diagnostic, Fix, Ragged, list_columns, quoted,
};

use super::choices::{DateOrderName, DecimalName, RaggedName};
use super::settings::Settings;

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
    pub fn of(diagnostic: &Diagnostic, settings: &Settings) -> Self {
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
            return Error::setting(Settings::header_row, "is after the end of the file");
        }
        Diagnostic::UnknownColumn { given_as, name, columns } => {
            let (name, columns) = (quoted(name), list_columns(columns));
            let problem = format!("names {name}, which is not a column. The table has {columns}");
            return Error::setting(setting_name(*given_as), problem);
        }
        Diagnostic::GroupsAreTarget => {
            return Error::setting(Settings::groups, "must not be the target's column");
        }
        Diagnostic::RegressionOnText { column } => {
            let problem =
                format!("cannot be regression: the target {} holds words", quoted(column));
            return Error::setting(Settings::task, problem);
        }
        Diagnostic::NotUtf8 { .. } => ". Save it as \"CSV UTF-8\" and try again.".into(),
        Diagnostic::ShortRow { .. } => format!(
            ". Correct it, or set \"{}\" to skip such rows, or to pad if only their last cells \
             are missing.",
            Settings::ragged
        ),
        Diagnostic::LongRow { .. } => {
            format!(". Correct it, or set \"{}\" to skip such rows.", Settings::ragged)
        }
        Diagnostic::Cell { problem, .. } => cell_advice(*problem),
        Diagnostic::NoTarget => format!(". Name one as \"{}\".", Settings::target),
        Diagnostic::TooManyClasses { .. } => ". Is it the right column?".into(),
        Diagnostic::NoFeatures { excluded: Some(_) } => {
            format!(" unless they are listed under \"{}\".", Settings::include)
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
            choose(Settings::decimal, DecimalName::Point.word(), DecimalName::Comma.word())
        }
        CellProblem::AmbiguousDateOrder => choose(
            Settings::dates,
            DateOrderName::DayFirst.word(),
            DateOrderName::MonthFirst.word(),
        ),
        CellProblem::NotANumber | CellProblem::NotADate | CellProblem::NotATime => format!(
            ". Correct it, or list the column under \"{}\" (such cells count as missing), \"{}\" \
             or \"{}\".",
            Settings::numeric,
            Settings::categorical,
            Settings::ignore
        ),
    }
}

fn limit_error(excess: &str, subsample: Option<usize>) -> Error {
    Error::Limit(match subsample {
        Some(rows) => format!(
            "{excess}. Set \"{}\" to use {} random rows, or run the Python export, which has no \
             such limit.",
            Settings::subsample,
            text::count(rows)
        ),
        None => format!("{excess}. The Python export has no such limit."),
    })
}

fn setting_name(kind: ColumnOverride) -> &'static str {
    match kind {
        ColumnOverride::Target => Settings::target,
        ColumnOverride::Groups => Settings::groups,
        ColumnOverride::Ignore => Settings::ignore,
        ColumnOverride::Include => Settings::include,
        ColumnOverride::Numeric => Settings::numeric,
        ColumnOverride::Categorical => Settings::categorical,
    }
}

fn action(label: impl Into<String>, setting: &str, value: &str) -> Action {
    Action::new(label, &[(setting, value)])
}

fn subsample_action(rows: usize) -> Action {
    action(format!("Use {} random rows", text::count(rows)), Settings::subsample, &rows.to_string())
}

fn fix_action(fix: &Fix, settings: &Settings) -> Action {
    match fix {
        Fix::Decimal(Decimal::Point) => {
            action("Decimals follow a point", Settings::decimal, DecimalName::Point.word())
        }
        Fix::Decimal(Decimal::Comma) => {
            action("Decimals follow a comma", Settings::decimal, DecimalName::Comma.word())
        }
        Fix::DateOrder(DateOrder::DayFirst) => {
            action("The day is first", Settings::dates, DateOrderName::DayFirst.word())
        }
        Fix::DateOrder(DateOrder::MonthFirst) => {
            action("The month is first", Settings::dates, DateOrderName::MonthFirst.word())
        }
        Fix::Ragged(Ragged::Skip) => {
            action("Skip such rows", Settings::ragged, RaggedName::Skip.word())
        }
        Fix::Ragged(Ragged::Pad) => {
            action("Their last cells are missing", Settings::ragged, RaggedName::Pad.word())
        }
        Fix::Override(kind, column) => override_action(*kind, column, settings),
        Fix::ClearOverride(kind) => action("Clear that setting", setting_name(*kind), ""),
        Fix::InferTaskType => action("Predict classes", Settings::task, ""),
        Fix::Subsample(rows) => subsample_action(*rows),
    }
}

/// The button that gives a column an override. A list keeps the names that it already has.
pub fn override_action(kind: ColumnOverride, column: &str, settings: &Settings) -> Action {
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
