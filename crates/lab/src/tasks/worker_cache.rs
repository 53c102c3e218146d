//! What a worker holds for the length of one run.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock};

use serde::Serialize;

use super::task::encode;

type Shared = Arc<dyn Any + Send + Sync>;

/// The user's file, and the few values that many tasks need, such as a dataset.
#[derive(Default)]
pub struct WorkerCache {
    file: Option<Vec<u8>>,
    entries: Mutex<Vec<CacheEntry>>,
}

struct CacheEntry {
    name: &'static str,
    key: Vec<u8>,
    value: Arc<OnceLock<Shared>>,
}

impl WorkerCache {
    pub fn new(file: Option<Vec<u8>>) -> Self {
        Self { file, entries: Mutex::default() }
    }

    pub fn file(&self) -> Option<&[u8]> {
        self.file.as_deref()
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
