//! Has a worker read the table, since only workers hold the file.

use std::rc::Rc;

use lab::tasks::{Jobs, Task, WorkerCache};
use ml::Error;
use ml::data::{Bundled, TaskType};
use serde::{Deserialize, Serialize};
use table::{Description, Obstacle, Options};

use super::choices::{DateOrderName, DecimalName, RaggedName, SeparatorName, TaskName};
use super::settings::Settings;
use crate::scoring::Source;

/// Rows from which to describe a table that is too wide to be offered a subsample.
const PREVIEW_ROWS: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Describe {
    sample: String,
    options: Box<Options>,
}

#[derive(Serialize, Deserialize)]
pub struct Described {
    is_sample: bool,
    table: Result<Description, Obstacle>,
}

impl Describe {
    fn source(&self) -> Source {
        Source::Table { sample: self.sample.clone(), options: self.options.clone() }
    }
}

impl Task for Describe {
    const KIND: &'static str = "describe";
    type Outcome = Described;

    fn run(&self, cache: &WorkerCache) -> Described {
        let file = cache.file().unwrap_or_else(|| Bundled::bytes(&self.sample));
        let table = table::read(file, &self.options).map(|table| {
            let description = table.description.clone();
            self.source().preload(cache, table);
            description
        });
        Described { is_sample: cache.file().is_none(), table }
    }

    fn seconds(&self) -> f64 {
        0.05
    }
}

pub struct Reading {
    pub source: Source,
    whole: Rc<Described>,
    /// Some rows of a table that is past a limit: enough to show its columns and write its Python.
    preview: Option<Rc<Described>>,
}

impl Reading {
    pub fn ask(settings: &Settings, jobs: Jobs) -> Option<Self> {
        let mut task =
            Describe { sample: settings.sample.0.name.into(), options: options(settings).into() };
        let (source, whole) = (task.source(), jobs.ask(&task)?);
        let preview = match &whole.table {
            Err(Obstacle { error: Error::Limit(_), remedies }) => {
                let offered = remedies.first().and_then(|remedy| remedy.value.parse().ok());
                task.options.subsample = offered.or(Some(PREVIEW_ROWS));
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

    pub fn usable(&self) -> Result<&Description, Obstacle> {
        let table = self.whole.table.as_ref().map_err(Clone::clone)?;
        table.obstacle.clone().map_or(Ok(table), Err)
    }

    /// The table if nothing but its size stands in the way.
    pub fn exportable(&self) -> Result<&Description, Error> {
        let described = self.preview.as_ref().unwrap_or(&self.whole);
        let table = described.table.as_ref().map_err(|obstacle| obstacle.error.clone())?;
        match table.obstacle.as_ref().map(|obstacle| &obstacle.error) {
            None | Some(Error::Limit(_)) => Ok(table),
            Some(error) => Err(error.clone()),
        }
    }
}

fn options(settings: &Settings) -> Options {
    let only_classifies =
        settings.learner.is_some_and(|choice| !choice.learner().supports(TaskType::Regression));
    let metric_task = settings.metric.map(|metric| metric.value().task_type());
    Options {
        target: settings.target.clone(),
        groups: settings.groups.clone(),
        ignore: settings.ignore.clone(),
        include: settings.include.clone(),
        numeric: settings.numeric.clone(),
        categorical: settings.categorical.clone(),
        task_type: settings.task.map(TaskName::value),
        leaning: metric_task.or(only_classifies.then_some(TaskType::Classification)),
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
