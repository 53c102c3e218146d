//! Reads the user's files in a worker, and keeps the table for its tasks and threads.

use std::sync::Arc;

use lab::tasks::{Sheet, WorkerCache};
use ml::data::{Bundled, Dataset};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use table::{Description, Diagnostic, Excess, NewRows, ReadOptions, TypedTable, fold};
use tuning::Sample;

use super::decode::{DecodeError, MAX_DECODED_BYTES, decode};
use super::size::{STAGING_BYTES, TableSize, is_large};

const COLUMNS: &str = "typed columns";

/// What the fits need of a table.
struct TableRows {
    sample: Arc<Sample>,
    numbers: Vec<usize>,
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
    /// The typed columns. The file is parsed once, unless the table is so large that a tab has no
    /// room for them beside its dataset and a fold.
    pub fn read(&self, cache: &WorkerCache) -> Result<Arc<TypedTable>, Diagnostic> {
        let table = Arc::unwrap_or_clone(cache.shared.keep(COLUMNS, &self.key(), || {
            cache.own.clear();
            self.parse(cache).map(Arc::new)
        }))?;
        if is_large(&table.description) {
            cache.shared.remove(COLUMNS);
        }
        Ok(table)
    }

    pub fn sample(&self, cache: &WorkerCache) -> ml::Result<Arc<Sample>> {
        self.rows(cache).map(|rows| rows.sample.clone())
    }

    /// Each used row's number among the file's rows of data, from 1.
    pub fn row_numbers(&self, cache: &WorkerCache) -> ml::Result<Vec<usize>> {
        self.rows(cache).map(|rows| rows.numbers.clone())
    }

    fn rows(&self, cache: &WorkerCache) -> ml::Result<Arc<TableRows>> {
        let build = || {
            let table = self.read(cache)?;
            let Dataset { x, y, groups, categorical } = table.dataset()?;
            let mut lists = (y, groups, categorical, table.row_numbers());
            if is_large(&table.description) {
                lists = reallocate(lists, table);
            }
            let (y, groups, categorical, numbers) = lists;
            let sample = Arc::new(Dataset { x, y, groups, categorical }.into());
            Ok(Arc::new(TableRows { sample, numbers }))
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

/// Frees the table, and only then allocates the value anew. Left in the gaps between the columns,
/// it would split their memory into pieces too small for a fold, and wasm memory never shrinks.
fn reallocate<T: Serialize + DeserializeOwned>(value: T, table: Arc<TypedTable>) -> T {
    let mut bytes = Vec::with_capacity(STAGING_BYTES);
    bytes.extend_from_slice(&postcard::to_allocvec(&value).expect("it is plain data"));
    drop((value, table));
    postcard::from_bytes(&bytes).expect("it was just encoded")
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
