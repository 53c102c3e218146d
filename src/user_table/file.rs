//! Reads the user's files in a worker, and keeps the table for its tasks and threads.

use std::sync::Arc;

use lab::tasks::{Sheet, WorkerCache};
use ml::data::Bundled;
use serde::{Deserialize, Serialize};
use table::{Description, Diagnostic, Excess, NewRows, ReadOptions, TypedTable, fold};
use tuning::Sample;

use super::decode::{DecodeError, MAX_DECODED_BYTES, decode};
use super::size::{TableSize, is_large};

const COLUMNS: &str = "typed columns";

/// What the fits need of a table.
struct TableRows {
    sample: Arc<Sample>,
    numbers: Vec<usize>,
    is_large: bool,
}

/// The user's file, or the bundled table called `sample` if there is none, and how to read it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UserTable {
    pub sample: String,
    pub encoding: Option<String>,
    /// Which sheet of a workbook holds the table, and which the new rows.
    pub sheet: Option<String>,
    pub new_sheet: Option<String>,
    pub options: Box<ReadOptions>,
    /// Not sent to workers: it is only for scheduling.
    #[serde(skip)]
    pub size: TableSize,
}

impl UserTable {
    /// The typed columns. The file is parsed once, unless a large table's have been dropped.
    pub fn read(&self, cache: &WorkerCache) -> Result<Arc<TypedTable>, Diagnostic> {
        Arc::unwrap_or_clone(cache.shared.keep(COLUMNS, &self.key(), || {
            cache.own.clear();
            self.parse(cache).map(Arc::new)
        }))
    }

    pub fn sample(&self, cache: &WorkerCache) -> ml::Result<Arc<Sample>> {
        self.rows(cache).map(|rows| rows.sample.clone())
    }

    /// Each used row's number among the file's rows of data, from 1.
    pub fn row_numbers(&self, cache: &WorkerCache) -> ml::Result<Vec<usize>> {
        self.rows(cache).map(|rows| rows.numbers.clone())
    }

    /// A tab has no room for a large table's typed columns, its dataset and a fold all at once.
    pub fn drop_columns_if_large(&self, cache: &WorkerCache) {
        if self.rows(cache).is_ok_and(|rows| rows.is_large) {
            cache.shared.remove(COLUMNS);
        }
    }

    fn rows(&self, cache: &WorkerCache) -> ml::Result<Arc<TableRows>> {
        let build = || {
            let table = self.read(cache)?;
            let (sample, numbers) = (Arc::new(table.dataset()?.into()), table.row_numbers());
            Ok(Arc::new(TableRows { sample, numbers, is_large: is_large(&table.description) }))
        };
        let unusable = |diagnostic: Diagnostic| ml::Error::Data(format!("{diagnostic}."));
        Arc::unwrap_or_clone(cache.shared.keep("rows", &self.key(), || build().map_err(unusable)))
    }

    /// All but the sheet of the new rows.
    fn key(&self) -> impl Serialize {
        (&self.sample, &self.encoding, &self.sheet, &self.options)
    }

    fn parse(&self, cache: &WorkerCache) -> Result<TypedTable, Diagnostic> {
        match self.sheet(cache).transpose()? {
            Some(Sheet { name: Some(_), text }) => {
                table::read(text, &ReadOptions { separator: Some(b','), ..(*self.options).clone() })
            }
            Some(sheet) => self.decoded(sheet, |text| table::read(text, &self.options)),
            None => table::read(Bundled::bytes(&self.sample), &self.options),
        }
    }

    /// `None` if there is no file of new rows.
    pub fn read_new_rows(
        &self,
        table: &TypedTable,
        cache: &WorkerCache,
    ) -> Option<Result<NewRows, Diagnostic>> {
        Some(self.describe_new_rows(table, cache)?.map(|(rows, _)| rows))
    }

    pub(super) fn describe_new_rows(
        &self,
        table: &TypedTable,
        cache: &WorkerCache,
    ) -> Option<Result<(NewRows, Description), Diagnostic>> {
        let read = |sheet| self.decoded(sheet, |text| table.describe_new_rows(text));
        Some(self.new_sheet(cache)?.and_then(read))
    }

    pub(super) fn sheet<'a>(
        &self,
        cache: &'a WorkerCache,
    ) -> Option<Result<&'a Sheet, Diagnostic>> {
        choose(&cache.files().table, &self.sheet, false)
    }

    pub(super) fn new_sheet<'a>(
        &self,
        cache: &'a WorkerCache,
    ) -> Option<Result<&'a Sheet, Diagnostic>> {
        choose(&cache.files().new_rows, &self.new_sheet, true)
    }

    fn decoded<T>(
        &self,
        sheet: &Sheet,
        read: impl Fn(&[u8]) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        // A workbook's text is always UTF-8.
        let encoding = self.encoding.as_deref().filter(|_| sheet.name.is_none());
        match decode(&sheet.text, encoding).map(|text| read(&text)) {
            Err(DecodeError::UnknownEncoding) => Err(Diagnostic::UnknownEncoding),
            Err(DecodeError::TooLarge) => {
                let excess = Excess::Decoded { limit: MAX_DECODED_BYTES };
                Err(Diagnostic::TooLarge { excess, subsample: None })
            }
            Err(DecodeError::Malformed) => Err(Diagnostic::WrongEncoding),
            Ok(Err(Diagnostic::NotUtf8 { .. })) if encoding.is_some() => {
                Err(Diagnostic::WrongEncoding)
            }
            Ok(result) => result,
        }
    }
}

/// `None` if there is no file. A text file is its only sheet, whichever is `given`.
fn choose<'a>(
    sheets: &'a [Sheet],
    given: &Option<String>,
    for_new_rows: bool,
) -> Option<Result<&'a Sheet, Diagnostic>> {
    let names = sheet_names(sheets);
    let first = sheets.first()?;
    let chosen = match given {
        Some(given) if first.name.is_some() => {
            let exact = names.iter().position(|name| name == given);
            exact.or(names.iter().position(|name| fold(name) == fold(given)))
        }
        _ => (sheets.len() == 1).then_some(0),
    };
    let question = Diagnostic::WhichSheet { given: given.clone(), sheets: names, for_new_rows };
    Some(chosen.map(|at| &sheets[at]).ok_or(question))
}

pub(super) fn sheet_names(sheets: &[Sheet]) -> Vec<String> {
    sheets.iter().filter_map(|sheet| sheet.name.clone()).collect()
}
