//! Reads the user's files in a worker.

use lab::tasks::{Sheet, WorkerCache};
use ml::data::Bundled;
use serde::{Deserialize, Serialize};
use table::{Description, Diagnostic, NewRows, ReadOptions, TypedTable, fold};

use super::decode::{DecodeError, decode};

/// The user's file, or the bundled table called `sample` if there is none, and how to read it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UserTable {
    pub sample: String,
    pub encoding: Option<String>,
    /// Which sheet of a workbook holds the table, and which the new rows.
    pub sheet: Option<String>,
    pub new_sheet: Option<String>,
    pub options: Box<ReadOptions>,
}

impl UserTable {
    /// Reads the file anew at each call.
    pub fn read(&self, cache: &WorkerCache) -> Result<TypedTable, Diagnostic> {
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
