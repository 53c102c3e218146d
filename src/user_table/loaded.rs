//! Has a worker read the table, since only workers hold the file.

use std::rc::Rc;

use lab::Error;
use lab::tasks::{Jobs, Sheet, Task, WorkerCache};
use ml::data::{Bundled, TaskType};
use serde::{Deserialize, Serialize};
use table::{Description, Diagnostic, ReadOptions};

use super::choices::{DateOrderName, DecimalName, RaggedName, SeparatorName, TaskName};
use super::file::{UserTable, sheet_names};
use super::refusal;
use super::settings::TableSettings;
use super::size::TableSize;
use crate::scoring::Source;

/// Rows from which to describe a table that is too wide to be offered a subsample.
const PREVIEW_ROWS: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct DescribeTask(UserTable);

#[derive(Serialize, Deserialize)]
pub struct DescribeOutcome {
    is_sample: bool,
    /// The sheet's name, if the file is a workbook.
    pub(super) sheet: Option<String>,
    /// All of a workbook's sheets that hold data.
    pub(super) sheets: Vec<String>,
    is_utf8: bool,
    pub(super) table: Result<Description, Diagnostic>,
}

impl DescribeOutcome {
    fn new(file: &[Sheet], chosen: Option<&Sheet>, table: Result<Description, Diagnostic>) -> Self {
        // UTF-16 can pass for UTF-8, but for its zero bytes.
        let is_utf8 = |text: &[u8]| str::from_utf8(text).is_ok() && !text.contains(&0);
        Self {
            is_sample: file.is_empty(),
            sheet: chosen.and_then(|sheet| sheet.name.clone()),
            sheets: sheet_names(file),
            is_utf8: chosen.is_some_and(|sheet| is_utf8(&sheet.text)),
            table,
        }
    }
}

impl Task for DescribeTask {
    const KIND: &'static str = "describe";
    type Outcome = DescribeOutcome;

    fn run(&self, cache: &WorkerCache) -> DescribeOutcome {
        let table = self.0.read(cache).map(|table| table.description.clone());
        DescribeOutcome::new(&cache.files().table, self.0.sheet(cache).and_then(Result::ok), table)
    }

    fn seconds(&self) -> f64 {
        self.0.size.reading_seconds()
    }

    fn bytes(&self) -> f64 {
        self.0.size.reading
    }

    fn shared_bytes(&self) -> f64 {
        self.0.size.held
    }
}

/// How the file of new rows is read, if there is one: the Python export needs to know.
#[derive(Serialize, Deserialize)]
pub struct DescribeNewRows(UserTable);

impl Task for DescribeNewRows {
    const KIND: &'static str = "describe-new-rows";
    const READS_NEW_ROWS: bool = true;
    type Outcome = Option<DescribeOutcome>;

    fn run(&self, cache: &WorkerCache) -> Option<DescribeOutcome> {
        let sheet = self.0.new_sheet(cache)?.ok();
        let table = self.0.describe_new_rows(&*self.0.read(cache).ok()?, cache)?;
        Some(DescribeOutcome::new(&cache.files().new_rows, sheet, table.map(|(_, table)| table)))
    }

    fn seconds(&self) -> f64 {
        self.0.size.reading_seconds()
    }

    fn bytes(&self) -> f64 {
        self.0.size.reading
    }

    fn shared_bytes(&self) -> f64 {
        self.0.size.held
    }
}

pub struct LoadedTable {
    pub source: Source,
    pub user_table: UserTable,
    pub(super) whole: Rc<DescribeOutcome>,
    /// Some rows of a table that is past a limit: enough to show its columns and write its Python.
    preview: Option<Rc<DescribeOutcome>>,
    pub(super) new_rows: Option<Rc<Option<DescribeOutcome>>>,
}

