//! Has a worker read the table, since only workers hold the file.

use std::rc::Rc;

use lab::SettingValues;
use lab::tasks::{Jobs, Task, WorkerCache};
use ml::data::{Bundled, TaskType};
use ml::learn::Metric;
use ml::{Error, learn};
use serde::{Deserialize, Serialize};
use table::{DateOrder, Decimal, Description, Obstacle, Options, Ragged};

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
    pub fn ask(settings: &SettingValues, jobs: Jobs) -> Option<Self> {
        let mut task =
            Describe { sample: settings.word("sample").into(), options: options(settings).into() };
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

fn options(settings: &SettingValues) -> Options {
    let name = |setting| settings.words(setting).first().cloned();
    let names = |setting| settings.words(setting).to_vec();
    let whole = |setting| settings.optional(setting).map(|number| number as usize);
    let is = |setting, word| name(setting).map(|own| own == word);
    let only_classifies = learn::learner(settings.word("learner"))
        .is_ok_and(|learner| learner.counterpart(TaskType::Regression, 0).is_none());
    Options {
        target: name("target"),
        groups: name("groups"),
        ignore: names("ignore"),
        include: names("include"),
        numeric: names("numeric"),
        categorical: names("categorical"),
        task_type: is("task", "regression")
            .map(|yes| if yes { TaskType::Regression } else { TaskType::Classification }),
        leaning: Metric::from_name(settings.word("metric"))
            .map(|metric| metric.task_type())
            .or(only_classifies.then_some(TaskType::Classification)),
        separator: name("separator").map(|word| match word.as_str() {
            "comma" => b',',
            "semicolon" => b';',
            "tab" => b'\t',
            "bar" => b'|',
            _ => b' ',
        }),
        header_row: whole("header-row"),
        decimal: is("decimal", "comma")
            .map(|yes| if yes { Decimal::Comma } else { Decimal::Point }),
        dates: is("dates", "day-first")
            .map(|yes| if yes { DateOrder::DayFirst } else { DateOrder::MonthFirst }),
        ragged: is("ragged", "skip").map(|yes| if yes { Ragged::Skip } else { Ragged::Pad }),
        exact_labels: settings.is_on("exact-labels"),
        every_row: settings.is_on("every-row"),
        subsample: whole("subsample"),
        preview: false,
    }
}
