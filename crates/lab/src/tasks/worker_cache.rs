//! What a worker holds for the length of one run.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use serde::Serialize;

use super::task::encode;
use super::{Sheet, UserFiles};

type Value = Arc<OnceLock<Arc<dyn Any + Send + Sync>>>;

/// The user's files, and the few values that many tasks need, such as a dataset.
#[derive(Default)]
pub struct WorkerCache {
    files: Arc<UserFiles>,
    /// One thread's values: threads at work on different datasets would keep replacing each other's.
    pub own: Store,
    /// What is made from the user's files, which is the same for all threads.
    pub shared: Arc<Store>,
}

impl WorkerCache {
    /// With a text file, or none.
    pub fn new(file: Option<Vec<u8>>) -> Self {
        let table = file.map(|text| Sheet { name: None, text }).into_iter().collect();
        Self::of(UserFiles { table, new_rows: Vec::new() }.into())
    }

    pub fn of(files: Arc<UserFiles>) -> Self {
        Self { files, ..Self::default() }
    }

    /// A cache for another thread, with the same files and shared values.
    pub fn fork(&self) -> Self {
        Self { files: self.files.clone(), own: Store::default(), shared: self.shared.clone() }
    }

    pub fn with_new_rows(mut self, text: Vec<u8>) -> Self {
        Arc::make_mut(&mut self.files).new_rows = vec![Sheet { name: None, text }];
        Self::of(self.files)
    }

    /// [`Store::keep`] among this thread's own values.
    pub fn keep<T: Any + Send + Sync>(
        &self,
        name: &'static str,
        key: &impl Serialize,
        build: impl FnOnce() -> T,
    ) -> Arc<T> {
        self.own.keep(name, key, build)
    }

    /// A task that reads the new rows must set [`super::Task::READS_NEW_ROWS`].
    pub fn files(&self) -> &UserFiles {
        &self.files
    }
}

/// Named values. Each name keeps only its latest value, which bounds memory.
#[derive(Default)]
pub struct Store(Mutex<Vec<Entry>>);

struct Entry {
    name: &'static str,
    key: Vec<u8>,
    value: Value,
}

impl Store {
    /// The value for `key`, built on first use. Threads that want the same one wait for one build.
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

    pub fn remove(&self, name: &str) {
        self.entries().retain(|entry| entry.name != name);
    }

    pub fn clear(&self) {
        self.entries().clear();
    }

    fn slot(&self, name: &'static str, key: Vec<u8>) -> Value {
        let mut entries = self.entries();
        if let Some(entry) = entries.iter().find(|entry| entry.name == name && entry.key == key) {
            return entry.value.clone();
        }
        entries.retain(|entry| entry.name != name);
        let value = Value::default();
        entries.push(Entry { name, key, value: value.clone() });
        value
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.lock().expect("nothing panics while holding the entries")
    }
}