impl LoadedTable {
    /// `preferred_task` is the task to take if the target suits both.
    pub fn ask(
        settings: &TableSettings,
        preferred_task: Option<TaskType>,
        in_time_order: bool,
        jobs: Jobs,
    ) -> Option<Self> {
        let files = jobs.files();
        let bytes = files.table.unwrap_or_else(|| Bundled::bytes(settings.sample.0.name).len());
        let mut user_table = UserTable {
            size: TableSize::at_most(bytes),
            sample: settings.sample.0.name.into(),
            encoding: settings.encoding.clone(),
            sheet: settings.sheet.clone(),
            new_sheet: settings.new_sheet.clone(),
            options: options(settings, preferred_task, in_time_order).into(),
        };
        let new_rows = files.new_rows.map_or(Some(None.into()), |more| {
            let size = TableSize::at_most(bytes + more);
            jobs.ask(&DescribeNewRows(UserTable { size, ..user_table.clone() }))
        });
        // Another sheet of new rows must not start the search again.
        let own = UserTable { new_sheet: None, ..user_table.clone() };
        let mut task = DescribeTask(own.clone());
        let whole = jobs.ask(&task)?;
        let preview = match &whole.table {
            Err(Diagnostic::TooLarge { subsample, .. }) => {
                task.0.options.subsample = subsample.or(Some(PREVIEW_ROWS));
                task.0.options.preview = true;
                jobs.ask(&task)
            }
            _ => None,
        };
        if let Ok(table) = &whole.table {
            user_table.size = TableSize::of(table, settings.encoding.is_some());
        }
        let source = Source::Table(UserTable { size: user_table.size, ..own });
        Some(Self { source, user_table, whole, preview, new_rows })
    }

    pub fn is_sample(&self) -> bool {
        self.whole.is_sample
    }

    pub fn is_utf8(&self) -> bool {
        self.whole.is_utf8
    }

    /// The sheet that was read, if the file is a workbook.
    pub fn sheet(&self) -> Option<&str> {
        self.whole.sheet.as_deref()
    }

    pub fn is_preview(&self) -> bool {
        self.preview.is_some()
    }

    /// As much as is known of the table, usable or not.
    pub fn table(&self) -> Option<&Description> {
        self.preview.as_ref().unwrap_or(&self.whole).table.as_ref().ok()
    }

    pub fn usable(&self) -> Result<&Description, &Diagnostic> {
        let table = self.whole.table.as_ref()?;
        table.diagnostic.as_ref().map_or(Ok(table), Err)
    }

    /// Why the file of new rows cannot be read, if there is one.
    pub fn new_rows_problem(&self) -> Option<&Diagnostic> {
        self.new_rows.as_deref()?.as_ref()?.table.as_ref().err()
    }

    /// Whether there is a second file, and it can be read.
    pub fn has_new_rows(&self) -> bool {
        self.new_rows.as_deref().is_some_and(Option::is_some) && self.new_rows_problem().is_none()
    }

    /// The size of the new rows: nothing if none can be read, and `None` while they are being read.
    pub fn new_rows_size(&self) -> Option<TableSize> {
        let rows = self.new_rows.as_deref()?.as_ref().and_then(|read| read.table.as_ref().ok());
        let is_decoded = self.user_table.encoding.is_some();
        Some(rows.map_or(TableSize::default(), |rows| TableSize::of(rows, is_decoded)))
    }

    /// The table if it has no diagnostic other than its size.
    pub fn exportable(&self) -> Result<&Description, Error> {
        let described = self.preview.as_ref().unwrap_or(&self.whole);
        let table = described.table.as_ref().map_err(refusal::error)?;
        match &table.diagnostic {
            None | Some(Diagnostic::TooLarge { .. }) => Ok(table),
            Some(diagnostic) => Err(refusal::error(diagnostic)),
        }
    }
}

fn options(
    settings: &TableSettings,
    preferred_task: Option<TaskType>,
    in_time_order: bool,
) -> ReadOptions {
    ReadOptions {
        target: settings.target.clone(),
        groups: settings.groups.clone(),
        ignore: settings.ignore.clone(),
        include: settings.include.clone(),
        numeric: settings.numeric.clone(),
        categorical: settings.categorical.clone(),
        exact_columns: settings.exact_columns.clone(),
        join_labels: settings.join_labels.clone(),
        missing: settings.missing.clone(),
        group_stem: settings.group_stem.unwrap_or(0),
        drop_repeats: settings.drop_repeats,
        in_time_order,
        order: settings.order.clone(),
        first_year: settings.first_year,
        task_type: settings.task.map(TaskName::value),
        preferred_task,
        separator: settings.separator.map(SeparatorName::value),
        header_row: settings.header_row,
        decimal: settings.decimal.map(DecimalName::value),
        dates: settings.dates.map(DateOrderName::value),
        ragged: settings.ragged.map(RaggedName::value),
        exact_labels: settings.exact_labels,
        every_row: settings.every_row,
        subsample: settings.subsample,
        preview: false,
    }
}
