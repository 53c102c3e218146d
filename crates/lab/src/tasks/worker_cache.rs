//! What a worker holds for the length of one run.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock};

use serde::Serialize;

use super::task::encode;
use super::{Sheet, UserFiles};

type Shared = Arc<dyn Any + Send + Sync>;

/// The user's files, and the few values that many tasks need, such as a dataset.
#[derive(Default)]
pub struct WorkerCache {
    files: Arc<UserFiles>,
    entries: Mutex<Vec<CacheEntry>>,
}

struct CacheEntry {
    name: &'static str,
    key: Vec<u8>,
    value: Arc<OnceLock<Shared>>,
}

impl WorkerCache {
    /// With a text file, or none.
    pub fn new(file: Option<Vec<u8>>) -> Self {
        let table = file.map(|text| Sheet { name: None, text }).into_iter().collect();
        Self::of(UserFiles { table, new_rows: Vec::new() }.into())
    }

    pub fn of(files: Arc<UserFiles>) -> Self {
        Self { files, entries: Mutex::default() }
    }

    pub fn with_new_rows(mut self, text: Vec<u8>) -> Self {
        Arc::make_mut(&mut self.files).new_rows = vec![Sheet { name: None, text }];
        Self::of(self.files)
    }

    /// A task that reads the new rows must set [`super::Task::READS_NEW_ROWS`].
    pub fn files(&self) -> &UserFiles {
        &self.files
    }

    pub fn file(&self) -> Option<&[u8]> {
        self.files.table.first().map(|sheet| sheet.text.as_slice())
    }

    pub fn new_rows(&self) -> Option<&[u8]> {
        self.files.new_rows.first().map(|sheet| sheet.text.as_slice())
    }

    /// The value for `key`, built on first use. Each name keeps only its latest value, which
    /// bounds memory; threads that want the same one wait for a single build.
    pub fn keep<T: Any + Send + Sync>(
        &self,
        name: &'static str,
        key: &impl Serialize,
        build: impl FnOnce() -> T,
    ) -> Arc<T> {
        let slot = self.slot(name, encode(key));
        let value = slot.get_or_init(|| Arc::new(build())).clone();
        value.downcast().unwrap_or_else(|_| panic!("the entry \"{name}\" holds one type"))
    }

    fn slot(&self, name: &'static str, key: Vec<u8>) -> Arc<OnceLock<Shared>> {
        let mut entries = self.entries.lock().expect("nothing panics while holding the entries");
        if let Some(entry) = entries.iter().find(|entry| entry.name == name && entry.key == key) {
            return entry.value.clone();
        }
        entries.retain(|entry| entry.name != name);
        let value = Arc::new(OnceLock::new());
        entries.push(CacheEntry { name, key, value: value.clone() });
        value
    }
}
