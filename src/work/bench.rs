//! What a worker holds for the length of one run.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock};

use serde::Serialize;

use super::task::encode;

type Shared = Arc<dyn Any + Send + Sync>;

/// The user's file, and the few values that many tasks need, such as a dataset.
#[derive(Default)]
pub struct Bench {
    file: Option<Vec<u8>>,
    shelves: Mutex<Vec<Shelf>>,
}

struct Shelf {
    name: &'static str,
    key: Vec<u8>,
    value: Arc<OnceLock<Shared>>,
}

impl Bench {
    pub fn new(file: Option<Vec<u8>>) -> Self {
        Self { file, shelves: Mutex::default() }
    }

    pub fn file(&self) -> Option<&[u8]> {
        self.file.as_deref()
    }

    /// The value for `key`, built on first use. Each shelf keeps only its latest value, which
    /// bounds memory; threads that want the same one wait for a single build.
    pub fn keep<T: Any + Send + Sync>(
        &self,
        shelf: &'static str,
        key: &impl Serialize,
        build: impl FnOnce() -> T,
    ) -> Arc<T> {
        let slot = self.slot(shelf, encode(key));
        let value = slot.get_or_init(|| Arc::new(build())).clone();
        value.downcast().unwrap_or_else(|_| panic!("the shelf \"{shelf}\" holds one type"))
    }

    fn slot(&self, name: &'static str, key: Vec<u8>) -> Arc<OnceLock<Shared>> {
        let mut shelves = self.shelves.lock().expect("nothing panics while holding the shelves");
        if let Some(shelf) = shelves.iter().find(|shelf| shelf.name == name && shelf.key == key) {
            return shelf.value.clone();
        }
        shelves.retain(|shelf| shelf.name != name);
        let value = Arc::new(OnceLock::new());
        shelves.push(Shelf { name, key, value: value.clone() });
        value
    }
}
