//! Reads the user's files in a worker.

use lab::tasks::{Sheet, WorkerCache};
use ml::data::Bundled;
use serde::{Deserialize, Serialize};
use table::{Description, Diagnostic, NewRows, ReadOptions, TypedTable};

use super::decode::{DecodeError, decode};

/// The user's file, or the bundled table called `sample` if there is none, and how to read it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UserTable {
    pub sample: String,
    pub encoding: Option<String>,
    pub options: Box<ReadOptions>,
}

impl UserTable {
    /// Reads the file anew at each call.
    pub fn read(&self, cache: &WorkerCache) -> Result<TypedTable, Diagnostic> {
        match self.sheet(cache) {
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
        Some(self.decoded(self.new_sheet(cache)?, |text| table.describe_new_rows(text)))
    }

    pub(super) fn sheet<'a>(&self, cache: &'a WorkerCache) -> Option<&'a Sheet> {
        cache.files().table.first()
    }

    pub(super) fn new_sheet<'a>(&self, cache: &'a WorkerCache) -> Option<&'a Sheet> {
        cache.files().new_rows.first()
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
