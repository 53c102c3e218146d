//! Has a worker read the table, since only workers hold the file.

use std::rc::Rc;

use lab::Error;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::data::{Bundled, TaskType};
use serde::{Deserialize, Serialize};
use table::{Description, Diagnostic, ReadOptions};

use super::choices::{DateOrderName, DecimalName, RaggedName, SeparatorName, TaskName};
use super::refusal;
use super::settings::TableSettings;
use crate::scoring::Source;

/// Rows from which to describe a table that is too wide to be offered a subsample.
const PREVIEW_ROWS: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct DescribeTask {
    sample: String,
    options: Box<ReadOptions>,
}

#[derive(Serialize, Deserialize)]
pub struct DescribeOutcome {
    is_sample: bool,
    table: Result<Description, Diagnostic>,
}

impl DescribeTask {
    fn source(&self) -> Source {
        Source::Table { sample: self.sample.clone(), options: self.options.clone() }
    }
}

impl Task for DescribeTask {
    const KIND: &'static str = "describe";
    type Outcome = DescribeOutcome;

    fn run(&self, cache: &WorkerCache) -> DescribeOutcome {
        let file = cache.file().unwrap_or_else(|| Bundled::bytes(&self.sample));
        let table = table::read(file, &self.options).map(|table| {
            let description = table.description.clone();
            self.source().preload(cache, table);
            description
        });
        DescribeOutcome { is_sample: cache.file().is_none(), table }
    }

    fn seconds(&self) -> f64 {
        0.05
    }
}

pub struct LoadedTable {
    pub source: Source,
    whole: Rc<DescribeOutcome>,
    /// Some rows of a table that is past a limit: enough to show its columns and write its Python.
    preview: Option<Rc<DescribeOutcome>>,
}

impl LoadedTable {
    /// `preferred_task` is the task to take if the target suits both.
    pub fn ask(
        settings: &TableSettings,
        preferred_task: Option<TaskType>,
        jobs: Jobs,
    ) -> Option<Self> {
        let mut task = DescribeTask {
            sample: settings.sample.0.name.into(),
            options: options(settings, preferred_task).into(),
        };
        let (source, whole) = (task.source(), jobs.ask(&task)?);
        let preview = match &whole.table {
            Err(Diagnostic::TooLarge { subsample, .. }) => {
                task.options.subsample = subsample.or(Some(PREVIEW_ROWS));
                task.options.preview = true;
                jobs.ask(&task)
            }
            _ => None,
        };
        Some(Self { source, whole, preview })
    }

    pub fn is_sample(&self) -> bool {
        self.whole.is_sample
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

fn options(settings: &TableSettings, preferred_task: Option<TaskType>) -> ReadOptions {
    ReadOptions {
        target: settings.target.clone(),
        groups: settings.groups.clone(),
        ignore: settings.ignore.clone(),
        include: settings.include.clone(),
        numeric: settings.numeric.clone(),
        categorical: settings.categorical.clone(),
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
